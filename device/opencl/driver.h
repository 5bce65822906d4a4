// The worker's way into OpenCL. Each step is announced first, so that the host can time it and name
// it if the driver never returns.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include "device/worker/protocol.h"

namespace tandem::device::opencl {

class Announcer {
public:
  explicit Announcer(WorkerStatus &status) : status_(&status) {}

  void step(Phase phase) const {
    status_->phase = phase;
    status_->steps++;
  }
  void set_may_build(bool may_build) const { status_->may_build = may_build ? 1 : 0; }
  [[nodiscard]] bool is_wanted(std::uint64_t batch) const { return batch >= status_->first_wanted; }
  [[nodiscard]] Phase phase() const { return status_->phase; }

private:
  WorkerStatus *status_;
};

// An opened device.
struct Driver {
  Announcer announce;
  DeviceInfo info;
  cl::Device device;
  cl::Context context;

  // Never null, which some drivers crash on, and filled at once, since many allocate only then.
  [[nodiscard]] cl::Buffer new_buffer(const cl::CommandQueue &queue, std::size_t bytes) const;
  // Sleeps rather than calling clFinish, in which NVIDIA's and Intel's drivers spin.
  void wait(const cl::CommandQueue &queue, const cl::Event &event, Phase phase) const;
};

// "clBuildProgram failed with CL_OUT_OF_HOST_MEMORY (-6)", and whether that means a busy device.
reply::Failed describe(const cl::Error &error, Phase phase);

} // namespace tandem::device::opencl
