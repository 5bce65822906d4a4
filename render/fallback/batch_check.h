// Catching a wrong result before it reaches the film.
#pragma once

#include "render/fallback/closer_look.h"

namespace tandem::render {

// A channel of a pixel's `values` in the pass. A matte's pairs come in any order, so it gives one
// number for all of them.
float comparable_value(const kernel::PassPlace &pass, const float *values, std::size_t channel);

// Throws a device::Fault unless every number is finite, and every pixel has exactly the samples
// asked for.
void check_counts(const device::Batch &batch, std::uint32_t width, std::span<const float> result);

// Renders some of the batch's pixels on the CPU too, which it can do while the device is at work.
//
// Rounding sends a few paths another way on each device, so pixels need not be equal. But such
// differences are as likely up as down, and no larger than those between two sets of samples. Both
// are tested by counting signs, which holds whatever the scene's noise is like.
class SpotCheck {
public:
  // Keeps the first two arguments. Both calls throw util::Cancelled when stopped.
  SpotCheck(CheckReference &reference, const device::Batch &batch, std::uint32_t width,
            const std::stop_token &stop);

  // Throws a device::Fault if the result is wrong.
  void judge(std::span<const float> result, const std::stop_token &stop) const;

private:
  CheckReference &reference_;
  const device::Batch &batch_;
  std::uint32_t width_;
  PixelStride stride_;
  std::vector<std::uint32_t> pixels_;
  std::vector<float> expected_;
};

} // namespace tandem::render
