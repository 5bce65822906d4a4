// A round is some iterations of the wavefront, each of which takes every path one bounce on, and
// then a read of the counters.
#include "device/opencl/scheduler.h"
#include "device/pool_pace.h"
#include "kernel/layout/bvh.h"
#include "kernel/layout/wavefront.h"
#include "util/stopwatch.h"

#include <algorithm>
#include <deque>

namespace tandem::device::opencl {
namespace {

constexpr std::size_t far_stack_bytes = BVH_FAR_STACK_SIZE * sizeof(cl_uint);

// By then every path that was alive has ended, whatever the limits.
std::uint32_t max_iterations_without_new_paths(kernel::Features features) {
  const bool walks = (features & kernel::FEATURE_SUBSURFACE) != 0;
  const bool crosses = walks || (features & kernel::FEATURE_VOLUMES) != 0;
  return 2 * (MAX_BOUNCE_LIMIT + 2) +
         (crosses ? MAX_CROSSINGS : 0) * (walks ? MAX_WALK_STEPS + 1 : 1);
}

class SplitScheduler final : public Scheduler {
public:
  SplitScheduler(Launcher &launcher, const request::Load &loaded, bool is_interactive,
                 std::uint32_t pool_paths, kernel::Features features)
      : launcher_(launcher), features_(features),
        shadows_per_path_(kernel::shadows_per_path(features)), capacity_(pool_paths),
        threads_(static_cast<cl_uint>(
            std::min<std::size_t>(resident_threads(launcher.driver().info), pool_paths))),
        pace_(pool_paths, threads_, is_interactive),
        max_flight_threads_(loaded.has_warps != 0 ? threads_ : pool_paths),
        pool_bytes_(std::max(sizeof(cl_float4) * kernel::path_groups(features) * capacity_,
                             launcher.group_size("split_intersect") * far_stack_bytes)),
        counters_(new_buffer(sizeof(kernel::WavefrontCounters))), paths_(new_buffer(pool_bytes_)),
        next_paths_(new_buffer(pool_bytes_)), hits_(new_state(kernel::hit_groups(features))),
        shadows_(new_state(shadows_per_path_ * kernel::shadow_groups(features))),
        order_(new_buffer(sizeof(cl_uint) * kernel::order_words_per_path(features) * pool_paths)) {}

  void start(std::uint32_t work) override {
    work_ = work;
    known_ = {};
    max_paths_ = 0;
    stalled_iterations_ = 0;
    launcher_.driver().announce.step(Phase::Launch);
    launcher_.queue().enqueueFillBuffer(counters_, cl_uint{0}, 0, sizeof(known_));
  }

  [[nodiscard]] bool has_work() const override {
    return known_.next_work < work_ || known_.survivors > 0;
  }

  cl::Event enqueue_round() override {
    // The host's counts are old, so launches are sized by a bound; spare threads leave at once.
    max_paths_ = known_.next_work < work_ ? std::min(std::max(max_paths_, pace_.fill()), work_)
                                          : known_.survivors;
    const util::Stopwatch queueing;
    for (std::uint32_t i = 0; i < pace_.iterations(); i++) {
      enqueue_iteration();
    }
    // Not the read, in which Intel's driver for Xe2 waits for all the work before it.
    queueing_seconds_ = queueing.seconds();
    Round &round = rounds_.emplace_back(Round{{}, pace_.iterations(), pace_.fill()});
    cl::Event event;
    launcher_.driver().announce.step(Phase::Read);
    launcher_.queue().enqueueReadBuffer(counters_, CL_FALSE, 0, sizeof(round.counters),
                                        &round.counters, nullptr, &event);
    return event;
  }

  void round_ended(double seconds) override {
    const Round round = rounds_.front();
    rounds_.pop_front();
    const kernel::WavefrontCounters &now = round.counters;
    stalled_iterations_ =
        now.next_work > known_.next_work ? 0 : stalled_iterations_ + round.iterations;
    const bool possible = now.next_work >= std::max(known_.next_work, 1U) &&
                          now.next_work <= work_ && now.survivors <= now.paths &&
                          now.paths <= capacity_;
    if (!possible || stalled_iterations_ >
                         max_iterations_without_new_paths(features_) + PoolPace::max_iterations) {
      throw Fault(Phase::Read, FaultKind::WrongOutput, "the device's queue lengths are impossible");
    }
    count_work(known_, now);
    known_ = now;
    if (now.next_work < work_) {
      pace_.adapt(std::max(round.fill, now.paths), seconds / round.iterations,
                  queueing_seconds_ > seconds / 2);
    }
  }

private:
  struct Round {
    kernel::WavefrontCounters counters;
    std::uint32_t iterations;
    std::uint32_t fill;
  };

  [[nodiscard]] cl::Buffer new_buffer(std::size_t bytes) const {
    return launcher_.driver().new_buffer(launcher_.queue(), bytes);
  }

