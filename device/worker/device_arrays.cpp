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
    : scene_(scene), bvh_(bvh), view_(view_of(scene, bvh)), buffers_(buffers_of(scene, bvh)) {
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

// A leaf is filled in from its triangle, so it also changes with that.
std::vector<kernel::IndexRange> DeviceArrays::leaves_written_since(kernel::Revision seen) const {
  const std::vector<kernel::uint> &leaves = bvh_.bvh_triangles;
  std::vector<kernel::IndexRange> ranges = bvh_.written.bvh_triangles.since(seen, leaves.size());
  const auto triangles = scene_.written.triangles.since(seen, scene_.triangles.size());
  const std::size_t old_leaves =
      !ranges.empty() && ranges.back().end == leaves.size() ? ranges.back().first : leaves.size();
  for (std::size_t i = 0; !triangles.empty() && i < old_leaves; i++) {
    const std::size_t triangle = leaves[i] & ~BVH_ENTRY_LAST;
    const auto after = std::ranges::upper_bound(triangles, triangle, {}, &kernel::IndexRange::end);
    if (after == triangles.end() || after->first > triangle) {
      continue;
    }
    if (!ranges.empty() && ranges.back().end == i) {
      ranges.back().end++;
    } else {
      ranges.push_back({i, i + 1});
    }
  }
  return ranges;
}

std::vector<kernel::IndexRange> DeviceArrays::written_since(kernel::Revision seen,
                                                            std::size_t gap) const {
  std::vector<kernel::IndexRange> bytes = {{0, sizes_[0]}};
  std::size_t array = 0;
  std::uint64_t start = 0;
  const auto add = [&](const kernel::WriteLog &log, std::size_t count) {
    start += aligned_size(rooms_[array++]);
    if (count == 0) {
      return;
    }
    const std::uint64_t each = sizes_[array] / count;
    const bool is_leaves = holds_leaves(buffers_[array], view_);
    for (const auto &[first, end] :
         is_leaves ? leaves_written_since(seen) : log.since(seen, count)) {
      bytes.push_back({start + first * each, start + end * each});
    }
  };
#define IN_BVH(type, name) add(bvh_.written.name, bvh_.name.size());
#define IN_SCENE(type, name) add(scene_.written.name, scene_.name.size());
  BVH_ARRAY_LIST(IN_BVH)
  SCENE_ARRAY_LIST(IN_SCENE)
#undef IN_BVH
#undef IN_SCENE
  return kernel::joined_ranges(std::move(bytes), gap);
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
