#include "util/os/linux/cgroups.h"

#include "util/os/linux/posix.h"
#include "util/text.h"

#include <algorithm>
#include <cmath>

namespace tandem::util {
namespace {

namespace fs = std::filesystem;

bool is_listed(const std::string &word, std::string_view list) {
  return std::ranges::count(split(list, ","), word) > 0;
}

// Nothing for "max", -1 or a file that is not there, which all mean that there is no limit.
std::optional<double> limit_in(const fs::path &path, std::size_t word = 0) {
  const std::vector<std::string> words = split(join(lines_in(path), " "), " ");
  const auto number = word < words.size() ? parse_number<double>(words[word]) : std::nullopt;
  return number > 0 ? number : std::nullopt;
}

void tighten(CgroupLimits &limits, const fs::path &group) {
  for (const char *file : {"memory.max", "memory.limit_in_bytes"}) {
    limits.memory_bytes = std::min(limits.memory_bytes, limit_in(group / file).value_or(INFINITY));
  }
  for (const auto &[quota, period] :
       {std::pair(limit_in(group / "cpu.max"), limit_in(group / "cpu.max", 1)),
        std::pair(limit_in(group / "cpu.cfs_quota_us"), limit_in(group / "cpu.cfs_period_us"))}) {
    if (quota && period) {
      limits.cores = std::min(limits.cores, *quota / *period);
    }
  }
}

// The kernel writes a space in a mount's path as \040.
fs::path mount_path(const std::string &field) {
  std::string path;
  for (std::size_t i = 0; i < field.size(); i++) {
    const bool is_octal = field[i] == '\\' && i + 3 < field.size();
    path += is_octal ? static_cast<char>(std::stoi(field.substr(i + 1, 3), nullptr, 8)) : field[i];
    i += is_octal ? 3 : 0;
  }
  return path;
}

struct CgroupMount {
  fs::path root; // The group that is mounted. In a container it may not be the top one.
  fs::path folder;
  std::string controllers; // Empty for version 2.
};

// See proc(5): "36 32 0:33 /root /folder rw shared:9 - cgroup cgroup rw,memory".
std::vector<CgroupMount> cgroup_mounts(const fs::path &process) {
  std::vector<CgroupMount> mounts;
  for (const std::string &line : lines_in(process / "mountinfo")) {
    const std::vector<std::string> fields = split(line, " ");
    const auto dash = std::ranges::find(fields, "-");
    if (dash - fields.begin() > 4 && fields.end() - dash > 2 && dash[1].starts_with("cgroup")) {
      mounts.push_back(
          {mount_path(fields[3]), mount_path(fields[4]), dash[1] == "cgroup" ? fields.back() : ""});
    }
  }
  return mounts;
}

bool holds(const CgroupMount &mount, const std::string &controllers) {
  const auto both_have = [&](const char *name) {
    return is_listed(name, controllers) && is_listed(name, mount.controllers);
  };
  return controllers.empty() ? mount.controllers.empty() : both_have("memory") || both_have("cpu");
}

} // namespace

CgroupLimits cgroup_limits(const fs::path &process) {
  CgroupLimits limits;
  const std::vector<CgroupMount> mounts = cgroup_mounts(process);
  // Such as "4:memory:/slurm/job_7", or "0::/system.slice/job_7" in version 2.
  for (const std::string &line : lines_in(process / "cgroup")) {
    const std::size_t start = line.find(':') + 1;
    const std::size_t end = line.find(':', start);
    for (const CgroupMount &mount : mounts) {
      const fs::path below = fs::path(line.substr(end + 1)).lexically_relative(mount.root);
      if (!holds(mount, line.substr(start, end - start)) || below.empty() ||
          *below.begin() == "..") {
        continue;
      }
      fs::path group = mount.folder;
      tighten(limits, group);
      for (const fs::path &step : below) {
        tighten(limits, group /= step);
      }
    }
  }
  return limits;
}

} // namespace tandem::util
