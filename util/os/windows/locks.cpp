// Both kinds of lock belong to a handle and not to a process, so they also part its threads.
#include "util/os/locks.h"

#include "util/error.h"
#include "util/os/windows/win32.h"

namespace tandem::util {

// The lock is a file that is shared with nobody.
FileLock::FileLock(const std::filesystem::path &path) {
  const std::wstring whole = long_name(path);
  const std::size_t stem = whole.rfind(L'\\') + 1;
  constexpr std::size_t longest_stem = 240;
  name_ = whole.substr(0, stem) + L"." + whole.substr(stem, longest_stem) + L".lock";
  file_ = own(::CreateFileW(name_.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                            FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  if (!file_ && ::GetLastError() == ERROR_SHARING_VIOLATION) {
    throw InputError({path.string()}, "another render is using it");
  }
}

FileLock::~FileLock() = default;

NumberedLock::NumberedLock(const std::filesystem::path &file, std::uint32_t number)
    : file_(open_shared(file, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS)), number_(number) {}

bool NumberedLock::try_lock() const {
  return !file_ || ::LockFile(handle_of(file_), number_, 0, 1, 0) != 0 ||
         ::GetLastError() != ERROR_LOCK_VIOLATION;
}

} // namespace tandem::util
