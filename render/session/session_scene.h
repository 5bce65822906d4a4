// A session's scene in both its forms: as the user edits it, with the options, and as compiled for
// the devices. Nothing else in a session changes the model or calls its compiler.
#pragma once

#include "render/api/model.h"
#include "render/schedule/shared_scene.h"
#include "render/session/control.h"
#include "render/session/frame.h"

#include <oneapi/tbb/task_arena.h>

namespace tandem::render {

// With the number of threads and `reusable` filled in. Throws UsageError if they make no sense.
SessionOptions checked_options(SessionOptions options);
bool have_same_devices(const SessionOptions &a, const SessionOptions &b);

class SessionScene {
public:
  // The options must have been checked.
  SessionScene(Scene scene, SessionOptions options, Control &control, util::Log &log);

  // As Session's, for any thread. An edit is made in its caller's, and then posted to `control`.
  void edit(const std::function<void(Scene &)> &change);
  void inspect(const std::function<void(const Scene &)> &look);
  void set_frame(double frame);
  void edit_options(const std::function<void(SessionOptions &)> &change);
  std::optional<Pick> pick(double x, double y);
  std::vector<Coincidence> coincidences();
  // Waits until a render has compiled the scene as it is now, unless it is stopped first.
  using Look = std::function<void(const scene::EvaluatedScene &, const kernel::FlatScene &,
                                  const kernel::HostTracer &)>;
  void look_once_compiled(const std::stop_token &stop, tbb::task_arena &arena, const Look &look);
  // A survey of daylight, and sending its map, take longer than a GPU needs for a small view. To
  // keep the last one changes only the noise.
  void set_views_share_survey(bool shares) { views_share_survey_ = shares; }

  // For the blank picture before the first frame. Throws UsageError if the options do not fit.
  FramePlan blank_plan();
  // It has a lock of its own, so devices read it while the scene is edited.
  SharedScene &compiled() { return compiled_; }
  // Call it once no device is left. Frees a compiled scene that no later render can build on.
  void free_unless_reusable();

  // The thread that renders holds this from the start of a frame until that is compiled. The rest
  // needs it.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }
  [[nodiscard]] const SessionOptions &options() const { return options_; }
  double pixel_count();
  bool renders_a_region();
  // Of an image that is `divisor` times narrower and lower.
  FramePlan plan(int divisor);
  // No device may be working. A session that is not reusable then lets go of the scene.
  // `card_bytes` is as in TextureLimits.
  void compile(const FramePlan &plan, const std::function<std::size_t()> &card_bytes);

private:
  // What a compiled scene depends on.
  struct Source {
    std::uint64_t revision = 0;
    std::array<std::uint32_t, 2> size{};
    kernel::PassChoice passes;
    DeviceOptions device; // Its memory decides how much of the textures is stored.

    bool operator==(const Source &) const = default;
  };

  Scene &scene();
  // With the baked view and the matte names, which are made again only when they may differ.
  FramePlan whole_plan(int divisor);
  void run_compiler(const Source &source, const std::function<std::size_t()> &card_bytes);

  Control &control_;
  util::Log &log_;
  SharedScene compiled_;

  std::atomic<bool> views_share_survey_ = false;

  std::mutex mutex_;
  std::condition_variable_any has_compiled_;
  std::optional<Scene> scene_;
  SessionOptions options_;
  scene::CachedWork copying_view_;
  scene::CachedWork naming_mattes_;
  scene::Revision options_revision_ = 0;
  scene::Revision material_names_revision_ = 0;
  std::shared_ptr<const scene::BakedView> view_;
  std::shared_ptr<const scene::MatteNames> matte_names_;
  std::optional<ModelCompiler> compiler_; // Of `compiled_`.
  std::optional<Source> source_;          // Of `compiled_`, if that is whole.
};

} // namespace tandem::render
