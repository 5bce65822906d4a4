// Revisions, the one means by which any part of the host learns that another has changed.
#pragma once

#include <atomic>
#include <cstdint>

namespace tandem::kernel {

// Names one state of one thing. No number is given out twice in a process, so equal revisions mean
// equal contents even across copies of a scene, or from one scene to the next. Zero is none.
using Revision = std::uint64_t;

// The first of `count` new ones, all higher than any so far.
inline Revision next_revision(std::uint64_t count = 1) {
  static std::atomic<Revision> next = 1;
  return next.fetch_add(count);
}

} // namespace tandem::kernel
