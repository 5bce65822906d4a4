// How a batch becomes kernel launches.
#pragma once

#include "device/opencl/program.h"

#include <deque>
#include <memory>
#include <utility>

namespace tandem::device::opencl {

// The kernels, and the queue on which they run.
class Launcher {
public:
  Launcher(const Driver &driver, Kernels kernels, bool profile);

  [[nodiscard]] const Driver &driver() const { return driver_; }
  [[nodiscard]] const cl::CommandQueue &queue() const { return queue_; }
  [[nodiscard]] std::size_t group_size(const std::string &kernel) const {
    return kernels_.at(kernel).group_size;
  }

  // These set the arguments of kernel/opencl/arguments.h, in every kernel.
  void set_scene(const std::vector<cl::Buffer> &buffers);
  void set_batch(const kernel::KernelBatch &batch, const cl::Buffer &pixels,
                 const cl::Buffer &film);

  // With at least `threads` threads, and the kernel's own arguments.
  template <class... Arguments>
  cl::Event launch(const std::string &name, std::size_t threads, const Arguments &...arguments) {
    driver_.announce.step(Phase::Launch);
    cl::Kernel &kernel = kernels_.at(name).handle;
    cl_uint index = first_own_argument_;
    (kernel.setArg(index++, arguments), ...);
    return enqueue(name, threads);
  }

  // For schedulers to count a kernel's work in.
  KernelTotals &totals(const std::string &kernel) { return totals_[kernel]; }
  // Those since the last call, if a profile was asked for.
  using Launches = std::vector<std::pair<std::string, cl::Event>>;
  Launches take_launches() { return std::exchange(launches_, {}); }
  // Adds a batch's launches, which must have ended. Asking the driver takes a while.
  Profile profile(const Launches &batch);

private:
  cl::Event enqueue(const std::string &name, std::size_t threads);

  const Driver &driver_;
  Kernels kernels_;
  cl::CommandQueue queue_;
  cl_uint first_own_argument_ = 0;
  bool profiles_;
  Launches launches_;
  std::map<std::string, KernelTotals> totals_;
  double batch_seconds_ = 0;
};

// Work is queued in rounds of some tens of milliseconds, which keeps it under display watchdogs,
// or of a few if the session is interactive. The caller keeps up to two rounds queued, so the
// device never waits for the host.
class Scheduler {
public:
  Scheduler() = default;
  Scheduler(const Scheduler &) = delete;
  Scheduler &operator=(const Scheduler &) = delete;
  virtual ~Scheduler() = default;

  // For a batch of this many paths.
  virtual void start(std::uint32_t work) = 0;
  [[nodiscard]] virtual bool has_work() const = 0;
  // Returns the event that ends the round.
  virtual cl::Event enqueue_round() = 0;
  // The oldest round has ended, and took about this long.
  virtual void round_ended(double seconds) = 0;
};

std::unique_ptr<Scheduler> make_mega_scheduler(Launcher &launcher, const request::Allocate &room);
std::unique_ptr<Scheduler> make_split_scheduler(Launcher &launcher, const request::Load &loaded,
                                                const request::Allocate &room);

} // namespace tandem::device::opencl
