#include "util/os/places.h"

#include "util/os/windows/win32.h"

#include <array>

namespace tandem::util {
namespace {

namespace fs = std::filesystem;

fs::path file_of(HMODULE module) {
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(::GetModuleFileNameW(module, name.data(), name.size()));
  return name;
}

fs::path system_folder() {
  std::array<wchar_t, MAX_PATH> name{};
  ::GetSystemDirectoryW(name.data(), name.size());
  return name.data();
}

} // namespace

std::string environment_variable(const char *name) {
  const std::wstring wide_name = to_wide(name);
  std::wstring value(::GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), L'\0');
  value.resize(::GetEnvironmentVariableW(wide_name.c_str(), value.data(), value.size()));
  return to_narrow(value);
}

fs::path file_of_this_code() {
  HMODULE module = nullptr;
  ::GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       reinterpret_cast<LPCWSTR>(&file_of_this_code), &module);
  return file_of(module);
}

fs::path file_of_this_program() {
  return file_of(nullptr);
}

fs::path user_cache_folder() {
  const std::string local = environment_variable("LOCALAPPDATA");
  return local.empty() ? LR"(\\.\NUL)" : to_wide(local);
}

// Drivers install it. One beside the worker is found first.
bool has_opencl_loader() {
  std::error_code ignored;
  return fs::exists(system_folder() / "OpenCL.dll", ignored) ||
         fs::exists(file_of_this_code().replace_filename("OpenCL.dll"), ignored);
}

// Windows' loader cannot be told to use one driver alone.
std::vector<std::string> installed_icds() {
  return {};
}

std::vector<std::string> unregistered_icds() {
  return {};
}

fs::path library_index_file() {
  return system_folder() / "DriverStore/FileRepository";
}

} // namespace tandem::util
