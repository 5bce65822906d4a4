// An OpenCL device, as the host sees it: a worker that renders.
#pragma once

#include "device/device.h"
#include "device/worker/device_arrays.h"
#include "device/worker/programs.h"
#include "device/worker/worker.h"
#include "util/stopwatch.h"

#include <deque>
#include <functional>

namespace tandem::device {

class RemoteDevice final : public Device {
public:
  // Opens the device.
  RemoteDevice(const DriverLimits &limits, DeviceInfo device, const std::stop_token &stop);

  // It is going to outlive its scene, so what only repeated use repays is worth doing.
  void keep_for_later_scenes();

  // Adds a variant's programs to those that it holds, and uses them for the next scene. They stay
  // for as long as the worker does, since some drivers crash in releasing them.
  void load(const Variant &variant, std::vector<Program> programs, bool profiles,
            const std::stop_token &stop);
  // The programs in use have passed a self-test, here or before they were cached.
  void approve() { sets_.at(set_).is_approved = true; }
  // Uses programs that it holds for the next scene. False if it has no such approved ones.
  bool use(const Variant &variant, bool profiles);
  [[nodiscard]] std::vector<Variant> approved_variants() const;
  [[nodiscard]] std::size_t sets_held() const { return sets_.size(); }

  // Replaces any earlier scene, whose room stays taken. No batch may be pending.
  void upload(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh, const MemoryPlan &plan,
              const std::stop_token &stop);

  // As upload(), for a scene that may change: the next call sends only the ranges that have.
  // For an interactive session, the arrays get spare room from the start.
  void update(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh, const MemoryPlan &plan,
              bool is_interactive, const std::stop_token &stop);

  // After upload() or update() with an empty BVH and no pages, of the same scene.
  void add_bvh(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh,
               const std::stop_token &stop);
  // Whether update() would send only what has changed.
  [[nodiscard]] bool holds_scene() const { return sent_ != 0; }

  [[nodiscard]] BatchLimits limits() const override;
  void submit(const Batch &batch, const std::stop_token &stop) override;
  void give_up_on(const std::stop_token &abandoned) override;
  std::span<const float> collect(const std::stop_token &stop) override;

  // These two do not wait long, since ending the process frees everything anyway. The first drops
  // the scene and any batches, and leaves the worker ready for another.
  void free_room();
  void release();

  [[nodiscard]] Worker &worker() { return worker_; }
  [[nodiscard]] const DeviceInfo &info() const { return info_; }
  [[nodiscard]] const Profile &profile() const { return profile_; }

private:
  struct Pending {
    std::size_t pixels = 0;
    std::optional<std::stop_callback<std::function<void()>>> on_abandoned;
  };

  struct ProgramSet {
    Variant variant;
    bool profiles = false;
    bool is_approved = false;
  };

  void allocate(request::Allocate request, const std::stop_token &stop);
  void hurry(const std::function<void()> &calls);
  void fill(const DeviceArrays &arrays, std::uint64_t start, std::uint64_t end,
            const std::stop_token &stop);

  DeviceInfo info_;
  Worker worker_;
  std::vector<ProgramSet> sets_;
  std::size_t set_ = 0; // In use.
  std::optional<util::SharedMemory> results_;
  bool are_results_pinned_ = false;
  bool is_kept_ = false;
  request::Allocate room_;
  std::uint32_t width_ = 0;
  std::uint32_t time_channel_ = NO_INDEX; // Where the film has its render time.
  util::Stopwatch on_batch_;              // Since it began the batch that is next to be collected.
  kernel::Revision sent_ = 0;             // When update() last sent the scene.
  std::deque<Pending> pending_;
  std::size_t collected_ = 0; // Since the room was made.
  std::uint64_t submitted_ = 0;
  Profile profile_;
};

} // namespace tandem::device