  [[nodiscard]] cl::Buffer new_state(std::size_t groups) const {
    return new_buffer(groups * capacity_ * sizeof(cl_float4));
  }

  [[nodiscard]] bool scene_has(kernel::Features all) const { return (features_ & all) == all; }

  template <class... Extra> void launch(const char *name, std::size_t threads, Extra... extra) {
    launcher_.launch(name, threads, capacity_, counters_, paths_, next_paths_, hits_, shadows_,
                     order_, extra...);
  }

  // Each thread traces many rays. Its stack may run over into the pool that is idle meanwhile.
  [[nodiscard]] std::size_t trace_threads(std::size_t rays) const {
    const std::size_t group = launcher_.group_size("split_intersect");
    return std::min({rays, std::size_t{threads_}, pool_bytes_ / far_stack_bytes / group * group});
  }

  void enqueue_iteration() {
    const std::size_t max_shadows = max_paths_ * shadows_per_path_;
    launch("split_plan", 1, cl_uint{pace_.fill()});
    // A shadow catcher needs both.
    if (scene_has(kernel::FEATURE_LIGHT_PASSES | kernel::FEATURE_VISIBILITY)) {
      launch("split_restart", max_paths_);
    }
    if (known_.next_work < work_) {
      launch("split_camera", max_paths_);
    }
    launch("split_intersect", trace_threads(max_paths_));
    if (scene_has(kernel::FEATURE_TRACKING)) {
      launch("split_flight", std::min(max_paths_, max_flight_threads_));
    }
    if (scene_has(kernel::FEATURE_VOLUMES)) {
      launch("split_volume", max_paths_);
    }
    launch("split_sort", (max_paths_ + SORT_PATHS_PER_THREAD - 1) / SORT_PATHS_PER_THREAD);
    launch("split_shade", max_paths_);
    if (scene_has(kernel::FEATURE_RICH_SHADERS)) {
      launch("split_rich", max_paths_);
    }
    if (scene_has(kernel::FEATURE_RARE_SHADERS)) {
      launch("split_rare", max_paths_);
    }
    if (scene_has(kernel::FEATURE_SUBSURFACE)) {
      launch("split_subsurface", max_paths_, 2 * threads_);
    }
    launch("split_shadow", trace_threads(max_shadows));
    if (scene_has(kernel::FEATURE_TRANSPARENCY)) {
      launch("split_transparent", max_shadows);
    }
    std::swap(paths_, next_paths_);
  }

  // The counters wrap around, but not within a round.
  void count_work(const kernel::WavefrontCounters &before, const kernel::WavefrontCounters &now) {
    launcher_.totals("split_camera").items += now.next_work - before.next_work;
    for (const char *name :
         {"split_intersect", "split_flight", "split_volume", "split_sort", "split_shade",
          "split_rich", "split_rare", "split_subsurface", "split_restart"}) {
      launcher_.totals(name).items +=
          now.earlier_paths + now.paths - before.earlier_paths - before.paths;
    }
    launcher_.totals("split_shadow").items +=
        now.earlier_shadows + now.shadows - before.earlier_shadows - before.shadows;
    launcher_.totals("split_transparent").items +=
        now.earlier_transparent + now.transparent - before.earlier_transparent - before.transparent;
    for (const int kind : {0, 1}) {
      KernelTotals &totals = launcher_.totals(kind == 0 ? "split_intersect" : "split_shadow");
      totals.warp_steps += now.warp_steps[kind] - before.warp_steps[kind];
      totals.busy_steps += now.busy_steps[kind] - before.busy_steps[kind];
    }
  }

  Launcher &launcher_;
  kernel::Features features_; // Of the scene; the programs may have more.
  std::size_t shadows_per_path_;
  cl_uint capacity_;
  cl_uint threads_;
  PoolPace pace_;
  cl_uint max_flight_threads_;
  std::size_t pool_bytes_;
  cl::Buffer counters_;
  cl::Buffer paths_;
  cl::Buffer next_paths_;
  cl::Buffer hits_;
  cl::Buffer shadows_;
  cl::Buffer order_;

  double queueing_seconds_ = 0; // Of the latest round.
  std::uint32_t work_ = 0;
  std::uint32_t max_paths_ = 0;
  std::uint32_t stalled_iterations_ = 0;
  kernel::WavefrontCounters known_{};
  std::deque<Round> rounds_; // The driver writes into these, and a deque never moves them.
};

} // namespace

std::unique_ptr<Scheduler> make_split_scheduler(Launcher &launcher, const request::Load &loaded,
                                                const request::Allocate &room) {
  return std::make_unique<SplitScheduler>(launcher, loaded, room.interactive != 0,
                                          room.plan.pool_paths, room.features);
}

} // namespace tandem::device::opencl
