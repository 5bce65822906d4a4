#include "scene/archive/values.h"

#include "util/escape.h"

#include <fmt/format.h>

namespace tandem::scene::archive {
namespace {

constexpr int deepest_values = 64;

// A few bytes can stand for a large record of defaults. Real scenes stay far below this.
constexpr std::uint64_t free_memory = 256 << 20;
constexpr std::uint64_t memory_for_each_byte = 32;

} // namespace

std::size_t number_bytes(Kind kind) {
  switch (kind) {
  case Kind::Byte:
    return 1;
  case Kind::Short:
    return 2;
  case Kind::Unsigned:
  case Kind::Integer:
  case Kind::Float:
    return 4;
  case Kind::Long:
  case Kind::Double:
    return 8;
  default:
    return 0;
  }
}

std::string printable(std::string_view text) {
  constexpr std::size_t longest = 60;
  return util::escape_controls(text.substr(0, longest));
}

void ByteSink::write_head(Head head) {
  write_bytes(&head.kind, sizeof(head.kind));
  write_bytes(&head.count, sizeof(head.count));
}

void ByteSink::write_name(std::string_view name) {
  const auto length = static_cast<std::uint32_t>(name.size());
  write_bytes(&length, sizeof(length));
  write_bytes(name.data(), length);
}

Source::Source(util::Place place)
    : place_(std::move(place)), name_length_(place_.file.size()), memory_left_(free_memory) {}

void Source::allow_memory_for(std::uint64_t bytes) {
  memory_left_ += memory_for_each_byte * bytes;
}

double Source::read_number(Kind kind) {
  switch (kind) {
  case Kind::Byte:
    return read_raw<std::uint8_t>();
  case Kind::Short:
    return read_raw<std::uint16_t>();
  case Kind::Unsigned:
    return read_raw<std::uint32_t>();
  case Kind::Integer:
    return read_raw<std::int32_t>();
  case Kind::Long:
    return static_cast<double>(read_raw<std::int64_t>());
  case Kind::Float:
    return read_raw<float>();
  default:
    return read_raw<double>();
  }
}

void Source::skip(Head head, int depth) {
  if (depth > deepest_values) {
    fail(fmt::format("values nest more than {} deep", deepest_values));
  }
  if (head.kind == Kind::Table) {
    skip(read_head(), depth + 1);
  } else if (head.kind == Kind::List || head.kind == Kind::Record) {
    for (std::uint64_t i = 0; i < head.count; i++) {
      if (head.kind == Kind::Record) {
        read_name();
      }
      skip(read_head(), depth + 1);
    }
  } else {
    skip_bytes(head.count * (head.kind == Kind::Text ? 1 : number_bytes(head.kind)));
  }
}

void Source::claim_memory(std::uint64_t count, std::size_t bytes_each) {
  if (count > memory_left_ / bytes_each) {
    fail(fmt::format("the scene would take more memory than {} MiB and {} times the file's size",
                     free_memory >> 20, memory_for_each_byte));
  }
  memory_left_ -= count * bytes_each;
}

void Source::fail(const std::string &cause) const {
  throw util::InputError(place_, cause);
}

Source::Step::Step(Source &source, std::string_view name)
    : trail_(source.place_.file), length_(trail_.size()) {
  trail_ += (length_ == 0 ? "" : length_ == source.name_length_ ? ": " : ".") + printable(name);
}

Source::Step::Step(Source &source, std::size_t index)
    : trail_(source.place_.file), length_(trail_.size()) {
  trail_ += "[" + std::to_string(index) + "]";
}

} // namespace tandem::scene::archive
