#include "scene/import/meshes/input_file.h"

#include "scene/import/meshes/words.h"
#include "util/encoding.h"
#include "util/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace tandem::scene {
namespace {

constexpr std::size_t input_piece_bytes = std::size_t{1} << 16;
constexpr std::size_t most_line_bytes = std::size_t{64} << 20;

void limit_line(const InputFile &file, std::size_t length) {
  if (length > most_line_bytes) {
    file.fail(fmt::format("a line is longer than {} MiB", most_line_bytes >> 20));
  }
}

bool is_continued(std::string_view line) {
  return trimmed(line).ends_with('\\') && without_comment(line).size() == line.size();
}

} // namespace

InputFile::InputFile(const std::filesystem::path &path, Content content) : place_{path.string()} {
  // This also refuses all but regular files.
  const std::string start = util::read_file(path, 4);
  const bool is_wide = start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") ||
                       start == std::string_view("\0\0\xfe\xff", 4);
  if (content == Content::Text && is_wide) {
    buffer_ = util::to_utf8(util::read_file(path), place_);
    return;
  }
  std::error_code error;
  unread_ = std::filesystem::file_size(path, error);
  stream_.open(path, std::ios::binary);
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
