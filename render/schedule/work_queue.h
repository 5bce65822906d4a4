// Hands out a frame's samples so that each is counted exactly once, whichever devices come and go.
#pragma once

#include "device/device.h"
#include "render/film/coverage.h"
#include "render/film/film_spec.h"
#include "util/stopwatch.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

namespace tandem::render {

struct Work {
  std::uint32_t width = 0; // Of the image.
  Region region;
  std::vector<Block> blocks;
  std::vector<std::uint8_t> mask; // For each pixel of the region, whether to render it. Empty: all.
  std::uint64_t scene = 0;        // Only a lane that has this version of the scene takes any.
};

struct Ticket {
  std::uint64_t number = 0;
  device::Batch batch;
  std::uint64_t paths = 0;
  std::stop_token abandoned;
};

struct QueueProgress {
  double done_paths = 0; // Of the latest work.
  double total_paths = 0;
  double paths_per_second = 0; // Of the devices that are rendering now.
  double busy_seconds = 0;     // Of all work so far.

  // Zero while no rate is known.
  [[nodiscard]] double seconds_left() const {
    return paths_per_second > 0 ? (total_paths - done_paths) / paths_per_second : 0;
  }
};

struct LaneHabits {
  // Where a pixel's samples are divided into batches does not depend on timing, and so neither does
  // the rounding of their sum.
  bool fixed_layers = false;
  // It rests while a far faster lane keeps up: a busy CPU delays a GPU by more than it adds.
  bool gives_way = false;
};

// Thread-safe. Each device that renders has a lane, and gets batches sized by its measured speed.
class WorkQueue {
public:
  using Clock = std::function<double()>;
  using LaneId = std::size_t;

  explicit WorkQueue(Clock clock = {});

  // Batches then start short, for a quick first picture, and grow with the work that is done.
  void set_interactive(bool is_interactive);

  // The work before it must be done or abandoned. Lanes keep their speeds.
  void start(Work work);
  // After this no batch is merged, and none is handed out.
  void abandon();

  LaneId open_lane(const device::BatchLimits &limits, LaneHabits habits);
  // Whatever the lane still holds goes back.
  void close_lane(LaneId lane);

  // Nothing if there is no work for this lane now. An idle lane takes over a batch that it would
  // finish sooner than the lane that holds it.
  std::optional<Ticket> take(LaneId lane, std::uint64_t scene = 0);
  // Runs `merge` and returns true, unless the batch was taken over.
  bool finish(LaneId lane, const Ticket &ticket, const std::function<void()> &merge);
  // Instead of finish(), for the lane's oldest ticket, which was abandoned.
  void drop(LaneId lane);

  // For a lane that holds nothing: until take() would give it work, or there is a newer scene.
  void wait_for_work(LaneId lane, std::uint64_t scene, const std::stop_token &stop);
  // Whether every sample is.
  [[nodiscard]] bool is_done() const;
  [[nodiscard]] QueueProgress progress() const;
  [[nodiscard]] double rate_of(LaneId lane) const;

private:
  struct Block {
    std::uint32_t first_row, row_count, first_sample, sample_count;
    int take_overs = 0;
  };
  struct Held {
    std::uint64_t number;
    Block block;
    double paths;
    bool is_void = false;
  };
  struct Lane {
    device::BatchLimits limits;
    LaneHabits habits;
    double rate = 0; // Paths a second; zero until measured.
    double largest_done = 0;
    double working_since = 0; // On the first of `held`.
    std::deque<Held> held;
  };

  [[nodiscard]] double paths_in(const Block &block) const;
  [[nodiscard]] std::uint32_t rows_within(const Block &block, double pixels) const;
  [[nodiscard]] Ticket ticket_for(const Block &block);
  [[nodiscard]] double total_rate() const;
  [[nodiscard]] double budget_for(const Lane &lane) const;
  [[nodiscard]] bool gives_way_to(const Lane &lane, const Lane &other) const;
  [[nodiscard]] bool leaves_scraps(const Lane &lane) const;
  [[nodiscard]] double rests_until(const Lane &lane) const;
  Block cut_block(const Lane &lane);
  void put_back(const Block &block);
  [[nodiscard]] double take_over_time(const Lane &idle, const Block &block, double due,
                                      double now) const;
  void take_over_for(const Lane &idle);
  // When there will be work for it if nothing else happens; infinity for never.
  [[nodiscard]] double next_chance(const Lane &idle) const;
  void account_time();

  Work work_;
  std::vector<std::uint64_t>
      pixels_before_; // Active ones, for each row of the region and one more.
  std::stop_source abandoned_;
  Clock clock_;
  bool is_interactive_ = false;
  mutable std::mutex mutex_;
  std::condition_variable changed_; // By anything that may move a lane's next chance.
  std::vector<Block> waiting_;      // By first sample, then by row.
  std::map<LaneId, Lane> lanes_;
  std::uint64_t next_number_ = 0;
  std::uint64_t total_paths_ = 0;
  std::uint64_t done_paths_ = 0;
  double busy_seconds_ = 0;
  double started_at_ = 0;
  double accounted_until_ = 0;
};

} // namespace tandem::render
