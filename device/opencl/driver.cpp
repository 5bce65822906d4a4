#include "device/opencl/driver.h"

#include "util/stopwatch.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

namespace tandem::device::opencl {
namespace {

const char *name_of_error(cl_int code) {
  switch (code) {
#define NAME(error)                                                                                \
  case error:                                                                                      \
    return #error;
    NAME(CL_DEVICE_NOT_FOUND)
    NAME(CL_DEVICE_NOT_AVAILABLE)
    NAME(CL_COMPILER_NOT_AVAILABLE)
    NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE)
    NAME(CL_OUT_OF_RESOURCES)
    NAME(CL_OUT_OF_HOST_MEMORY)
    NAME(CL_BUILD_PROGRAM_FAILURE)
    NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
    NAME(CL_INVALID_VALUE)
    NAME(CL_INVALID_COMMAND_QUEUE)
    NAME(CL_INVALID_BINARY)
    NAME(CL_INVALID_BUILD_OPTIONS)
    NAME(CL_INVALID_KERNEL_ARGS)
    NAME(CL_INVALID_WORK_GROUP_SIZE)
    NAME(CL_INVALID_BUFFER_SIZE)
#undef NAME
  default:
    return "an error";
  }
}

} // namespace

cl::Buffer Driver::new_buffer(const cl::CommandQueue &queue, std::size_t bytes) const {
  announce.step(Phase::Allocate);
  const std::size_t size = std::max(bytes, sizeof(cl_uint));
  cl::Buffer buffer(context, CL_MEM_READ_WRITE, size);
  cl::Event filled;
  queue.enqueueFillBuffer(buffer, cl_uint{0}, 0, size, nullptr, &filled);
  wait(queue, filled, Phase::Allocate);
  return buffer;
}

void Driver::wait(const cl::CommandQueue &queue, const cl::Event &event, Phase phase) const {
  announce.step(phase);
  queue.flush();
  const util::Stopwatch watch;
  cl_int status = CL_QUEUED;
  while ((status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>()) > CL_COMPLETE) {
    const double pause = std::clamp(watch.seconds() / 8, 50e-6, 2e-3);
    std::this_thread::sleep_for(std::chrono::duration<double>(pause));
  }
  if (status < 0) {
    throw cl::Error(status, "a queued command");
  }
  // It returns at once. Asking for the status alone does not show the results to another queue.
  event.wait();
}

reply::Failed describe(const cl::Error &error, Phase phase) {
  const cl_int code = error.err();
  // At a launch, NVIDIA also gives CL_OUT_OF_RESOURCES for a bad access.
  const bool out_of_room = (code == CL_OUT_OF_RESOURCES || code == CL_OUT_OF_HOST_MEMORY) &&
                           (phase == Phase::Context || phase == Phase::Allocate);
  const bool busy =
      out_of_room || code == CL_DEVICE_NOT_AVAILABLE || code == CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return {busy ? FaultKind::Busy : FaultKind::Error,
          fmt::format("{} failed with {} ({})", error.what(), name_of_error(code), code)};
}

} // namespace tandem::device::opencl
