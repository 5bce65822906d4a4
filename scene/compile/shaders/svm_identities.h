// Instructions whose result is known though some of their operands vary: x * 1, and the like.
#pragma once

#include "scene/compile/shaders/svm_builder.h"

#include <optional>

namespace tandem::scene {

// The instruction with its outputs replaced by what they equal, if an identity says so.
std::optional<Instruction> apply_identity(const Instruction &instruction);

} // namespace tandem::scene
