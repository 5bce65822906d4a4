// What one device's results are checked against, for as long as the scene stays the same.
#pragma once

#include "device/cpu/cpu_device.h"

namespace tandem::render {

// Of pixels that are too high, and too low.
struct SignCount {
  double higher = 0;
  double lower = 0;
  std::size_t total = 0; // With those that are right.

  // Beyond chance, and in a good part of all.
  [[nodiscard]] bool is_lopsided() const;
};

class CheckReference {
public:
  // Both must outlive it.
  CheckReference(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh);

  // With the same traversal as an OpenCL device.
  [[nodiscard]] const device::CpuDevice &cpu() const { return cpu_; }
  // Its hits are off by a few roundings, and it misses surfaces that coincide. Where that changes a
  // pixel, a sound device may differ too.
  [[nodiscard]] const device::CpuDevice &nudged() const { return nudged_; }
  // Of what is in the middle of the pixel; NO_INDEX for the world.
  [[nodiscard]] kernel::uint shader_at(std::uint32_t pixel) const;

  // For each colour, over the batches with too few lit pixels for a verdict of their own.
  std::array<SignCount, 3> dark_batches{};

private:
  kernel::SceneView view_;
  std::shared_ptr<const kernel::HostTracer> tracer_;
  device::CpuDevice cpu_;
  device::CpuDevice nudged_;
};

} // namespace tandem::render
