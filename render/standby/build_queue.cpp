#include "render/standby/build_queue.h"

#include "render/fallback/self_test.h"
#include "render/schedule/device_choice.h"

#include <algorithm>

namespace tandem::render {
namespace {

using namespace device;

// An artist who goes from scene to scene leaves older ones' programs unbuilt.
constexpr std::size_t max_waiting_own = 4;
constexpr std::size_t max_left_running = 2;

// The background takes half of the machine.
std::size_t max_runners() {
  return max_parallel_builds() >= 8 ? 2 : 1;
}

std::size_t builds_a_runner() {
  return std::max<std::size_t>(max_parallel_builds() / 2 / max_runners(), 1);
}

// In a worker of its own, which also fills a driver's own cache for the render that loads them.
void build_and_test(const BuildOrder &order, const std::stop_token &stop) {
  util::Log silent;
  const DriverLimits limits = limits_of(order.options);
  BinaryCache cache(order.options.cache_folder, silent);
  ProgramStore store({limits, silent}, order.device, cache, [](const Fault &) {});
  const std::string run_key = joint_key("run", order.device, order.variant);
  store.throw_if_unusable();
  cache.throw_remembered_fault(run_key, limits);
  cache.throw_remembered_fault(joint_key("load", order.device, order.variant), limits);
  std::vector<Program> programs = programs_for(order.device, order.variant);
  if (store.has(programs, true)) {
    return;
  }
  const std::vector<StoredProgram> stored = store.fetch(programs, stop, builds_a_runner());
  std::ranges::transform(stored, programs.begin(), &StoredProgram::program);
  // As on the ladder, one fault is forgiven.
  for (bool may_retry = true;; may_retry = false) {
    try {
      RemoteDevice worker(limits, order.device, stop);
      worker.load(order.variant, programs, false, stop);
      run_self_test(worker, order.variant, stop);
      store.publish(stored);
      return;
    } catch (const Fault &fault) {
      if (may_retry) {
        continue;
      }
      // A binary that does not load is the ladder's to get round, by building in its own worker.
      if (fault.phase > Phase::Load) {
        cache.remember_fault(run_key, "programs built ahead for " + order.device.name, fault);
      }
      throw;
    }
  }
}

} // namespace

std::vector<kernel::Features> general_features() {
  using namespace kernel;
  // These cost other surfaces little.
  constexpr Features of_materials = FEATURE_RARE_PATTERNS | FEATURE_RARE_CLOSURES |
                                    FEATURE_OCCLUSION | FEATURE_BURLEY | FEATURE_TRACKING;
  // These slow all shading by a fifth, even unused.
  constexpr Features of_lighting =
      FEATURE_CAUTIOUS_TREE | FEATURE_SHADING_OFFSET | FEATURE_INSTANCED_LIGHTS;
  constexpr Features seldom = FEATURE_LINKS | FEATURE_AMBIENT | FEATURE_PROBES |
                              FEATURE_SPECIAL_TRANSMISSION | FEATURE_BAKE | FEATURE_CAUSTICS |
                              FEATURE_SPLATS | FEATURE_TEXTURE_TILES;
  // The first serves most scenes and is soon built. The second serves nearly all.
  return {FEATURES_COMMON, FEATURE_ALL & ~seldom, with_test_needs(FEATURES_COMMON | of_materials),
          with_test_needs(FEATURES_COMMON | of_lighting), FEATURE_ALL};
}

// Shared by a render and the thread that builds for it.
struct BuildQueue::Fetch {
  explicit Fetch(BuildOrder given) : order(std::move(given)) {}

  void run() {
    util::Log relay([this](util::LogLevel level, const std::string &message) {
      const std::scoped_lock lock(mutex);
      if (log != nullptr) {
        level == util::LogLevel::Warning ? log->warn_once({}, message) : log->write(level, message);
      }
    });
    const auto relay_retry = [this](const Fault &fault) {
      const std::scoped_lock lock(mutex);
      if (log != nullptr) {
        on_retry(fault);
      }
    };
    BinaryCache cache(order.options.cache_folder, relay);
    programs = ProgramStore({limits_of(order.options), relay}, order.device, cache, relay_retry)
                   .fetch(programs_for(order.device, order.variant), stop.get_token());
  }

  const BuildOrder order;
  std::stop_source stop;
  std::vector<StoredProgram> programs;
  std::exception_ptr failure;

