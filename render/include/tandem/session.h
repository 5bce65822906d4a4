// Rendering a scene, once or again after each edit.
#pragma once

#include <tandem/devices.h>
#include <tandem/export.h>
#include <tandem/picture.h>
#include <tandem/report.h>
#include <tandem/scene.h>
#include <tandem/standby.h>
#include <tandem/views.h>

#include <optional>

namespace tandem {

struct Progress {
  double fraction = 0;
  double samples = 0; // Per pixel, averaged over the image.
  int total_samples = 0;
  double paths_per_second = 0;
  std::optional<double> seconds_left; // Nothing while no device is rendering.
};

// What a camera ray meets first.
struct Pick {
  int object = 0;
  int shader = 0;
  std::array<double, 3> position{};
};

// Null, or a record of the same fields.
TANDEM_API Value to_value(const std::optional<Pick> &pick);

// Two things that lie on one another, by their paths: "objects/3", "lights/0". One path twice
// stands for faces of one object.
using Coincidence = std::array<std::string, 2>;

struct SessionOptions {
  DeviceOptions device;
  int threads = 0;                // Zero: all.
  bool profile = false;           // Time each OpenCL kernel.
  std::optional<Standby> standby; // Without one, the session starts its devices, and ends them.
  LogCallback log;
  // These three are called by the thread that renders, and may use the session, but not wait for it
  // or destroy it; `log` must not use it at all. First: some ten times a second, and at the end.
  std::function<void(const Progress &)> progress;
  // When every pixel first has a sample, now and then as more come, and at the end.
  std::function<void(const Picture &)> frame;
  // Whenever a render in the background ends. `error` is empty unless it failed.
  std::function<void(bool is_done, const std::string &error)> ended;

  // From here to the time limit, what is left at its default is as the scene's "output" says, which
  // an export from Blender sets; but not in an interactive session.
  std::vector<std::string> passes; // See pass_names().
  float mist_start = 5;
  float mist_depth = 25;
  bool denoising_guides = false; // Without them, Picture::denoised() blurs textures and edges.
  std::optional<Region> region;

  // The first sample and the one after the last, instead of all that the scene asks for.
  std::optional<std::array<int, 2>> sample_range;
  float noise_threshold = 0;     // A pixel stops at this noise, as in Blender. Zero: never.
  int min_samples = 0;           // Before it may. Zero: by the threshold.
  double time_limit_seconds = 0; // Of rendering. Zero: none.

  // The render goes on from this file if it is there, and saves itself to it: this often, on
  // cancel(), and at the end. Meanwhile, any other render that names it is refused.
  std::filesystem::path checkpoint;
  double checkpoint_seconds = 60;

  // Keeps the scene, the devices and their programs after render(), which may then be called again.
  bool reusable = false;

  // Reusable, and quick to answer edits rather than to finish. After one, the pictures are at first
  // smaller than asked for. The noise is not the same from run to run.
  bool interactive = false;

  // As LoadOptions::update(). The fields of `device` go among the others.
  TANDEM_API void update(const Value &fields);
  // Throws UsageError if a field makes no sense.
  TANDEM_API void check() const;
  TANDEM_API void check(const Scene &scene) const; // Or does not fit the scene.
};

// Renders one scene. Any number of sessions can share a process, and any thread may call any
// function at any time, but for moving and destroying it.
class Session {
public:
  // Throws UsageError if an option makes no sense.
  TANDEM_API explicit Session(Scene scene, SessionOptions options = {});
  TANDEM_API Session(Session &&other) noexcept;
  TANDEM_API Session &operator=(Session &&other) noexcept;
  TANDEM_API ~Session(); // Cancels, and waits for that.

  // Blocks until the picture is done, and returns true; or until cancel(), and returns false.
  // Throws FileError for a bad scene or checkpoint, and DeviceError if fallback is forbidden.
  // Unless the session is reusable, it renders once; no thread or process then outlives the call,
  // but for those of a standby.
  TANDEM_API bool render();

  // Makes each view's edits and renders it, a few views ahead of `take`, which is called in order
  // and in this thread. Returns and throws as render() does. The session must be reusable, and
  // nothing else may edit it meanwhile.
  TANDEM_API bool render_views(const std::vector<ViewEdits> &views,
                               const std::function<void(RenderedView)> &take,
                               const ViewOptions &options = {});

  // Renders in the background instead. From then on, a reusable session starts again after each
  // edit; call it again only after a cancel or a failure.
  TANDEM_API void start();
  // Returns or throws what render() would. The second gives nothing if the time runs out first.
  TANDEM_API bool wait();
  TANDEM_API std::optional<bool> wait_for(double seconds);

  // An interactive session still answers an edit with one picture.
  TANDEM_API void pause();
  TANDEM_API void resume();
  // The render that is running; or, before start(), the next.
  TANDEM_API void cancel();

  // `change` has the scene to itself, and must not use the session. A render then starts again,
  // with only what changed brought up to date. These wait while the scene is being compiled.
  TANDEM_API void edit(const std::function<void(Scene &)> &change);
  TANDEM_API void inspect(const std::function<void(const Scene &)> &look) const;
  TANDEM_API void set_frame(double frame);
  // As edit(). The callbacks, `standby`, `reusable` and `interactive` stay as they were.
  TANDEM_API void edit_options(const std::function<void(SessionOptions &)> &change);
  TANDEM_API void set_checkpoint(const std::filesystem::path &path);
  // Rises with each edit. A picture whose revision is as high shows every edit so far.
  [[nodiscard]] TANDEM_API std::uint64_t revision() const;
  // From the image's top left, 0 to 1 each way. Nothing for the background, or before the first
  // render.
  [[nodiscard]] TANDEM_API std::optional<Pick> pick(double x, double y) const;
  // Those that show in the picture, the weightiest first. There, rounding decides what a ray meets,
  // and other renderers may show dark patches. None before the first render.
  [[nodiscard]] TANDEM_API std::vector<Coincidence> coincidences() const;

  // Each pixel is the mean of the samples it has so far.
  [[nodiscard]] TANDEM_API Picture picture() const;
  [[nodiscard]] TANDEM_API Image image() const;
  [[nodiscard]] TANDEM_API Report report() const;
  [[nodiscard]] TANDEM_API std::vector<DeviceStatus> devices() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace tandem
