// Keeps what a report needs, and tells the user about faults.
#pragma once

#include "device/fault.h"
#include "util/log.h"

#include <tandem/report.h>

namespace tandem::render {

// Thread-safe. A fault may lead to many steps down; the user gets one line, when the outcome is
// known, while the report and the debug log get every step.
class EventLog {
public:
  explicit EventLog(util::Log &log) : log_(log) {}

  void record_fault(const std::string &device, const device::Fault &fault,
                    const std::string &action);
  // If the device has faults that the user has not been told of, a line about them and `outcome`.
  // Else nothing.
  std::string take_summary(const std::string &device, const std::string &outcome);
  void warn(const std::string &device, const std::string &outcome);
  // For the devices that the end of the render overtook.
  void warn_of_the_rest(const std::string &outcome);

  void set_name(const std::string &device, const std::string &name);
  // Adds the device to the report if it is not there yet.
  void update(const std::string &device, const std::function<void(DeviceReport &)> &change);

  void set_state(const std::string &device, DeviceState state, double paths_per_second = 0);
  // For other devices.
  void forget_states();
  [[nodiscard]] std::vector<DeviceStatus> states() const;

  void count_paths(const std::string &device, std::uint64_t paths);
  // For the next frame.
  void forget_paths();

  // The report's size must be set.
  void fill(Report &report) const;

private:
  util::Log &log_;
  mutable std::mutex mutex_;
  std::map<std::string, std::string> names_;
  std::map<std::string, device::Fault> untold_; // The first of each device.
  std::map<std::string, std::uint64_t> paths_;
  std::map<std::string, DeviceStatus> states_;
  std::vector<DeviceReport> devices_;
  std::vector<Fallback> fallbacks_;
};

} // namespace tandem::render
