// Nodes that turn a spectrum into a colour.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/blackbody.h"
#include "scene/shader/nodes/converter/color.h"
#include "scene/shader/nodes/converter/curves.h"
#include "scene/shader/nodes/converter/math.h"
#include "scene/shader/nodes/observer.h"

namespace tandem::scene {

using namespace socket;

SvmVector emit_blackbody(NodeCompiler &node, SvmFloat temperature) {
  if (node.working_space() == WorkingSpace::Rec709) {
    return node.emit(kernel::SvmBlackbody{0, temperature, new_vector}).color;
  }
  const SvmVector color = node.emit(kernel::SvmBlackbody{-1, temperature, new_vector}).color;
  return emit_math(node, kernel::MATH_MAXIMUM, emit_from_rec709(node, color), {});
}

namespace {

// In nanometres. The eye sees nothing outside these.
constexpr int shortest_wave = 374;
constexpr int longest_wave = 780;

// Blender divides by this, so that no channel is over one.
constexpr float brightest_response = 2.52f;

std::vector<float> spectral_colors(WorkingSpace space) {
  std::vector<float> samples;
  for (int wavelength = shortest_wave; wavelength <= longest_wave; wavelength++) {
    const bool is_seen = wavelength > shortest_wave && wavelength < longest_wave;
    const kernel::float3 response = observer_response(static_cast<float>(wavelength));
    const kernel::float3 color =
        non_negative(from_rec709(space, response)) * (is_seen ? 1 / brightest_response : 0);
    samples.insert(samples.end(), {color.x, color.y, color.z});
  }
  return samples;
}

void compile_wavelength(NodeCompiler &node) {
  constexpr float width = longest_wave - shortest_wave;
  const SvmFloat position = emit_math(node, kernel::MATH_MULTIPLY_ADD, node.number("wavelength"),
                                      constant(1 / width), constant(-shortest_wave / width));
  node.set("color", emit_curves(node, spectral_colors(node.working_space()), kernel::CURVE_LINEAR,
                                repeated(position)));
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
          "It follows Planck's law, which is within 0.01 of Cycles' fit in each channel."};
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
