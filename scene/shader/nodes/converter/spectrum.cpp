// Nodes that turn a spectrum into a colour.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/blackbody.h"
#include "scene/shader/nodes/converter/curves.h"
#include "scene/shader/nodes/converter/math.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace tandem::scene {

using namespace socket;

SvmVector emit_blackbody(NodeCompiler &node, SvmFloat temperature) {
  return node.emit(kernel::SvmBlackbody{temperature, new_vector}).color;
}

namespace {

// In nanometres. The eye sees nothing outside these.
constexpr int shortest_wave = 374;
constexpr int longest_wave = 780;

// A Gaussian with one width below its peak and another above.
struct Bell {
  float height, peak, width_below, width_above;
};

// The form is that of Wyman, Sloan and Shirley 2013, "Simple Analytic Approximations to the CIE XYZ
// Color Matching Functions", whose own fit is too dark in the far red. These are least-squares fits
// to the CIE 1931 observer in Rec. 709, divided by 2.52 as in Blender, weighted by relative error.
constexpr Bell red_bells[] = {
    {0.0018f, 406.86f, 9.36f, 6.05f},    {0.0736f, 434.3f, 11.43f, 16.31f},
    {-2.0733f, 522.26f, 31.77f, 45.87f}, {1.705f, 529.79f, 37.07f, 53.57f},
    {0.7484f, 604.56f, 26.45f, 28.26f},  {0.0249f, 616.68f, 13.88f, 6.06f}};
constexpr Bell green_bells[] = {{-0.0324f, 465.18f, 18.35f, 7.04f},
                                {-0.0282f, 503.04f, 9.64f, 14.63f},
                                {0.0526f, 516.61f, 23.53f, 9.57f},
                                {0.6038f, 540.51f, 29.11f, 44.25f},
                                {-0.1891f, 606.17f, 25.27f, 31.67f}};
constexpr Bell blue_bells[] = {{0.421f, 435.11f, 10.54f, 34.9f},
                               {0.3876f, 455.93f, 24.0f, 17.31f},
                               {-0.0394f, 519.74f, 8.27f, 28.05f}};

float channel_at(std::span<const Bell> bells, float wavelength) {
  float sum = 0;
  for (const Bell &bell : bells) {
    const float width = wavelength < bell.peak ? bell.width_below : bell.width_above;
    sum += bell.height * std::exp(-0.5f * kernel::square((wavelength - bell.peak) / width));
  }
  return std::max(sum, 0.0f);
}

std::vector<float> spectral_colors() {
  const std::span<const Bell> channels[] = {red_bells, green_bells, blue_bells};
  std::vector<float> samples;
  for (int wavelength = shortest_wave; wavelength <= longest_wave; wavelength++) {
    const bool is_seen = wavelength > shortest_wave && wavelength < longest_wave;
    for (const auto bells : channels) {
      samples.push_back(is_seen ? channel_at(bells, static_cast<float>(wavelength)) : 0);
    }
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
      "It uses a fit to the CIE observer, which is within 0.015 of Cycles' table in each channel."};
}

} // namespace tandem::scene
