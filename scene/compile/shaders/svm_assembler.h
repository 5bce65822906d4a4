// From instructions over registers to a program that the kernel runs.
#pragma once

#include "scene/compile/shaders/svm_builder.h"

namespace tandem::scene {

// Appends a program that runs `leaves` and only what they need. Work that serves one leaf alone is
// skipped when that leaf weighs nothing. Returns its offset, or NO_INDEX if there is no leaf.
// Throws util::Error if the stack is too small.
kernel::uint assemble_program(const SvmBuilder &builder, const std::vector<Instruction> &leaves,
                              std::vector<kernel::uint> &words);

} // namespace tandem::scene
