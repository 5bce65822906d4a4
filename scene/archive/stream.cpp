#include "scene/archive/stream.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace tandem::scene::archive {
namespace {

constexpr std::string_view signature = "\x89TANDEM\n";
constexpr std::size_t start_bytes = signature.size() + sizeof(format_version);
constexpr std::size_t checksum_bytes = sizeof(std::uint32_t);
constexpr std::size_t end_bytes = sizeof(std::uint64_t) + checksum_bytes;
constexpr std::size_t buffer_bytes = 1 << 16;

std::uint32_t extend_checksum(std::uint32_t checksum, std::string_view bytes) {
  return static_cast<std::uint32_t>(
      ::crc32_z(checksum, reinterpret_cast<const Bytef *>(bytes.data()), bytes.size()));
}

} // namespace

Output::Output(const std::filesystem::path &path)
    : file_(std::make_unique<util::OutputFile>(path)) {
  write_bytes(signature.data(), signature.size());
  write_bytes(&format_version, sizeof(format_version));
}

void Output::write_bytes(const void *bytes, std::size_t size) {
  const std::string_view text(static_cast<const char *>(bytes), size);
  size_ += size;
  if (file_ && buffer_.size() + size > buffer_bytes) {
    flush();
  }
  if (file_ && size > buffer_bytes) {
    pass_on(text);
  } else {
    buffer_ += text;
  }
}

void Output::finish() {
  const std::uint64_t size = size_ + end_bytes;
  write_bytes(&size, sizeof(size));
  flush();
  file_->write({reinterpret_cast<const char *>(&checksum_), checksum_bytes});
  file_->finish();
}

void Output::pass_on(std::string_view bytes) {
  checksum_ = extend_checksum(checksum_, bytes);
  file_->write(bytes);
}

void Output::flush() {
  pass_on(buffer_);
  buffer_.clear();
}

Input::Input(const std::filesystem::path &path)
    : Source({path.string()}), file_(std::make_unique<util::InputFile>(path)) {
  allow_memory_for(file_->size());
  check_start();
  check_end();
}

Input::Input(std::string_view values, util::Place place)
    : Source(std::move(place)), memory_(values), end_(values.size()) {
  allow_memory_for(values.size());
}

void Input::check_start() {
  std::array<char, signature.size()> start{};
  const std::size_t size = file_->read(0, start);
  if (!signature.starts_with({start.data(), size})) {
    fail("it is not a Tandem scene, or its line ends were changed as if it were text");
  }
  if (file_->size() < start_bytes + end_bytes) {
    fail("the file is cut short");
  }
  end_ = file_->size() - end_bytes;
  offset_ = signature.size();
  const auto version = read_raw<std::uint32_t>();
  if (version > format_version) {
    fail(fmt::format("the file has version {} of the format, but this Tandem reads up to version "
                     "{}; it needs a newer Tandem",
                     version, format_version));
  }
  if (version == 0) {
    fail("the file is damaged: the format has no version 0");
  }
}

// A pass of its own, so that damage is never reported as whatever it happens to look like.
void Input::check_end() {
  std::uint64_t size = 0;
  read_from_file(end_, &size, sizeof(size));
  if (size != file_->size()) {
    fail("the file is cut short or damaged: it does not end with its size");
  }
  const std::size_t covered = file_->size() - checksum_bytes;
  std::string piece;
  std::uint32_t checksum = 0;
  for (std::size_t offset = 0; offset < covered; offset += piece.size()) {
    piece.resize(std::min(buffer_bytes, covered - offset));
    read_from_file(offset, piece.data(), piece.size());
    checksum = extend_checksum(checksum, piece);
  }
  std::uint32_t stored = 0;
  read_from_file(covered, &stored, sizeof(stored));
  if (checksum != stored) {
    fail("the file is damaged: its checksum is wrong");
  }
}

void Input::read_from_file(std::size_t offset, void *bytes, std::size_t size) const {
  if (!file_) {
    memory_.copy(static_cast<char *>(bytes), size, offset);
  } else if (file_->read(offset, {static_cast<char *>(bytes), size}) != size) {
    fail("the file was cut short while it was being read");
  }
}

void Input::require_room(std::uint64_t count, std::size_t bytes_each) const {
  if (count > (end_ - offset_) / bytes_each) {
    fail(
        fmt::format("a count of {} at byte {} is more than the file has room for", count, offset_));
  }
}

void Input::read_bytes(void *bytes, std::size_t size) {
  require_room(size, 1);
  if (size > buffer_bytes) {
    read_from_file(offset_, bytes, size);
  } else if (size > 0) {
    if (offset_ + size > buffer_offset_ + buffer_.size()) {
      buffer_offset_ = offset_;
      buffer_.resize(std::min(buffer_bytes, end_ - offset_));
      read_from_file(offset_, buffer_.data(), buffer_.size());
    }
    std::memcpy(bytes, &buffer_[offset_ - buffer_offset_], size);
  }
  offset_ += size;
}

Head Input::read_head() {
  const Head head = {read_raw<Kind>(), read_raw<std::uint64_t>()};
  if (const std::size_t each = head.kind == Kind::Text ? 1 : number_bytes(head.kind)) {
    require_room(head.count, each);
  } else if (head.kind == Kind::List || head.kind == Kind::Record) {
    require_room(head.count, head_bytes);
  } else if (head.kind != Kind::Table) {
    fail(fmt::format("byte {} does not start a value", offset_ - head_bytes));
  }
  return head;
}

std::string Input::read_name() {
  const auto length = read_raw<std::uint32_t>();
  require_room(length, 1);
  std::string name(length, '\0');
  read_bytes(name.data(), length);
  return name;
}

void Input::require_end() const {
  if (offset_ != end_) {
    fail(fmt::format("{} bytes follow the scene", end_ - offset_));
  }
}

} // namespace tandem::scene::archive
