#include "render/fallback/batch_check.h"

#include "device/fault.h"

#include <fmt/format.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <cmath>

namespace tandem::render {
namespace {

using kernel::float3;

// Smaller differences are not counted.
constexpr float tolerance = 0.02f;
constexpr float gross_difference = 0.25f;
constexpr std::size_t pixels_a_round = 32;
constexpr std::size_t enough_lit_pixels = 96;
constexpr std::size_t min_paths = 2048;
constexpr std::size_t max_pixels = 4096;

[[noreturn]] void reject(const std::string &reason) {
  throw device::Fault(device::Phase::Check, device::FaultKind::WrongOutput, reason);
}

template <class Test> std::size_t count_indices(std::size_t end, const Test &test) {
  const auto count_part = [&](const tbb::blocked_range<std::size_t> &part, std::size_t count) {
    for (std::size_t i = part.begin(); i < part.end(); i++) {
      count += test(i) ? 1 : 0;
    }
    return count;
  };
  return tbb::parallel_reduce(tbb::blocked_range<std::size_t>(0, end, 1 << 16), std::size_t{0},
                              count_part, std::plus());
}

float distance(float3 a, float3 b) {
  return max_component(fabs(a - b));
}

struct Spots {
  const kernel::KernelFilm &film;
  const std::vector<std::uint32_t> &pixels;
  // With each pixel's channels together.
  const std::vector<float> &expected;
  std::vector<float> given;
  std::size_t lit = 0;

