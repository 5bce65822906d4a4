// The sums of all samples so far.
#pragma once

#include "device/batch.h"
#include "render/film/coverage.h"
#include "render/film/film_spec.h"

#include <span>

namespace tandem::render {

// It takes a batch whole or not at all, so at any moment it is all that a render needs to go on.
// Pixels are numbered within the region.
struct Film {
  // Uses the memory of `room`, whatever that holds.
  explicit Film(FilmSpec given, std::vector<float> room = {});

  // With `to_half`, also to `half`.
  void add(const device::Batch &batch, std::span<const float> result, bool to_half = false);
  // Of the same spec, and with none of the same samples.
  void add(const Film &other);

  [[nodiscard]] bool has(kernel::uint pass) const { return layout.starts[pass] != NO_INDEX; }
  [[nodiscard]] std::size_t offset_of(const kernel::PassPlace &pass, std::size_t pixel) const {
    return pass.start * spec.region.pixels() + pixel * pass.channels;
  }
  [[nodiscard]] const float *at(kernel::uint pass, std::size_t pixel) const {
    return &sums[offset_of({pass, layout.starts[pass], channels_of(layout, pass)}, pixel)];
  }
  // Zero if the film lacks the pass.
  [[nodiscard]] kernel::float3 vector_at(kernel::uint pass, std::size_t pixel) const {
    const float *sum = has(pass) ? at(pass, pixel) : nullptr;
    return sum != nullptr ? kernel::float3{sum[0], sum[1], sum[2]} : kernel::float3{};
  }
  [[nodiscard]] float count_at(std::size_t pixel) const {
    return *at(kernel::PASS_SAMPLE_COUNT, pixel);
  }
  [[nodiscard]] double mean_samples() const;

  FilmSpec spec;
  kernel::KernelFilm layout;
  std::vector<float> sums; // Laid out as a batch's result.
  // A pixel that adaptive sampling passed over counts as having the sample.
  Coverage coverage;

  // What the render was asked for, and whether it got that or stopped by its own rules.
  SampleRange wanted;
  bool is_finished = false;
  std::uint32_t samples_of_all_parts = 0; // Zero if that is not known.

  // For adaptive sampling; else empty. For each pixel: the light and count of about half of its
  // samples, and whether it gets those of the stage that starts at sample `mask_stage`.
  std::vector<kernel::float4> half;
  std::vector<std::uint8_t> mask;
  std::uint32_t mask_stage = 0;
};

} // namespace tandem::render
