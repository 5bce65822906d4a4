#include "util/os/machine.h"

#include "util/error.h"
#include "util/os/linux/cgroups.h"
#include "util/os/linux/posix.h"
#include "util/text.h"

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <thread>

namespace tandem::util {
namespace {

namespace fs = std::filesystem;

std::string rest_of_line(const fs::path &path, std::string_view start) {
  for (const std::string &line : lines_in(path)) {
    if (line.starts_with(start)) {
      return line.substr(start.size());
    }
  }
  return "unknown";
}

} // namespace

std::string processor_name() {
  // Linux takes milliseconds to write that file on a machine with many cores.
  static const std::string field = rest_of_line("/proc/cpuinfo", "model name");
  const std::size_t colon = field.find(": ");
  return colon != std::string::npos ? field.substr(colon + 2) : "CPU";
}

std::string system_name() {
  return rest_of_line("/etc/os-release", "PRETTY_NAME=") + ", Linux " +
         rest_of_line("/proc/sys/kernel/osrelease", "");
}

std::vector<std::uint32_t> graphics_vendors() {
  std::vector<std::uint32_t> vendors;
  std::error_code error;
  for (const fs::directory_entry &device : fs::directory_iterator("/sys/bus/pci/devices", error)) {
    // That is the class of display controllers.
    if (rest_of_line(device.path() / "class", "0x").starts_with("03")) {
      const std::string id = rest_of_line(device.path() / "vendor", "0x");
      vendors.push_back(static_cast<std::uint32_t>(std::strtoul(id.c_str(), nullptr, 16)));
    }
  }
  return vendors;
}

double usable_memory_bytes() {
  return std::min(static_cast<double>(::sysconf(_SC_PHYS_PAGES)) * ::getpagesize(),
                  cgroup_limits().memory_bytes);
}

int usable_cores() {
  static const double quota = std::ceil(cgroup_limits().cores);
  cpu_set_t mask;
  int cores = ::sched_getaffinity(0, sizeof(mask), &mask) == 0
                  ? CPU_COUNT(&mask)
                  : static_cast<int>(std::thread::hardware_concurrency());
  // A cluster need not hold a job to the cores that it was given.
  if (const char *allocated = std::getenv("SLURM_CPUS_ON_NODE")) {
    cores = std::min(cores, parse_number<int>(allocated).value_or(cores));
  }
  return static_cast<int>(std::max(std::min<double>(cores, quota), 1.0));
}

bool has_memory_for(std::size_t bytes) {
  void *start = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return start != MAP_FAILED && ::munmap(start, bytes) == 0;
}

void prefault(void *start, std::size_t bytes) {
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  if (std::align(page, page, start, bytes) != nullptr) {
    constexpr int populate_write = 23; // Of Linux 5.14, which older headers lack.
    ::madvise(start, bytes / page * page, populate_write);
  }
}

void throw_if_machine_failed(const std::error_code &error, const fs::path &file) {
  for (const int code : {EIO, EMFILE, ENFILE, ENOMEM, ENOBUFS, EAGAIN, ESTALE, ETIMEDOUT, ENOTCONN,
                         EHOSTDOWN, EHOSTUNREACH, ECONNABORTED, EREMOTEIO}) {
    if (error.value() == code) {
      throw Error(Place{file.string()}.describe("cannot read: " + error.message()));
    }
  }
}

} // namespace tandem::util
