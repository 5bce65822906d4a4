// What a shader's programs depend on, besides the shader and its files.
#pragma once

#include "kernel/host/pass_choice.h"
#include "scene/shader/working_space.h"

#include <set>
#include <string>

namespace tandem::scene {

struct ShaderContext {
  kernel::PassChoice passes;
  WorkingSpace working_space = WorkingSpace::Rec709;
  // Those that any Raycast node reads. They take the first slots of every shader.
  std::set<std::string> sampled_attributes;

  bool operator==(const ShaderContext &) const = default;
};

} // namespace tandem::scene
