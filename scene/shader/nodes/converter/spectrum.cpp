// Nodes that turn a spectrum into a colour.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/blackbody.h"
#include "scene/shader/nodes/converter/curves.h"
#include "scene/shader/nodes/converter/math.h"

#include <cmath>

namespace tandem::scene {

using namespace socket;

SvmVector emit_blackbody(NodeCompiler &node, SvmFloat temperature) {
  return node.emit(kernel::SvmBlackbody{temperature, new_vector}).color;
}

namespace {

// In nanometres. The eye sees nothing outside these.
constexpr int shortest_wave = 360;
constexpr int longest_wave = 800;
constexpr int wave_step = 2;

// Wyman, Sloan and Shirley 2013, "Simple Analytic Approximations to the CIE XYZ Color Matching
// Functions": the fit with several lobes.
kernel::float3 observer(float wavelength) {
  const auto lobe = [&](float peak, float rise, float fall) {
    const float distance = (wavelength - peak) * (wavelength < peak ? rise : fall);
    return std::exp(-0.5f * distance * distance);
  };
  return {0.362f * lobe(442.0f, 0.0624f, 0.0374f) + 1.056f * lobe(599.8f, 0.0264f, 0.0323f) -
              0.065f * lobe(501.1f, 0.0490f, 0.0382f),
          0.821f * lobe(568.8f, 0.0213f, 0.0247f) + 0.286f * lobe(530.9f, 0.0613f, 0.0322f),
          1.217f * lobe(437.0f, 0.0845f, 0.0278f) + 0.681f * lobe(459.0f, 0.0385f, 0.0725f)};
}

std::vector<float> spectral_colors() {
  // Blender's scale, which keeps each channel below one.
  constexpr float scale = 1 / 2.52f;
  std::vector<float> samples;
  for (int wavelength = shortest_wave; wavelength <= longest_wave; wavelength += wave_step) {
    const bool is_seen = wavelength > shortest_wave && wavelength < longest_wave;
    const kernel::float3 rgb =
        tristimulus_to_rgb(observer(static_cast<float>(wavelength))) * (is_seen ? scale : 0.0f);
    samples.insert(samples.end(), {rgb.x, rgb.y, rgb.z});
  }
  return samples;
}

void compile_wavelength(NodeCompiler &node) {
  constexpr float width = longest_wave - shortest_wave;
  const SvmFloat position = emit_math(node, kernel::MATH_MULTIPLY_ADD, node.number("wavelength"),
                                      constant(1 / width), constant(-shortest_wave / width));
  node.set("color", emit_curves(node, spectral_colors(), kernel::CURVE_LINEAR, repeated(position)));
}

void compile_blackbody(NodeCompiler &node) {
  node.set("color", emit_blackbody(node, node.number("temperature")));
}

} // namespace

NodeType blackbody_node() {
  return {"blackbody",
          {number("temperature", 1200)},
          {color("color")},
          compile_blackbody,
          "It uses another fit to Planck's law, which is within 0.01 of Cycles' in each channel."};
}

NodeType wavelength_node() {
  return {
      "wavelength",
      {number("wavelength", 500)},
      {color("color")},
      compile_wavelength,
      "It uses a fit to the CIE observer, which is within 0.02 of Cycles' table in each channel."};
}

} // namespace tandem::scene
