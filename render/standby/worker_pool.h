// What is known of the OpenCL devices between renders: their listing, and a worker for each that
// has its context open and its programs loaded, but no scene.
#pragma once

#include "device/worker/listing.h"
#include "device/worker/remote_device.h"

#include <tandem/devices.h>

#include <condition_variable>
#include <list>

namespace tandem::render {

// Thread-safe. A fault in work that is done ahead goes to the first render that would have met it.
// Every function with a stop token throws util::Cancelled when stopped.
class WorkerPool {
public:
  using Pointer = std::shared_ptr<device::RemoteDevice>;

  device::Listing listing(const DeviceOptions &options, util::Log &log,
                          const std::stop_token &stop);
  // The same, for one who tells nobody of faults.
  std::vector<device::DeviceInfo> list_ahead(const DeviceOptions &options,
                                             const std::stop_token &stop);

  // Does nothing if the device has a worker, idle or not.
  void open_ahead(const device::DeviceInfo &device, const device::DriverLimits &limits,
                  const std::stop_token &stop);
  // The idle worker, or else a new one. Throws a Fault.
  Pointer take(const device::DeviceInfo &device, const device::DriverLimits &limits,
               const std::stop_token &stop);
  // Its room must have been freed.
  void put_back(Pointer worker);

  // Whether a render with these options would find a worker idle.
  [[nodiscard]] bool has_idle_worker(const DeviceOptions &options);
  [[nodiscard]] bool has_idle_worker(const device::DeviceInfo &device);
  // A context takes some of the card's memory even without a scene.
  // Returns whether it had been.
  bool close_if_unused_for(double seconds);

private:
  struct Slot {
    device::DeviceInfo device;
    bool is_opening = false;
    std::exception_ptr fault; // In opening it.
    Pointer idle;
    std::weak_ptr<device::RemoteDevice> lent;
  };

  // These need the lock.
  void update_listing(std::unique_lock<std::mutex> &lock, const DeviceOptions &options,
                      util::Log &log, const std::stop_token &stop);
  Slot &slot_of(const device::DeviceInfo &device);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool is_listing_ = false;
  std::optional<device::Listing> listing_;
  std::string drivers_key_; // When it was made.
  std::list<Slot> slots_;
  util::Stopwatch since_use_;
};

} // namespace tandem::render
