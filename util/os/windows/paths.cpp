#include "util/os/paths.h"

#include "util/os/windows/win32.h"

namespace tandem::util {

namespace fs = std::filesystem;

// Bytes that are not UTF-8 become replacement characters, so no file is found by them.
fs::path path_from(const fs::path &folder, const std::string &name) {
  const fs::path path = to_wide(name);
  const bool is_on_share = name.find_first_not_of("/\\") == 2;
  return is_on_share ? path : folder / path;
}

fs::path absolute_path(const fs::path &path) {
  std::wstring name(::GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
  name.resize(::GetFullPathNameW(path.c_str(), name.size(), name.data(), nullptr));
  return name.empty() ? path : fs::path(name);
}

fs::path resolved_path(const fs::path &path) {
  const Handle file = open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  std::wstring name(file ? UNICODE_STRING_MAX_CHARS : 0, L'\0');
  name.resize(file ? ::GetFinalPathNameByHandleW(handle_of(file), name.data(), name.size(), 0) : 0);
  return name.empty() ? long_name(path) : name;
}

} // namespace tandem::util
