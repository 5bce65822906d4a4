// One picture in the making: its film, its rounds and its checkpoint.
#pragma once

#include "render/film/film_store.h"
#include "render/schedule/device_pool.h"
#include "render/session/rounds.h"
#include "util/file_stamp.h"

namespace tandem::render {

struct FramePlan {
  FilmSpec spec;
  SampleRange samples;
  bool is_part = false;
  bool is_preview = false;
  bool is_live = false; // Of an interactive session.
  std::uint32_t samples_of_all_parts = 0;
  StoppingRules rules;
  std::filesystem::path checkpoint;
  double checkpoint_seconds = 0;
  // For denoising the picture.
  DeviceOptions devices = {.devices = "cpu"};
  std::weak_ptr<Standby::State> standby;
  std::uint64_t revision = 0;                  // Of the session.
  std::shared_ptr<const util::FileSet> inputs; // What the scene reads, which no output may replace.
};

// The picture is there all the same.
class CheckpointNotSaved : public util::Error {
public:
  using Error::Error;
};

// The const functions may be called from any thread.
class Frame {
public:
  // Reads the checkpoint, if it is there. Throws an InputError if it is not this frame's.
  Frame(FramePlan plan, const FilmStore &films, WorkQueue &queue, util::Log &log);

  // Called whenever there is news. Returns the seconds within which to call it again even without
  // any, or nothing to stop.
  using Attend = std::function<std::optional<double>()>;

  // Returns whether it got to the end; either way the checkpoint is saved, and no device is
  // working.
  bool render(DevicePool &pool, const Attend &attend);

  [[nodiscard]] const FramePlan &plan() const { return plan_; }
  // As it is now.
  [[nodiscard]] std::shared_ptr<const Film> film() const;
  [[nodiscard]] Progress progress() const;
  [[nodiscard]] bool has_every_row() const;
  [[nodiscard]] double paths() const { return paths_; }
  // With the size, the samples and the time of rendering.
  [[nodiscard]] Report report() const;

private:
  void resume();
  // Under the lock. A film that film() has lent, and not got back, is copied first.
  Film &film_to_change();
  [[nodiscard]] double render_seconds() const;
  bool run_rounds(DevicePool &pool, const Attend &attend);
  void save();
  void try_to_save();

  FramePlan plan_;
  const FilmStore &films_;
  WorkQueue &queue_;
  util::Log &log_;
  double resumed_samples_ = 0;
  // When the checkpoint was written, as this last saw it. Not every file system has locks.
  std::filesystem::file_time_type checkpoint_time_;
  double busy_before_;
  std::atomic<double> seconds_between_rounds_ = 0;
  std::atomic<double> paths_ = 0;
  std::atomic<double> active_pixels_ = 0;
  std::atomic<bool> has_unsaved_work_ = false;

  mutable std::mutex mutex_;
  std::shared_ptr<Film> film_;
  std::shared_ptr<std::atomic<int>> readers_ = std::make_shared<std::atomic<int>>(0); // Of `film_`.
};

} // namespace tandem::render
