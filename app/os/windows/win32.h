// What the files of this folder share. The programs' manifest makes the narrow calls take UTF-8.
#pragma once

#include <windows.h>

#include <memory>
#include <system_error>

namespace tandem::os {

struct CloseUnlessInvalid {
  void operator()(HANDLE handle) const {
    if (handle != INVALID_HANDLE_VALUE) {
      ::CloseHandle(handle);
    }
  }
};
using UniqueHandle = std::unique_ptr<void, CloseUnlessInvalid>;

inline std::error_code last_error() {
  return {static_cast<int>(::GetLastError()), std::system_category()};
}

} // namespace tandem::os
