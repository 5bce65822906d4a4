// The instruction that all volume nodes end in.
#pragma once

#include "kernel/volume/medium.h"
#include "scene/shader/node_compiler.h"

namespace tandem::scene {

template <>
inline constexpr kernel::uint opcode_of<kernel::SvmVolume> = kernel::SVM_OPCODE(SvmVolume);

} // namespace tandem::scene
