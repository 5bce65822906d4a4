#include "scene/import/meshes/ply_header.h"

#include "scene/import/meshes/words.h"
#include "util/text.h"

#include <fmt/format.h>

#include <map>

namespace tandem::scene {
namespace {

constexpr std::size_t max_ply_declarations = 65536;

PlyType ply_type(std::string_view word, const InputFile &file) {
  using enum PlyType::Kind;
  static const std::map<std::string, PlyType> types = {
      {"char", {Signed, 1}},     {"int8", {Signed, 1}},     {"uchar", {Unsigned, 1}},
      {"uint8", {Unsigned, 1}},  {"short", {Signed, 2}},    {"int16", {Signed, 2}},
      {"ushort", {Unsigned, 2}}, {"uint16", {Unsigned, 2}}, {"int", {Signed, 4}},
      {"int32", {Signed, 4}},    {"uint", {Unsigned, 4}},   {"uint32", {Unsigned, 4}},
      {"int64", {Signed, 8}},    {"uint64", {Unsigned, 8}}, {"float", {Real, 4}},
      {"float32", {Real, 4}},    {"double", {Real, 8}},     {"float64", {Real, 8}}};
  const auto found = types.find(util::lower_case(word));
  if (found == types.end()) {
    file.fail(fmt::format("{} is not a type of PLY", shown(word)));
  }
  return found->second;
}

PlyFormat ply_format(std::string_view word, const InputFile &file) {
  const std::string name = util::lower_case(word);
  if (name == "binary_little_endian") {
    return PlyFormat::LittleEndian;
  }
  if (name == "binary_big_endian") {
    return PlyFormat::BigEndian;
  }
  if (name != "ascii") {
    file.fail(fmt::format("{} is not a format of PLY", shown(word)));
  }
  return PlyFormat::Text;
}

PlyElement ply_element(std::string_view text, const InputFile &file) {
  const std::string name = util::lower_case(take_word(text));
  const std::int64_t count = require_whole(take_word(text), file);
  if (count < 0) {
    file.fail(fmt::format("the count of {} is negative", shown(name)));
  }
  return {name, static_cast<std::uint64_t>(count)};
}

PlyProperty ply_property(std::string_view text, const InputFile &file) {
  PlyProperty property{};
  std::string_view type = take_word(text);
  if (util::lower_case(type) == "list") {
    property.length_type = ply_type(take_word(text), file);
    type = take_word(text);
  }
  property.type = ply_type(type, file);
  property.name = util::lower_case(take_word(text));
  return property;
}

void check_ply_counts(const PlyHeader &header, const InputFile &file) {
  const bool is_text = header.format == PlyFormat::Text;
  // The last line of text needs no ending.
  std::uint64_t left = file.bytes_left() + (is_text ? 1 : 0);
  for (const PlyElement &element : header.elements) {
    std::uint64_t min_each = 0;
    for (const PlyProperty &property : element.properties) {
      const std::size_t in_text = property.length_type && min_each > 0 ? 0 : 2;
      min_each += is_text ? in_text : property.length_type.value_or(property.type).bytes;
    }
    if (min_each > 0 && element.count > left / min_each) {
      throw util::InputError(
          {file.place().file},
          fmt::format("the file is cut short, or its header is wrong: it is too small for {} of {}",
                      element.count, shown(element.name)));
    }
    left -= element.count * min_each;
  }
}

} // namespace

PlyHeader read_ply_header(InputFile &file) {
  std::optional<std::string_view> line = file.line();
  while (line && trimmed(*line).empty()) {
    line = file.line();
  }
  if (!line || util::lower_case(trimmed(*line)) != "ply") {
    file.fail("this is not a PLY file: it does not start with 'ply'");
  }
  PlyHeader header;
  std::optional<PlyFormat> format;
  for (std::size_t count = 0; (line = file.line()) && count < max_ply_declarations; count++) {
    // Other lines are remarks: old exporters leave out the word "comment".
    const std::string keyword = util::lower_case(take_word(*line));
    if (keyword == "format") {
      format = ply_format(take_word(*line), file);
    } else if (keyword == "element") {
      header.elements.push_back(ply_element(*line, file));
    } else if (keyword == "property") {
      if (header.elements.empty()) {
        file.fail("a property comes before any element");
      }
      header.elements.back().properties.push_back(ply_property(*line, file));
    } else if (keyword == "comment" && util::lower_case(take_word(*line)) == "texturefile") {
      header.texture_files.emplace_back(trimmed(*line));
    } else if (keyword == "end_header") {
      if (!format) {
        file.fail("the header names no format");
      }
      header.format = *format;
      check_ply_counts(header, file);
      return header;
    }
  }
  file.fail(line ? fmt::format("there is no 'end_header' in {} lines", max_ply_declarations)
                 : "the file is cut short: there is no 'end_header'");
}

} // namespace tandem::scene
