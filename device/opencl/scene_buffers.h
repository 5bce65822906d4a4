// A scene's arrays in device memory.
#pragma once

#include "device/opencl/driver.h"

#include <span>

namespace tandem::device::opencl {

// Returns the kernels' first arguments: the constants and each array, or, if the plan has pages,
// the constants, the page table and each page.
std::vector<cl::Buffer> upload_scene(const Driver &driver, const request::Upload &upload,
                                     std::span<const std::byte> arrays);

} // namespace tandem::device::opencl
