// A round is one launch of the megakernel, over as many paths as take about `launch_seconds_`.
#include "device/opencl/scheduler.h"

#include <algorithm>
#include <deque>

namespace tandem::device::opencl {
namespace {

constexpr double safe_seconds = 0.04;

class MegaScheduler final : public Scheduler {
public:
  MegaScheduler(Launcher &launcher, bool is_interactive)
      : launcher_(launcher), launch_seconds_(is_interactive ? 0.004 : safe_seconds),
        threads_(resident_threads(launcher.driver().info)),
        taken_(launcher.driver().new_buffer(launcher.queue(), sizeof(cl_uint))),
        round_items_(static_cast<double>(threads_) / 4) {}

  void start(std::uint32_t work) override {
    work_ = work;
    next_item_ = 0;
  }

  [[nodiscard]] bool has_work() const override { return next_item_ < work_; }

  cl::Event enqueue_round() override {
    const auto items = static_cast<cl_uint>(std::min<double>(round_items_, work_ - next_item_));
    launcher_.driver().announce.step(Phase::Launch);
    launcher_.queue().enqueueFillBuffer(taken_, cl_uint{0}, 0, sizeof(cl_uint));
    cl::Event event =
        launcher_.launch("mega", std::min<std::size_t>(threads_, items), taken_, next_item_, items);
    launcher_.totals("mega").items += items;
    next_item_ += items;
    queued_items_.push_back(items);
    return event;
  }

  void round_ended(double seconds) override {
    const double items = queued_items_.front();
    queued_items_.pop_front();
    // The small round that ends a batch says little about a full one.
    if (seconds > launch_seconds_ || 8 * items >= round_items_) {
      // Fewer paths than threads are hardly any sooner done, so only safety asks for that.
      const auto threads = static_cast<double>(threads_);
      const double least = std::clamp(items * safe_seconds / seconds, threads / 16, threads);
      round_items_ = std::max(items * std::min(launch_seconds_ / seconds, 8.0), least);
    }
  }

private:
  Launcher &launcher_;
  double launch_seconds_;
  std::size_t threads_;
  cl::Buffer taken_;
  double round_items_;
  cl_uint work_ = 0;
  cl_uint next_item_ = 0;
  std::deque<cl_uint> queued_items_;
};

} // namespace

std::unique_ptr<Scheduler> make_mega_scheduler(Launcher &launcher, const request::Allocate &room) {
  return std::make_unique<MegaScheduler>(launcher, room.interactive != 0);
}

} // namespace tandem::device::opencl
