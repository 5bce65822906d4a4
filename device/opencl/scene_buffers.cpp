#include "device/opencl/scene_buffers.h"

#include "device/worker/pages.h"

namespace tandem::device::opencl {
namespace {

cl::Buffer copy_to_device(const Driver &driver, std::span<const std::byte> bytes) {
  driver.announce.step(Stage::Allocate);
  return {driver.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes.size(),
          const_cast<std::byte *>(bytes.data())};
}

} // namespace

std::vector<cl::Buffer> upload_scene(const Driver &driver, const request::Upload &upload,
                                     std::span<const std::byte> arrays) {
  const std::uint32_t page_count = upload.plan.page_count;
  const std::uint32_t shift = page_count > 0 ? page_shift(arrays.size(), page_count) : 0;
  std::vector<cl::Buffer> buffers;
  std::vector<std::uint32_t> page_table = {shift};
  std::size_t start = 0;
  for (const std::uint64_t size : upload.sizes) {
    if (page_count == 0 || start == 0) {
      buffers.push_back(copy_to_device(driver, arrays.subspan(start, aligned_size(size))));
    } else {
      page_table.push_back(static_cast<std::uint32_t>(start / PAGED_ARRAY_ALIGNMENT));
    }
    start += aligned_size(size);
  }
  if (page_count == 0) {
    return buffers;
  }

  buffers.push_back(copy_to_device(driver, std::as_bytes(std::span(page_table))));
  for (std::size_t page = 0; page < page_count; page++) {
    const std::size_t first = page << shift;
    if (first >= arrays.size()) {
      buffers.push_back(buffers.back());
      continue;
    }
    const std::size_t size =
        std::min((std::size_t{1} << shift) + PAGE_OVERLAP, arrays.size() - first);
    buffers.push_back(copy_to_device(driver, arrays.subspan(first, size)));
  }
  return buffers;
}

} // namespace tandem::device::opencl
