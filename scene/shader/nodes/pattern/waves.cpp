// The textures that are made of waves.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/math.h"
#include "scene/shader/nodes/coordinates.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {

using namespace socket;
using kernel::uint;

namespace {

// Bands run across their axis and rings around it. The fourth direction uses all three axes.
kernel::float3 wave_rates(const NodeCompiler &node, bool has_rings) {
  constexpr float radians_per_unit = 20;
  constexpr kernel::float3 bands[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.5f, 0.5f, 0.5f}};
  constexpr kernel::float3 rings[] = {{0, 1, 1}, {1, 0, 1}, {1, 1, 0}, {1, 1, 1}};
  return radians_per_unit * (has_rings ? rings[node.choice("rings_direction")]
                                       : bands[node.choice("bands_direction")]);
}

SvmFloat emit_wave_noise(NodeCompiler &node, const kernel::SvmWave &wave) {
  const bool is_straight = constant_value(wave.distortion) == 0.0f;
  const SvmFloat scale = is_straight ? SvmFloat{} : node.number("detail_scale");
  if (constant_value(scale) == 0.0f) {
    return constant(0.5f); // The noise at the origin.
  }
  const kernel::SvmNoise noise = {.normalizes = 1,
                                  .point = {wave.vector.x, wave.vector.y, wave.vector.z, {}},
                                  .scale =
                                      emit_math(node, kernel::MATH_MULTIPLY, wave.scale, scale),
                                  .detail = node.number("detail"),
                                  .roughness = node.number("detail_roughness"),
                                  .lacunarity = constant(2.0f),
                                  .result = new_float};
  return node.emit(noise).result;
}

void compile_wave(NodeCompiler &node) {
  const bool has_rings = node.text("wave_type") == "rings";
  kernel::SvmWave wave = {.has_rings = has_rings,
                          .profile = node.choice("profile"),
                          .vector = texture_vector(node, emit_generated),
                          .scale = node.number("scale"),
                          .rates = constant(wave_rates(node, has_rings)),
                          .phase = node.number("phase"),
                          .distortion = node.number("distortion"),
                          .result = new_float};
  wave.noise = emit_wave_noise(node, wave);
  const SvmFloat result = node.emit(wave).result;
  node.set("color", result);
  node.set("fac", result);
}

void compile_magic(NodeCompiler &node) {
  const auto magic = node.emit(kernel::SvmMagic{
      .vector = texture_vector(node, emit_generated),
      .scale = node.number("scale"),
      .distortion = node.number("distortion"),
      .depth = static_cast<uint>(std::clamp(node.integer("depth"), 0, MAX_MAGIC_STEPS)),
      .steps = {{1, -1, 1, 0.5f},
                {0, -1, -1, 0},
                {2, 1, 1, 0.25f},
                {0, -1, 1, 0.5f},
                {1, -1, -1, 0.75f},
                {1, -1, -1, 0.5f},
                {0, 1, 1, 0},
                {2, 1, -1, 0.75f},
                {0, 1, -1, 0.5f},
                {1, -1, 1, 0.25f}},
      .color = new_vector,
      .mean = new_float});
  node.set("color", magic.color);
  node.set("fac", magic.mean);
}

kernel::SvmGabor read_gabor(NodeCompiler &node, bool is_flat) {
  kernel::SvmGabor gabor = {.dimensions = is_flat ? 2U : 3U,
                            .vector = texture_vector(node, emit_generated),
                            .scale = node.number("scale"),
                            .frequency = node.number("frequency"),
                            .anisotropy = node.number("anisotropy"),
                            .real = new_float,
                            .imaginary = new_float};
  if (is_flat) {
    gabor.vector.z = {};
    gabor.inclination = constant(PI / 2);
    gabor.azimuth = node.number("orientation_2d");
  } else {
    const SvmVector direction =
        emit_vector_math(node, kernel::VECTOR_NORMALIZE, node.vector("orientation_3d"));
    gabor.inclination = emit_math(node, kernel::MATH_ARCCOSINE, direction.z);
    gabor.azimuth = emit_math(node, kernel::MATH_ARCTAN2, direction.y, direction.x);
  }
  return gabor;
}

void compile_gabor(NodeCompiler &node) {
  const bool is_flat = node.text("type") == "2D";
  const kernel::SvmGabor sum = node.emit(read_gabor(node, is_flat));
  // Blender's measure of the noise's range: six standard deviations.
  const float range = 6 * (is_flat ? 1 : std::sqrt(std::sqrt(0.5f)));
  const auto about_a_half = [&](SvmFloat value, float most) {
    return emit_math(node, kernel::MATH_MULTIPLY_ADD, value, constant(0.5f / most), constant(0.5f));
  };
  const SvmFloat angle = emit_math(node, kernel::MATH_ARCTAN2, sum.imaginary, sum.real);
  const SvmFloat magnitude = emit_length(node, {sum.real, sum.imaginary, {}});
  node.set("value", about_a_half(sum.imaginary, range));
  node.set("phase", about_a_half(angle, PI));
  node.set("intensity", emit_math(node, kernel::MATH_DIVIDE, magnitude, constant(range)));
}

} // namespace

NodeType wave_texture_node() {
  return {
      "wave_texture",
      texture_inputs({choice("wave_type", {"bands", "rings"}),
                      choice("bands_direction", {"x", "y", "z", "diagonal"}),
                      choice("rings_direction", {"x", "y", "z", "spherical"}),
                      choice("profile", {"sine", "saw", "tri"}), vector("vector"),
                      number("scale", 1), number("distortion"), number("detail", 2),
                      number("detail_scale"), number("detail_roughness", 0.5f), number("phase")}),
      {color("color"), number("fac")},
      compile_wave,
      "As in noise_texture, detail is kept from 0 to 15, and roughness above 0."};
}

NodeType magic_texture_node() {
  return {"magic_texture",
          texture_inputs(
              {integer("depth", 2), vector("vector"), number("scale", 5), number("distortion", 1)}),
          {color("color"), number("fac")},
          compile_magic};
}

NodeType gabor_texture_node() {
  const kernel::float3 diagonal = {std::sqrt(2.0f), std::sqrt(2.0f), 0};
  return {"gabor_texture",
          texture_inputs({choice("type", {"2D", "3D"}), vector("vector"), number("scale", 5),
                          number("frequency", 2), number("anisotropy", 1),
                          number("orientation_2d", PI / 4), vector("orientation_3d", diagonal)}),
          {number("value"), number("phase"), number("intensity")},
          compile_gabor};
}

} // namespace tandem::scene
