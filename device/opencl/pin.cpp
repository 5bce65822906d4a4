#include "device/opencl/pin.h"

namespace tandem::device::opencl {

Pin::Pin(const Driver &driver, std::span<std::byte> bytes) {
  driver.announce.step(Phase::Allocate);
  try {
    // A driver may back the buffer with the card's memory, of which the plan spares a tenth.
    if (bytes.size() > driver.device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() / 20) {
      return;
    }
    queue_ = cl::CommandQueue(driver.context, driver.device);
    buffer_ = cl::Buffer(driver.context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes.size(),
                         bytes.data());
    mapped_ =
        queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes.size());
  } catch (const cl::Error &) {
    mapped_ = nullptr;
  }
}

Pin::~Pin() {
  if (mapped_ != nullptr) {
    // The C calls do not throw. The memory may go once this returns.
    clEnqueueUnmapMemObject(queue_(), buffer_(), mapped_, 0, nullptr, nullptr);
    clFinish(queue_());
  }
}

} // namespace tandem::device::opencl
