#include "util/os/library.h"

#include "util/os/paths.h"
#include "util/os/windows/win32.h"

namespace tandem::util {
namespace {

// Blender's libraries need Microsoft's C++ runtime, which is no part of Windows. Blender has a copy
// that only its own manifest finds. Once that is loaded, it serves every DLL that names it.
void load_blenders_runtime(const std::filesystem::path &folder) {
  for (const wchar_t *name : {L"vcruntime140.dll", L"vcruntime140_1.dll", L"msvcp140.dll"}) {
    for (const std::filesystem::path &top : {folder, folder.parent_path()}) {
      if (::GetModuleHandleW(name) == nullptr) {
        ::LoadLibraryExW(system_path(top / "blender.crt" / name).c_str(), nullptr,
                         LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
      }
    }
  }
}

} // namespace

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
  if (!is_bare) {
    load_blenders_runtime(whole.parent_path());
  }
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
