// Reads and changes any part of a scene by its path. The paths come from the tables that the
// .tandem reader uses. Failures are util::Error.
#pragma once

#include "scene/archive/values.h"
#include "scene/model/scene.h"

#include <span>

namespace tandem::scene {

// With all its defaults.
void write_value_at(const Scene &scene, std::span<const std::string> path, archive::Sink &sink);
std::size_t count_at(const Scene &scene, std::span<const std::string> path);
std::size_t index_of_shader(const Scene &scene, const std::string &name_or_number);

// The scene stays valid, or else as it was. Notes in `changes` what the compiler must be told.
void assign_at(Scene &scene, std::span<const std::string> path, archive::Source &value,
               Changes &changes);

} // namespace tandem::scene
