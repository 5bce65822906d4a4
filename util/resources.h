// What this process may use of the machine, and failures that are the machine's and not a file's.
#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <system_error>

namespace tandem::util {

struct CgroupLimits {
  double memory_bytes = std::numeric_limits<double>::infinity();
  double cores = std::numeric_limits<double>::infinity();
};

// The tightest of a process's control groups and all above them, of version 1 or 2.
CgroupLimits cgroup_limits(const std::filesystem::path &process = "/proc/self");

// The fewest that the affinity mask, a CPU quota and a Slurm allocation allow.
int usable_cores();

// Whether this much could be allocated now. No memory is touched.
bool has_memory_for(std::size_t bytes);

// Throws util::Error if the machine failed, as with EIO or EMFILE. That is no InputError, so
// nothing stands in for the file: another machine would have read it.
void throw_if_machine_failed(const std::error_code &error, const std::filesystem::path &file);

} // namespace tandem::util
