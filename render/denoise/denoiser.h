// The host's side of tandem-denoise. Open Image Denoise runs in that process, because it brings its
// own oneTBB and C++ library, and on a GPU a driver. A GPU is watched as in rendering: each step
// has a deadline, its output is checked, and after a fault the CPU takes over.
#pragma once

#include "device/fault.h"
#include "render/denoise/planes.h"
#include "util/log.h"
#include "util/os/process.h"

#include <mutex>

namespace tandem::render {

struct DenoiserSetup {
  int threads = 0;
  bool may_use_gpu = false;
  std::array<std::uint8_t, 16> gpu_uuid{}; // Zeros for the fastest.
  double step_seconds = 0;                 // On a GPU.
  std::filesystem::path cache_folder;      // Which remembers a GPU that hung.

  bool operator==(const DenoiserSetup &) const = default;
};

// Thread-safe; it does one job at a time. Failures are util::Error, and util::Cancelled once
// `should_stop`, if there is one, returns true.
class Denoiser {
public:
  using ShouldStop = std::function<bool()>;

  // Starts the process, and tests any GPU.
  void start(const DenoiserSetup &setup, const ShouldStop &should_stop);
  std::shared_ptr<const Planes> denoise(const NoisyImages &images, const DenoiserSetup &setup,
                                        util::Log &log, const ShouldStop &should_stop);
  void close_if_unused_for(double seconds);

private:
  enum class Gpu : std::uint8_t { Untested, Works, Absent, Failed };

  std::unique_lock<std::timed_mutex> take_turn(const ShouldStop &should_stop);
  // The rest needs the turn.
  void prepare(const DenoiserSetup &setup, const ShouldStop &should_stop);
  void test_gpu(const ShouldStop &should_stop);
  void give_up_gpu(const device::Fault &fault);
  [[nodiscard]] std::string fault_key() const;
  // Returns false if there is no GPU.
  bool run(const std::shared_ptr<Planes> &planes, bool on_gpu, const ShouldStop &should_stop);
  std::string await_answer(DenoiseJob &job, bool on_gpu, const ShouldStop &should_stop);
  void end_process();

  std::timed_mutex mutex_;
  DenoiserSetup setup_;
  Gpu gpu_ = Gpu::Absent;
  std::string untold_fault_;
  std::optional<util::ChildProcess> process_;
  std::shared_ptr<Planes> sent_; // The process has them mapped, which makes the next job quicker.
  util::Stopwatch since_use_;
};

} // namespace tandem::render
