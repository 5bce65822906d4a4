// The compiled scene, which devices read and which changes only while none does.
#pragma once

#include "device/cpu/tracers.h"
#include "render/schedule/bvh_effort.h"
#include "scene/compile/bvh/bvh.h"
#include "util/log.h"

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <shared_mutex>

namespace tandem::render {

// Thread-safe.
class SharedScene {
public:
  // The scene holds still for as long as this lives.
  class Reading {
  public:
    explicit Reading(SharedScene &shared) : shared_(shared), lock_(shared.mutex_) {}
    // Waits until the scene is whole, which after a change that failed is not before the next.
    // Throws util::Cancelled when stopped.
    Reading(SharedScene &shared, const std::stop_token &stop) : Reading(shared) {
      shared.changed_.wait(lock_, stop, [&] { return shared.is_whole_; });
      if (stop.stop_requested()) {
        throw util::Cancelled();
      }
    }

    [[nodiscard]] const kernel::FlatScene &flat() const { return shared_.flat_; }
    [[nodiscard]] std::uint64_t version() const { return shared_.version_; }
    [[nodiscard]] const BvhEffort &effort() const { return shared_.effort_; }
    // Brings it up to date, if no other device has. Throws util::Cancelled when stopped.
    [[nodiscard]] const kernel::FlatBvh &bvh(const std::stop_token &stop, util::Log &log) const {
      const std::scoped_lock lock(shared_.bvh_mutex_);
      if (shared_.bvh_version_ != version()) {
        const auto step = log.time("build the BVH", "opencl");
        shared_.bvh_.update(flat(), stop, effort().opencl);
        shared_.bvh_version_ = version();
      }
      return shared_.bvh_.flat();
    }

  private:
    SharedScene &shared_;
    std::shared_lock<std::shared_mutex> lock_;
  };

  // Waits for all readers. `change` returns what the trees of the changed scene may cost.
  void change(const std::function<BvhEffort(kernel::FlatScene &)> &change) {
    const std::scoped_lock lock(mutex_);
    is_whole_ = false;
    version_++;
    effort_ = change(flat_);
    is_whole_ = true;
    changed_.notify_all();
  }

  // Frees its memory. No device that has seen it may be left.
  void clear() {
    const std::scoped_lock lock(mutex_);
    is_whole_ = false;
    flat_ = {};
    bvh_ = {};
  }

  // Counts the changes.
  [[nodiscard]] std::uint64_t version() const { return version_; }

private:
  std::shared_mutex mutex_;
  std::condition_variable_any changed_;
  kernel::FlatScene flat_;
  BvhEffort effort_;
  bool is_whole_ = false;
  std::atomic<std::uint64_t> version_ = 0;

  std::mutex bvh_mutex_;
  scene::UpdatedBvh bvh_;
  std::uint64_t bvh_version_ = 0;
};

} // namespace tandem::render
