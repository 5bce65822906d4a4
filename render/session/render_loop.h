// What the thread that renders does. For each frame it compiles the scene, gives the devices their
// work, and sleeps until they or a command have news. An edit starts a new frame.
#pragma once

#include "render/session/results.h"
#include "render/session/session_scene.h"
#include "util/os/locks.h"

#include <oneapi/tbb/task_arena.h>

namespace tandem::render {

// Only the thread that `control` has chosen may use it, so it needs no lock.
class RenderLoop {
public:
  // Of `options` it reads what never changes: the callbacks, `reusable` and `interactive`.
  RenderLoop(const SessionOptions &options, Control &control, SessionScene &scene, Results &results,
             WorkQueue &queue, EventLog &events, util::Log &log);
  RenderLoop(const RenderLoop &) = delete;
  RenderLoop &operator=(const RenderLoop &) = delete;
  ~RenderLoop() { dismiss_devices(); }

  // As Session::render().
  bool render();
  // The same for the background, where the `ended` callback is told.
  RenderOutcome render_and_tell();

private:
  using FramePointer = std::shared_ptr<Frame>;
  enum class Step : std::uint8_t { Render, Rest, Stop };

  bool render_frames();
  // With the last frame of this render, if there was one.
  FramePointer start_frame(const Frame *last);
  FramePlan next_plan(const Frame *last, std::uint64_t revision);
  // Returns whether the frame is finished.
  bool run(const FramePointer &frame);
  // What the commands so far ask of the frame that is running.
  Step next_step();
  void show(const FramePointer &frame);
  void tell_progress(const Frame &frame);

  // Lets go of any other. Empty for none.
  void own_checkpoint(const std::filesystem::path &path);
  void end_render(bool keeps_devices);
  void dismiss_devices();

  const SessionOptions &options_;
  Control &control_;
  SessionScene &scene_;
  Results &results_;
  WorkQueue &queue_;
  EventLog &events_;
  util::Log &log_;

  // These last from one render to the next, if the session is reusable.
  std::optional<DevicePool> pool_;
  tbb::task_arena arena_;

  std::filesystem::path owned_checkpoint_;
  std::optional<util::FileLock> checkpoint_lock_;
  int divisor_ = 1; // How many times narrower and lower the frame is than the picture.
  int total_samples_ = 0;
  // An interactive session shows each revision that it has begun, even when paused or edited again.
  // Edits that never cease would otherwise never be seen.
  bool owes_picture_ = false;
};

} // namespace tandem::render
