// A scene's buffers as a device holds them, laid end to end.
#pragma once

#include "kernel/host/flat_scene.h"

#include <cstdint>

namespace tandem::device {

// The scene and the BVH must outlive it.
class DeviceArrays {
public:
  DeviceArrays(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh);

  // Of each of kernel::buffers_of(). Each takes the room of its aligned_size().
  [[nodiscard]] const std::vector<std::uint64_t> &sizes() const { return sizes_; }
  [[nodiscard]] std::uint64_t total_bytes() const;

  // Lays the arrays out as if they were this large. None may be smaller than it is.
  void set_rooms(std::vector<std::uint64_t> rooms) { rooms_ = std::move(rooms); }
  // The bytes that may differ from what they were when `seen` was given out, in order. Ranges that
  // are at most `gap` apart are joined.
  [[nodiscard]] std::vector<kernel::IndexRange> written_since(kernel::Revision seen,
                                                              std::size_t gap) const;

  // The bytes from `start` on.
  void copy(std::uint64_t start, std::span<std::byte> window) const;

private:
  void copy_leaves(std::uint64_t start, std::span<std::byte> window) const;

  [[nodiscard]] std::vector<kernel::IndexRange> leaves_written_since(kernel::Revision seen) const;

  const kernel::FlatScene &scene_;
  const kernel::FlatBvh &bvh_;
  kernel::SceneView view_;
  std::vector<std::span<const std::byte>> buffers_;
  std::vector<std::uint64_t> sizes_;
  std::vector<std::uint64_t> rooms_;
};

} // namespace tandem::device
