#include "render/fallback/event_log.h"

#include "render/schedule/device_choice.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::render {
namespace {

const char *advice_for(const device::Fault &fault) {
  using device::FaultKind;
  using device::Phase;
  if (fault.remembered) {
    return "Run 'tandem cache clear' to try it again";
  }
  if (fault.phase == Phase::Start) {
    return "Check that tandem-worker and an OpenCL loader are installed";
  }
  switch (fault.kind) {
  case FaultKind::Timeout:
    return fault.phase == Phase::Build
               ? "Raise --build-timeout if the driver is only slow, or run 'tandem doctor'"
               : "Raise --device-timeout if the device is only slow, or run 'tandem doctor'";
  case FaultKind::MemoryCeiling:
    return "Raise --build-memory, or run 'tandem doctor'";
  case FaultKind::TooSmall:
    return "Smaller textures or fewer triangles would let it run there";
  case FaultKind::Busy:
    return fault.phase == Phase::List
               ? "Run 'tandem devices' to see what there is"
               : "Close other programs that use the device, or run 'tandem doctor'";
  default:
    return "Update the driver, or run 'tandem doctor' for a report to send in";
  }
}

} // namespace

void EventLog::record_fault(const std::string &device, const device::Fault &fault,
                            const std::string &action) {
  log_.debug(fmt::format("{}: {}; {}\n{}", device, describe(fault), action, fault.log));
  const std::scoped_lock lock(mutex_);
  fallbacks_.push_back({device, name_of(fault.phase), fault.what(), action, fault.remembered});
  untold_.try_emplace(device, fault);
  states_.try_emplace(device, DeviceStatus{.state = DeviceState::Failed}).first->second.fault =
      describe(fault);
}

std::string EventLog::take_summary(const std::string &device, const std::string &outcome) {
  const std::scoped_lock lock(mutex_);
  const auto untold = untold_.extract(device);
  if (untold.empty()) {
    return "";
  }
  const std::string name = names_.contains(device) ? " (" + names_.at(device) + ")" : "";
  return fmt::format("{}{}: {}; {}. {}.", device, name, describe(untold.mapped()), outcome,
                     advice_for(untold.mapped()));
}

void EventLog::warn(const std::string &device, const std::string &outcome) {
  if (const std::string summary = take_summary(device, outcome); !summary.empty()) {
    log_.warn(summary);
  }
}

void EventLog::warn_of_the_rest(const std::string &outcome) {
  std::unique_lock lock(mutex_);
  const std::map<std::string, device::Fault> untold = untold_;
  lock.unlock();
  for (const auto &[device, fault] : untold) {
    warn(device, outcome);
  }
}

void EventLog::set_name(const std::string &device, const std::string &name) {
  const std::scoped_lock lock(mutex_);
  names_[device] = name;
}

void EventLog::update(const std::string &device,
                      const std::function<void(DeviceReport &)> &change) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::find_if(devices_.begin(), devices_.end(),
                                  [&](const DeviceReport &entry) { return entry.id == device; });
  change(found != devices_.end() ? *found
                                 : devices_.emplace_back(DeviceReport{device, names_[device]}));
}

void EventLog::set_state(const std::string &device, DeviceState state, double paths_per_second) {
  const std::scoped_lock lock(mutex_);
  states_[device].state = state;
  states_[device].paths_per_second = paths_per_second;
}

void EventLog::forget_states() {
  const std::scoped_lock lock(mutex_);
  states_.clear();
}

std::vector<DeviceStatus> EventLog::states() const {
  const std::scoped_lock lock(mutex_);
  std::vector<DeviceStatus> all;
  for (const auto &[id, status] : states_) {
    const auto report = std::ranges::find(devices_, id, &DeviceReport::id);
    all.push_back({id, names_.contains(id) ? names_.at(id) : "", status.state,
                   report != devices_.end() ? report->kernel : "", status.fault,
                   status.paths_per_second});
  }
  return all;
}

void EventLog::count_paths(const std::string &device, std::uint64_t paths) {
  const std::scoped_lock lock(mutex_);
  paths_[device] += paths;
}

void EventLog::forget_paths() {
  const std::scoped_lock lock(mutex_);
  paths_.clear();
}

void EventLog::fill(Report &report) const {
  const std::scoped_lock lock(mutex_);
  report.devices = devices_;
  for (DeviceReport &device : report.devices) {
    const auto paths = paths_.find(device.id);
    device.samples = paths != paths_.end()
                         ? static_cast<double>(paths->second) / report.height / report.width
                         : 0;
  }
  report.fallbacks = fallbacks_;
}

} // namespace tandem::render
