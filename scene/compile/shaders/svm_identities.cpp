#include "scene/compile/shaders/svm_identities.h"

#include <cstring>

namespace tandem::scene {
namespace {

using namespace kernel;

bool equals(SvmFloat operand, float value) {
  return constant_value(operand) == value;
}

bool equals(SvmVector operand, float3 value) {
  return equals(operand.x, value.x) && equals(operand.y, value.y) && equals(operand.z, value.z);
}

// The other operand, if one of them is `neutral`.
std::optional<SvmFloat> without(float neutral, SvmFloat a, SvmFloat b) {
  if (equals(a, neutral) || equals(b, neutral)) {
    return equals(a, neutral) ? b : a;
  }
  return std::nullopt;
}

template <class Operand> std::optional<Operand> provided(bool condition, Operand operand) {
  return condition ? std::optional(operand) : std::nullopt;
}

std::optional<SvmFloat> known_result(const SvmMath &math) {
  const bool has_zero = equals(math.a, 0) || equals(math.b, 0);
  switch (math.operation) {
  case MATH_ADD:
    return without(0, math.a, math.b);
  case MATH_SUBTRACT:
    return provided(equals(math.b, 0), math.a);
  case MATH_MULTIPLY:
    return has_zero ? constant(0.0f) : without(1, math.a, math.b);
  case MATH_DIVIDE:
    return has_zero ? constant(0.0f) : provided(equals(math.b, 1), math.a);
  case MATH_POWER:
  case MATH_GAMMA:
    return equals(math.b, 0) ? constant(1.0f) : provided(equals(math.b, 1), math.a);
  case MATH_MULTIPLY_ADD:
    if (has_zero) {
      return math.c;
    }
    return equals(math.c, 0) ? without(1, math.a, math.b) : std::nullopt;
  case MATH_MIX:
    return equals(math.c, 0) ? math.a : provided(equals(math.c, 1), math.b);
  default:
    return std::nullopt;
  }
}

std::optional<SvmVector> known_result(const SvmBlend &blend) {
  const std::optional<float> given = constant_value(blend.factor);
  if (!given || blend.mode >= BLEND_EXCLUSION) {
    return std::nullopt;
  }
  const float factor = blend.clamps_factor != 0 ? saturate(*given) : *given;
  return factor == 0 ? blend.base : provided(factor == 1 && blend.mode == BLEND_MIX, blend.layer);
}

// Blender's node editor puts one before most textures.
std::optional<SvmVector> known_result(const SvmMapping &mapping) {
  const bool is_unturned =
      equals(mapping.x, {1, 0, 0}) && equals(mapping.y, {0, 1, 0}) && equals(mapping.z, {0, 0, 1});
  return provided(mapping.kind != MAPPING_NORMAL && is_unturned &&
                      equals(mapping.location, splat3(0)) && equals(mapping.scale, splat3(1)),
                  mapping.vector);
}

template <class Operands> std::optional<Instruction> with_known_result(Instruction instruction) {
  Operands operands;
  std::memcpy(&operands, &instruction[1], sizeof(operands));
  const auto result = known_result(operands);
  if (!result) {
    return std::nullopt;
  }
  operands.result = *result;
  std::memcpy(&instruction[1], &operands, sizeof(operands));
  return instruction;
}

} // namespace

std::optional<Instruction> apply_identity(const Instruction &instruction) {
  switch (instruction[0]) {
  case opcode_of<SvmMath>:
    return with_known_result<SvmMath>(instruction);
  case opcode_of<SvmBlend>:
    return with_known_result<SvmBlend>(instruction);
  case opcode_of<SvmMapping>:
    return with_known_result<SvmMapping>(instruction);
  default:
    return std::nullopt;
  }
}

} // namespace tandem::scene
