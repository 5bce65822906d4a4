// NVIDIA reads back six times as fast into memory that it has mapped as into any other.
#pragma once

#include "device/opencl/driver.h"

#include <span>

namespace tandem::device::opencl {

// Keeps host memory mapped. If the driver refuses, reading into it is only slower.
class Pin {
public:
  Pin(const Driver &driver, std::span<std::byte> bytes);
  Pin(const Pin &) = delete;
  Pin &operator=(const Pin &) = delete;
  ~Pin();

private:
  cl::CommandQueue queue_;
  cl::Buffer buffer_;
  void *mapped_ = nullptr;
};

} // namespace tandem::device::opencl
