// What makes an archive self-contained.
#pragma once

#include "scene/model/scene.h"
#include "util/log.h"

namespace tandem::scene::archive {

// Those that the scene would read from the disk.
std::set<std::string> outside_files(const Scene &scene);

// Reads every file that the scene names into its `files`, and gives all of them names that say
// nothing of this machine's folders. One that cannot be read gives a warning.
void take_in_files(Scene &scene, util::Log &log);

// Gives each file that the scene names but lacks an empty entry, so that none is read from a disk.
void shut_out_other_files(Scene &scene);

} // namespace tandem::scene::archive
