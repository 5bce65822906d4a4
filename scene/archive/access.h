// Reads and changes any part of a scene, as the values of an archive. Failures are util::Error.
#pragma once

#include "scene/model/scene.h"

#include <span>

namespace tandem::scene {

// With all its defaults.
std::string value_at(const Scene &scene, std::span<const std::string> path);
std::size_t count_at(const Scene &scene, std::span<const std::string> path);
std::size_t index_of_shader(const Scene &scene, const std::string &name_or_number);

// The scene stays valid, or else as it was. Notes in `changes` what the compiler must be told.
void assign_at(Scene &scene, std::span<const std::string> path, std::string_view value,
               Changes &changes);

} // namespace tandem::scene
