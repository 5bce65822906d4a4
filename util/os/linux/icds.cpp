// The folders and variables of ocl-icd and of Khronos' loader.
#include "util/os/icds.h"

#include "util/os/linux/posix.h"
#include "util/os/places.h"
#include "util/text.h"

#include <algorithm>

namespace tandem::util {

namespace fs = std::filesystem;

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

std::optional<std::vector<void *>> platforms_of_chosen_icd() {
  return std::nullopt;
}

} // namespace tandem::util
