#include "device/worker/device_arrays.h"

#include "device/worker/pages.h"
#include "kernel/bvh/leaf.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cstring>

namespace tandem::device {
namespace {

constexpr std::uint64_t leaf_triangle_bytes = sizeof(kernel::KernelBvhTriangle);

bool holds_leaves(std::span<const std::byte> buffer, const kernel::SceneView &view) {
  return static_cast<const void *>(buffer.data()) == view.bvh_triangles;
}

} // namespace

DeviceArrays::DeviceArrays(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh)
    : view_(view_of(scene, bvh)), buffers_(buffers_of(scene, bvh)) {
  for (const std::span<const std::byte> buffer : buffers_) {
    sizes_.push_back(holds_leaves(buffer, view_) ? bvh.bvh_triangles.size() * leaf_triangle_bytes
                                                 : buffer.size());
  }
}

std::uint64_t DeviceArrays::total_bytes() const {
  std::uint64_t total = 0;
  for (const std::uint64_t size : sizes_) {
    total += aligned_size(size);
  }
  return total;
}

void DeviceArrays::copy(std::uint64_t start, std::span<std::byte> window) const {
  std::uint64_t place = 0;
  for (std::size_t i = 0; i < buffers_.size(); place += aligned_size(sizes_[i++])) {
    const std::uint64_t from = std::max(place, start);
    const std::uint64_t to = std::min(place + sizes_[i], start + window.size());
    if (from >= to) {
      continue;
    }
    const std::span<std::byte> part = window.subspan(from - start, to - from);
    if (holds_leaves(buffers_[i], view_)) {
      copy_leaves(from - place, part);
    } else {
      std::memcpy(part.data(), &buffers_[i][from - place], part.size());
    }
  }
}

// The window may cut a triangle at each end.
void DeviceArrays::copy_leaves(std::uint64_t start, std::span<std::byte> window) const {
  const std::uint64_t end = start + window.size();
  tbb::parallel_for(
      start / leaf_triangle_bytes, (end - 1) / leaf_triangle_bytes + 1, [&](std::uint64_t index) {
        const auto triangle = leaf_triangle(&view_, static_cast<kernel::uint>(index));
        const std::uint64_t place = index * leaf_triangle_bytes;
        const std::uint64_t from = std::max(place, start);
        std::memcpy(&window[from - start], &std::as_bytes(std::span(&triangle, 1))[from - place],
                    std::min(place + leaf_triangle_bytes, end) - from);
      });
}

} // namespace tandem::device
