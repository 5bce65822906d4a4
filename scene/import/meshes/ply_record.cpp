#include "scene/import/meshes/ply_record.h"

#include "scene/import/meshes/words.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>

namespace tandem::scene {
namespace {

constexpr double longest_ply_list = 1 << 26;

double decode_ply_number(const char *bytes, PlyType type, bool is_big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < type.bytes; i++) {
    bits = bits << 8 | static_cast<unsigned char>(bytes[is_big_endian ? i : type.bytes - 1 - i]);
  }
  if (type.kind == PlyType::Kind::Real) {
    return type.bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                           : std::bit_cast<double>(bits);
  }
  if (type.kind == PlyType::Kind::Signed) {
    const std::size_t spare = 64 - 8 * type.bytes;
    // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): every type has a byte.
    return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  }
  return static_cast<double>(bits);
}

} // namespace

PlyRecord::PlyRecord(InputFile &file, PlyFormat format, const PlyElement &element, util::Log &log)
    : file_(file), format_(format), element_(element), log_(log),
      numbers_(element.properties.size()), lists_(numbers_.size()), is_kept_(numbers_.size()) {}

std::optional<std::size_t> PlyRecord::find(std::initializer_list<std::string_view> names,
                                           bool is_list) const {
  for (const std::string_view name : names) {
    for (std::size_t i = 0; i < element_.properties.size(); i++) {
      const PlyProperty &property = element_.properties[i];
      if (property.name == name && property.length_type.has_value() == is_list) {
        return i;
      }
    }
  }
  return std::nullopt;
}

std::optional<std::size_t>
PlyRecord::find_number(std::initializer_list<std::string_view> names) const {
  return find(names, false);
}

std::optional<std::size_t> PlyRecord::find_list(std::initializer_list<std::string_view> names) {
  const std::optional<std::size_t> found = find(names, true);
  if (found) {
    is_kept_[*found] = true;
  }
  return found;
}

bool PlyRecord::next() {
  if (records_read_ == element_.count || numbers_.empty()) {
    return false;
  }
  records_read_++;
  if (format_ == PlyFormat::Text) {
    start_line();
  }
  for (std::size_t i = 0; i < numbers_.size(); i++) {
    const PlyProperty &property = element_.properties[i];
    if (!property.length_type) {
      numbers_[i] = read_number(property.type);
    } else if (format_ == PlyFormat::Text && line_.empty() && !is_kept_[i] &&
               i + 1 == numbers_.size()) {
      // Some files declare a last list that they never write.
      log_.warn_once(file_.place(), "a list that the header declares is missing");
    } else {
      read_list(i);
    }
  }
  if (!line_.empty() && !without_comment(trimmed(line_)).empty()) {
    fail("the line has more numbers than the header declares");
  }
  return true;
}

void PlyRecord::start_line() {
  do {
    const std::optional<std::string_view> line = file_.line();
    if (!line) {
      fail("the file is cut short");
    }
    line_ = trimmed(*line);
  } while (line_.empty());
}

double PlyRecord::read_number(PlyType type) {
  if (format_ == PlyFormat::Text) {
    return require_real(take_word(line_), file_);
  }
  if (file_.bytes_left() < type.bytes) {
    fail("the file is cut short");
  }
  return decode_ply_number(file_.bytes(type.bytes), type, format_ == PlyFormat::BigEndian);
}

void PlyRecord::read_list(std::size_t property) {
  const PlyProperty &declared = element_.properties[property];
  const double length = read_number(*declared.length_type);
  if (!(length >= 0 && length <= longest_ply_list) || length != std::floor(length)) {
    fail(fmt::format("a list has a length of {}, but may have 0 to {}", length, longest_ply_list));
  }
  const bool is_kept = is_kept_[property];
  lists_[property].clear();
  for (auto left = static_cast<std::size_t>(length); left > 0; left--) {
    const double value = read_number(declared.type);
    if (is_kept) {
      lists_[property].push_back(value);
    }
  }
}

void PlyRecord::fail(const std::string &cause) const {
  file_.fail(fmt::format("{} (in {} {} of {})", cause, shown(element_.name), records_read_,
                         element_.count));
}

} // namespace tandem::scene
