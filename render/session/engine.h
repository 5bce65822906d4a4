// Renders a scene that other threads may edit meanwhile.
#pragma once

#include "render/session/frame_plan.h"
#include "util/files.h"

namespace tandem {

// Thread-safe, but only one thread at a time may render.
class Engine {
public:
  Engine(Scene scene, SessionOptions options);
  Engine(const Engine &) = delete;
  Engine &operator=(const Engine &) = delete;
  ~Engine() { dismiss_devices(); }

  // As Session::render().
  bool render();
  // Whether the last render saw every edit.
  [[nodiscard]] bool is_current() const { return version_ == edits_; }
  [[nodiscard]] std::uint64_t revision() const { return edits_; }

  void set_cancelled(bool is_cancelled) {
    edits_at_cancel_ = edits_.load();
    is_cancelled_ = is_cancelled;
  }
  void set_paused(bool is_paused) { is_paused_ = is_paused; }

  void edit(const std::function<void(Scene &)> &change);
  void inspect(const std::function<void(const Scene &)> &look);
  void edit_options(const std::function<void(SessionOptions &)> &change);
  std::optional<Pick> pick(double x, double y);
  std::vector<Coincidence> coincidences();

  Picture picture();
  Report report();
  [[nodiscard]] std::vector<DeviceStatus> devices() const { return events_.states(); }
  // For what never changes: the callbacks, `reusable` and `interactive`.
  [[nodiscard]] const SessionOptions &first_options() const { return first_options_; }

private:
  using FramePointer = std::shared_ptr<render::Frame>;
  enum class Outcome { Done, Cancelled, Edited };

  // These need `scene_mutex_`.
  Scene &scene();
  [[nodiscard]] int first_divisor();
  FramePointer start_frame(int divisor);
  void compile(const render::FramePlan &plan);

  // Lets go of any other. Empty for none.
  void own_checkpoint(const std::filesystem::path &path);
  Outcome render_edit();
  Outcome run(const FramePointer &frame, bool is_preview);
  void show(const FramePointer &frame);
  [[nodiscard]] bool is_outdated() const;
  void end_render(bool keeps_devices);
  void dismiss_devices();

  const SessionOptions first_options_;
  util::Log log_;
  render::EventLog events_{log_};
  render::WorkQueue queue_;
  // One for the next edit, and one for a copy while a picture is being read.
  render::FilmStore films_{first_options_.interactive ? 2U : 0U};
  std::atomic<bool> is_cancelled_ = false;
  std::atomic<bool> is_paused_ = false;
  std::atomic<bool> needs_other_devices_ = false;
  std::atomic<std::uint64_t> edits_ = 0;
  std::atomic<std::uint64_t> edits_at_cancel_ = 0; // Later ones start another render.
  std::atomic<std::uint64_t> version_ = 0;         // The count of edits that the render has seen.

  // Of the thread that renders.
  bool has_shown_version_ = false;
  int threads_ = 0;
  int samples_ = 0;
  kernel::PassChoice compiled_passes_;
  std::filesystem::path owned_checkpoint_; // While render() runs.
  std::optional<util::FileLock> checkpoint_lock_;

  std::mutex scene_mutex_;
  std::optional<Scene> scene_; // Until it is compiled, unless the session is reusable.
  SessionOptions options_;
  std::optional<render::DevicePool> pool_;
  std::optional<ModelCompiler> compiler_; // For the pool's scene.

  std::mutex frames_mutex_;
  render::FramePlan first_plan_;
  FramePointer latest_;
  FramePointer shown_;
  util::Stopwatch since_start_;
  double total_seconds_ = 0; // Once a render has ended.
};

} // namespace tandem
