#include "util/os/library.h"

#include "util/os/paths.h"
#include "util/os/windows/win32.h"

namespace tandem::util {

std::string library_file_name(const std::string &stem, int /*major_version*/) {
  return stem + ".dll";
}

std::string module_file_name(const std::string &stem) {
  return stem + ".dll";
}

// The DLLs that it needs may lie beside it. The current folder, which may be a download, is never
// searched.
SharedLibrary::SharedLibrary(const std::filesystem::path &path, Binding /*binding*/) {
  const bool is_bare = !path.has_parent_path();
  const std::filesystem::path whole = is_bare ? path : absolute_path(path);
  const std::wstring name = whole.native().size() < MAX_PATH ? whole.native() : long_name(path);
  DWORD usual_mode = 0;
  ::SetThreadErrorMode(SEM_FAILCRITICALERRORS, &usual_mode);
  handle_ = ::LoadLibraryExW(name.c_str(), nullptr,
                             LOAD_LIBRARY_SEARCH_DEFAULT_DIRS |
                                 (is_bare ? 0 : LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR));
  const DWORD error = ::GetLastError();
  ::SetThreadErrorMode(usual_mode, nullptr);
  if (handle_ == nullptr) {
    ::SetLastError(error);
    throw_system_error(path.string());
  }
}

void *SharedLibrary::find(const char *symbol) const {
  return reinterpret_cast<void *>(::GetProcAddress(static_cast<HMODULE>(handle_), symbol));
}

} // namespace tandem::util
