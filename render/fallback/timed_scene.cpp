#include "render/fallback/timed_scene.h"

#include "device/worker/memory_plan.h"
#include "render/fallback/batch_check.h"
#include "render/fallback/test_scene/test_scene.h"
#include "scene/compile/bvh/bvh.h"
#include "util/stopwatch.h"

namespace tandem::render {
namespace {

constexpr std::uint32_t timed_side = 512;

// Batches grow until one lasts long enough to tell.
double samples_a_second(device::Device &device, CheckReference *reference) {
  constexpr double telling_seconds = 0.25;
  const auto max_rows = static_cast<std::uint32_t>(
      std::min<std::size_t>(device.limits().max_pixels / timed_side, timed_side));
  device::Batch batch = {.row_count = 1, .sample_count = 1};
  while (true) {
    batch.first_row = (timed_side - batch.row_count) / 2;
    const util::Stopwatch watch;
    device.submit(batch, {});
    const std::span<const float> result = device.collect({});
    const double seconds = watch.seconds();
    if (reference != nullptr) {
      check_counts(batch, timed_side, result);
      SpotCheck(*reference, batch, timed_side, {}).judge(result, {});
    }
    if (seconds > telling_seconds) {
      return static_cast<double>(batch.pixel_count(timed_side)) * batch.sample_count / seconds;
    }
    batch.first_sample += batch.sample_count;
    batch.sample_count *= batch.row_count == max_rows ? 2 : 1;
    batch.row_count = std::min(2 * batch.row_count, max_rows);
  }
}

} // namespace

SceneTiming time_small_scene(device::RemoteDevice &device, const device::DeviceInfo &info) {
  util::Log silent;
  const kernel::FlatScene scene = compile_test_scene(kernel::FEATURES_COMMON, silent, timed_side);
  const kernel::FlatBvh bvh = scene::build_bvh(scene);
  device.upload(scene, bvh, device::plan_memory(info, scene, bvh, false, 0), {});
  CheckReference reference(scene, bvh);
  device::CpuDevice cpu(scene, device::make_embree_tracer(scene));
  return {samples_a_second(device, &reference), samples_a_second(cpu, nullptr)};
}

} // namespace tandem::render
