#include "scene/shader/nodes/closure/droplets.h"

#include "scene/shader/nodes/converter/curves.h"
#include "scene/shader/nodes/converter/math.h"

#include <algorithm>
#include <array>

namespace tandem::scene {
namespace {

struct DropletKnot {
  float diameter;
  std::array<float, 4> lobes; // As in DropletLobes.

  // From 0 to 1. The width of the forward peak is nearly a straight line in this.
  [[nodiscard]] float position() const { return diameter / (1 + diameter); }
};

// tools/fits/droplets.py fits these to Cycles' renders of sunlit fog.
constexpr DropletKnot droplet_knots[] = {
    {0.0f, {0.0f, 0.0f, 250.0f, 0.064f}},        {0.02f, {0.00552f, 0.004f, 250.0f, 0.253f}},
    {0.063f, {0.05477f, 0.04f, 250.0f, 0.251f}}, {0.1f, {0.138f, 0.092f, 250.0f, 0.237f}},
    {0.12f, {0.21914f, 0.113f, 250.0f, 0.202f}}, {0.16f, {0.38176f, -0.035f, 250.0f, 0.089f}},
    {0.21f, {0.51371f, 0.258f, 251.0f, 0.048f}}, {0.23f, {0.55313f, 0.412f, 251.0f, 0.061f}},
    {0.25f, {0.58718f, 0.53f, 251.0f, 0.084f}},  {0.29f, {0.64288f, 0.66f, 251.0f, 0.148f}},
    {0.33f, {0.68623f, 0.708f, 251.0f, 0.219f}}, {0.41f, {0.74832f, 0.724f, 251.0f, 0.337f}},
    {0.48f, {0.78496f, 0.72f, 251.0f, 0.395f}},  {0.59f, {0.82219f, 0.706f, 251.0f, 0.414f}},
    {0.68f, {0.84073f, 0.685f, 251.0f, 0.387f}}, {0.76f, {0.85123f, 0.655f, 251.0f, 0.35f}},
    {0.87f, {0.85923f, 0.596f, 250.0f, 0.295f}}, {0.94f, {0.86145f, 0.55f, 250.0f, 0.264f}},
    {1.1f, {0.8607f, 0.435f, 250.0f, 0.212f}},   {1.2f, {0.85725f, 0.371f, 250.0f, 0.196f}},
    {1.4f, {0.84581f, 0.305f, 250.0f, 0.197f}},  {1.49f, {0.83927f, 0.311f, 247.0f, 0.208f}},
    {1.5f, {0.88565f, 0.409f, 9.28f, 0.372f}},   {1.8f, {0.90811f, 0.394f, 10.6f, 0.419f}},
    {2.3f, {0.9292f, 0.386f, 12.4f, 0.389f}},    {2.8f, {0.94202f, 0.408f, 13.8f, 0.377f}},
    {3.6f, {0.95523f, 0.461f, 15.7f, 0.402f}},   {4.8f, {0.96749f, 0.5f, 17.8f, 0.438f}},
    {5.0f, {0.97068f, 0.508f, 17.1f, 0.448f}},   {5.6f, {0.9751f, 0.516f, 17.8f, 0.455f}},
    {6.7f, {0.98049f, 0.529f, 19.0f, 0.465f}},   {9.2f, {0.98693f, 0.55f, 21.4f, 0.479f}},
    {12.0f, {0.99046f, 0.567f, 23.4f, 0.487f}},  {19.0f, {0.9943f, 0.591f, 26.8f, 0.497f}},
    {25.0f, {0.99576f, 0.603f, 28.6f, 0.501f}},  {51.0f, {0.99799f, 0.626f, 32.4f, 0.508f}},
    {100.0f, {0.99899f, 0.638f, 34.7f, 0.511f}},
};

std::vector<float> droplet_curve(std::size_t parameter) {
  constexpr int steps = 600; // Round diameters fall on a sample.
  std::vector<float> samples;
  for (int step = 0; step <= steps; step++) {
    const float position = static_cast<float>(step) / steps;
    const DropletKnot *next = std::ranges::lower_bound(
        droplet_knots + 1, std::end(droplet_knots) - 1, position, {}, &DropletKnot::position);
    const DropletKnot *last = next - 1;
    const float share = (position - last->position()) / (next->position() - last->position());
    samples.push_back(kernel::interpolate(last->lobes[parameter], next->lobes[parameter],
                                          kernel::saturate(share)));
  }
  return samples;
}

} // namespace

DropletLobes emit_droplet_lobes(NodeCompiler &node, SvmFloat diameter) {
  const SvmFloat size = emit_math(node, kernel::MATH_MAXIMUM, diameter, constant(0.0f));
  const SvmFloat position = emit_math(node, kernel::MATH_DIVIDE, size,
                                      emit_math(node, kernel::MATH_ADD, size, constant(1.0f)));
  const auto curve = [&](std::size_t parameter) {
    return emit_curve(node, droplet_curve(parameter), kernel::CURVE_LINEAR, position);
  };
  return {curve(0), curve(1), curve(2), curve(3)};
}

} // namespace tandem::scene
