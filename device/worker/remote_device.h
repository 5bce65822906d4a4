// An OpenCL device, as the host sees it: a worker that renders.
#pragma once

#include "device/device.h"
#include "device/worker/device_arrays.h"
#include "device/worker/worker.h"

#include <functional>

namespace tandem::device {

class RemoteDevice final : public Device {
public:
  // Opens the device and loads the programs.
  RemoteDevice(const DriverContext &context, const DeviceInfo &device, request::Load programs,
               const std::stop_token &stop);

  // Replaces any earlier scene, whose room stays taken. No batch may be pending.
  void upload(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh, const MemoryPlan &plan,
              const std::stop_token &stop);

  // As upload(), for a scene that may change: the next call sends only the ranges that have.
  // With `expects_growth`, the arrays get spare room from the start.
  void update(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh, const MemoryPlan &plan,
              bool expects_growth, const std::stop_token &stop);

  [[nodiscard]] BatchLimits limits() const override;
  void submit(const Batch &batch, const std::stop_token &stop) override;
  void give_up_on(const std::stop_token &abandoned) override;
  std::span<const float> collect(const std::stop_token &stop) override;

  // See Worker::release().
  void release() { worker_.release(); }
  [[nodiscard]] int process_id() const { return worker_.process_id(); }
  [[nodiscard]] const Profile &profile() const { return profile_; }

private:
  struct Pending {
    std::size_t pixels = 0;
    std::optional<std::stop_callback<std::function<void()>>> on_abandoned;
  };

  void allocate(request::Allocate request, const std::stop_token &stop);
  void fill(const DeviceArrays &arrays, std::uint64_t start, std::uint64_t end,
            const std::stop_token &stop);

  Worker worker_;
  std::optional<util::SharedMemory> results_;
  request::Allocate room_;
  std::uint32_t width_ = 0;
  kernel::Revision sent_ = 0; // When update() last sent the scene.
  std::deque<Pending> pending_;
  std::size_t collected_ = 0; // Since the room was made.
  std::uint64_t submitted_ = 0;
  Profile profile_;
};

} // namespace tandem::device
