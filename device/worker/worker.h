// The host's side of one tandem-worker process: every wait has a deadline, enforced by SIGKILL.
#pragma once

#include "device/worker/protocol.h"
#include "util/log.h"
#include "util/os/process.h"
#include "util/stopwatch.h"

#include <stop_token>

namespace tandem::device {

// What all work with drivers needs.
struct DriverContext {
  DriverLimits limits;
  util::Log &log;
};

// Any call may throw a Fault, after which the worker has ended, or util::Cancelled.
class Worker {
public:
  // With an `icd`, the worker sees that driver alone.
  Worker(const DriverLimits &limits, const std::string &icd, const std::stop_token &stop);
  // With the device opened.
  Worker(const DriverLimits &limits, const DeviceInfo &device, const std::stop_token &stop);

  void send(Request request, const std::stop_token &stop,
            const util::SharedMemory *attachment = nullptr);

  template <class Expected> Expected receive(const std::stop_token &stop) {
    Reply reply = receive_any(stop);
    if (!std::holds_alternative<Expected>(reply)) {
      fail(FaultKind::Error, "worker sent the wrong reply");
    }
    return std::get<Expected>(std::move(reply));
  }

  template <class Expected = reply::Done>
  Expected call(Request request, const std::stop_token &stop,
                const util::SharedMemory *attachment = nullptr) {
    send(std::move(request), stop, attachment);
    return receive<Expected>(stop);
  }

  // Any thread may call this: see WorkerStatus.
  void give_up_before(std::uint64_t batch) const;

  void set_limits(const DriverLimits &limits) { limits_ = limits; }
  [[nodiscard]] const DriverLimits &limits() const { return limits_; }
  // A launch or a read-back then times out early, once it takes far longer than any before it.
  void set_hasty(bool is_hasty) { is_hasty_ = is_hasty; }
  // A stop then kills the worker only if its call does not end in a moment.
  void spare_when_stopped() { is_spared_ = true; }
  [[nodiscard]] bool has_ended() const { return process_->ending().has_value(); }
  void kill() { process_->kill(); }

  [[nodiscard]] int process_id() const { return process_->id(); }

private:
  [[nodiscard]] WorkerStatus &status() const;
  Reply receive_any(const std::stop_token &stop);
  std::optional<Reply> take_reply();
  void start_waiting();
  void supervise(const std::stop_token &stop);
  [[nodiscard]] bool is_rendering() const;
  void limit_memory(bool is_building);
  void check_deadlines();
  [[noreturn]] void fail(FaultKind kind, const std::string &reason, double limit = 0,
                         const std::string &log = {});

  DriverLimits limits_;
  bool is_spared_ = false;
  bool is_hasty_ = false;
  double slowest_step_ = 0;
  std::optional<util::Stopwatch> since_stop_;
  std::optional<util::SharedMemory> status_;
  std::optional<util::ChildProcess> process_;
  bool is_memory_limited_ = false;
  std::string received_;
  bool builds_at_first_launch_ = false;
  std::uint32_t steps_ = 0;
  std::uint64_t page_faults_ = 0;
  util::Stopwatch since_step_;
  util::Stopwatch since_activity_;
  util::Stopwatch since_poll_;
};

} // namespace tandem::device
