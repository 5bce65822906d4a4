#include "device/cpu/clamp_probe.h"

#include "device/cpu/cpu_kernel.h"
#include "kernel/host/random_pixel.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <vector>

namespace tandem::device {
namespace {

using kernel::uint;

constexpr uint probed_paths = 8192;

} // namespace

double clamped_share(const kernel::FlatScene &scene, const kernel::HostTracer &tracer,
                     float limit_scale) {
  kernel::KernelConstants free = scene.constants;
  free.integrator.seed = 0;
  kernel::KernelConstants clamped = free;
  free.integrator.clamp_direct = free.integrator.clamp_indirect = FAR_AWAY;
  clamped.integrator.clamp_direct *= limit_scale;
  clamped.integrator.clamp_indirect *= limit_scale;
  const auto light_of = [&](uint path, const kernel::KernelConstants &constants) {
    kernel::SceneView view = view_of(scene);
    view.constants = &constants;
    view.tracer = &tracer;
    std::vector<float> channels(constants.film.channels);
    const uint pixel = kernel::random_pixel(constants.camera, kernel::sampler_for(0, path, 0));
    render_pixel_baseline(view, pixel, path + 1, 1, channels.data());
    return kernel::float3{channels[0], channels[1], channels[2]};
  };
  std::vector<kernel::float3> whole(probed_paths);
  std::vector<kernel::float3> kept(probed_paths);
  const float min_limit =
      std::min(clamped.integrator.clamp_direct, clamped.integrator.clamp_indirect);
  tbb::parallel_for(uint{0}, probed_paths, [&](uint path) {
    whole[path] = light_of(path, free);
    kept[path] = 3 * average(fabs(whole[path])) > min_limit ? light_of(path, clamped) : whole[path];
  });
  kernel::float3 total = kernel::splat3(1e-30f);
  kernel::float3 lost = kernel::splat3(0);
  for (uint path = 0; path < probed_paths; path++) {
    total += fabs(whole[path]);
    lost += fabs(whole[path] - kept[path]);
  }
  return max_component(lost / total);
}

} // namespace tandem::device
