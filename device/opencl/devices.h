// Listing and opening devices.
#pragma once

#include "device/opencl/driver.h"

namespace tandem::device::opencl {

reply::Devices list_devices(Announcer announce);

// Finds a device that an earlier worker listed, and makes a context for it.
Driver open_device(Announcer announce, const DeviceInfo &wanted);

} // namespace tandem::device::opencl
