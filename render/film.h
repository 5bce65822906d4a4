// The sums of all samples so far.
#pragma once

#include "device/batch.h"

#include <tandem/image.h>

#include <mutex>
#include <span>

namespace tandem::render {

// Thread-safe. It takes a batch whole, so no reader sees part of one.
class Film {
public:
  Film(std::uint32_t width, std::uint32_t height, float exposure);

  void add(const device::Batch &batch, std::span<const float> result);

  [[nodiscard]] Image image() const;
  // The fewest that any pixel has.
  [[nodiscard]] int samples() const;

private:
  std::size_t width_;
  std::size_t height_;
  float exposure_;
  mutable std::mutex mutex_;
  std::vector<float> passes_;
};

} // namespace tandem::render
