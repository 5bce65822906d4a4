#include "staging.h"

#include <fmt/format.h>

namespace tandem::viewer {

Staging Staging::of(const LoadOptions &load) {
  return {load.environment,
          load.environment_strength.value_or(1),
          load.environment_rotation.value_or(0),
          load.ground,
          load.camera,
          load.animation,
          load.frame};
}

// What is at its default is left unset, since a .tandem file may have its own.
void Staging::apply_to(LoadOptions &load) const {
  load.environment = environment;
  load.environment_strength = strength != 1 ? std::optional(strength) : std::nullopt;
  load.environment_rotation = rotation != 0 ? std::optional(rotation) : std::nullopt;
  load.ground = ground;
  load.camera = camera;
  load.animation = animation;
  load.frame = frame;
}

Staging Staging::for_another_file() const {
  return {environment, strength, rotation, ground};
}

cli::GivenFlags Staging::flags() const {
  cli::GivenFlags flags = {{"--ground", ground ? "--ground" : ""}};
  const auto add = [&](const char *name, bool is_needed, const auto &value) {
    flags.emplace_back(name, is_needed ? fmt::format("{}={}", name, value) : "");
  };
  add("--env", !environment.empty(), environment);
  add("--env-strength", strength != 1, strength);
  add("--env-rotation", rotation != 0, rotation);
  add("--camera", !camera.empty(), camera);
  add("--animation", !animation.empty(), animation);
  add("--frame", frame.has_value(), frame.value_or(0));
  return flags;
}

} // namespace tandem::viewer
