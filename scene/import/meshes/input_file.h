// Reads a file a piece at a time, since its text can take more memory than its mesh.
#pragma once

#include "util/error.h"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace tandem::scene {

// A file's first bytes, by which one of the wrong kind is refused before it is read whole.
struct TextStart {
  explicit TextStart(const std::filesystem::path &path);

  // Never true of a short file, whose reader can say more exactly what is wrong.
  [[nodiscard]] bool is_binary() const;

  std::string text; // With no byte order mark. Of UTF-16 and UTF-32, only ASCII is kept right.
  bool is_whole = false;
};

// A view that this returns lasts until the next read. Failures are util::InputError.
class InputFile {
public:
  // Text is converted as its byte order mark says.
  enum class Content { Text, Bytes };

  InputFile(const std::filesystem::path &path, Content content);

  // Without its LF, CRLF or CR. Nothing at the end of the file.
  std::optional<std::string_view> line();
  // The same, but a backslash at the end of a line that has no comment joins the next to it.
  std::optional<std::string_view> joined_line();
  // Whether the last line that was read had no line ending.
  [[nodiscard]] bool line_was_cut() const { return line_was_cut_; }

  const char *bytes(std::size_t count) {
    if (buffer_.size() - start_ < count) {
      require_bytes(count);
    }
    start_ += count;
    return buffer_.data() + start_ - count;
  }
  [[nodiscard]] std::uint64_t bytes_left() const { return unread_ + (buffer_.size() - start_); }

  // With the last line that was read.
  [[nodiscard]] const util::Place &place() const { return place_; }
  // For when binary data follows text.
  void forget_line() { place_.line = 0; }
  [[noreturn]] void fail(const std::string &cause) const;

private:
  bool read_more();
  void require_bytes(std::size_t count);

  util::Place place_;
  std::ifstream stream_;
  std::uint64_t unread_ = 0;
  std::string buffer_;
  std::size_t start_ = 0;
  std::string joined_;
  bool line_was_cut_ = false;
};

} // namespace tandem::scene
