#include "device/worker/device_arrays.h"

#include "device/worker/pages.h"
#include "kernel/bvh/leaf.h"

#include <oneapi/tbb/parallel_for.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

namespace tandem::device {
namespace {

constexpr std::uint64_t leaf_triangle_bytes = sizeof(kernel::KernelBvhTriangle);

bool holds_leaves(std::span<const std::byte> buffer, const kernel::SceneView &view) {
  return static_cast<const void *>(buffer.data()) == view.bvh_triangles;
}

std::uint64_t digest_of(std::span<const std::byte> bytes) {
  constexpr std::size_t piece = 1 << 20;
  std::atomic<std::uint64_t> sum = 0;
  tbb::parallel_for(std::size_t{0}, bytes.size(), piece, [&](std::size_t start) {
    sum += XXH3_64bits_withSeed(&bytes[start], std::min(piece, bytes.size() - start), start);
  });
  return sum;
}

} // namespace

DeviceArrays::DeviceArrays(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh)
    : view_(view_of(scene, bvh)), buffers_(buffers_of(scene, bvh)) {
  for (const std::span<const std::byte> buffer : buffers_) {
    sizes_.push_back(holds_leaves(buffer, view_) ? bvh.bvh_triangles.size() * leaf_triangle_bytes
                                                 : buffer.size());
  }
  rooms_ = sizes_;
}

std::uint64_t DeviceArrays::total_bytes() const {
  std::uint64_t total = 0;
  for (const std::uint64_t size : rooms_) {
    total += aligned_size(size);
  }
  return total;
}

std::vector<std::uint64_t> DeviceArrays::digests() const {
  std::vector<std::uint64_t> digests(buffers_.size());
  std::ranges::transform(buffers_, digests.begin(), digest_of);
  // Leaves are filled in from these.
  const std::array<const void *, 3> sources = {view_.vertices, view_.triangles, view_.parts};
  std::uint64_t of_sources = 0;
  for (std::size_t i = 0; i < buffers_.size(); i++) {
    of_sources += std::ranges::count(sources, static_cast<const void *>(buffers_[i].data())) > 0
                      ? digests[i]
                      : 0;
  }
  for (std::size_t i = 0; i < buffers_.size(); i++) {
    digests[i] += !buffers_[i].empty() && holds_leaves(buffers_[i], view_) ? of_sources : 0;
  }
  return digests;
}

void DeviceArrays::copy(std::uint64_t start, std::span<std::byte> window) const {
  std::uint64_t place = 0;
  for (std::size_t i = 0; i < buffers_.size(); place += aligned_size(rooms_[i++])) {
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
