// Files that are read or written in pieces. Failures are InputErrors that name the file and the
// cause.
#pragma once

#include "util/os/handle.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace tandem::util {

// The system's text for the failure of this thread's last call.
std::string last_system_error();

// Changes whenever the file is written or replaced. All zeros if it is not there.
struct FileStamp {
  static FileStamp of(const std::filesystem::path &path);

  std::pair<std::uint64_t, std::uint64_t> identity; // Its device, and its number there.
  std::uint64_t size = 0;
  std::int64_t changed_nanoseconds = 0;

  bool operator==(const FileStamp &) const = default;
};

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
  Handle file_;
  std::size_t size_ = 0;
};

// It is written beside its path, and finish() renames it, so that the file is always either the old
// or the new one, whole. A symbolic link is followed; a pipe or terminal is written in place.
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
  Handle file_;
  bool is_nameless_ = false;
  std::size_t size_ = 0;
};

// The end of the name of what an OutputFile leaves behind if it is killed, on a file system that
// cannot keep a file without a name.
inline constexpr std::string_view unfinished_suffix = ".unfinished";

// Throws if no file may be this large. Trying anyway would raise a signal that ends the process.
void require_file_size(const std::filesystem::path &path, std::size_t bytes);

// Throws unless an OutputFile can be expected to work. Leaves nothing behind.
void require_writable(const std::filesystem::path &path);

} // namespace tandem::util
