#include "render/film/film.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace tandem::render {
namespace {

using namespace kernel;

using Range = tbb::blocked_range<std::size_t>;
constexpr std::size_t grain = 1 << 16;

// Keeps the heaviest ids, in order, so that the result does not depend on the order of the pairs.
void merge_ids(float *kept, const float *added, std::size_t channels) {
  using Pair = std::pair<float, float>; // Minus the weight, and the id.
  std::array<Pair, std::size_t{2} * (MAX_MATTE_LEVELS + 2)> pairs{};
  auto *end = pairs.begin();
  for (const float *from : {static_cast<const float *>(kept), added}) {
    for (const float *pair = from; pair < from + channels; pair += 2) {
      if (pair[0] != 0) {
        auto *same = std::ranges::find(pairs.begin(), end, pair[0], &Pair::second);
        *same = {same->first - pair[1], pair[0]};
        end = std::max(end, same + 1);
      }
    }
  }
  std::stable_sort(pairs.begin(), end);
  for (std::size_t i = 0; i < channels / 2; i++) {
    kept[2 * i] = pairs[i].second;
    kept[2 * i + 1] = 0 - pairs[i].first;
  }
}

void merge_pixels(const PassPlace &pass, float *kept, const float *added, std::size_t pixels) {
  if (pass_facts[pass.kind].merge == MERGE_SUM) {
    std::transform(kept, kept + pixels * pass.channels, added, kept, std::plus());
    return;
  }
  for (std::size_t i = 0; i < pixels * pass.channels; i += pass.channels) {
    merge_ids(kept + i, added + i, pass.channels);
  }
}

} // namespace

Film::Film(FilmSpec given, std::vector<float> room)
    : spec(std::move(given)), layout(lay_out_film(spec.passes)), sums(std::move(room)),
      coverage(spec.region.top, spec.region.height) {
  const std::size_t size = spec.region.pixels() * layout.channels;
  tbb::parallel_for(Range(0, std::min(size, sums.size()), grain), [&](const Range &part) {
    std::fill_n(&sums[part.begin()], part.size(), 0.0f);
  });
  sums.resize(size);
}

void Film::add(const device::Batch &batch, std::span<const float> result, bool to_half) {
  const Region &region = spec.region;
  const std::size_t batch_pixels = batch.pixel_count(spec.width);
  const std::vector<PassPlace> passes = passes_in(layout);
  tbb::parallel_for(std::size_t{0}, std::size_t{batch.row_count}, [&](std::size_t row) {
    const std::size_t from = row * spec.width + region.left;
    const std::size_t to = (batch.first_row - region.top + row) * region.width;
    for (const PassPlace &pass : passes) {
      const float *added = &result[pass.start * batch_pixels + from * pass.channels];
      merge_pixels(pass, &sums[offset_of(pass, to)], added, region.width);
      const bool is_light = pass.kind == PASS_COMBINED || pass.kind == PASS_CATCHER_LIT;
      for (std::size_t i = 0;
           to_half && (is_light || pass.kind == PASS_SAMPLE_COUNT) && i < region.width; i++) {
        const float *value = added + i * pass.channels;
        half[to + i] +=
            is_light ? float4{value[0], value[1], value[2], 0} : float4{0, 0, 0, value[0]};
      }
    }
  });
  coverage.add({batch.first_row,
                batch.row_count,
                {batch.first_sample, batch.first_sample + batch.sample_count}});
}

void Film::add(const Film &other) {
  const std::vector<PassPlace> passes = passes_in(layout);
  tbb::parallel_for(std::size_t{0}, std::size_t{spec.region.height}, [&](std::size_t row) {
    for (const PassPlace &pass : passes) {
      const std::size_t offset = offset_of(pass, row * spec.region.width);
      merge_pixels(pass, &sums[offset], &other.sums[offset], spec.region.width);
    }
  });
  for (const Block &block : other.coverage.blocks()) {
    coverage.add(block);
  }
}

double Film::mean_samples() const {
  const float *counts = at(PASS_SAMPLE_COUNT, 0);
  const auto add_part = [&](const Range &part, double sum) {
    return std::accumulate(counts + part.begin(), counts + part.end(), sum);
  };
  // The counts are whole, so the order does not matter.
  return tbb::parallel_reduce(Range(0, spec.region.pixels(), grain), 0.0, add_part, std::plus()) /
         static_cast<double>(spec.region.pixels());
}

} // namespace tandem::render
