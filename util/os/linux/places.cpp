// The folders of the XDG specification, of the OpenCL loader and of the dynamic linker.
#include "util/os/places.h"

#include "util/files.h"
#include "util/os/linux/posix.h"
#include "util/text.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace tandem::util {

namespace fs = std::filesystem;

std::string environment_variable(const char *name) {
  const char *value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The loader knows only the name that it was given, which may be relative.
fs::path file_of_this_code() {
  const auto here = reinterpret_cast<std::uintptr_t>(&file_of_this_code);
  std::ifstream mappings("/proc/self/maps");
  for (std::string line; std::getline(mappings, line);) {
    char *dash = nullptr;
    if (std::strtoull(line.c_str(), &dash, 16) <= here &&
        here < std::strtoull(dash + 1, nullptr, 16)) {
      return line.substr(std::min(line.find('/'), line.size()));
    }
  }
  return {};
}

fs::path file_of_this_program() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored);
}

fs::path user_cache_folder() {
  const fs::path xdg = environment_variable("XDG_CACHE_HOME");
  const fs::path home = environment_variable("HOME");
  return xdg.is_absolute() ? xdg : (home.empty() ? "/dev/null" : home) / ".cache";
}

// The worker is linked to it.
bool has_opencl_loader() {
  return true;
}

std::vector<std::string> installed_icds() {
  std::string folder = environment_variable("OPENCL_VENDOR_PATH");
  folder = folder.empty() ? "/etc/OpenCL/vendors" : folder;
  const std::string chosen = environment_variable("OCL_ICD_VENDORS");
  std::error_code error;
  if (!chosen.empty() && !fs::is_directory(chosen, error)) {
    const fs::path in_folder = fs::path(folder) / chosen;
    return {fs::exists(in_folder, error) ? in_folder.string() : chosen};
  }
  std::vector<std::string> icds;
  for (const auto &entry : fs::directory_iterator(chosen.empty() ? folder : chosen, error)) {
    if (entry.path().extension() == ".icd") {
      icds.push_back(entry.path().string());
    }
  }
  std::sort(icds.begin(), icds.end());
  return icds;
}

std::vector<std::string> unregistered_icds() {
  if (!environment_variable("OCL_ICD_VENDORS").empty()) {
    return {};
  }
  // Khronos' loader reads this, but ocl-icd does not.
  std::vector<std::string> libraries = split(environment_variable("OCL_ICD_FILENAMES"), ":");
  std::string known = join(libraries, " ");
  for (const std::string &icd : installed_icds()) {
    known += join(lines_in(icd), " ");
  }
  // A container is given NVIDIA's libraries, but not their ICD file.
  const std::string nvidia = "libnvidia-opencl.so";
  if (std::error_code ignored;
      fs::exists("/dev/nvidiactl", ignored) && known.find(nvidia) == std::string::npos) {
    libraries.push_back(nvidia + ".1");
  }
  return libraries;
}

fs::path library_index_file() {
  return "/etc/ld.so.cache";
}

} // namespace tandem::util