  std::mutex mutex;
  std::condition_variable_any ended;
  bool has_ended = false;
  util::Log *log = nullptr; // The render's, for as long as that waits.
  OnRetry on_retry;
};

std::vector<StoredProgram> BuildQueue::fetch(const BuildOrder &order, util::Log &log,
                                             const OnRetry &on_retry, const std::stop_token &stop) {
  const auto fetch = std::make_shared<Fetch>(order);
  fetch->log = &log;
  fetch->on_retry = on_retry;
  chores_.start([fetch](const std::stop_token &closing) {
    try {
      const std::stop_callback forward(closing, [&] { fetch->stop.request_stop(); });
      fetch->run();
    } catch (...) {
      fetch->failure = std::current_exception();
    }
    const std::scoped_lock lock(fetch->mutex);
    fetch->has_ended = true;
    fetch->ended.notify_all();
  });
  std::unique_lock lock(fetch->mutex);
  if (!fetch->ended.wait(lock, stop, [&] { return fetch->has_ended; })) {
    fetch->log = nullptr;
    lock.unlock();
    leave_running(fetch);
    throw util::Cancelled();
  }
  if (fetch->failure) {
    std::rethrow_exception(fetch->failure);
  }
  return std::move(fetch->programs);
}

// The job waits at the cache's locks for what the fetch builds, and then tests it.
void BuildQueue::leave_running(const std::shared_ptr<Fetch> &fetch) {
  std::unique_lock lock(mutex_);
  std::vector<std::shared_ptr<Fetch>> others;
  std::erase_if(left_running_, [&](const std::weak_ptr<Fetch> &weak) {
    const std::shared_ptr<Fetch> other = weak.lock();
    if (other && !other->stop.stop_requested()) {
      others.push_back(other);
    }
    return !other;
  });
  if (std::ranges::any_of(others, [&](const std::shared_ptr<Fetch> &other) {
        return other->order.gives_same_programs(fetch->order);
      })) {
    fetch->stop.request_stop();
  } else {
    if (others.size() >= max_left_running) {
      others.front()->stop.request_stop();
    }
    left_running_.push_back(fetch);
  }
  lock.unlock();
  build_own(fetch->order, 1);
}

void BuildQueue::build_general(BuildOrder order, double seconds) {
  for (const kernel::Features features : general_features()) {
    if ((features & ~affordable_features(order.device, order.variant.form)) == 0) {
      order.variant = {order.variant.form, order.variant.style, features};
      add(order, true, seconds);
    }
  }
}

std::list<BuildQueue::Job>::iterator BuildQueue::job_for(const BuildOrder &order) {
  return std::ranges::find_if(jobs_,
                              [&](const Job &job) { return job.order.gives_same_programs(order); });
}

void BuildQueue::add(const BuildOrder &order, bool is_general, double seconds) {
  const Clock::time_point due = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                                   std::chrono::duration<double>(seconds));
  const std::scoped_lock lock(mutex_);
  auto job = job_for(order);
  if (job == jobs_.end()) {
    job = jobs_.insert(jobs_.end(), {order, is_general, due});
  } else if (job->state != JobState::Waiting) {
    return;
  }
  job->due = std::min(job->due, due);
  if (!is_general) {
    jobs_.splice(jobs_.begin(), jobs_, job);
  }
  std::size_t waiting = 0;
  jobs_.remove_if([&](const Job &other) {
    return other.state == JobState::Waiting && !other.is_general && ++waiting > max_waiting_own;
  });
  orders_++;
  changed_.notify_all();
  if (runners_ < max_runners()) {
    chores_.start([this](const std::stop_token &stop) { run_jobs(stop); });
    runners_++;
  }
}

BuildQueue::Job *BuildQueue::take_job(std::unique_lock<std::mutex> &lock,
                                      const std::stop_token &stop) {
  while (!stop.stop_requested()) {
    std::optional<Clock::time_point> next;
    for (Job &job : jobs_) {
      if (job.state == JobState::Waiting && job.due <= Clock::now()) {
        job.state = JobState::Running;
        return &job;
      }
      next = job.state == JobState::Waiting ? std::min(next.value_or(job.due), job.due) : next;
    }
    if (!next) {
      break;
    }
    changed_.wait_until(lock, stop, *next, [&, seen = orders_] { return orders_ != seen; });
  }
  return nullptr;
}

void BuildQueue::run_jobs(const std::stop_token &stop) {
  std::unique_lock lock(mutex_);
  while (Job *job = take_job(lock, stop)) {
    lock.unlock();
    JobState outcome = JobState::Passed;
    try {
      build_and_test(job->order, stop);
    } catch (const std::exception &) {
      // The cache remembers a fault, for a render that comes to need these programs.
      outcome = JobState::Failed;
    }
    lock.lock();
    job->state = outcome;
  }
  runners_--;
}

bool BuildQueue::is_under_way(const BuildOrder &order) {
  const std::scoped_lock lock(mutex_);
  const auto job = job_for(order);
  return job != jobs_.end() && job->state <= JobState::Running;
}

bool BuildQueue::has_passed(const BuildOrder &order) {
  const std::scoped_lock lock(mutex_);
  const auto job = job_for(order);
  return job != jobs_.end() && job->state == JobState::Passed;
}

} // namespace tandem::render
