#include "render/schedule/work_queue.h"

#include <gmock/gmock.h>

#include <cmath>
#include <deque>
#include <list>
#include <random>
#include <thread>

namespace tandem::render {
namespace {

constexpr std::uint32_t width = 100;
constexpr std::uint32_t height = 37;
constexpr std::uint32_t samples = 1000;
constexpr double all_paths = 1.0 * width * height * samples;
constexpr double tick_seconds = 0.01;

struct FakeDevice {
  WorkQueue::LaneId lane;
  std::size_t max_pending;
  double paths_per_second;
  std::deque<Ticket> pending;
  double paths_into_batch = 0;
  double merged_paths = 0;
};

double paths_in(const Ticket &ticket) {
  return 1.0 * width * ticket.batch.row_count * ticket.batch.sample_count;
}

// A frame in simulated time.
class Simulation {
public:
  Simulation() { queue.start({width, {0, 0, width, height}, {{0, height, {0, samples}}}}); }

  FakeDevice &add(double paths_per_second, std::size_t max_pending = 2,
                  std::size_t max_rows = height, LaneHabits habits = {}) {
    const auto lane = queue.open_lane({max_rows * width, max_pending, 2000}, habits);
    return devices.emplace_back(FakeDevice{lane, max_pending, paths_per_second});
  }

  void lose_oldest() {
    queue.close_lane(devices.front().lane);
    devices.pop_front();
  }

  // Returns whether the frame is done.
  bool tick() {
    now += tick_seconds;
    for (FakeDevice &device : devices) {
      work(device);
    }
    return queue.progress().done_paths == all_paths;
  }

  void run_until(double seconds) {
    while (now < seconds && !tick()) {
    }
  }

  void expect_each_sample_once() {
    EXPECT_TRUE(queue.is_done());
    EXPECT_EQ(std::count(counts.begin(), counts.end(), 1), counts.size());
  }

  double now = 0;
  int void_batches = 0;
  WorkQueue queue{[this] { return now; }};
  std::list<FakeDevice> devices;
  std::vector<int> counts = std::vector<int>(std::size_t{height} * samples);

private:
  void merge(const device::Batch &batch) {
    ASSERT_LE(batch.first_sample + batch.sample_count, samples);
    for (std::size_t row = batch.first_row; row < batch.first_row + batch.row_count; row++) {
      for (std::size_t i = 0; i < batch.sample_count; i++) {
        counts.at(row * samples + batch.first_sample + i)++;
      }
    }
  }

