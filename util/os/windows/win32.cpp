#include "util/os/windows/win32.h"

#include "util/error.h"
#include "util/os/file.h"
#include "util/os/paths.h"

#include <algorithm>
#include <array>

namespace tandem::util {

Handle::~Handle() {
  if (*this) {
    const DWORD error = ::GetLastError();
    ::CloseHandle(handle_of(*this));
    ::SetLastError(error);
  }
}

std::wstring to_wide(std::string_view utf8) {
  std::wstring text(utf8.size(), L'\0');
  const int size = static_cast<int>(utf8.size());
  text.resize(::MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, text.data(), size));
  return text;
}

std::string to_narrow(std::wstring_view text) {
  std::string utf8(3 * text.size(), '\0');
  utf8.resize(::WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                    utf8.data(), static_cast<int>(utf8.size()), nullptr, nullptr));
  return utf8;
}

std::string last_system_error() {
  const DWORD code = ::GetLastError();
  std::array<wchar_t, 512> buffer{};
  ::FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0,
                   buffer.data(), buffer.size(), nullptr);
  const std::string text = to_narrow(buffer.data());
  return text.empty() ? "error " + std::to_string(code)
                      : text.substr(0, text.find_last_not_of(".\r\n ") + 1);
}

void throw_system_error(const std::string &action) {
  const std::string cause = last_system_error();
  throw Error(action + ": " + cause);
}

std::wstring long_name(const std::filesystem::path &path) {
  const std::wstring name = absolute_path(path);
  if (name.empty() || name.starts_with(LR"(\\?\)") || name.starts_with(LR"(\\.\)")) {
    return name;
  }
  return name.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + name.substr(1) : LR"(\\?\)" + name;
}

// Ticks are 100 ns, from 1601 on.
std::int64_t nanoseconds_since_1970(LARGE_INTEGER ticks) {
  constexpr std::int64_t ticks_until_1970 = 116444736000000000;
  return std::clamp<std::int64_t>(ticks.QuadPart - ticks_until_1970, 0, INT64_MAX / 100) * 100;
}

Handle open_shared(const std::filesystem::path &path, DWORD access, DWORD disposition,
                   DWORD flags) {
  const std::wstring name = long_name(path);
  return own(::CreateFileW(name.c_str(), access,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           disposition, flags, nullptr));
}

} // namespace tandem::util
