#include "render/denoise/denoiser.h"

#include "device/cache/binary_cache.h"
#include "device/worker/listing.h"
#include "render/denoise/output_check.h"
#include "util/files.h"
#include "util/md5.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tandem::render {
namespace {

using device::Fault;
using device::FaultKind;
using device::Phase;

constexpr double answer_poll_seconds = 0.005;
// A job that is no longer wanted gets this long to end, before its process does.
constexpr double giving_up_seconds = 0.5;

// The library would otherwise load every GPU's driver, whichever device it is asked for.
std::map<std::string, std::string> without_gpus() {
  return {{"OIDN_DEVICE_CUDA", "0"}, {"OIDN_DEVICE_HIP", "0"}, {"OIDN_DEVICE_SYCL", "0"}};
}

std::shared_ptr<Planes> planes_of(const NoisyImages &images) {
  auto planes = std::make_shared<Planes>(images.shape);
  planes->fill(images);
  return planes;
}

} // namespace

std::unique_lock<std::timed_mutex> Denoiser::take_turn(const ShouldStop &should_stop) {
  std::unique_lock turn(mutex_, std::defer_lock);
  // By the system's clock, which is the one that ThreadSanitizer knows.
  while (!turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) {
    if (should_stop && should_stop()) {
      throw util::Cancelled();
    }
  }
  since_use_.lap();
  return turn;
}

void Denoiser::end_process() {
  process_.reset();
  sent_.reset();
}

std::string Denoiser::await_answer(DenoiseJob &job, bool on_gpu, const ShouldStop &should_stop) {
  constexpr std::size_t longest_answer = 4096;
  util::ChildProcess &process = process_.value();
  std::string answer;
  std::uint32_t steps = job.steps;
  util::Stopwatch since_step;
  std::optional<util::Stopwatch> since_stop;
  while (true) {
    // Asked first, so that all that it sent before it died is read.
    const std::optional<std::string> ending = process.ending();
    const std::string &output = process.output();
    process.channel().wait(false, answer_poll_seconds);
    process.channel().receive_some(answer);
    if (answer.ends_with('\n') || answer.size() > longest_answer) {
      return answer.substr(0, std::min(answer.size() - 1, longest_answer));
    }
    if (ending) {
      throw Fault(Phase::Launch, FaultKind::Crash,
                  "the denoiser " + *ending + (output.empty() ? "" : ": " + output));
    }
    if (const std::uint32_t now = job.steps; std::exchange(steps, now) != now) {
      since_step.lap();
    }
    if (on_gpu && since_step.seconds() > setup_.step_seconds) {
      Fault fault(Phase::Launch, FaultKind::Timeout,
                  fmt::format("timed out after {:g} s", setup_.step_seconds));
      fault.limit = setup_.step_seconds;
      throw Fault(fault);
    }
    if (!since_stop && should_stop && should_stop()) {
      since_stop.emplace();
      job.is_unwanted = 1;
    }
    if (since_stop && since_stop->seconds() > giving_up_seconds) {
      throw util::Cancelled();
    }
  }
}

bool Denoiser::run(const std::shared_ptr<Planes> &planes, bool on_gpu,
                   const ShouldStop &should_stop) {
  if (!process_) {
    const bool wants_gpu = gpu_ == Gpu::Untested || gpu_ == Gpu::Works;
    process_.emplace(util::installed_program("tandem-denoise"),
                     wants_gpu ? std::map<std::string, std::string>() : without_gpus());
  }
  DenoiseJob &job = planes->job();
  job.threads = setup_.threads;
  job.on_gpu = on_gpu ? 1 : 0;
  job.gpu_uuid = setup_.gpu_uuid;
  job.is_unwanted = 0;
  const bool is_new = std::exchange(sent_, planes) != planes;
  const auto request = is_new ? DenoiseRequest::NewMemory : DenoiseRequest::SameMemory;
  process_->channel().send_some(std::string(1, static_cast<char>(request)),
                                is_new ? &planes->memory() : nullptr);
  std::string answer;
  try {
    answer = await_answer(job, on_gpu, should_stop);
  } catch (...) {
    end_process();
    throw;
  }
  switch (static_cast<DenoiseOutcome>(answer.empty() ? 0 : answer[0])) {
  case DenoiseOutcome::Done:
    return true;
  case DenoiseOutcome::NoGpu:
    return false;
  case DenoiseOutcome::GivenUp:
    throw util::Cancelled();
  default:
    end_process();
    throw Fault(Phase::Launch, FaultKind::Error, answer.substr(answer.empty() ? 0 : 1));
  }
}

