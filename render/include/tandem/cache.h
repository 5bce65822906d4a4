// The cache of OpenCL binaries and remembered failures.
#pragma once

#include <tandem/devices.h>
#include <tandem/export.h>
#include <tandem/scene.h>

namespace tandem {

struct CacheEntry {
  std::string key;
  std::string state; // "verified", "untested", "failure" or "damaged".
  std::string description;
  std::uint64_t bytes = 0;
};

TANDEM_API std::filesystem::path cache_folder(const DeviceOptions &options = {});

// Those used last come first.
TANDEM_API std::vector<CacheEntry> list_cache(const DeviceOptions &options = {});

// Returns how many entries there were. Throws FileError.
TANDEM_API std::size_t clear_cache(const DeviceOptions &options = {});

// Builds and tests the programs for `scene`; with none, general ones that can render any scene.
// With "auto" it takes the devices that "opencl" would. Throws DeviceError if one ends up unusable.
TANDEM_API void warm_cache(const Scene *scene, const DeviceOptions &options = {},
                           const LogCallback &log = {});

} // namespace tandem
