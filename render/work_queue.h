// Hands out a frame's samples so that each is counted exactly once, whichever devices come and go.
#pragma once

#include "device/device.h"
#include "util/stopwatch.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

namespace tandem::render {

struct Ticket {
  std::uint64_t number = 0;
  device::Batch batch;
};

struct QueueProgress {
  double done_paths = 0;
  double total_paths = 0;
  double paths_per_second = 0; // Of the devices that are rendering now.
  double busy_seconds = 0;
};

// Thread-safe. Each device that renders has a lane, and gets batches sized by its measured speed.
class WorkQueue {
public:
  using Clock = std::function<double()>;
  using LaneId = std::size_t;

  WorkQueue(std::uint32_t width, std::uint32_t height, std::uint32_t samples, Clock clock = {});

  // With `fixed_layers`, where a pixel's samples are divided into batches does not depend on
  // timing, and so neither does the rounding of their sum.
  LaneId open_lane(const device::BatchLimits &limits, bool fixed_layers);
  // Whatever the lane still holds goes back.
  void close_lane(LaneId lane);

  // Nothing if there is no work for this lane now. An idle lane takes over a batch that it would
  // finish sooner than the lane that holds it.
  std::optional<Ticket> take(LaneId lane);
  // Runs `merge` and returns true, unless the batch was taken over.
  bool finish(LaneId lane, const Ticket &ticket, const std::function<void()> &merge);

  // Returns whether every sample is done.
  bool wait_until_done(double seconds);
  [[nodiscard]] QueueProgress progress() const;

private:
  struct Block {
    std::uint32_t first_row, row_count, first_sample, sample_count;
    int take_overs = 0;
  };
  struct Held {
    std::uint64_t number;
    Block block;
    bool is_void = false;
  };
  struct Lane {
    device::BatchLimits limits;
    bool fixed_layers = false;
    double rate = 0; // Paths a second; zero until measured.
    double largest_done = 0;
    double working_since = 0; // On the first of `held`.
    std::deque<Held> held;
  };

  [[nodiscard]] double paths_in(const Block &block) const;
  [[nodiscard]] double total_rate() const;
  [[nodiscard]] double budget_for(const Lane &lane) const;
  Block cut_block(const Lane &lane);
  void put_back(const Block &block);
  [[nodiscard]] bool should_take_over(const Lane &idle, const Block &block,
                                      double seconds_late) const;
  void take_over_for(const Lane &idle);
  void account_time();

  std::uint32_t width_;
  Clock clock_;
  mutable std::mutex mutex_;
  std::condition_variable done_;
  std::vector<Block> waiting_; // By first sample, then by row.
  std::map<LaneId, Lane> lanes_;
  std::uint64_t next_number_ = 0;
  std::uint64_t total_paths_;
  std::uint64_t done_paths_ = 0;
  double busy_seconds_ = 0;
  double accounted_until_ = 0;
};

} // namespace tandem::render
