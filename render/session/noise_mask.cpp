// A pixel that stopped by its own samples would stop soonest when it has missed its rare, bright
// paths, and the picture would be dark: Kirk and Arvo 1991, "Unbiased Sampling Techniques for Image
// Synthesis". So it is judged by the variance of those around it, unless it is far noisier.
#include "render/session/noise_mask.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace tandem::render {
namespace {

using kernel::float3;

// Cycles goes on while any of nine pixels has this many thresholds of error.
constexpr float error_per_threshold = 5;
// The root mean square of errors at which that happens, as a share of it.
constexpr float max_pooled_error = 0.58f;
constexpr float max_own_error = 2;
constexpr std::size_t pool_radius = 3;

// The standard error of a pixel, from the difference between two halves of its samples, over the
// square root of its brightness: Dammertz et al. 2010, "A Hierarchical Automatic Stopping
// Condition".
float error_at(const Film &film, std::size_t pixel) {
  const float count = film.count_at(pixel);
  const float some = film.half[pixel].w;
  if (!(some > 0 && some < count)) {
    return std::numeric_limits<float>::infinity();
  }
  const float3 sum = film.vector_at(kernel::PASS_COMBINED, pixel) +
                     film.vector_at(kernel::PASS_CATCHER_LIT, pixel);
  const float3 half = xyz(film.half[pixel]);
  const float scale = 3 * film.spec.exposure / count;
  const float difference = average(fabs(half / some - (sum - half) / (count - some)));
  const float brightness = std::max(average(sum) * scale, 0.0f);
  return difference * std::sqrt(some * (count - some)) * scale /
         (1e-4f + std::max(std::sqrt(brightness), brightness));
}

struct Span {
  std::size_t first, end;
};

Span pool_around(std::size_t place, std::size_t size) {
  return {place - std::min(place, pool_radius), std::min(place + pool_radius + 1, size)};
}

} // namespace

void mask_quiet_pixels(Film &film, float threshold) {
  const std::size_t width = film.spec.region.width;
  const std::size_t height = film.spec.region.height;
  film.mask.resize(width * height);
  std::vector<float> variances(width * height); // Of one sample.
  std::vector<float> row_sums(width * height);
  tbb::parallel_for(std::size_t{0}, height, [&](std::size_t y) {
    for (std::size_t pixel = y * width; pixel < (y + 1) * width; pixel++) {
      const float error = error_at(film, pixel) / (error_per_threshold * threshold);
      const float counted = error < max_own_error ? error : max_own_error;
      film.mask[pixel] = error < max_own_error ? 0 : 1;
      variances[pixel] = counted * counted * film.count_at(pixel);
    }
    const float *row = &variances[y * width];
    for (std::size_t x = 0; x < width; x++) {
      const Span columns = pool_around(x, width);
      row_sums[y * width + x] = std::accumulate(row + columns.first, row + columns.end, 0.0f);
    }
  });
  tbb::parallel_for(std::size_t{0}, height, [&](std::size_t y) {
    const Span rows = pool_around(y, height);
    for (std::size_t x = 0; x < width; x++) {
      const std::size_t pixel = y * width + x;
      float sum = -variances[pixel];
      for (std::size_t row = rows.first; row < rows.end; row++) {
        sum += row_sums[row * width + x];
      }
      const Span columns = pool_around(x, width);
      const auto others =
          static_cast<float>((rows.end - rows.first) * (columns.end - columns.first) - 1);
      if (sum > others * max_pooled_error * max_pooled_error * film.count_at(pixel)) {
        film.mask[pixel] = 1;
      }
    }
  });
}

} // namespace tandem::render
