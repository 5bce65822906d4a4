#include "render/session/rounds.h"

#include "kernel/sampling/sobol.h"

#include <gmock/gmock.h>

namespace tandem::render {
namespace {

constexpr std::uint32_t column_height = 300;
constexpr StoppingRules by_noise = {.noise_threshold = 0.01f, .min_samples = 96};

// One pixel wide.
Film noisy_column() {
  Film film({1, column_height, {0, 0, 1, column_height}});
  film.wanted = {0, 400};
  return film;
}

// The first `noisy_rows` never get quiet, and the others are black.
void render_block(Film &film, const Round &round, const Block &block, std::uint32_t noisy_rows) {
  const std::uint32_t count = block.samples.end - block.samples.first;
  const bool to_half = block.samples.first < round.half_end;
  for (std::uint32_t row = 0; row < column_height; row++) {
    const float taken = round.mask.empty() || round.mask[row] != 0 ? static_cast<float>(count) : 0;
    const float light = row < noisy_rows && to_half ? taken : 0;
    film.add({row, 1, block.samples.first, count}, std::vector{light, light, light, 0.0f, taken},
             to_half);
  }
}

// With `most_blocks`, each round is broken off after that many, as by a checkpoint.
std::vector<std::uint32_t> judged_samples(std::uint32_t noisy_rows, std::size_t most_blocks = 2) {
  Film film = noisy_column();
  std::vector<std::uint32_t> judged;
  for (Round round; !(round = next_round(film, by_noise, {})).blocks.empty();) {
    if (film.mask_stage > (judged.empty() ? 0 : judged.back())) {
      judged.push_back(film.mask_stage);
    }
    round.blocks.resize(std::min(round.blocks.size(), most_blocks));
    for (const Block &block : round.blocks) {
      render_block(film, round, block, noisy_rows);
    }
  }
  EXPECT_EQ(film.count_at(0), 400);
  EXPECT_EQ(film.count_at(column_height - 1), noisy_rows < column_height ? 96 : 400);
  return judged;
}

TEST(Rounds, AreLongerTheFewerPixelsAreLeft) {
  EXPECT_THAT(judged_samples(column_height), testing::ElementsAre(96, 128, 160, 208, 272, 352));
  EXPECT_THAT(judged_samples(3), testing::ElementsAre(96, 192, 384));
}

TEST(Rounds, ThatAreBrokenOffGoOnWithTheSameMask) {
  for (const std::uint32_t noisy_rows : {3U, 70U, column_height}) {
    EXPECT_EQ(judged_samples(noisy_rows, 1), judged_samples(noisy_rows));
  }
}

// A twentieth of the light is in one sample of 500. Stopping by a pixel's own noise would keep the
// darkness of those that miss it, and average away the others.
TEST(Rounds, DoNotDarkenWhatHasRareBrightPaths) {
  constexpr std::uint32_t side = 200;
  constexpr std::size_t pixels = std::size_t{side} * side;
  Film film({side, side, {0, 0, side, side}});
  film.wanted = {0, 512};
  std::uint32_t state = 1;
  for (Round round; !(round = next_round(film, {.noise_threshold = 0.05f}, {})).blocks.empty();) {
    for (const Block &block : round.blocks) {
      const std::uint32_t count = block.samples.end - block.samples.first;
      std::vector<float> sums(5 * pixels);
      for (std::size_t pixel = 0; pixel < pixels; pixel++) {
        for (std::uint32_t i = 0; i < count && (round.mask.empty() || round.mask[pixel] != 0);
             i++) {
          sums[4 * pixel] += kernel::next_random(&state) < 0.002f ? 25.95f : 0.95f;
          sums[4 * pixels + pixel]++;
        }
      }
      film.add({0, side, block.samples.first, count}, sums, block.samples.first < round.half_end);
    }
  }
  double mean = 0;
  for (std::size_t pixel = 0; pixel < pixels; pixel++) {
    mean += film.vector_at(kernel::PASS_COMBINED, pixel).x / film.count_at(pixel) / pixels;
  }
  EXPECT_NEAR(mean, 1, 0.004);
}

} // namespace
} // namespace tandem::render