std::string Denoiser::fault_key() const {
  return util::md5_of_fields({"denoiser", device::installed_drivers_key(),
                              util::environment_variable("TANDEM_OIDN"),
                              fmt::format("{}", fmt::join(setup_.gpu_uuid, " "))});
}

void Denoiser::give_up_gpu(const Fault &fault) {
  end_process();
  gpu_ = Gpu::Failed;
  untold_fault_ = fmt::format(
      "denoising on the GPU failed{}: {}; denoising on the CPU instead. {}.",
      fault.remembered ? " in an earlier run" : "", fault.what(),
      fault.remembered ? "Run 'tandem cache clear' to try it again"
                       : "Close other programs that use the card, or update its driver");
  // Only a hang costs enough time to be worth remembering.
  if (fault.kind == FaultKind::Timeout) {
    util::Log silent;
    device::BinaryCache(setup_.cache_folder, silent)
        .remember_fault(fault_key(), "denoising on a GPU", fault);
  }
}

void Denoiser::test_gpu(const ShouldStop &should_stop) {
  util::Log silent;
  device::BinaryCache(setup_.cache_folder, silent)
      .throw_remembered_fault(fault_key(), {.call_seconds = setup_.step_seconds});
  const NoisyImages images = denoiser_test_images();
  const std::shared_ptr<Planes> of_gpu = planes_of(images);
  if (!run(of_gpu, true, should_stop)) {
    gpu_ = Gpu::Absent;
    return;
  }
  const std::shared_ptr<Planes> of_cpu = planes_of(images);
  run(of_cpu, false, should_stop);
  check_agreement(*of_gpu, *of_cpu);
  gpu_ = Gpu::Works;
}

void Denoiser::prepare(const DenoiserSetup &setup, const ShouldStop &should_stop) {
  if (setup != setup_) {
    end_process();
    setup_ = setup;
    gpu_ = setup.may_use_gpu ? Gpu::Untested : Gpu::Absent;
    untold_fault_.clear();
  }
  if (process_ && process_->ending()) {
    end_process();
  }
  try {
    if (gpu_ == Gpu::Untested) {
      test_gpu(should_stop);
    }
  } catch (const Fault &fault) {
    give_up_gpu(fault);
  }
}

void Denoiser::start(const DenoiserSetup &setup, const ShouldStop &should_stop) {
  const std::unique_lock turn = take_turn(should_stop);
  prepare(setup, should_stop);
  if (!process_) {
    run(planes_of({}), gpu_ == Gpu::Works, should_stop);
  }
}

std::shared_ptr<const Planes> Denoiser::denoise(const NoisyImages &images,
                                                const DenoiserSetup &setup, util::Log &log,
                                                const ShouldStop &should_stop) {
  const std::unique_lock turn = take_turn(should_stop);
  prepare(setup, should_stop);
  // Unless a picture still shows them.
  const bool may_reuse = sent_ && sent_.use_count() == 1 && sent_->shape() == images.shape;
  const std::shared_ptr<Planes> planes = may_reuse ? sent_ : std::make_shared<Planes>(images.shape);
  try {
    if (gpu_ == Gpu::Works) {
      planes->fill(images);
      if (run(planes, true, should_stop)) {
        check_plausible(*planes, images);
        log.debug("denoised on the GPU");
        return planes;
      }
    }
  } catch (const Fault &fault) {
    give_up_gpu(fault);
  }
  planes->fill(images);
  run(planes, false, should_stop);
  // Only now is it known that the fault was the GPU's, and not the library's.
  if (!untold_fault_.empty()) {
    log.warn(std::exchange(untold_fault_, ""));
  }
  return planes;
}

void Denoiser::close_if_unused_for(double seconds) {
  const std::unique_lock turn(mutex_, std::try_to_lock);
  if (turn && since_use_.seconds() >= seconds) {
    end_process();
    setup_ = {};
  }
}

} // namespace tandem::render
