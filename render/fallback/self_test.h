// The self-test: new programs render a small scene, which is compared with the CPU.
#pragma once

#include "device/worker/programs.h"
#include "device/worker/remote_device.h"

namespace tandem::render {

// Renders a tiny scene with the variant's features, and compares it with the CPU's picture. Devices
// round differently, so it asks that most samples and the mean agree.
// Returns the share of the pixels that did. Throws a device::Fault.
double run_self_test(device::RemoteDevice &device, const device::Variant &variant,
                     const std::stop_token &stop);

} // namespace tandem::render
