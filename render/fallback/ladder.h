// The fallback ladder of one OpenCL device.
#pragma once

#include "render/fallback/event_log.h"
#include "render/standby/standby.h"

#include <tandem/devices.h>

namespace tandem::render {

// What the ladders of all devices share.
struct LadderContext {
  const DeviceOptions &options;
  device::DriverContext driver;
  device::BinaryCache &cache;
  EventLog &events;
  Standby::State &standby;
  bool keeps_workers = false; // For a later session.
  bool profile = false;
  // Whether programs with more features may stand in for the scene's own, until those are built.
  bool may_generalise = true;
  // The programs then have spare features, so that few edits need a build.
  bool is_interactive = false;
  // Whether the first picture is due too soon to load programs, if some that are loaded will do.
  std::function<bool()> is_brief = [] { return false; };
  // Called when a device is going to keep the render waiting: for a build, or after a fault.
  std::function<void()> on_delay = [] {};
};

// The rungs are the kernel form asked for, the other form, and a conservative build. On each, a
// fault is retried once, and cached binaries are given up for fresh ones, before stepping down.
class Ladder {
public:
  // It waits for the BVH, which another thread may be building.
  using BvhSource = std::function<const kernel::FlatBvh &()>;
  using SceneUse = std::function<void(const kernel::FlatScene &, const BvhSource &)>;
  // Calls its argument with the scene as it is now, which may change during a build.
  using SceneAccess = std::function<void(const SceneUse &)>;

  // With no scene, for general programs that are not going to render anything yet.
  Ladder(const LadderContext &context, std::string id, device::DeviceInfo device,
         SceneAccess with_scene);

  // A device whose programs have passed their test. Null once the ladder has run out. It lasts
  // until this, step_down() or close() is called. Throws only util::Cancelled.
  device::RemoteDevice *next_device(const std::stop_token &stop);

  // Uploads to the device from next_device(). Returns false if the scene now needs other programs,
  // which the next device will have. Throws a Fault.
  bool give_scene(const kernel::FlatScene &scene, const BvhSource &bvh, bool may_change,
                  const std::stop_token &stop);

  // The device from next_device() has failed, after working for this long.
  void step_down(const device::Fault &fault, double working_seconds, const std::stop_token &stop);

  // Whether a launch was given up before the timeout, as happens only once.
  [[nodiscard]] bool is_early_timeout(const device::Fault &fault) const;

  // Of the last device. "with the split kernel"
  [[nodiscard]] std::string description() const;
  // Whether the last device runs a stand-in, and the next would have the scene's own programs.
  [[nodiscard]] bool has_faster_programs() const;

  // Ends the worker, or leaves it to the standby. A fault in that is only recorded.
  void close();

private:
  struct Rung {
    device::KernelForm form;
    device::BuildStyle style;
  };

  void try_rung(const std::stop_token &stop);
  void open_worker(const std::stop_token &stop);
  void load_programs(const std::stop_token &stop);
  void order_builds();
  [[nodiscard]] bool goes_ahead_of_bvh(const kernel::FlatScene &scene) const;
  [[nodiscard]] BuildOrder order_for(kernel::Features features) const;
  [[nodiscard]] bool is_ready(const device::Variant &variant, bool may_be_untested) const;
  [[nodiscard]] std::optional<kernel::Features> only_general_set(kernel::Features features) const;
  void add_features(kernel::Features features);
  [[nodiscard]] std::optional<device::Variant>
  stand_in_among(std::vector<device::Variant> variants) const;
  void choose_variant(std::uint32_t page_count);
  std::vector<device::StoredProgram> get_programs(const std::stop_token &stop);
  [[nodiscard]] std::string key_of(const char *purpose) const;
  [[nodiscard]] std::optional<std::string> retry_after(const device::Fault &fault);
  [[nodiscard]] bool installation_works(const std::stop_token &stop);

  LadderContext context_;
  std::string id_;
  device::DeviceInfo device_;
  SceneAccess with_scene_;
  device::ProgramStore store_;
  std::vector<Rung> rungs_; // Those that are left; the first is the current one.
  WorkerPool::Pointer worker_;
  device::Variant variant_;
  // The scene's features, if their programs had arrived when `variant_` was chosen.
  std::optional<kernel::Features> chosen_for_;
  // All that it has had, so that programs are not built back and forth.
  kernel::Features scene_features_;
  bool has_seen_scene_ = false;
  bool has_chosen_ = false;
  bool built_anything_ = false;
  bool probed_ = false;
  bool frugal_ = false;
  bool is_patient_ = false;
  bool plans_with_bvh_ = false; // One has turned out larger than was thought.

  // Of the current rung.
  struct Attempts {
    bool retried = false;
    bool rebuilt = false;        // Cached binaries have been given up, or were never used.
    bool without_binary = false; // The driver cannot load its own binaries.
    bool in_store = false;       // The fault came from the store, which retries for itself.
  } attempts_;
};

} // namespace tandem::render
