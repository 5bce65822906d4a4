#include "device/worker/worker.h"

#include "util/files.h"
#include "util/text.h"

#include <fmt/format.h>

#include <cmath>

namespace tandem::device {
namespace {

constexpr double poll_seconds = 0.02;
constexpr double longest_poll_seconds = 2;
constexpr double grace_seconds = 0.25;

// What a driver says may be of any length, and may hold terminal escapes.
std::string printable(std::string text, std::size_t longest) {
  text.resize(std::min(text.size(), longest));
  for (char &letter : text) {
    const bool plain = (letter >= ' ' && letter <= '~') || letter == '\n' || letter == '\t';
    letter = plain ? letter : '?';
  }
  return text;
}

std::map<std::string, std::string> environment_for(const std::string &icd) {
  // PoCL would compile each kernel a second time at its first launch, for the exact sizes.
  std::map<std::string, std::string> changes = {{"POCL_WORK_GROUP_SPECIALIZATION", "0"}};
  // Mesa's Rusticl lists only the cards of the drivers that it is told to. Not llvmpipe, which is
  // the CPU.
  if (util::environment_variable("RUSTICL_ENABLE").empty()) {
    changes["RUSTICL_ENABLE"] = "asahi,freedreno,iris,nouveau,radeonsi";
  }
  // Intel's CPU runtime 2026 gives wrong pictures of subsurface scattering when it vectorises.
  if (util::environment_variable("CL_CONFIG_USE_VECTORIZER").empty()) {
    changes["CL_CONFIG_USE_VECTORIZER"] = "false";
  }
  if (!icd.empty()) {
    // The first is ocl-icd's way to name one driver; Khronos' loader adds the second to its list.
    changes["OCL_ICD_VENDORS"] = icd;
    changes["OCL_ICD_FILENAMES"] = "";
  }
  return changes;
}

} // namespace

Worker::Worker(const DriverLimits &limits, const std::string &icd, const std::stop_token &stop)
    : limits_(limits) {
  try {
    status_.emplace(sizeof(WorkerStatus));
    process_.emplace(util::installed_program("tandem-worker"), environment_for(icd));
  } catch (const util::Error &error) {
    throw Fault(Phase::Start, FaultKind::Error, error.what());
  }
  call(request::Hello{}, stop, &*status_);
}

Worker::Worker(const DriverLimits &limits, const DeviceInfo &device, const std::stop_token &stop)
    : Worker(limits, device.icd, stop) {
  // Mesa's Rusticl does most of its compiling there, for long stretches without new memory.
  builds_at_first_launch_ = device.platform == "rusticl";
  call(request::Open{device}, stop);
}

WorkerStatus &Worker::status() const {
  return *reinterpret_cast<WorkerStatus *>(status_->bytes().data());
}

void Worker::give_up_before(std::uint64_t batch) const {
  std::atomic<std::uint64_t> &first = status().first_wanted;
  first = std::max(first.load(), batch);
}

void Worker::send(Request request, const std::stop_token &stop,
                  const util::SharedMemory *attachment) {
  if (is_spared_ && stop.stop_requested()) {
    throw util::Cancelled();
  }
  const std::string bytes = encode(std::move(request));
  util::Channel &channel = process_->channel();
  start_waiting();
  // If the worker has gone, receive() says why, after any results that it did finish.
  for (std::string_view rest = bytes; !channel.is_closed();) {
    rest.remove_prefix(channel.send_some(rest, rest.size() == bytes.size() ? attachment : nullptr));
    if (rest.empty()) {
      return;
    }
    channel.wait(true, poll_seconds);
    supervise(stop);
  }
}

std::optional<Reply> Worker::take_reply() {
  try {
    for (std::size_t before = SIZE_MAX; before != received_.size();) {
      before = received_.size();
      process_->channel().receive_some(received_);
      if (auto reply = take_message<Reply>(received_)) {
        return reply;
      }
    }
    return std::nullopt;
  } catch (const util::Error &error) {
    fail(FaultKind::Error, std::string("worker sent ") + error.what());
  }
}

Reply Worker::receive_any(const std::stop_token &stop) {
  start_waiting();
  while (true) {
    // Asked first, so that all a worker sent before it died is read.
    const std::optional<std::string> ending = process_->ending();
    if (std::optional<Reply> reply = take_reply()) {
      if (const auto *failed = std::get_if<reply::Failed>(&*reply)) {
        const bool known =
            failed->kind == FaultKind::Busy || failed->kind == FaultKind::WrongOutput;
        fail(known ? failed->kind : FaultKind::Error, printable(failed->reason, 300), 0,
             failed->log);
      }
      since_stop_.reset();
      limit_memory(false);
      return std::move(*reply);
    }
    if (ending) {
      fail(FaultKind::Crash, "worker " + *ending);
    }
    supervise(stop);
    process_->channel().wait(false, poll_seconds);
  }
}

void Worker::start_waiting() {
  since_step_.lap();
  since_activity_.lap();
  since_poll_.lap();
}

void Worker::supervise(const std::stop_token &stop) {
  if (!stop.stop_requested()) {
    since_stop_.reset();
  } else if (is_spared_ && !since_stop_) {
    since_stop_.emplace();
  } else if (!since_stop_ || since_stop_->seconds() > grace_seconds) {
    process_->kill();
    throw util::Cancelled();
  }
  process_->output();
  // If this process was stopped, as by Ctrl-Z, the worker most likely was too.
  const bool was_stopped = since_poll_.lap() > longest_poll_seconds;
  if (const std::uint32_t steps = status().steps; steps != steps_ || was_stopped) {
    slowest_step_ = is_rendering() && !was_stopped ? std::max(slowest_step_, since_step_.seconds())
                                                   : slowest_step_;
    steps_ = steps;
    start_waiting();
  }
  check_deadlines();
}

bool Worker::is_rendering() const {
  const Phase phase = status().phase;
  return (phase == Phase::Launch || phase == Phase::Read) && status().may_build == 0;
}

// Well above the ceiling that is polled, whose message says more. A card's buffers count too, so it
// holds only in a build.
void Worker::limit_memory(bool is_building) {
  if (std::exchange(is_memory_limited_, is_building) != is_building) {
    process_->limit_growth(is_building ? 2 * limits_.build_bytes : 0);
  }
}

void Worker::check_deadlines() {
  const DriverLimits &limits = limits_;
  const Phase phase = status().phase;
  const bool building = phase == Phase::Build || phase == Phase::Load;
  limit_memory(building);
  if (building || status().may_build != 0) {
    const util::ProcessUsage usage = process_->usage();
    if (building && usage.resident_bytes > limits.build_bytes) {
      fail(FaultKind::MemoryCeiling,
           fmt::format("the compiler took more than {:.0f} MiB of memory",
                       limits.build_bytes / 0x1p20),
           limits.build_bytes);
    }
    // A driver that compiles where it was not asked to keeps touching new memory. One that hangs,
    // asleep or spinning, does not.
    if (std::exchange(page_faults_, usage.page_faults) != usage.page_faults) {
      since_activity_.lap();
    }
  }
  const double longest =
      building ? limits.build_seconds : std::max(limits.build_seconds, limits.call_seconds);
  const bool surely_building =
      phase == Phase::Build || (builds_at_first_launch_ && status().may_build != 0);
  // Steps take milliseconds, unless the card is slow or shared, which shows in the earlier ones.
  // The first launches are small, and a driver that compiles in them is not idle.
  const double overdue = std::ceil(std::max({3.0, limits.call_seconds / 10, 50 * slowest_step_}));
  const bool is_prompt = is_hasty_ && (phase == Phase::Launch || phase == Phase::Read);
  const double patience = is_prompt ? std::min(overdue, limits.call_seconds) : limits.call_seconds;
  const bool idle = !surely_building && since_activity_.seconds() > patience;
  if (idle || since_step_.seconds() > longest) {
    const double limit = idle ? patience : longest;
    fail(FaultKind::Timeout, fmt::format("timed out after {:g} s", limit), limit);
  }
}

void Worker::fail(FaultKind kind, const std::string &reason, double limit, const std::string &log) {
  process_->kill();
  const Phase phase = std::min(status().phase.load(), Phase::Release);
  const std::string output = printable(process_->output(), 16384);
  // Only its output tells why a worker could not start: a missing library, say.
  const std::vector<std::string> lines = util::split(output, "\n");
  const bool explain = phase == Phase::Start && !lines.empty();
  Fault fault(phase, kind, explain ? reason + ": " + lines.back() : reason,
              printable(log, 65536) + output);
  fault.limit = limit;
  throw Fault(fault);
}

} // namespace tandem::device
