#include "util/os/places.h"

#include "util/os/windows/win32.h"

namespace tandem::util {
namespace {

namespace fs = std::filesystem;

fs::path file_of(HMODULE module) {
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(::GetModuleFileNameW(module, name.data(), name.size()));
  return name;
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

} // namespace tandem::util
