// Renders batches of one scene.
#pragma once

#include "device/opencl/scene_buffers.h"
#include "device/opencl/scheduler.h"

#include <deque>
#include <functional>

namespace tandem::device::opencl {

class Renderer {
public:
  Renderer(Launcher &launcher, const request::Load &loaded, const request::Allocate &request);

  void grow_scene(std::span<const std::uint64_t> sizes) {
    scene_.grow(sizes);
    launcher_.set_scene(scene_.arguments());
  }

  void fill_scene(std::uint64_t start, std::span<const std::byte> bytes) const {
    scene_.fill(launcher_.queue(), start, bytes);
  }

  // Leaves the result on the device. `while_busy` is called once the device has work queued, which
  // is the time to read back the batch before. A batch that the host gives up is cut short.
  void render(const request::Render &request, const std::function<void()> &while_busy);

  [[nodiscard]] bool is_interactive() const { return is_interactive_; }
  [[nodiscard]] bool has_unread_result() const { return !unread_.empty(); }
  // Copies the oldest result to its slot of `results`.
  reply::Rendered read_result(std::span<std::byte> results);

private:
  struct Result {
    std::uint64_t number;
    std::size_t slot;
    std::size_t bytes;
    Launcher::Launches launches;
  };

  void set_active_pixels(const Batch &batch, std::uint32_t width);
  void run_rounds(std::uint64_t number, const std::function<void()> &while_busy);

  Launcher &launcher_;
  const Driver &driver_;
  std::uint32_t width_ = 0;
  std::size_t pixel_bytes_;
  std::size_t slot_bytes_;
  cl::CommandQueue transfers_;
  SceneBuffers scene_;
  cl::Buffer pixels_;
  std::vector<cl::Buffer> films_;
  std::unique_ptr<Scheduler> scheduler_;
  bool is_interactive_;

  Batch pixels_of_; // The batch for which `pixels_` was filled.
  std::uint32_t active_count_ = 0;
  std::size_t rendered_ = 0;
  bool has_run_a_whole_batch_ = false;
  std::deque<Result> unread_;
};

} // namespace tandem::device::opencl
