// Renders one frame on all the devices asked for, each in a thread of its own.
#pragma once

#include "device/cpu/cpu_device.h"
#include "render/device_choice.h"
#include "render/film.h"
#include "render/ladder.h"
#include "render/work_queue.h"

#include <tandem/session.h>

#include <future>
#include <list>
#include <thread>

namespace tandem::render {

// What outlasts the render, and may be read while it runs.
struct FrameResults {
  FrameResults(std::uint32_t width, std::uint32_t height, std::uint32_t samples, float exposure,
               util::Log &log)
      : film(width, height, exposure), queue(width, height, samples), journal(log) {}

  Film film;
  WorkQueue queue;
  Journal journal;
};

class Frame {
public:
  // Starts listing devices, which can go on while the scene is compiled.
  Frame(const SessionOptions &options, FrameResults &results, util::Log &log);
  Frame(const Frame &) = delete;
  Frame &operator=(const Frame &) = delete;
  ~Frame();

  // Returns false if it was cancelled. Calls `tick` some ten times a second.
  bool render(kernel::FlatScene scene, const std::stop_token &cancel,
              const std::function<void()> &tick);

private:
  void start_thread(std::function<void()> work);
  void start_cpu();
  void start_listed_devices();
  void start_opencl(std::size_t index);
  // Starts another device if none is left, and tells the user.
  void replace_device(const std::string &id);

  void run_cpu();
  void run_opencl(std::size_t index);
  // Returns when the frame is done. Results are checked against `reference`, if there is one.
  void run_batches(const std::string &id, device::Device &device,
                   const device::CpuDevice *reference, const std::function<void()> &after_batch);
  void stop_and_join();

  const SessionOptions &options_;
  DeviceChoice choice_;
  FrameResults &results_;
  util::Log &log_;
  device::BinaryCache cache_;
  LadderContext ladder_context_;
  std::stop_source stop_;
  std::future<device::Listing> pending_listing_;
  device::Listing listing_;
  kernel::FlatScene scene_;
  std::mutex bvh_mutex_;
  std::optional<kernel::FlatBvh> bvh_;

  // Only the thread that called render() touches these.
  std::set<std::string> started_;
  std::set<std::string> working_;
  std::list<std::jthread> threads_;

  std::mutex news_mutex_;
  std::vector<std::string> lost_devices_;
  std::exception_ptr failure_;
};

} // namespace tandem::render
