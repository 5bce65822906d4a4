// For `tandem doctor`: how fast a device renders a small scene, and whether it does so rightly.
#pragma once

#include "device/worker/remote_device.h"

namespace tandem::render {

struct SceneTiming {
  double device_rate = 0; // Samples a second.
  double cpu_rate = 0;
};

// The device's programs must have the features of most scenes. Each batch gets the checks of a
// render, so it throws a device::Fault if one is wrong.
SceneTiming time_small_scene(device::RemoteDevice &device, const device::DeviceInfo &info);

} // namespace tandem::render
