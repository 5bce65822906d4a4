#include "device/opencl/scheduler.h"

namespace tandem::device::opencl {
namespace {

constexpr cl_uint batch_argument_count = 3;

} // namespace

Launcher::Launcher(const Driver &driver, Kernels kernels, bool profile)
    : driver_(driver), kernels_(std::move(kernels)), profiles_(profile) {
  driver.announce.step(Phase::Context);
  queue_ = cl::CommandQueue(driver.context, driver.device, profile ? CL_QUEUE_PROFILING_ENABLE : 0);
  for (const auto &[name, kernel] : kernels_) {
    if (kernel.group_size == 0) {
      throw Fault(Phase::Load, FaultKind::Error, "the driver lost the work-group size of " + name);
    }
  }
}

void Launcher::set_scene(const std::vector<cl::Buffer> &buffers) {
  driver_.announce.step(Phase::Launch);
  for (auto &[name, kernel] : kernels_) {
    for (cl_uint i = 0; i < buffers.size(); i++) {
      kernel.handle.setArg(i, buffers[i]);
    }
  }
  first_own_argument_ = static_cast<cl_uint>(buffers.size()) + batch_argument_count;
  totals_.clear();
  batch_seconds_ = 0;
}

void Launcher::set_batch(const kernel::KernelBatch &batch, const cl::Buffer &pixels,
                         const cl::Buffer &film) {
  driver_.announce.step(Phase::Launch);
  const cl_uint first = first_own_argument_ - batch_argument_count;
  for (auto &[name, kernel] : kernels_) {
    kernel.handle.setArg(first, batch);
    kernel.handle.setArg(first + 1, pixels);
    kernel.handle.setArg(first + 2, film);
  }
}

cl::Event Launcher::enqueue(const std::string &name, std::size_t threads) {
  const std::size_t group = group_size(name);
  const std::size_t groups = std::max<std::size_t>((threads + group - 1) / group, 1);
  cl::Event event;
  queue_.enqueueNDRangeKernel(kernels_.at(name).handle, cl::NullRange, groups * group, group,
                              nullptr, &event);
  if (profiles_) {
    launches_.emplace_back(name, event);
  }
  return event;
}

Profile Launcher::profile(const Launches &batch) {
  if (!profiles_) {
    return {};
  }
  cl_ulong last_end = 0;
  for (const auto &[name, event] : batch) {
    const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong end = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
    totals_[name].seconds += 1e-9 * static_cast<double>(end - start);
    totals_[name].launches++;
    batch_seconds_ += 1e-9 * static_cast<double>(end - (last_end > 0 ? last_end : start));
    last_end = end;
  }
  Profile profile = {.batch_seconds = batch_seconds_};
  for (const auto &[name, totals] : totals_) {
    if (totals.launches > 0) {
      KernelTotals &entry = profile.kernels.emplace_back(totals);
      entry.name = name;
      entry.private_bytes =
          kernels_.at(name).handle.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(driver_.device);
    }
  }
  return profile;
}

} // namespace tandem::device::opencl
