#include "render/film.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <functional>

namespace tandem::render {

using namespace kernel;

Film::Film(std::uint32_t width, std::uint32_t height, float exposure)
    : width_(width), height_(height), exposure_(exposure),
      passes_(width_ * height_ * FILM_CHANNELS) {}

void Film::add(const device::Batch &batch, std::span<const float> result) {
  const std::scoped_lock lock(mutex_);
  const std::size_t pixels = batch.pixel_count(static_cast<std::uint32_t>(width_));
  const auto merge_pass = [&](std::size_t pass, std::size_t channels, auto merge) {
    const std::span<const float> values = result.subspan(pass * pixels, channels * pixels);
    float *sums = &passes_[(pass * height_ + channels * batch.first_row) * width_];
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, values.size(), 1 << 16),
                      [&](const tbb::blocked_range<std::size_t> &part) {
                        for (std::size_t i = part.begin(); i < part.end(); i++) {
                          sums[i] = merge(sums[i], values[i]);
                        }
                      });
  };
#define BY_MERGE_SUM std::plus()
#define MERGE_PASS(name, channels, merge) merge_pass(PASS_##name, channels, BY_##merge);
  FILM_PASS_LIST(MERGE_PASS)
#undef MERGE_PASS
#undef BY_MERGE_SUM
}

Image Film::image() const {
  const std::scoped_lock lock(mutex_);
  const std::size_t pixels = width_ * height_;
  Image image = {static_cast<int>(width_), static_cast<int>(height_),
                 std::vector<float>(4 * pixels)};
  for (std::size_t i = 0; i < pixels; i++) {
    const float count = passes_[PASS_SAMPLE_COUNT * pixels + i];
    const float *sum = &passes_[PASS_COMBINED * pixels + 4 * i];
    for (std::size_t channel = 0; channel < 3 && count > 0; channel++) {
      image.pixels[4 * i + channel] = clamp(sum[channel] / count * exposure_, -FAR_AWAY, FAR_AWAY);
    }
    image.pixels[4 * i + 3] = count > 0 ? saturate(1 - sum[3] / count) : 0;
  }
  return image;
}

int Film::samples() const {
  const std::scoped_lock lock(mutex_);
  const float *counts = &passes_[PASS_SAMPLE_COUNT * width_ * height_];
  return static_cast<int>(*std::min_element(counts, counts + width_ * height_));
}

} // namespace tandem::render
