#include "scene/compile/lights/light_brightness.h"

#include "kernel/light/sample.h"
#include "scene/compile/shaders/svm_runner.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace tandem::scene {
namespace {

using kernel::uint;

// As seen from all round the lamp, a metre or so from it.
double mean_brightness(const kernel::SceneView &view, const kernel::KernelLamp &lamp) {
  constexpr uint points = 128;
  const float reach = 1 + 2 * (lamp.radius + lamp.half_u + lamp.half_v);
  const float versine = lamp.type == kernel::LAMP_SPOT   ? 1 - lamp.cone
                        : lamp.type == kernel::LAMP_AREA ? 1.0f
                                                         : 2.0f;
  double sum = 0;
  for (uint i = 0; i < points; i++) {
    const kernel::Sampler sampler = kernel::sampler_for(0, i, 0);
    const kernel::float3 around = sampler_draw(sampler, 0);
    const kernel::float3 on_lamp = sampler_draw(sampler, 1);
    const kernel::float3 origin =
        unpack3(lamp.position) +
        sample_cone(unpack3(lamp.direction), versine, around.x, around.y) * reach;
    const kernel::LightConnection connection =
        lamp_connect(&view, &lamp, origin, on_lamp.x, on_lamp.y);
    sum += connection.pdf > 0
               ? brightness(view, point_on_shaded_lamp(&view, &lamp, origin, &connection))
               : 1;
  }
  return std::max(sum / points, min_estimated_brightness);
}

} // namespace

double brightness(const kernel::SceneView &view, const kernel::ShadingPoint &point) {
  const float value = average(fabs(emission_at(view, point)));
  return kernel::is_finite(value) ? value : 0.0;
}

void scale_by_shaders(std::vector<double> &powers, const kernel::FlatScene &flat) {
  const kernel::SceneView view = view_of(flat);
  tbb::parallel_for(std::size_t{0}, powers.size(), [&](std::size_t i) {
    powers[i] *= flat.lamps[i].shader != NO_INDEX ? mean_brightness(view, flat.lamps[i]) : 1;
  });
}

} // namespace tandem::scene
