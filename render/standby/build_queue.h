// Builds that go on when the render that asked for them has ended, and builds that no render has
// asked for yet. They run in workers like any other, under the same limits.
#pragma once

#include "device/worker/program_store.h"
#include "device/worker/programs.h"
#include "render/standby/chores.h"

#include <tandem/devices.h>

namespace tandem::render {

struct BuildOrder {
  DeviceOptions options; // For its limits and its cache.
  device::DeviceInfo device;
  device::Variant variant;

  [[nodiscard]] bool gives_same_programs(const BuildOrder &other) const {
    return device == other.device && variant == other.variant &&
           options.cache_folder == other.options.cache_folder;
  }
};

// The features of the general programs, which stand in for a scene's own until those are built.
// They are in the order of building, and the last has all. The others are faster, and serve most
// scenes.
std::vector<kernel::Features> general_features();

// Thread-safe.
class BuildQueue {
public:
  using OnRetry = std::function<void(const device::Fault &)>;

  // As ProgramStore::fetch(). When stopped it throws util::Cancelled at once, and the programs are
  // still built and tested.
  std::vector<device::StoredProgram> fetch(const BuildOrder &order, util::Log &log,
                                           const OnRetry &on_retry, const std::stop_token &stop);

  // Builds and tests them in the background, no sooner than in `seconds`. An order that has been
  // tried is not tried again. The latest scene's own go first, and general ones last.
  void build_own(const BuildOrder &order, double seconds) { add(order, false, seconds); }
  void build_general(BuildOrder order, double seconds);

  [[nodiscard]] bool is_under_way(const BuildOrder &order);
  [[nodiscard]] bool has_passed(const BuildOrder &order);
  // Returns whether nothing is left to do.
  bool wait_for(double seconds) { return chores_.wait_for(seconds); }

private:
  using Clock = std::chrono::steady_clock;
  enum class JobState : std::uint8_t { Waiting, Running, Passed, Failed };
  struct Job {
    BuildOrder order;
    bool is_general = false;
    Clock::time_point due;
    JobState state = JobState::Waiting;
  };
  struct Fetch;

  void add(const BuildOrder &order, bool is_general, double seconds);
  void leave_running(const std::shared_ptr<Fetch> &fetch);
  void run_jobs(const std::stop_token &stop);
  // These need the lock.
  std::list<Job>::iterator job_for(const BuildOrder &order);
  Job *take_job(std::unique_lock<std::mutex> &lock, const std::stop_token &stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Job> jobs_; // The first that is due goes first.
  std::uint64_t orders_ = 0;
  std::size_t runners_ = 0;
  std::list<std::weak_ptr<Fetch>> left_running_;
  Chores chores_; // Last, so that its threads end first.
};

} // namespace tandem::render
