// Reads and changes any part of a scene by its path. The paths come from the tables that the
// .tandem reader uses. Failures are util::Error.
#pragma once

#include "scene/archive/values.h"
#include "scene/evaluate/evaluated_scene.h"

#include <span>

namespace tandem::scene {

class AuthoredScene;

// With all its defaults.
void write_value_at(const EvaluatedScene &scene, std::span<const std::string> path,
                    archive::Sink &sink);
std::size_t count_at(const Scene &scene, std::span<const std::string> path);
std::size_t index_of_shader(const Scene &scene, const std::string &name_or_number);

// Applies the value to the part as it is `shown`, which is the scene's own evaluation, and sets the
// result. The scene stays valid, or else as it was.
void assign_at(AuthoredScene &scene, const EvaluatedScene &shown, std::span<const std::string> path,
               archive::Source &value);
// One object or light.
void remove_at(AuthoredScene &scene, std::span<const std::string> path);

} // namespace tandem::scene
