// Fitting a scene, a pool of paths and a film into a device.
#pragma once

#include "device/worker/protocol.h"
#include "kernel/host/flat_scene.h"

namespace tandem::device {

// What leaves enough for the driver, the display, the paths and the film.
std::size_t room_for_scene(const DeviceInfo &device);

// A `frugal` plan takes little beyond the scene, for a device that turned out fuller than it said.
// Throws a Fault of kind TooSmall, with the figures, if nothing fits.
MemoryPlan plan_memory(const DeviceInfo &device, const kernel::FlatScene &scene,
                       const kernel::FlatBvh &bvh, bool frugal, std::uint64_t min_pixels = 0);

// Whether the device has so much room that a plan made without the BVH should hold with it.
bool has_room_for_any_bvh(const DeviceInfo &device, const kernel::FlatScene &scene);

} // namespace tandem::device
