#pragma once

#include <tandem/devices.h>
#include <tandem/image.h>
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
};

// One render of one scene. Any number of sessions can share a process.
class Session {
public:
  // Throws UsageError if an option makes no sense.
  explicit Session(Scene scene, SessionOptions options = {});
  Session(Session &&other) noexcept;
  Session &operator=(Session &&other) noexcept;
  ~Session();

  // Blocks until every sample is done, and returns true; or until cancel(), and returns false.
  // Call it once. Throws FileError for a bad scene, and DeviceError if fallback is forbidden.
  // No thread or process of the session outlives the call.
  bool render();

  // These three may be called from any thread, at any time.
  void cancel();
  // Each pixel is the mean of the samples it has so far.
  [[nodiscard]] Image image() const;
  [[nodiscard]] Report report() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace tandem
