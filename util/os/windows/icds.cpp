// The cl_khr_icd extension says where drivers are registered, and how a loader asks them.
#include "util/os/icds.h"

#include "util/os/library.h"
#include "util/os/paths.h"
#include "util/os/places.h"
#include "util/os/windows/win32.h"
#include "util/text.h"

#include <array>
#include <set>

namespace tandem::util {
namespace {

namespace fs = std::filesystem;

using RegistryKey = std::unique_ptr<std::remove_pointer_t<HKEY>, decltype(&::RegCloseKey)>;

// Null if it is not there, and then it has nothing in it.
RegistryKey open_key(const std::wstring &name) {
  HKEY key = nullptr;
  ::RegOpenKeyExW(HKEY_LOCAL_MACHINE, name.c_str(), 0, KEY_READ, &key);
  return {key, ::RegCloseKey};
}

fs::path system_folder() {
  std::array<wchar_t, MAX_PATH> name{};
  ::GetSystemDirectoryW(name.data(), name.size());
  return name.data();
}

// Each value is named for a DLL, and is zero unless that is turned off.
void add_vendors(std::set<std::string> &icds) {
  const RegistryKey key = open_key(LR"(SOFTWARE\Khronos\OpenCL\Vendors)");
  std::array<wchar_t, 1024> name{};
  for (DWORD i = 0;; i++) {
    DWORD length = name.size();
    DWORD is_off = 1;
    DWORD size = sizeof(is_off);
    const LSTATUS status = ::RegEnumValueW(key.get(), i, name.data(), &length, nullptr, nullptr,
                                           reinterpret_cast<BYTE *>(&is_off), &size);
    if (status != ERROR_SUCCESS && status != ERROR_MORE_DATA) {
      return;
    }
    if (status == ERROR_SUCCESS && is_off == 0) {
      icds.insert(to_narrow(name.data()));
    }
  }
}

void add_devices(std::set<std::string> &icds, const wchar_t *device_class) {
  const RegistryKey key =
      open_key(std::wstring(LR"(SYSTEM\CurrentControlSet\Control\Class\)") + device_class);
  std::array<wchar_t, 256> device{};
  for (DWORD i = 0; ::RegEnumKeyW(key.get(), i, device.data(), device.size()) == ERROR_SUCCESS;
       i++) {
    std::array<wchar_t, 1024> name{};
    DWORD size = sizeof(name);
    if (::RegGetValueW(key.get(), device.data(), L"OpenCLDriverName",
                       RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ, nullptr, name.data(),
                       &size) == ERROR_SUCCESS &&
        is_file(name.data())) {
      icds.insert(to_narrow(name.data()));
    }
  }
}

std::string chosen_icd() {
  const std::string chosen = environment_variable("OCL_ICD_VENDORS");
  return lower_case(chosen).ends_with(".dll") ? chosen : "";
}

} // namespace

// Drivers install it. One beside the worker is found first.
bool has_opencl_loader() {
  return file_exists(system_folder() / "OpenCL.dll") ||
         file_exists(file_of_this_code().replace_filename("OpenCL.dll"));
}

std::vector<std::string> installed_icds() {
  if (const std::string chosen = chosen_icd(); !chosen.empty()) {
    return {chosen};
  }
  std::set<std::string> icds;
  add_vendors(icds);
  // Display adapters, and their software components.
  add_devices(icds, L"{4d36e968-e325-11ce-bfc1-08002be10318}");
  add_devices(icds, L"{5c4c3332-344d-483c-8739-259e934c9cc8}");
  return {icds.begin(), icds.end()};
}

std::vector<std::string> unregistered_icds() {
  return {};
}

fs::path library_index_file() {
  return system_folder() / "DriverStore/FileRepository";
}

// Windows' loader opens every driver once it is asked for the platforms, but passes any other call
// straight to the driver of its object.
std::optional<std::vector<void *>> platforms_of_chosen_icd() {
  const std::string chosen = chosen_icd();
  if (chosen.empty()) {
    return std::nullopt;
  }
  const SharedLibrary driver(to_wide(chosen), SharedLibrary::Binding::Now);
  const auto find =
      reinterpret_cast<void *(*)(const char *)>(driver.find("clGetExtensionFunctionAddress"));
  const auto list = reinterpret_cast<int (*)(unsigned, void **, unsigned *)>(
      find != nullptr ? find("clIcdGetPlatformIDsKHR") : nullptr);
  unsigned count = 0;
  std::vector<void *> platforms(list != nullptr && list(0, nullptr, &count) == 0 ? count : 0);
  if (!platforms.empty() && list(count, platforms.data(), nullptr) != 0) {
    platforms.clear();
  }
  return platforms;
}

} // namespace tandem::util
