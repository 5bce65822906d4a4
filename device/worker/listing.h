// Finding OpenCL devices, without loading a driver into this process.
#pragma once

#include "device/cache/binary_cache.h"
#include "device/worker/worker.h"

namespace tandem::device {

struct Listing {
  std::vector<DeviceInfo> devices; // GPUs first; each card once.
  std::vector<Fault> faults;       // Of drivers that could not be listed.
  std::vector<std::string> notes;  // Which cards are listed twice, and which lack a driver.
  // For each of `devices`, the same card's entries under other drivers.
  std::vector<std::vector<DeviceInfo>> spares;
};

// Changes when a driver is installed, updated or chosen by the environment.
std::string installed_drivers_key();

// If listing all drivers together fails, each is tried alone, so a broken one hides no other.
// `cache`, if given, remembers drivers that hang. Throws only util::Cancelled.
Listing list_devices(const DriverContext &context, BinaryCache *cache, const std::stop_token &stop);

} // namespace tandem::device
