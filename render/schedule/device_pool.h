// All the devices asked for, each in a thread of its own. They stay from one frame to the next.
#pragma once

#include "device/cpu/cpu_device.h"
#include "render/fallback/check_reference.h"
#include "render/fallback/ladder.h"
#include "render/schedule/device_choice.h"
#include "render/schedule/shared_scene.h"
#include "render/schedule/work_queue.h"
#include "util/wakeup.h"

#include <tandem/session.h>

#include <list>
#include <thread>

namespace tandem::render {

// One thread at a time may use it.
class DevicePool {
public:
  // Called by the devices' threads, one at a time, with each result that counts.
  using Merge = std::function<void(const Ticket &, std::span<const float> result)>;

  // Starts listing devices, which can go on while the scene is compiled. `wakeup` is notified
  // of each batch, and of devices that are found or lost.
  DevicePool(SessionOptions options, SharedScene &scene, WorkQueue &queue, util::Wakeup &wakeup,
             EventLog &events, util::Log &log);
  DevicePool(const DevicePool &) = delete;
  DevicePool &operator=(const DevicePool &) = delete;
  ~DevicePool();

  [[nodiscard]] const SessionOptions &options() const { return options_; }
  // What a scene may take on the largest of the chosen OpenCL devices, or zero. It waits a few
  // seconds for them to be listed. For any thread.
  std::size_t card_bytes();
  // The work before it must be done or abandoned.
  void start(Work work, Merge merge);
  // Sleeps until `wakeup` is notified, or for this long. Returns whether the work is done. Only
  // here are devices brought in and replaced.
  bool wait_for_news(double seconds);

private:
  // A device with one version of the scene.
  struct Assignment {
    const std::string &id;
    device::Device &device;
    WorkQueue::LaneId lane;
    std::uint64_t scene;
    CheckReference *reference; // To check results against. With none, the device is the CPU.
  };

  // Brings in the devices that were found, and replaces those that were lost.
  void attend_to_devices();
  void start_thread(std::function<void()> work);
  void start_device(const std::string &id, std::function<void()> work);
  void start_cpu();
  void start_cpu_if_due();
  // A GPU that stands ready ends a short render sooner if the CPU's trees do not compete with its
  // own.
  [[nodiscard]] bool may_hold_cpu_back();
  void start_listed_devices();
  void start_opencl(std::size_t index);
  // Starts another device if none is left, and tells the user.
  void replace_device(const std::string &id);

  // Throws util::Cancelled if the pool is dismissed first.
  SharedScene::Reading read_scene() { return {scene_, stop_.get_token()}; }
  void run_cpu();
  void run_opencl(std::size_t index);
  // Returns whether the pool was dismissed, rather than the device lost.
  bool climb(const std::string &id, Ladder &ladder);
  // Returns when the pool is dismissed, which it tells, or when other programs are to take over.
  bool run_device(const std::string &id, Ladder &ladder, device::RemoteDevice &device);
  // Returns when the scene has changed, the pool is dismissed, or `after_batch` returns false.
  void run_batches(const Assignment &assignment, const std::function<bool()> &after_batch);
  // Nothing if the batch was abandoned.
  std::optional<std::span<const float>> checked_result(const Assignment &assignment,
                                                       const Ticket &ticket);

  const SessionOptions options_;
  DeviceChoice choice_;
  SharedScene &scene_;
  WorkQueue &queue_;
  util::Wakeup &wakeup_;
  EventLog &events_;
  util::Log &log_;
  device::BinaryCache cache_;
  std::shared_ptr<Standby::State> standby_;
  std::atomic<bool> is_gpu_prompt_;
  std::atomic<bool> needs_help_ = false; // From the CPU, even if that was not chosen.
  LadderContext ladder_context_;
  std::stop_source stop_;
  device::Listing listing_;
  Merge merge_;

  // No device's thread touches these.
  std::set<std::string> started_;
  std::set<std::string> working_;
  std::list<std::jthread> threads_;
  std::optional<util::Stopwatch> since_news_; // Since work began, or a batch of it ended.
  double seen_paths_ = 0;
  double busy_before_ = 0;

  std::mutex news_mutex_;
  std::optional<device::Listing> new_listing_;
  std::condition_variable listed_;
  std::optional<std::size_t> card_bytes_;
  std::vector<std::string> lost_devices_;
  std::exception_ptr failure_;
};

} // namespace tandem::render