  void work(FakeDevice &device) {
    if (!device.pending.empty()) {
      const Ticket &ticket = device.pending.front();
      device.paths_into_batch += device.paths_per_second * tick_seconds;
      if (device.paths_into_batch >= paths_in(ticket)) {
        const bool counted = queue.finish(device.lane, ticket, [&] { merge(ticket.batch); });
        device.merged_paths += counted ? paths_in(ticket) : 0;
        void_batches += counted ? 0 : 1;
        device.paths_into_batch = 0;
        device.pending.pop_front();
      }
    }
    while (device.pending.size() < device.max_pending) {
      const std::optional<Ticket> ticket = queue.take(device.lane);
      if (!ticket) {
        break;
      }
      device.pending.push_back(*ticket);
    }
  }
};

TEST(WorkQueue, CountsEachSampleOnceWhateverComesAndGoes) {
  int void_batches = 0;
  for (unsigned seed = 0; seed < 200; seed++) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto any_speed = [&] { return 1e4 * std::pow(3.0, random() % 6); };
    Simulation frame;
    while (!frame.tick() && frame.now < 10000) {
      if (frame.devices.empty() || (frame.devices.size() < 4 && random() % 40 == 0)) {
        const std::size_t max_pending = 1 + random() % 2;
        const std::size_t max_rows = 1 + random() % height;
        frame.add(any_speed(), max_pending, max_rows,
                  {.fixed_layers = random() % 3 == 0, .gives_way = seed % 2 == 0});
      } else if (random() % 100 == 0) {
        frame.lose_oldest();
      } else if (random() % 50 == 0) {
        frame.devices.back().paths_per_second = random() % 2 == 0 ? 0 : any_speed();
      }
    }
    frame.expect_each_sample_once();
    void_batches += frame.void_batches;
  }
  EXPECT_GT(void_batches, 10) << "take-overs were hardly tested";
}

TEST(WorkQueue, DevicesShareBySpeedAndFinishTogether) {
  Simulation frame;
  const FakeDevice &slow = frame.add(1e5);
  frame.add(3e5);
  frame.run_until(100);
  frame.expect_each_sample_once();
  EXPECT_NEAR(slow.merged_paths / all_paths, 0.25, 0.02);
  EXPECT_LT(frame.now, 1.1 * all_paths / 4e5);
}

TEST(WorkQueue, ALostDeviceTakesAboutASecondOfWorkWithIt) {
  Simulation frame;
  const FakeDevice &device = frame.add(2e5);
  while (!frame.tick()) {
    double held = 0;
    for (const Ticket &ticket : device.pending) {
      held += paths_in(ticket);
    }
    ASSERT_LE(held / device.paths_per_second, 1.1);
  }
}

TEST(WorkQueue, ADeviceThatHangsAtAnyMomentDoesNotHoldUpTheEnd) {
  constexpr double slow_speed = 2e5;
  constexpr double fast_speed = 2e6;
  for (int hang_tick = 0; hang_tick < 300; hang_tick++) {
    SCOPED_TRACE(hang_tick);
    Simulation frame;
    FakeDevice &slow = frame.add(slow_speed, 1);
    FakeDevice &fast = frame.add(fast_speed);
    // A stall near the end makes the fast device take over, and it may hang on just that batch.
    while (!frame.tick() && frame.now < 1000) {
      slow.paths_per_second = frame.now > 1 && frame.now < 3 ? 0 : slow_speed;
      fast.paths_per_second = frame.now > hang_tick * tick_seconds ? 0 : fast_speed;
    }
    frame.expect_each_sample_once();
    ASSERT_LT(frame.now, 4 + (all_paths - fast.merged_paths) / slow_speed);
  }
}

TEST(WorkQueue, ADeviceThatJoinsLateRelievesOneThatHangs) {
  Simulation frame;
  FakeDevice &first = frame.add(1e6);
  while (frame.queue.progress().done_paths + 1e6 < all_paths) {
    frame.tick();
  }
  first.paths_per_second = 0;
  frame.run_until(20);
  frame.add(1e6);
  frame.run_until(30);
  frame.expect_each_sample_once();
}

TEST(WorkQueue, TwoDevicesThatBothSlowDownDoNotPassABatchBackAndForth) {
  for (int slow_tick = 100; slow_tick < 200; slow_tick += 5) {
    Simulation frame;
    frame.add(1e6, 1);
    frame.add(1e6, 1);
    frame.run_until(slow_tick * tick_seconds);
    for (FakeDevice &device : frame.devices) {
      device.paths_per_second = 2e4;
    }
    frame.run_until(300);
    frame.expect_each_sample_once();
  }
}

TEST(WorkQueue, TimeWithoutADeviceIsNotRenderTime) {
  Simulation frame;
  frame.run_until(50);
  frame.add(1e6);
  frame.run_until(100);
  EXPECT_NEAR(frame.queue.progress().busy_seconds, frame.now - 50, 0.1);
}

TEST(WorkQueue, InteractiveBatchesStartShortAndGrow) {
  Simulation frame;
  frame.queue.set_interactive(true);
  const FakeDevice &device = frame.add(400000);
  frame.run_until(0.04);
  EXPECT_LE(paths_in(device.pending.back()), 400000 * 0.01);
  frame.run_until(3);
  EXPECT_GE(paths_in(device.pending.back()), 400000 * 0.25);
  frame.run_until(100);
  frame.expect_each_sample_once();
}

TEST(WorkQueue, AFarSlowerLaneRestsUntilTheFastOneHangs) {
  for (const bool is_interactive : {false, true}) {
    Simulation frame;
    frame.queue.set_interactive(is_interactive);
    FakeDevice &fast = frame.add(400000);
    const FakeDevice &slow =
        frame.add(is_interactive ? 20000 : 4000, 1, height, {.gives_way = true});
    frame.run_until(1);
    const double at_first = slow.merged_paths;
    frame.run_until(3);
    EXPECT_EQ(slow.merged_paths, at_first);
    fast.paths_per_second = 0;
    frame.run_until(5);
    EXPECT_GT(slow.merged_paths, at_first);
    frame.run_until(5000);
    frame.expect_each_sample_once();
  }
}

TEST(WorkQueue, TheFirstSampleDoesNotWaitForALaneThatRests) {
  for (const bool is_interactive : {false, true}) {
    Simulation frame;
    frame.queue.set_interactive(is_interactive);
    frame.add(4000, 1, 5, {.gives_way = true});
    frame.run_until(0.3);
    frame.add(400000);
    frame.run_until(2);
    for (std::size_t row = 0; row < height; row++) {
      EXPECT_EQ(frame.counts[row * samples], 1) << row << " " << is_interactive;
    }
  }
}

TEST(WorkQueue, ALaneThatHangsIsNotWaitedForAgainAfterAnEdit) {
  Simulation frame;
  FakeDevice &fast = frame.add(400000);
  const FakeDevice &slow = frame.add(4000, 1, height, {.gives_way = true});
  frame.run_until(2);
  fast.paths_per_second = 0;
  frame.run_until(5);
  frame.queue.abandon();
  frame.queue.start({width, {0, 0, width, height}, {{0, height, {0, samples}}}});
  frame.queue.drop(slow.lane);
  EXPECT_TRUE(frame.queue.take(slow.lane));
}

// These use the real clock. A wake-up that is missing makes them hang.
class SleepingLane : public testing::Test {
protected:
  SleepingLane() {
    queue.start({width, {0, 0, width, 1}, {{0, 1, {0, 1}}}});
    EXPECT_TRUE(queue.take(holder));
  }

  WorkQueue queue;
  WorkQueue::LaneId holder = queue.open_lane({width, 1, width}, {});
  WorkQueue::LaneId idle = queue.open_lane({width, 1, width}, {});
};

TEST_F(SleepingLane, WakesToTakeOverFromOneThatHangs) {
  queue.wait_for_work(idle, 0, {});
  EXPECT_TRUE(queue.take(idle));
}

TEST_F(SleepingLane, WakesForNewWork) {
  queue.abandon();
  const std::jthread starter([&] { queue.start({width, {0, 0, width, 1}, {{0, 1, {1, 2}}}}); });
  queue.wait_for_work(idle, 0, {});
  EXPECT_EQ(queue.take(idle).value_or(Ticket()).batch.first_sample, 1);
}

TEST_F(SleepingLane, WakesWhenStopped) {
  queue.abandon();
  std::stop_source stop;
  const std::jthread stopper([&] { stop.request_stop(); });
  queue.wait_for_work(idle, 0, stop.get_token());
  EXPECT_TRUE(stop.stop_requested());
}

} // namespace
} // namespace tandem::render
