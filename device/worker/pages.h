// The arithmetic of paging, on which the host and the worker must agree.
#pragma once

#include "kernel/layout/scene_view.h"

#include <cstdint>

namespace tandem::device {

// The room that a buffer takes when all are laid end to end. An empty one still gets some.
inline std::uint64_t aligned_size(std::uint64_t bytes) {
  return (bytes / PAGED_ARRAY_ALIGNMENT + 1) * PAGED_ARRAY_ALIGNMENT;
}

// The smallest pages of which `page_count` hold everything.
inline std::uint32_t page_shift(std::uint64_t total_bytes, std::uint32_t page_count) {
  std::uint32_t shift = 10;
  while ((std::uint64_t{page_count} << shift) < total_bytes) {
    shift++;
  }
  return shift;
}

} // namespace tandem::device
