#include "scene/compile/daylight/sky_suns.h"

#include "kernel/sampling/sobol.h"
#include "kernel/sampling/warp.h"
#include "kernel/svm/values.h"
#include "scene/compile/shaders/svm_runner.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <optional>

namespace tandem::scene {
namespace {

using namespace kernel;

// From a direction in the world to the vector that a sky texture gets there.
using Mapping = std::function<float3(float3)>;

// Without its opcode. Zero at the end of the program.
uint instruction_words(uint opcode) {
#define COUNT_WORDS(type, ...)                                                                     \
  if (opcode == SVM_OPCODE(type)) {                                                                \
    return SVM_WORDS(type);                                                                        \
  }
  COUNT_WORDS(SvmSkip, )
  COUNT_WORDS(SvmEmission, )
  SVM_VALUE_LIST(COUNT_WORDS)
#undef COUNT_WORDS
  return 0;
}

template <class Operands> Operands read_operands(const std::vector<uint> &words, uint opcode_at) {
  Operands operands;
  std::memcpy(&operands, &words[opcode_at + 1], sizeof(operands));
  return operands;
}

template <class Operands>
void write_instruction(std::vector<uint> &words, uint opcode, const Operands &operands) {
  words.push_back(opcode);
  words.resize(words.size() + SVM_WORDS(Operands));
  std::memcpy(&words[words.size() - SVM_WORDS(Operands)], &operands, sizeof(operands));
}

// Runs `program` and then emits `vector`.
Mapping mapping_to(std::vector<uint> program, SvmVector vector, const FlatScene &flat) {
  const SvmFloat one = {as_uint(1.0f)};
  write_instruction(program, SVM_OPCODE(SvmEmission),
                    SvmEmission{.weight = one, .color = vector, .strength = one});
  program.push_back(OPCODE_END);
  std::vector<KernelShader> shaders = flat.shaders;
  shaders[flat.constants.lights.world_shader].constant_emission = {};
  shaders[flat.constants.lights.world_shader].emission_program = 0;
  return [program, shaders, &flat](float3 direction) {
    SceneView view = view_of(flat);
    view.svm_words = program.data();
    view.shaders = shaders.data();
    return emission_at(view, point_in_world(&view, direction));
  };
}

float3 roughly_towards(const Mapping &mapping, float3 target) {
  float3 best = target;
  for (uint i = 0; i < 256; i++) {
    const float3 random = sampler_draw(sampler_for(0, i, 0), 0);
    const float3 direction = sample_cap(2, random.x, random.y);
    best = length(mapping(direction) - target) < length(mapping(best) - target) ? direction : best;
  }
  return best;
}

// By the Gauss-Newton method, on the sphere.
std::optional<KernelLamp> find_sun(const Mapping &mapping, float3 target, float radius) {
  constexpr float step = 1e-2f;
  float3 direction = roughly_towards(mapping, target);
  float min_stretch = 0;
  for (int i = 0; i < 12; i++) {
    const Basis frame = basis_around(direction);
    const float3 here = mapping(direction);
    const float3 by_x = (mapping(normalize(direction + frame.x * step)) - here) / step;
    const float3 by_y = (mapping(normalize(direction + frame.y * step)) - here) / step;
    const float xx = dot(by_x, by_x);
    const float xy = dot(by_x, by_y);
    const float yy = dot(by_y, by_y);
    const float x = dot(by_x, target - here);
    const float y = dot(by_y, target - here);
    min_stretch = safe_sqrt((xx + yy) / 2 - std::hypot((xx - yy) / 2, xy));
    if (!(min_stretch > 1e-3f)) {
      return std::nullopt;
    }
    const float3 move = frame.x * (yy * x - xy * y) + frame.y * (xx * y - xy * x);
    direction = normalize(direction + move / (xx * yy - xy * xy));
  }
  if (!(length(mapping(direction) - target) < radius)) {
    return std::nullopt;
  }
  const float angle = std::min(1.02f * radius / min_stretch, PI);
  return KernelLamp{
      .type = LAMP_SUN, .direction = pack3(-direction), .cone = 2 * square(std::sin(angle / 2))};
}

} // namespace

std::vector<KernelLamp> find_sky_suns(const FlatScene &flat) {
  std::vector<KernelLamp> suns;
  // The instructions so far, without those that emit or skip.
  std::vector<uint> values;
  uint at = flat.shaders[flat.constants.lights.world_shader].emission_program;
  while (at != NO_INDEX && instruction_words(flat.svm_words[at]) > 0) {
    const uint opcode = flat.svm_words[at];
    const uint next = at + 1 + instruction_words(opcode);
    if (opcode == SVM_OPCODE(SvmSky)) {
      const auto sky = read_operands<SvmSky>(flat.svm_words, at);
      const std::optional<KernelLamp> sun =
          sky.sun_radius > 0 ? find_sun(mapping_to(values, sky.vector, flat),
                                        unpack3(sky.sun_direction), sky.sun_radius)
                             : std::nullopt;
      if (sun) {
        suns.push_back(*sun);
      }
    }
    if (opcode != SVM_OPCODE(SvmSkip) && opcode != SVM_OPCODE(SvmEmission)) {
      values.insert(values.end(), flat.svm_words.begin() + at, flat.svm_words.begin() + next);
    }
    at = next;
  }
  return suns;
}

} // namespace tandem::scene
