#include "util/os/paths.h"

#include "util/os/windows/win32.h"

namespace tandem::util {
namespace {

namespace fs = std::filesystem;

bool is_on_share(std::wstring_view name) {
  return name.find_first_not_of(L"/\\") == 2;
}

std::error_code last_error() {
  return {static_cast<int>(::GetLastError()), std::system_category()};
}

// For facts about it, not for its bytes.
Handle open_to_ask(const fs::path &path) {
  return open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

} // namespace

// Bytes that are not UTF-8 become replacement characters, so no file is found by them.
fs::path path_from(const fs::path &folder, const std::string &name) {
  const fs::path path = to_wide(name);
  return is_on_share(path.native()) ? path : folder / path;
}

fs::path absolute_path(const fs::path &path) {
  std::wstring name(::GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
  name.resize(::GetFullPathNameW(path.c_str(), name.size(), name.data(), nullptr));
  return name.empty() ? path : fs::path(name);
}

fs::path resolved_path(const fs::path &path) {
  const Handle file = open_to_ask(path);
  std::wstring name(file ? UNICODE_STRING_MAX_CHARS : 0, L'\0');
  name.resize(file ? ::GetFinalPathNameByHandleW(handle_of(file), name.data(), name.size(), 0) : 0);
  if (!name.empty()) {
    return name;
  }
  const fs::path whole = absolute_path(path);
  return whole.has_filename() && whole.has_parent_path()
             ? resolved_path(whole.parent_path()) / whole.filename()
             : whole;
}

fs::path normal_path(const fs::path &path) {
  return is_on_share(path.native()) ? absolute_path(path) : path.lexically_normal();
}

// A drive or a share is in no folder, so the search ends there.
fs::path stored_spelling(const fs::path &path) {
  const fs::path name = path.filename();
  if (name == "." || name == "..") {
    return stored_spelling(path.parent_path()) / name;
  }
  const bool is_share = is_on_share(path.native()) && std::distance(path.begin(), path.end()) <= 3;
  WIN32_FIND_DATAW entry{};
  const HANDLE search = name.empty() || is_share
                            ? INVALID_HANDLE_VALUE
                            : ::FindFirstFileW(long_name(path).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) {
    return path;
  }
  ::FindClose(search);
  return stored_spelling(path.parent_path()) / entry.cFileName;
}

fs::path system_path(const fs::path &path) {
  constexpr std::size_t longest_folder = MAX_PATH - 13;
  return absolute_path(path).native().size() <= longest_folder ? path : fs::path(long_name(path));
}

fs::file_type file_type_of(const fs::path &path, std::error_code &error) {
  const std::wstring name = long_name(path);
  error.clear();
  // Such as NUL. To open a pipe would be to connect to it.
  if (name.starts_with(LR"(\\.\)")) {
    return fs::file_type::character;
  }
  const DWORD attributes = ::GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES ||
      ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && !open_to_ask(path))) {
    error = last_error();
    return fs::file_type::not_found;
  }
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? fs::file_type::directory
                                                      : fs::file_type::regular;
}

fs::file_time_type time_of_writing(const fs::path &path) {
  const Handle file = open_to_ask(path);
  FILE_BASIC_INFO times{};
  if (!file ||
      ::GetFileInformationByHandleEx(handle_of(file), FileBasicInfo, &times, sizeof(times)) == 0) {
    return fs::file_time_type::min();
  }
  const std::chrono::nanoseconds since_1970(nanoseconds_since_1970(times.LastWriteTime));
  return std::chrono::file_clock::from_sys(
      std::chrono::sys_time<std::chrono::nanoseconds>(since_1970));
}

std::vector<std::string> names_in(const fs::path &folder, std::error_code &error) {
  std::vector<std::string> names;
  WIN32_FIND_DATAW entry{};
  const HANDLE search = ::FindFirstFileW(long_name(folder / "*").c_str(), &entry);
  for (bool is_found = search != INVALID_HANDLE_VALUE; is_found;
       is_found = ::FindNextFileW(search, &entry) != 0) {
    if (const std::string name = to_narrow(entry.cFileName); name != "." && name != "..") {
      names.push_back(name);
    }
  }
  error = ::GetLastError() == ERROR_NO_MORE_FILES ? std::error_code() : last_error();
  ::FindClose(search);
  return names;
}

void make_folders(const fs::path &folder) {
  const fs::path whole = absolute_path(folder);
  if (::CreateDirectoryW(long_name(whole).c_str(), nullptr) == 0 &&
      ::GetLastError() == ERROR_PATH_NOT_FOUND && whole.has_relative_path()) {
    make_folders(whole.parent_path());
    ::CreateDirectoryW(long_name(whole).c_str(), nullptr);
  }
}

} // namespace tandem::util
