// A scene's arrays in device memory.
#pragma once

#include "device/opencl/driver.h"

#include <span>

namespace tandem::device::opencl {

class SceneBuffers {
public:
  SceneBuffers(const Driver &driver, const request::Allocate &request);

  // The kernels' first arguments: the constants and each array, or, if the plan has pages, the
  // constants, the page table and each page.
  [[nodiscard]] const std::vector<cl::Buffer> &arguments() const { return arguments_; }

  void grow(std::span<const std::uint64_t> sizes);

  // With the bytes from `start` on of all arrays laid end to end.
  void fill(const cl::CommandQueue &queue, std::uint64_t start,
            std::span<const std::byte> bytes) const;

private:
  // Which of those bytes a buffer holds.
  struct Extent {
    std::size_t argument;
    std::uint64_t start;
    std::uint64_t end;
  };

  void add_buffer(std::uint64_t start, std::uint64_t end);
  void add_pages(const request::Allocate &request);

  const Driver &driver_;
  std::vector<cl::Buffer> arguments_;
  std::vector<Extent> extents_;
  std::vector<cl::Buffer> outgrown_; // Kept, since some drivers crash in releasing.
};

} // namespace tandem::device::opencl
