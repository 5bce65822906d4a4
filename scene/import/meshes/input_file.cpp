#include "scene/import/meshes/input_file.h"

#include "scene/import/meshes/words.h"
#include "util/encoding.h"
#include "util/files.h"
#include "util/os/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace tandem::scene {
namespace {

constexpr std::size_t input_piece_bytes = std::size_t{1} << 16;
constexpr std::size_t max_line_bytes = std::size_t{64} << 20;

void limit_line(const InputFile &file, std::size_t length) {
  if (length > max_line_bytes) {
    file.fail(fmt::format("a line is longer than {} MiB", max_line_bytes >> 20));
  }
}

bool is_continued(std::string_view line) {
  return trimmed(line).ends_with('\\') && without_comment(line).size() == line.size();
}

bool has_wide_mark(std::string_view start) {
  return start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") ||
         start.starts_with(std::string_view("\0\0\xfe\xff", 4));
}

} // namespace

TextStart::TextStart(const std::filesystem::path &path)
    : text(util::read_file(path, input_piece_bytes)), is_whole(text.size() < input_piece_bytes) {
  if (has_wide_mark(text)) {
    std::erase(text, '\0');
    text.erase(0, 2);
  } else if (text.starts_with("\xef\xbb\xbf")) {
    text.erase(0, 3);
  }
}

// One in nine random bytes is a control character.
bool TextStart::is_binary() const {
  const auto controls = std::ranges::count_if(text, [](char letter) {
    return is_blank(letter) && letter != ' ' && (letter < '\t' || letter > '\r');
  });
  return !is_whole && 16 * static_cast<std::size_t>(controls) >= text.size();
}

InputFile::InputFile(const std::filesystem::path &path, Content content) : place_{path.string()} {
  // This also refuses all but regular files.
  const std::string start = util::read_file(path, 4);
  if (content == Content::Text && has_wide_mark(start)) {
    buffer_ = util::to_utf8(util::read_file(path), place_);
    return;
  }
  std::error_code error;
  unread_ = std::filesystem::file_size(util::system_path(path), error);
  stream_.open(util::system_path(path), std::ios::binary);
  if (error || !stream_) {
    fail("cannot read: " + util::last_system_error());
  }
  if (content == Content::Text && start.starts_with("\xef\xbb\xbf")) {
    bytes(3);
  }
}

bool InputFile::read_more() {
  const std::size_t count = std::min<std::uint64_t>(unread_, input_piece_bytes);
  if (count == 0) {
    return false;
  }
  buffer_.erase(0, start_);
  start_ = 0;
  buffer_.resize(buffer_.size() + count);
  if (!stream_.read(&buffer_[buffer_.size() - count], static_cast<std::streamsize>(count))) {
    fail("cannot read to the end of the file");
  }
  unread_ -= count;
  return true;
}

void InputFile::require_bytes(std::size_t count) {
  while (buffer_.size() - start_ < count) {
    if (!read_more()) {
      fail("the file is cut short");
    }
  }
}

std::optional<std::string_view> InputFile::line() {
  if (bytes_left() == 0) {
    return std::nullopt;
  }
  place_.line += place_.line < std::numeric_limits<int>::max() ? 1 : 0;
  std::size_t length = 0;
  // The byte after a CR is needed too.
  do {
    const char *text = buffer_.data() + start_;
    const std::size_t size = buffer_.size() - start_;
    while (length < size && text[length] != '\n' && text[length] != '\r') {
      length++;
    }
    limit_line(*this, length);
  } while (start_ + length + 2 > buffer_.size() && read_more());
  const std::string_view rest = std::string_view(buffer_).substr(start_);
  line_was_cut_ = length == rest.size();
  start_ += length + (line_was_cut_ ? 0 : rest.substr(length).starts_with("\r\n") ? 2 : 1);
  return rest.substr(0, length);
}

std::optional<std::string_view> InputFile::joined_line() {
  std::optional<std::string_view> piece = line();
  if (!piece || !is_continued(*piece)) {
    return piece;
  }
  joined_.clear();
  for (; piece && is_continued(*piece); piece = line()) {
    joined_.append(piece->substr(0, piece->rfind('\\'))).append(" ");
    limit_line(*this, joined_.size());
  }
  return joined_.append(piece.value_or(""));
}

void InputFile::fail(const std::string &cause) const {
  throw util::InputError(place_, cause);
}

} // namespace tandem::scene
