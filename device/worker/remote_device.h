// An OpenCL device, as the host sees it: a worker that renders.
#pragma once

#include "device/device.h"
#include "device/worker/worker.h"
#include "kernel/host/flat_scene.h"

namespace tandem::device {

class RemoteDevice final : public Device {
public:
  // Opens the device and loads the programs.
  RemoteDevice(const DriverContext &context, const DeviceInfo &device, request::Load programs,
               const std::stop_token &stop);

  // Replaces any earlier scene. No batch may be pending.
  void upload(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh, const MemoryPlan &plan,
              const std::stop_token &stop);

  [[nodiscard]] BatchLimits limits() const override;
  void submit(const Batch &batch, const std::stop_token &stop) override;
  std::span<const float> collect(const std::stop_token &stop) override;

  // See Worker::release().
  void release() { worker_.release(); }
  [[nodiscard]] int process_id() const { return worker_.process_id(); }
  [[nodiscard]] const Profile &profile() const { return profile_; }

private:
  Worker worker_;
  std::optional<util::SharedMemory> results_;
  std::uint32_t width_ = 0;
  std::size_t batch_pixels_ = 0;
  std::size_t pool_paths_ = 0;
  std::deque<std::size_t> pending_pixels_;
  std::size_t collected_ = 0;
  Profile profile_;
};

} // namespace tandem::device
