// What happened in a render.
#pragma once

#include <tandem/export.h>

#include <cstdint>
#include <string>
#include <vector>

namespace tandem {

// What one OpenCL kernel did in a render.
struct KernelProfile {
  std::string name;
  double seconds = 0;
  std::uint64_t launches = 0;
  std::uint64_t items = 0;         // Paths or rays.
  std::uint64_t private_bytes = 0; // What each thread keeps in memory: stacks and spills.
  // Of the tracing kernels with NVIDIA's vendor code; otherwise zero.
  double steps_per_ray = 0; // Each is up to two nodes of the BVH and a triangle.
  double busy_lanes = 0;    // The share of a warp that has a ray in a step.
};

struct DeviceReport {
  std::string id;
  std::string name;
  double samples = 0; // Per pixel, averaged over the image. Of this render alone.
  // The rest is for OpenCL devices.
  std::string kernel; // "mega" or "split".
  std::string build;  // "vendor", "portable" or "conservative".
  std::string cache;  // "hit" if nothing was built from source, else "miss".
  // If a profile was asked for.
  std::vector<KernelProfile> profile;
  double batch_seconds = 0; // The time in kernels, and between those of one batch.
};

enum class DeviceState { Building, Rendering, Failed };

struct DeviceStatus {
  std::string id;
  std::string name;
  DeviceState state = DeviceState::Building;
  std::string kernel;
  std::string fault; // Its latest, if it has had any.
  double paths_per_second = 0;
};

TANDEM_API std::string to_json(const std::vector<DeviceStatus> &devices);

// One fault, and what was done about it.
struct Fallback {
  std::string device;
  std::string stage;
  std::string reason;
  std::string action;
  bool remembered = false; // From an earlier run, and not tried again.
};

struct FrameReport {
  double frame = 0;
  std::string file;
  double mean_samples = 0;
  double render_seconds = 0;
  double total_seconds = 0; // Since the render before it ended.
};

// One step of a render. Those of different devices overlap, and one may lie within another.
struct TimedStep {
  std::string name;
  std::string device; // Empty for work that all devices share.
  double start_seconds = 0;
  double seconds = 0;
};

struct Report {
  int width = 0;
  int height = 0;
  int samples = 0;           // That every pixel has.
  double render_seconds = 0; // While any device had work: no loading, and no wait for a build.
  double total_seconds = 0;
  std::vector<DeviceReport> devices;
  std::vector<Fallback> fallbacks;
  double mean_samples = 0;
  double resumed_samples = 0;      // The part of those that came from a checkpoint.
  std::vector<FrameReport> frames; // The command line fills it in for a sequence.
  std::vector<TimedStep> timeline; // From the start of the render, in the order of their starts.

  [[nodiscard]] TANDEM_API std::string to_json() const;
};

} // namespace tandem
