// The polygons of a mesh, and the layers of values on them.
#pragma once

#include "scene/import/fbx/document.h"

namespace tandem::scene::fbx {

struct Geometry {
  Mesh mesh;                         // Its slots have the numbers of the model's materials.
  Matrix to_file;                    // From its positions to the file's.
  std::vector<Index> control_points; // The file's vertex for each of the mesh's.
  std::size_t control_point_count = 0;
};

// `uv_sets` has, for each of the model's materials, the name of the UVs that it uses.
Geometry read_geometry(Document &document, const Element &geometry,
                       std::span<const std::string_view> uv_sets);

} // namespace tandem::scene::fbx
