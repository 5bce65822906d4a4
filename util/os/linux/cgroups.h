// The limits that a container or a cluster's scheduler sets through control groups: see cgroups(7).
#pragma once

#include <filesystem>
#include <limits>

namespace tandem::util {

struct CgroupLimits {
  double memory_bytes = std::numeric_limits<double>::infinity();
  double cores = std::numeric_limits<double>::infinity();
};

// The tightest of a process's control groups and all above them, of version 1 or 2.
CgroupLimits cgroup_limits(const std::filesystem::path &process = "/proc/self");

} // namespace tandem::util
