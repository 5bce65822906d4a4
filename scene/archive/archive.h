// Tandem's own scene file: see docs/tandem-format.md.
#pragma once

#include "scene/archive/values.h"
#include "scene/import/import.h"

namespace tandem::scene {

// The scene is valid, and reads no other file. Throws util::InputError with the place and cause.
Scene read_archive(const std::filesystem::path &path, util::Log &log);
Scene read_scene(archive::Source &source, util::Log &log);

// Takes in the files that a render reads. Replaces an existing file whole or not at all.
void write_archive(const std::filesystem::path &path, Scene scene, util::Log &log);
// For a scene from read_scene(), which is valid and holds its files already.
void write_scene(const std::filesystem::path &path, const Scene &scene);

// For another process of this installation. The files that the scene reads stay where they are.
std::string scene_to_bytes(const Scene &scene);
Scene scene_from_bytes(std::string_view bytes, const util::Place &place, util::Log &log);

} // namespace tandem::scene
