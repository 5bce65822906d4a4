#include "render/standby/worker_pool.h"

#include "render/schedule/device_choice.h"
#include "util/at_exit.h"

#include <algorithm>

namespace tandem::render {
namespace {

// Programs are never released, so a worker that has had this many sets makes way for a new one.
constexpr std::size_t max_program_sets = 32;

} // namespace

void WorkerPool::update_listing(std::unique_lock<std::mutex> &lock, const DeviceOptions &options,
                                util::Log &log, const std::stop_token &stop) {
  if (!changed_.wait(lock, stop, [&] { return !is_listing_; })) {
    throw util::Cancelled();
  }
  since_use_.lap();
  std::string key = device::installed_drivers_key();
  if (listing_ && key == drivers_key_) {
    return;
  }
  is_listing_ = true;
  device::Listing listing;
  {
    lock.unlock();
    const util::AtExit at_end([&] {
      lock.lock();
      is_listing_ = false;
      changed_.notify_all();
    });
    device::BinaryCache cache(options.cache_folder, log);
    listing = list_devices({limits_of(options), log}, &cache, stop);
  }
  listing_ = std::move(listing);
  drivers_key_ = std::move(key);
}

device::Listing WorkerPool::listing(const DeviceOptions &options, util::Log &log,
                                    const std::stop_token &stop) {
  std::unique_lock lock(mutex_);
  update_listing(lock, options, log, stop);
  device::Listing listing = listing_.value();
  if (!listing.faults.empty()) {
    listing_.reset();
  }
  return listing;
}

std::vector<device::DeviceInfo> WorkerPool::list_ahead(const DeviceOptions &options,
                                                       const std::stop_token &stop) {
  util::Log silent;
  std::unique_lock lock(mutex_);
  update_listing(lock, options, silent, stop);
  const std::vector<device::DeviceInfo> &all = listing_.value().devices;
  std::vector<device::DeviceInfo> chosen;
  for (const std::size_t index : DeviceChoice::parse(options.devices).pick(all)) {
    if (index < all.size()) {
      chosen.push_back(all[index]);
    }
  }
  return chosen;
}

WorkerPool::Slot &WorkerPool::slot_of(const device::DeviceInfo &device) {
  const auto found = std::ranges::find(slots_, device, &Slot::device);
  Slot &slot = found != slots_.end() ? *found : slots_.emplace_back(Slot{device});
  if (slot.idle && slot.idle->worker().has_ended()) {
    slot.idle.reset();
  }
  return slot;
}

void WorkerPool::open_ahead(const device::DeviceInfo &device, const device::DriverLimits &limits,
                            const std::stop_token &stop) {
  std::unique_lock lock(mutex_);
  Slot &slot = slot_of(device);
  if (slot.is_opening || slot.fault || slot.idle || !slot.lent.expired()) {
    return;
  }
  slot.is_opening = true;
  lock.unlock();
  Pointer opened;
  std::exception_ptr fault;
  try {
    opened = std::make_shared<device::RemoteDevice>(limits, device, stop);
  } catch (...) {
    fault = std::current_exception();
  }
  lock.lock();
  slot.is_opening = false;
  slot.idle = std::move(opened);
  slot.fault = fault;
  changed_.notify_all();
}

WorkerPool::Pointer WorkerPool::take(const device::DeviceInfo &device,
                                     const device::DriverLimits &limits,
                                     const std::stop_token &stop) {
  std::unique_lock lock(mutex_);
  Slot &slot = slot_of(device);
  if (!changed_.wait(lock, stop, [&] { return !slot.is_opening; })) {
    throw util::Cancelled();
  }
  if (slot.fault) {
    std::rethrow_exception(std::exchange(slot.fault, nullptr));
  }
  Pointer worker = std::exchange(slot.idle, nullptr);
  if (!worker) {
    lock.unlock();
    worker = std::make_shared<device::RemoteDevice>(limits, device, stop);
    lock.lock();
  }
  worker->worker().set_limits(limits);
  slot.lent = worker;
  return worker;
}

void WorkerPool::put_back(Pointer worker) {
  const std::scoped_lock lock(mutex_);
  since_use_.lap();
  Slot &slot = slot_of(worker->info());
  if (!slot.idle && worker->sets_held() < max_program_sets) {
    slot.idle = std::move(worker);
  }
}

bool WorkerPool::has_idle_worker(const DeviceOptions &options) {
  const std::scoped_lock lock(mutex_);
  if (!listing_) {
    return false;
  }
  const std::vector<device::DeviceInfo> &all = listing_->devices;
  return std::ranges::any_of(DeviceChoice::parse(options.devices).pick(all),
                             [&](std::size_t i) { return i < all.size() && slot_of(all[i]).idle; });
}

bool WorkerPool::has_idle_worker(const device::DeviceInfo &device) {
  const std::scoped_lock lock(mutex_);
  return slot_of(device).idle != nullptr;
}

bool WorkerPool::close_if_unused_for(double seconds) {
  const std::scoped_lock lock(mutex_);
  if (since_use_.seconds() < seconds) {
    return false;
  }
  listing_.reset();
  for (Slot &slot : slots_) {
    slot.idle.reset();
    slot.fault = nullptr;
  }
  return true;
}

} // namespace tandem::render
