#include "device/pool_pace.h"

#include <gtest/gtest.h>

#include <vector>

namespace tandem::device {
namespace {

constexpr std::uint32_t card_threads = 132 * 2048;
constexpr std::uint32_t card_pool = 16 * card_threads;

struct Card {
  double seconds_a_path;
  double least_seconds = 3e-4;
  bool waits_in_calls = false;
};

// The paths of each round. Two rounds are queued at a time, and the host is late for every fifth.
std::vector<std::uint32_t> fills_on(const Card &card, bool is_interactive) {
  PoolPace pace(card_pool, card_threads, is_interactive);
  std::vector<std::uint32_t> fills = {pace.fill(), pace.fill()};
  const auto seconds = [&](std::size_t round) {
    return card.least_seconds + card.seconds_a_path * fills.at(round);
  };
  for (std::size_t round = 0; round < 40; round++) {
    const double seen = round % 5 == 3   ? seconds(round) + seconds(round + 1)
                        : round % 5 == 4 ? 1e-6
                                         : seconds(round);
    pace.adapt(fills[round], seen, card.waits_in_calls);
    fills.push_back(pace.fill());
  }
  return fills;
}

TEST(PoolPace, AFastCardSoonHasAFullPool) {
  EXPECT_EQ(fills_on({.seconds_a_path = 6e-10}, false).at(7), card_pool);
}

TEST(PoolPace, ASlowCardKeepsUnderTheLimitEvenIfItsDriverWaitsInCalls) {
  for (const double seconds_a_path : {6e-8, 3.5e-7, 2e-6}) {
    for (const int mode : {0, 1, 2, 3}) {
      const Card card = {.seconds_a_path = seconds_a_path, .waits_in_calls = mode % 2 != 0};
      const std::vector<std::uint32_t> fills = fills_on(card, mode / 2 != 0);
      const auto [least, most] = std::minmax_element(fills.begin() + 2, fills.end());
      EXPECT_LT(*most * seconds_a_path, PoolPace::longest_seconds) << mode;
      EXPECT_GT(*least * seconds_a_path, PoolPace::longest_seconds / 10) << mode;
    }
  }
}

TEST(PoolPace, AFewLongPathsDoNotEmptyAnInteractivePool) {
  EXPECT_EQ(fills_on({.seconds_a_path = 6e-10, .least_seconds = 0.005}, true).back(), card_threads);
}

} // namespace
} // namespace tandem::device