  [[nodiscard]] float3 light(const std::vector<float> &values, std::size_t spot) const {
    return light_at(film, values, spot);
  }
};

// A GPU may flush the tiniest numbers to zero. In the other passes, a channel that should be zero
// may hold the rounding error of its neighbours, or of the picture.
float allowed_difference(const Spots &spots, std::size_t spot, const kernel::PassPlace &pass,
                         float expected) {
  float allowed = tolerance * std::abs(expected) + 1e-20f;
  if (pass.kind != kernel::PASS_COMBINED) {
    allowed += 1e-3f * (1 + distance(spots.light(spots.expected, spot), {}));
    for (std::size_t i = 0; i < pass.channels; i++) {
      allowed += 1e-3f * std::abs(spots.expected[spot * spots.film.channels + pass.start + i]);
    }
  }
  return allowed;
}

void check_bias(const Spots &spots, const kernel::PassPlace &pass) {
  const bool is_matte = kernel::pass_facts[pass.kind].merge == kernel::MERGE_BY_ID;
  for (std::size_t channel = 0; channel < (is_matte ? 1 : pass.channels); channel++) {
    double higher = 0;
    double lower = 0;
    for (std::size_t i = 0; i < spots.pixels.size(); i++) {
      const std::size_t start = i * spots.film.channels + pass.start;
      const float expected = comparable_value(pass, &spots.expected[start], channel);
      const float difference = comparable_value(pass, &spots.given[start], channel) - expected;
      const float allowed = allowed_difference(spots, i, pass, expected);
      higher += difference > allowed ? 1 : 0;
      lower += difference < -allowed ? 1 : 0;
    }
    const bool is_picture = pass.kind == kernel::PASS_COMBINED;
    if (SignCount{higher, lower, is_picture ? spots.lit : spots.pixels.size()}.is_lopsided()) {
      reject(fmt::format(
          "a spot check failed: {} of {} pixels are too {} in {}", std::max(higher, lower),
          spots.pixels.size(), higher > lower ? "high" : "low",
          is_picture ? std::string(1, "RGBA"[channel]) : kernel::pass_facts[pass.kind].name));
    }
  }
}

// For errors that go both ways, such as pixels in the wrong place.
void check_scatter(const Spots &spots, const device::CpuDevice &reference,
                   const device::Batch &batch, const std::stop_token &stop) {
  std::size_t gross = 0;
  for (std::size_t i = 0; i < spots.pixels.size(); i++) {
    const float size = distance(spots.light(spots.expected, i), {});
    gross += distance(spots.light(spots.given, i), spots.light(spots.expected, i)) >
                     gross_difference * size + 1e-20f
                 ? 1
                 : 0;
  }
  if (4 * gross <= spots.lit) {
    return;
  }
  const std::vector<float> others = reference.render_pixels(
      spots.pixels, batch.first_sample + batch.sample_count, batch.sample_count, stop);
  double farther = 0;
  double nearer = 0;
  for (std::size_t i = 0; i < spots.pixels.size(); i++) {
    const float error = distance(spots.light(spots.given, i), spots.light(spots.expected, i));
    const float noise = distance(spots.light(others, i), spots.light(spots.expected, i));
    farther += error > noise + tolerance * distance(spots.light(spots.expected, i), {}) ? 1 : 0;
    nearer += error < noise ? 1 : 0;
  }
  if (farther > nearer && SignCount{farther, nearer, spots.lit}.is_lopsided()) {
    reject(fmt::format("a spot check failed: {} of {} pixels are unlike the CPU's", gross,
                       spots.pixels.size()));
  }
}

} // namespace

float comparable_value(const kernel::PassPlace &pass, const float *values, std::size_t channel) {
  if (kernel::pass_facts[pass.kind].merge == kernel::MERGE_SUM) {
    return values[channel];
  }
  float sum = 0;
  for (std::size_t i = 0; i < pass.channels; i += 2) {
    sum += values[i] * values[i + 1];
  }
  return sum;
}

void check_counts(const device::Batch &batch, std::uint32_t width, std::span<const float> result) {
  const std::size_t not_finite =
      count_indices(result.size(), [&](std::size_t i) { return !kernel::is_finite(result[i]); });
  if (not_finite > 0) {
    reject(fmt::format("the result has {} NaNs or infinities", not_finite));
  }
  const std::size_t pixels = batch.pixel_count(width);
  const std::size_t miscounted = count_indices(pixels, [&](std::size_t i) {
    const auto expected = static_cast<float>(batch.is_active(i) ? batch.sample_count : 0);
    return result[kernel::SAMPLE_COUNT_START * pixels + i] != expected;
  });
  if (miscounted > 0) {
    reject(fmt::format("{} of {} pixels have the wrong number of samples", miscounted, pixels));
  }
}

SpotCheck::SpotCheck(CheckReference &reference, const device::Batch &batch, std::uint32_t width,
                     const std::stop_token &stop)
    : reference_(reference), batch_(batch), width_(width), stride_(batch, width) {
  const std::size_t wanted = std::max(enough_lit_pixels, min_paths / batch.sample_count);
  for (std::size_t lit = 0; lit < wanted && pixels_.size() < max_pixels;) {
    const std::vector<std::uint32_t> more = stride_.take(std::max(wanted - lit, pixels_a_round));
    if (more.empty()) {
      break;
    }
    const std::vector<float> sums =
        reference.cpu().render_pixels(more, batch.first_sample, batch.sample_count, stop);
    pixels_.insert(pixels_.end(), more.begin(), more.end());
    expected_.insert(expected_.end(), sums.begin(), sums.end());
    for (std::size_t i = 0; i < more.size(); i++) {
      lit += is_zero(light_at(reference.cpu().film(), sums, i)) ? 0 : 1;
    }
  }
}

void SpotCheck::judge(std::span<const float> result, const std::stop_token &stop) const {
  Spots spots = {reference_.cpu().film(), pixels_, expected_};
  const std::vector<kernel::PassPlace> passes = passes_in(spots.film);
  const std::size_t count = batch_.pixel_count(width_);
  for (std::size_t i = 0; i < pixels_.size(); i++) {
    const std::size_t pixel = pixels_[i] - batch_.first_row * width_;
    for (const kernel::PassPlace &pass : passes) {
      const auto sums = result.subspan(pass.start * count + pixel * pass.channels, pass.channels);
      spots.given.insert(spots.given.end(), sums.begin(), sums.end());
    }
    spots.lit += is_zero(spots.light(spots.given, i)) && is_zero(spots.light(expected_, i)) ? 0 : 1;
  }
  for (const kernel::PassPlace &pass : passes) {
    if (pass.kind != kernel::PASS_RENDER_TIME) {
      check_bias(spots, pass);
    }
  }
  check_scatter(spots, reference_.cpu(), batch_, stop);
  CloserLook(reference_, batch_, width_, result, stride_, stop).follow_leads(pixels_, expected_);
  if (spots.lit < enough_lit_pixels) {
    CloserLook(reference_, batch_, width_, result, stride_, stop)
        .search_the_dark(pixels_, expected_);
  }
}

} // namespace tandem::render
