// Smooth noise and white noise.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/math.h"
#include "scene/shader/nodes/pattern/point.h"

namespace tandem::scene {

using namespace socket;
using kernel::SvmPoint;
using kernel::uint;

namespace {

constexpr SvmFloat SvmPoint::*axes[] = {&SvmPoint::x, &SvmPoint::y, &SvmPoint::z, &SvmPoint::w};

// Unrelated noises are far-apart pieces of one. These are the places that Blender takes them from.
SvmPoint noise_shift(uint dimensions, uint piece) {
  SvmPoint shift{};
  for (uint axis = 0; axis < dimensions; axis++) {
    const kernel::float4 key = {static_cast<float>(piece), static_cast<float>(axis), 0, 0};
    shift.*axes[axis] = constant(100 + 100 * white_noise(dimensions == 1 ? 1 : 2, key));
  }
  return shift;
}

SvmFloat emit_fractal(NodeCompiler &node, const kernel::SvmFractal &fractal) {
  const bool is_usual = fractal.dimensions == 3 && fractal.kind == kernel::FRACTAL_BROWNIAN;
  return is_usual ? node.emit(fractal.noise).result : node.emit(fractal).noise.result;
}

// Scales the point, and moves it along each axis by one octave of noise.
void distort(NodeCompiler &node, uint dimensions, SvmFloat distortion, kernel::SvmNoise &noise) {
  kernel::SvmFractal push = {
      .dimensions = dimensions,
      .noise = {.point = noise.point, .scale = noise.scale, .result = new_float}};
  for (uint axis = 0; axis < dimensions; axis++) {
    push.noise.shift = noise_shift(dimensions, axis);
    SvmFloat &place = noise.point.*axes[axis];
    const SvmFloat scaled = emit_math(node, kernel::MATH_MULTIPLY, place, noise.scale);
    place =
        emit_math(node, kernel::MATH_MULTIPLY_ADD, emit_fractal(node, push), distortion, scaled);
  }
  noise.scale = constant(1.0f);
}

void compile_noise(NodeCompiler &node) {
  const uint dimensions = dimensions_of(node);
  const uint kind = node.choice("type");
  const bool has_gain = kind == kernel::FRACTAL_HYBRID || kind == kernel::FRACTAL_RIDGED;
  const bool has_offset = has_gain || kind == kernel::FRACTAL_TERRAIN;
  kernel::SvmFractal fractal = {
      .dimensions = dimensions,
      .kind = kind,
      .offset = has_offset ? node.number("offset") : SvmFloat{},
      .gain = has_gain ? node.number("gain") : SvmFloat{},
      .noise = {.normalizes = kind == kernel::FRACTAL_BROWNIAN && node.flag("use_normalize"),
                .point = texture_point(node),
                .scale = node.number("scale"),
                .detail = node.number("detail"),
                .roughness = node.number("roughness"),
                .lacunarity = node.number("lacunarity"),
                .result = new_float}};
  if (const SvmFloat distortion = node.number("distortion"); constant_value(distortion) != 0.0f) {
    distort(node, dimensions, distortion, fractal.noise);
  }
  const auto piece = [&](uint index) {
    fractal.noise.shift = noise_shift(dimensions, index);
    return emit_fractal(node, fractal);
  };
  const SvmFloat value = emit_fractal(node, fractal);
  node.set("fac", value);
  node.set("color", SvmVector{value, piece(dimensions), piece(dimensions + 1)});
}

// Green and blue hash the point with a number added; or, if it has no room for one, reordered.
void compile_white_noise(NodeCompiler &node) {
  const uint dimensions = dimensions_of(node);
  const SvmPoint p = pattern_point(node, [&] { return node.vector("vector"); });
  const auto hash = [&](uint count, SvmPoint key) {
    return node.emit(kernel::SvmWhiteNoise{count, key, new_float}).result;
  };
  const auto channel = [&](float added, SvmPoint reordered) {
    if (dimensions == 4) {
      return hash(4, reordered);
    }
    SvmPoint longer = p;
    longer.*axes[dimensions] = constant(added);
    return hash(dimensions + 1, longer);
  };
  const SvmFloat value = hash(dimensions, p);
  node.set("value", value);
  node.set("color",
           SvmVector{value, channel(1, {p.z, p.x, p.w, p.y}), channel(2, {p.w, p.z, p.y, p.x})});
}

} // namespace

NodeType noise_texture_node() {
  // In the order of kernel::FRACTAL_*.
  const Socket type = choice("type", {"fBM", "multifractal", "hybrid_multifractal",
                                      "ridged_multifractal", "hetero_terrain"});
  return {"noise_texture",
          texture_inputs({dimensions_socket(), type, boolean("use_normalize", true),
                          vector("vector"), number("w"), number("scale", 1), number("detail", 2),
                          number("roughness", 0.5f), number("lacunarity", 2), number("offset"),
                          number("gain", 1), number("distortion")}),
          {number("fac"), color("color")},
          compile_noise};
}

NodeType white_noise_texture_node() {
  return {"white_noise_texture",
          {dimensions_socket(), vector("vector"), number("w")},
          {number("value"), color("color")},
          compile_white_noise};
}

} // namespace tandem::scene
