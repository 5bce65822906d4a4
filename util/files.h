// Reading and writing files. Failures are InputErrors that name the file and the cause.
#pragma once

#include "util/descriptor.h"

#include <cstddef>
#include <filesystem>
#include <limits>
#include <span>
#include <string>
#include <string_view>

namespace tandem::util {

// The system's text for the current errno.
std::string last_system_error();

// Empty if the variable is not set.
std::string environment_variable(const char *name);

// Up to `most` bytes of a regular file.
std::string read_file(const std::filesystem::path &path,
                      std::size_t most = std::numeric_limits<std::size_t>::max());

// Writes beside `path` and renames, so that the file is always either the old or the new one,
// whole. A symbolic link is followed; a pipe or terminal is written in place.
void write_file(const std::filesystem::path &path, std::string_view bytes);

// A regular file, read in pieces.
class InputFile {
public:
  explicit InputFile(const std::filesystem::path &path);

  // When it was opened.
  [[nodiscard]] std::size_t size() const { return size_; }
  // Returns the count of bytes, which falls short only at the file's end.
  [[nodiscard]] std::size_t read(std::size_t offset, std::span<char> bytes) const;

private:
  std::filesystem::path path_;
  Descriptor file_;
  std::size_t size_ = 0;
};

// As write_file(), in pieces. Without finish(), an existing file stays as it was.
class OutputFile {
public:
  explicit OutputFile(const std::filesystem::path &path);
  OutputFile(const OutputFile &) = delete;
  OutputFile &operator=(const OutputFile &) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  // Over what was written before. Only if can_rewrite().
  void rewrite(std::size_t offset, std::string_view bytes);
  [[nodiscard]] bool can_rewrite() const { return !unfinished_.empty(); }
  void finish();

private:
  std::filesystem::path shown_;
  std::filesystem::path destination_;
  std::filesystem::path unfinished_; // Empty if the destination is written in place.
  Descriptor file_;
  bool is_nameless_ = false;
  std::size_t size_ = 0;
};

// The end of the name of what write_file() leaves behind if it is killed, on a file system that
// cannot keep a file without a name.
inline constexpr std::string_view unfinished_suffix = ".unfinished";

// Throws if no file may be this large. Trying anyway would raise a signal that ends the process.
void require_file_size(const std::filesystem::path &path, std::size_t bytes);

// Throws unless write_file() can be expected to work. Leaves nothing behind.
void require_writable(const std::filesystem::path &path);

// Makes one thread of one process the owner of a file that is replaced as it is written, and need
// not exist yet. The lock is on a hidden file beside it, and ends with its holder, however that
// ends. Where there are no locks, all get it.
class FileLock {
public:
  // Throws if it has another owner.
  explicit FileLock(const std::filesystem::path &path);
  FileLock(const FileLock &) = delete;
  FileLock &operator=(const FileLock &) = delete;
  ~FileLock();

private:
  std::filesystem::path name_;
  Descriptor file_;
};

// A file of this installation, such as "bin/tandem-worker", wherever that was moved.
// TANDEM_HOME names another.
std::filesystem::path installed_file(const std::filesystem::path &relative);

} // namespace tandem::util
