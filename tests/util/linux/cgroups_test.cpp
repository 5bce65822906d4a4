#include "util/os/linux/cgroups.h"

#include "support/temporary_folder.h"

#include <gtest/gtest.h>

#include <cmath>

namespace tandem::test {
namespace {

TEST(Cgroups, Version2TakesTheTightestOfAJobAndAllAboveIt) {
  TemporaryFolder folder;
  folder.write("proc/cgroup", "0::/slurm/job:7/step\n");
  folder.write("proc/mountinfo", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 22 0:26 / " +
                                     folder / "all\\040groups" +
                                     " rw shared:9 - cgroup2 cgroup2 rw,nsdelegate\n");
  folder.write("all groups/slurm/memory.max", "9000\n");
  folder.write("all groups/slurm/cpu.max", "250000 100000\n");
  folder.write("all groups/slurm/job:7/memory.max", "4000\n");
  folder.write("all groups/slurm/job:7/step/memory.max", "max\n");
  folder.write("all groups/slurm/job:7/step/cpu.max", "max 100000\n");
  folder.write("all groups/slurm/job:8/memory.max", "1000\n");
  const util::CgroupLimits limits = util::cgroup_limits(folder / "proc");
  EXPECT_EQ(limits.memory_bytes, 4000);
  EXPECT_EQ(limits.cores, 2.5);
}

TEST(Cgroups, Version1HasAGroupForEachControllerAndMayBeMountedInPart) {
  TemporaryFolder folder;
  folder.write("proc/cgroup", "5:cpu,cpuacct:/other\n4:memory:/docker/box/job\n0::/\n");
  folder.write("proc/mountinfo", "30 22 0:26 /docker/box " + folder / "memory" +
                                     " rw - cgroup cgroup rw,memory\n31 22 0:27 / " +
                                     folder / "cpu" + " rw - cgroup cgroup rw,cpu,cpuacct\n");
  folder.write("memory/memory.limit_in_bytes", "9223372036854771712\n");
  folder.write("memory/job/memory.limit_in_bytes", "5000\n");
  folder.write("memory/other/memory.limit_in_bytes", "1000\n");
  folder.write("cpu/cpu.cfs_quota_us", "-1\n");
  folder.write("cpu/cpu.cfs_period_us", "100000\n");
  folder.write("cpu/other/cpu.cfs_quota_us", "150000\n");
  folder.write("cpu/other/cpu.cfs_period_us", "50000\n");
  const util::CgroupLimits limits = util::cgroup_limits(folder / "proc");
  EXPECT_EQ(limits.memory_bytes, 5000);
  EXPECT_EQ(limits.cores, 3);
  EXPECT_TRUE(std::isinf(util::cgroup_limits(folder / "none").memory_bytes));
}

} // namespace
} // namespace tandem::test
