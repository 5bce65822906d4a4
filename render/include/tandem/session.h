#pragma once

#include <tandem/devices.h>
#include <tandem/picture.h>
#include <tandem/report.h>
#include <tandem/scene.h>

#include <optional>

namespace tandem {

struct Progress {
  double fraction = 0;
  double samples = 0; // Per pixel, averaged over the image.
  int total_samples = 0;
  double paths_per_second = 0;
  std::optional<double> seconds_left; // Nothing while no device is rendering.
};

struct SessionOptions {
  DeviceOptions device;
  int threads = 0;      // Zero: all.
  bool profile = false; // Time each OpenCL kernel.
  LogCallback log;
  // Called some ten times a second, and at the end, by the thread that called render().
  std::function<void(const Progress &)> progress;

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
  // cancel(), and at the end.
  std::filesystem::path checkpoint;
  double checkpoint_seconds = 60;

  // Keeps the scene, the devices and their programs after render(), which may then be called again.
  bool reusable = false;

  // Throws UsageError if a field makes no sense.
  void check() const;
};

// Renders one scene. Any number of sessions can share a process.
class Session {
public:
  // Throws UsageError if an option makes no sense.
  explicit Session(Scene scene, SessionOptions options = {});
  Session(Session &&other) noexcept;
  Session &operator=(Session &&other) noexcept;
  ~Session();

  // Blocks until the picture is done, and returns true; or until cancel(), and returns false.
  // Throws FileError for a bad scene or checkpoint, and DeviceError if fallback is forbidden.
  // Unless the session is reusable, call it once; no thread or process then outlives the call.
  bool render();

  // For the next render().
  void set_frame(double frame);
  void set_checkpoint(const std::filesystem::path &path);

  // These may be called from any thread, at any time.
  void cancel(); // The render that is running, or else the next.
  // Each pixel is the mean of the samples it has so far.
  [[nodiscard]] Picture picture() const;
  [[nodiscard]] Image image() const;
  [[nodiscard]] Report report() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace tandem
