// What happened in a render.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace tandem {

struct DeviceReport {
  std::string id;
  std::string name;
  double samples = 0; // Per pixel, averaged over the image.
  // The rest is for OpenCL devices.
  std::string kernel; // "mega" or "split".
  std::string build;  // "vendor", "portable" or "conservative".
  std::string cache;  // "hit" if nothing was built from source, else "miss".
  std::map<std::string, double> kernel_seconds; // If a profile was asked for.
};

// One fault, and what was done about it.
struct Fallback {
  std::string device;
  std::string stage;
  std::string reason;
  std::string action;
  bool remembered = false; // From an earlier run, and not tried again.
};

struct Report {
  int width = 0;
  int height = 0;
  int samples = 0;           // That every pixel has.
  double render_seconds = 0; // While any device had work: no loading, and no wait for a build.
  double total_seconds = 0;
  std::vector<DeviceReport> devices;
  std::vector<Fallback> fallbacks;

  [[nodiscard]] std::string to_json() const;
};

} // namespace tandem
