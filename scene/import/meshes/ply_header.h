// What a PLY file says that it holds.
#pragma once

#include "scene/import/meshes/input_file.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tandem::scene {

enum class PlyFormat { Text, LittleEndian, BigEndian };

struct PlyType {
  enum class Kind { Signed, Unsigned, Real };
  Kind kind;
  std::size_t bytes;
};

struct PlyProperty {
  std::string name; // In lower case, as is an element's.
  PlyType type;
  std::optional<PlyType> length_type; // If it is a list.
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;
};

struct PlyHeader {
  PlyFormat format = PlyFormat::Text;
  std::vector<PlyElement> elements;
  std::vector<std::string> texture_files;
};

// Leaves the file at its data, which is checked to be long enough for the counts.
PlyHeader read_ply_header(InputFile &file);

} // namespace tandem::scene
