// Choosing, listing and examining devices.
#pragma once

#include <tandem/export.h>
#include <tandem/log.h>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace tandem {

enum class Kernel { Automatic, Mega, Split };

struct DeviceOptions {
  // "auto": the CPU at once, joined by every GPU when it is ready.
  // "cpu". "opencl": every GPU, or another OpenCL device if there is none. "opencl:N".
  // Or several of the last three, with commas between.
  std::string devices = "auto";
  Kernel kernel = Kernel::Automatic;
  // Whether a failure may lead to another kernel or device.
  bool fallback = true;
  // Whether to use code for one vendor's cards, where there is any.
  bool vendor_code = true;
  // Without, a GPU uses only the few general programs. That suits many small, different scenes, for
  // each of which a build would take longer than it saves.
  bool own_programs = true;
  double build_timeout_seconds = 600;
  double device_timeout_seconds = 30; // For every other driver call.
  double build_memory_mebibytes = 0;  // Zero: half of the machine's.
  // Empty: $TANDEM_CACHE_DIR, or "tandem" in the XDG cache folder.
  std::filesystem::path cache_folder;
  // Textures that would take more are stored in less detail. Zero: half of the machine's memory.
  double texture_memory_mebibytes = 0;

  // Throws UsageError if a field makes no sense.
  TANDEM_API void check() const;
  bool operator==(const DeviceOptions &) const = default;
};

struct DeviceDescription {
  std::string id; // "cpu", "opencl:0", ...
  std::string name;
  std::string type; // "cpu", "gpu" or "other".
  std::string platform;
  std::string driver; // Its version; for the CPU, the instruction set used.
  unsigned compute_units = 0;
  std::uint64_t memory_bytes = 0;
  bool used_by_auto = false;
};

// The CPU, then the OpenCL devices. A driver that fails gives a warning.
TANDEM_API std::vector<DeviceDescription> list_devices(const DeviceOptions &options = {},
                                                       const LogCallback &log = {});

TANDEM_API std::string to_json(const std::vector<DeviceDescription> &devices);

struct Diagnosis {
  bool healthy = true;
  std::string report; // Plain text: versions, each stage's time and outcome, and build logs.
};

// Tests OpenCL devices stage by stage, from source and without the cache. With "auto", all of them.
// Each line of the report also goes to `log`, as it is made.
TANDEM_API Diagnosis diagnose(const DeviceOptions &options = {}, const LogCallback &log = {});

} // namespace tandem
