#include "device/opencl/scene_buffers.h"

#include "device/worker/pages.h"

namespace tandem::device::opencl {

SceneBuffers::SceneBuffers(const Driver &driver, const request::Allocate &request)
    : driver_(driver) {
  // The constants are never paged.
  const bool paged = request.plan.page_count > 0;
  std::uint64_t start = 0;
  for (std::size_t i = 0; i < (paged ? 1 : request.sizes.size()); i++) {
    add_buffer(start, start + aligned_size(request.sizes[i]));
    start = extents_.back().end;
  }
  if (paged) {
    add_pages(request);
  }
}

void SceneBuffers::add_buffer(std::uint64_t start, std::uint64_t end) {
  driver_.announce.step(Phase::Allocate);
  extents_.push_back({arguments_.size(), start, end});
  arguments_.emplace_back(driver_.context, CL_MEM_READ_ONLY, end - start);
}

void SceneBuffers::add_pages(const request::Allocate &request) {
  // The table's first word is the pages' size, in place of where the constants start.
  std::vector<std::uint32_t> table;
  std::uint64_t total = 0;
  for (const std::uint64_t size : request.sizes) {
    table.push_back(static_cast<std::uint32_t>(total / PAGED_ARRAY_ALIGNMENT));
    total += aligned_size(size);
  }
  const std::uint32_t shift = table[0] = page_shift(total, request.plan.page_count);
  driver_.announce.step(Phase::Allocate);
  arguments_.emplace_back(driver_.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                          table.size() * sizeof(table[0]), table.data());
  for (std::uint64_t page = 0; page < request.plan.page_count; page++) {
    if (page << shift < total) {
      add_buffer(page << shift, std::min(((page + 1) << shift) + PAGE_OVERLAP, total));
    } else {
      arguments_.push_back(arguments_.back());
    }
  }
}

void SceneBuffers::grow(std::span<const std::uint64_t> sizes) {
  std::uint64_t start = 0;
  for (std::size_t i = 0; i < sizes.size(); i++) {
    Extent &extent = extents_.at(i);
    const std::uint64_t bytes = aligned_size(sizes[i]);
    if (bytes > extent.end - extent.start) {
      driver_.announce.step(Phase::Allocate);
      outgrown_.push_back(std::move(arguments_[i]));
      arguments_[i] = cl::Buffer(driver_.context, CL_MEM_READ_ONLY, bytes);
    }
    extent = {i, start, start + bytes};
    start = extent.end;
  }
}

void SceneBuffers::fill(const cl::CommandQueue &queue, std::uint64_t start,
                        std::span<const std::byte> bytes) const {
  for (const Extent &extent : extents_) {
    const std::uint64_t from = std::max(extent.start, start);
    const std::uint64_t to = std::min(extent.end, start + bytes.size());
    if (from < to) {
      driver_.announce.step(Phase::Allocate);
      queue.enqueueWriteBuffer(arguments_[extent.argument], CL_TRUE, from - extent.start, to - from,
                               &bytes[from - start]);
    }
  }
}

} // namespace tandem::device::opencl
