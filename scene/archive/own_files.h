// What makes an archive self-contained.
#pragma once

#include "scene/model/scene.h"
#include "util/log.h"

namespace tandem::scene::archive {

// Those that the scene would read from the disk.
std::vector<std::string> outside_files(const Scene &scene);

// Reads the files that a render uses into the scene's `files`, and gives all of them names that say
// nothing of this machine's folders. An archive is handed on, and a scene may name any file, so
// only images and IES data get in. One that cannot be read gives a warning.
void take_in_files(Scene &scene, util::Log &log);

// Of those that the scene holds itself, empties the ones that no render uses.
void drop_unused_files(Scene &scene);

// Gives each file that the scene names but lacks an empty entry, so that none is read from a disk.
void shut_out_other_files(Scene &scene);

} // namespace tandem::scene::archive
