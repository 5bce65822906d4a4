// Locks among processes, which end with their holder however that ends.
#pragma once

#include "util/os/handle.h"

#include <cstdint>
#include <filesystem>

namespace tandem::util {

// Makes one thread of one process the owner of a file that is replaced as it is written, and need
// not exist yet. The lock is on a hidden file beside it. Where there are no locks, all get it.
class FileLock {
public:
  // Throws an InputError if it has another owner.
  explicit FileLock(const std::filesystem::path &path);
  FileLock(const FileLock &) = delete;
  FileLock &operator=(const FileLock &) = delete;
  ~FileLock();

private:
  std::filesystem::path name_;
  Handle file_;
};

// An exclusive lock on one number, among all threads and processes that use the same file.
class NumberedLock {
public:
  NumberedLock(const std::filesystem::path &file, std::uint32_t number);
  // Also true where locks do not work, as in a folder that cannot be written.
  [[nodiscard]] bool try_lock() const;

private:
  Handle file_;
  std::uint32_t number_;
};

} // namespace tandem::util
