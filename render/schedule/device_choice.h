// What DeviceOptions mean.
#pragma once

#include "device/worker/listing.h"
#include "device/worker/programs.h"

#include <tandem/devices.h>

#include <set>

namespace tandem::render {

struct DeviceChoice {
  bool automatic = false;
  bool cpu = false;
  bool any_opencl = false;
  std::set<std::size_t> opencl_indices;

  // Throws UsageError.
  static DeviceChoice parse(const std::string &text);

  [[nodiscard]] bool wants_opencl() const {
    return automatic || any_opencl || !opencl_indices.empty();
  }
  // The chosen positions in the listing. Those asked for by number may lie beyond it.
  [[nodiscard]] std::set<std::size_t> pick(const std::vector<device::DeviceInfo> &devices) const;
};

// An OpenCL device on the CPU would only compete with Tandem's own, faster, CPU code.
bool is_used_by_auto(const device::DeviceInfo &device);

std::string opencl_id(std::size_t index);
device::DriverLimits limits_of(const DeviceOptions &options);
device::KernelForm form_for(const DeviceOptions &options, const device::DeviceInfo &device);
device::BuildStyle style_for(const DeviceOptions &options);

// "build failed: timed out after 5 s"
std::string describe(const device::Fault &fault);

} // namespace tandem::render
