#include "render/session/rounds.h"

#include "render/session/noise_mask.h"

#include <algorithm>
#include <cmath>

namespace tandem::render {
namespace {

// Cycles gives each pixel at least 16 / threshold^0.396 samples.
std::uint32_t min_samples_for(const StoppingRules &rules) {
  if (rules.min_samples > 0) {
    return std::max(rules.min_samples, 2U);
  }
  const double wanted = std::min(16 / std::pow(double{rules.noise_threshold}, 0.396), 4096.0);
  return 16 * static_cast<std::uint32_t>(std::max(std::round(wanted / 16), 1.0));
}

// Pixels are judged between stages. One is about a third as long as all before it, or up to as
// long if few pixels are left, since judging takes as long as some samples of the whole picture.
// That depends on nothing but the mask, so the picture does not depend on timing.
SampleRange later_stage(const Film &film) {
  constexpr double worthwhile_samples = 24;
  const auto active = static_cast<double>(std::ranges::count(film.mask, 1));
  const double worthwhile =
      worthwhile_samples * static_cast<double>(film.mask.size()) / std::max(active, 1.0);
  const double before = film.mask_stage - film.wanted.first;
  const double length = std::clamp(worthwhile, before / 3, before);
  return {film.mask_stage,
          film.mask_stage + 16 * std::max(static_cast<std::uint32_t>(length / 16), 1U)};
}

// Gives the film the mask for the stage that has this sample.
SampleRange enter_stage(Film &film, std::uint32_t sample, const StoppingRules &rules) {
  const SampleRange first = {film.wanted.first, film.wanted.first + min_samples_for(rules)};
  if (sample < first.end) {
    film.mask.clear();
    film.mask_stage = first.first;
    return first;
  }
  // Between stages the mask is made anew, since the threshold may have changed.
  const bool has_stage =
      !film.mask.empty() && film.mask_stage > first.first && film.mask_stage <= sample;
  if (const SampleRange stage = has_stage ? later_stage(film) : SampleRange{};
      sample < stage.end && film.coverage.mean(stage) > 0) {
    return stage;
  }
  mask_quiet_pixels(film, rules.noise_threshold);
  film.mask_stage = sample;
  return later_stage(film);
}

// Rounds are made to end in time, so that all pixels stop at the same sample. Each takes most of
// what is left, since the speed is known only roughly.
double samples_in_time(const StoppingRules &rules, const Pace &pace, double active_pixels,
                       std::uint32_t done) {
  if (done == 0 || (pace.paths_per_second == 0 && pace.seconds < rules.seconds)) {
    return 1;
  }
  const double fitting = (rules.seconds - pace.seconds) * pace.paths_per_second / active_pixels;
  return std::clamp(fitting < 2 ? std::floor(fitting) : std::floor(0.75 * fitting), 0.0,
                    16.0 * done);
}

} // namespace

Round next_round(Film &film, const StoppingRules &rules, const Pace &pace) {
  const std::vector<Block> missing = film.coverage.missing(film.wanted);
  if (missing.empty()) {
    return {};
  }
  const auto first_of = [](const Block &block) { return block.samples.first; };
  SampleRange range = {first_of(std::ranges::min(missing, {}, first_of)), film.wanted.end};
  Round round;
  auto active = static_cast<double>(film.spec.region.pixels());
  if (rules.noise_threshold > 0) {
    film.half.resize(film.spec.region.pixels());
    const SampleRange stage = enter_stage(film, range.first, rules);
    round.mask = film.mask;
    round.half_end = stage.first + (stage.end - stage.first) / 2;
    range.end = std::min(range.end, stage.end);
    active -= static_cast<double>(std::ranges::count(film.mask, 0));
  }
  if (active == 0) {
    return {};
  }
  if (rules.seconds > 0) {
    const double fitting = samples_in_time(rules, pace, active, range.first - film.wanted.first);
    range.end = static_cast<std::uint32_t>(std::min<double>(range.end, range.first + fitting));
  }
  const std::uint32_t middle = std::clamp(round.half_end, range.first, range.end);
  for (const SampleRange part :
       {SampleRange{range.first, middle}, SampleRange{middle, range.end}}) {
    const std::vector<Block> blocks = film.coverage.missing(part);
    round.blocks.insert(round.blocks.end(), blocks.begin(), blocks.end());
  }
  return round;
}

} // namespace tandem::render
