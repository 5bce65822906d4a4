// How many paths the split kernel keeps in flight, by how long its iterations take. They must stay
// short on a card that also draws the desktop.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

namespace tandem::device {

class PoolPace {
public:
  static constexpr double longest_seconds = 0.05;
  static constexpr std::uint32_t max_iterations = 16;

  // `threads` is how many the device can run at once.
  PoolPace(std::uint32_t capacity, std::uint32_t threads, bool is_interactive)
      : capacity_(capacity), threads_(std::min(threads, capacity)), is_interactive_(is_interactive),
        fill_(std::max(threads_ / 4, min_fill())) {}

  [[nodiscard]] std::uint32_t fill() const { return fill_; }
  // In a round, after which the host looks again.
  [[nodiscard]] std::uint32_t iterations() const { return iterations_; }

  // An iteration of `paths` took `seconds`. Where most of that went into the calls themselves,
  // short iterations would only multiply them. But some drivers wait in a call for the work.
  void adapt(std::uint32_t paths, double seconds, bool calls_are_slow) {
    constexpr double interactive_seconds = 0.005;
    constexpr double round_seconds = 0.01;
    // The next part of the picture may be dearer.
    constexpr double margin = 3;
    // A round seems short if the host came late for the one before.
    const double each = std::max(seconds / paths, std::exchange(last_each_, seconds / paths));
    const double safe = longest_seconds / margin / each;
    const double prompt = std::max(interactive_seconds / margin / each, fill_ / 2.0);
    // Fewer paths than threads are hardly any sooner done, so only safety asks for that.
    const double wanted = is_interactive_ && !calls_are_slow
                              ? std::min(safe, std::max<double>(prompt, threads_))
                              : safe;
    fill_ = static_cast<std::uint32_t>(
        std::clamp<double>(std::min(wanted, 8.0 * paths), min_fill(), capacity_));
    iterations_ = is_interactive_ ? 1
                                  : static_cast<std::uint32_t>(std::clamp<double>(
                                        round_seconds / (each * fill_), 2, max_iterations));
  }

private:
  [[nodiscard]] std::uint32_t min_fill() const {
    return std::max(threads_ / 16, std::min(threads_, 256U));
  }

  std::uint32_t capacity_;
  std::uint32_t threads_;
  bool is_interactive_;
  std::uint32_t fill_;
  std::uint32_t iterations_ = 1;
  double last_each_ = 0;
};

} // namespace tandem::device
