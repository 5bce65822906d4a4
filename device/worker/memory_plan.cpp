#include "device/worker/memory_plan.h"

#include "device/worker/device_arrays.h"
#include "device/worker/pages.h"
#include "kernel/layout/wavefront.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::device {
namespace {

using Bytes = std::uint64_t;

constexpr Bytes group_bytes = sizeof(kernel::float4);
// Of one batch, which the host holds twice. A larger image is rendered in strips.
constexpr Bytes max_result_bytes = 160 << 20;
constexpr Bytes min_pool = 256;

std::string mebibytes(Bytes bytes) {
  return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / 0x1p20);
}

[[noreturn]] void does_not_fit(const std::string &figures) {
  throw Fault(Phase::Allocate, FaultKind::TooSmall, "the scene does not fit: " + figures);
}

std::uint32_t pages_needed(Bytes total, Bytes largest, Bytes buffer_limit) {
  if (largest <= buffer_limit) {
    return 0;
  }
  // The counts that kernel/opencl/arguments.h can take. 96 still fit the least argument space that
  // OpenCL allows.
  for (const std::uint32_t count : {16U, 96U}) {
    if ((Bytes{1} << page_shift(total, count)) + PAGE_OVERLAP <= buffer_limit) {
      return count;
    }
  }
  does_not_fit(fmt::format("it takes {}, and the device allocates at most {} at a time",
                           mebibytes(total), mebibytes(buffer_limit)));
}

// Intel's drivers compute wrongly with buffers of 4 GiB or more.
Bytes buffer_limit_of(const DeviceInfo &device) {
  return std::min<Bytes>(device.max_buffer_bytes, 0xffff0000U);
}

} // namespace

std::size_t room_for_scene(const DeviceInfo &device) {
  return device.memory_bytes / 10 * 7;
}

bool has_room_for_any_bvh(const DeviceInfo &device, const kernel::FlatScene &scene) {
  // Spatial splits may double the leaves.
  constexpr Bytes bytes_an_item = 2 * sizeof(kernel::KernelBvhTriangle) + 64;
  const Bytes tree = bytes_an_item * (scene.primitive_count() + scene.objects.size());
  const kernel::FlatBvh none;
  const DeviceArrays arrays(scene, none);
  return arrays.total_bytes() + tree <= device.memory_bytes / 4 &&
         aligned_size(std::max(tree, std::ranges::max(arrays.sizes()))) <= buffer_limit_of(device);
}

MemoryPlan plan_memory(const DeviceInfo &device, const kernel::FlatScene &scene,
                       const kernel::FlatBvh &bvh, bool frugal, std::uint64_t min_pixels) {
  const DeviceArrays arrays(scene, bvh);
  const Bytes total = arrays.total_bytes();
  const Bytes largest =
      aligned_size(*std::max_element(arrays.sizes().begin(), arrays.sizes().end()));
  const kernel::Features features = scene.constants.features;
  const Bytes film_pixel_bytes =
      std::max<Bytes>(scene.constants.film.channels, kernel::BASIC_CHANNELS) * sizeof(float);
  const Bytes pixel_bytes = request::result_slots * film_pixel_bytes + sizeof(kernel::uint);
  const Bytes pool_bytes = kernel::path_groups(features) * group_bytes;
  const Bytes shadows = kernel::shadows_per_path(features);
  const Bytes shadow_bytes = shadows * kernel::shadow_groups(features) * group_bytes;
  const Bytes largest_path_array = std::max(pool_bytes, shadow_bytes);
  const Bytes path_bytes = 2 * pool_bytes + shadow_bytes +
                           kernel::order_words_per_path(features) * sizeof(kernel::uint) +
                           kernel::hit_groups(features) * group_bytes;
  const Bytes buffer_limit = buffer_limit_of(device);
  // The driver and the display need some too.
  const Bytes usable = device.memory_bytes / 10 * 9;
  const Bytes width = scene.constants.camera.width;
  const Bytes min_work = 2 * std::max(min_pool * path_bytes, width * pixel_bytes);
  if (total + min_work > usable) {
    does_not_fit(fmt::format("it needs {}, and the device has {}", mebibytes(total + min_work),
                             mebibytes(usable)));
  }
  if (std::max(min_pool * largest_path_array, width * film_pixel_bytes) > buffer_limit) {
    does_not_fit(fmt::format("the device allocates at most {} bytes at a time", buffer_limit));
  }

  const Bytes share = (usable - total) / 2;
  const Bytes thrift = frugal ? 16 : 1;
  // On an H100, a quarter of this costs 13%, and twice as much gains 2%.
  const Bytes paths_per_thread = device.type == DeviceType::Cpu ? 64 : 16;
  // Other programs want some of a small card too.
  const Bytes pool_room = std::min(share, usable / 8);
  const Bytes paths = std::min({resident_threads(device) * paths_per_thread, Bytes{1} << 24,
                                pool_room / path_bytes, buffer_limit / largest_path_array});
  const Bytes pixels = std::min({std::max(width * scene.constants.camera.height, min_pixels),
                                 max_result_bytes / film_pixel_bytes, share / pixel_bytes,
                                 buffer_limit / film_pixel_bytes});
  return {.page_count = pages_needed(total, largest, buffer_limit),
          .pool_paths =
              static_cast<std::uint32_t>(std::max<Bytes>(paths / thrift / min_pool, 1) * min_pool),
          .batch_pixels =
              static_cast<std::uint32_t>(std::max<Bytes>(pixels / thrift / width, 1) * width),
          .spare_up_to = largest <= buffer_limit && total < usable / 2
                             ? buffer_limit / PAGED_ARRAY_ALIGNMENT * PAGED_ARRAY_ALIGNMENT
                             : 0};
}

} // namespace tandem::device
