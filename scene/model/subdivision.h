// Subdivision surfaces, at one level for the whole mesh.
#pragma once

#include "scene/model/polygon_mesh.h"

#include <cstddef>
#include <span>

namespace tandem::scene {

inline constexpr int finest_default_level = 5;
inline constexpr std::size_t default_subdivided_triangles = std::size_t{1} << 17;
inline constexpr std::size_t max_subdivided_triangles = std::size_t{1} << 24;

// Throws an InputError for polygons, of which there must be one, that are beyond OpenSubdiv.
void require_few_neighbours(std::size_t points, std::span<const int> sizes,
                            std::span<const int> vertices, const util::Place &place);

// The finest level that stays within both defaults above, but at least 1.
int default_subdivision_level(const PolygonMesh &cage);

// Throws an InputError if they would be more than max_subdivided_triangles.
double subdivided_triangles(const PolygonMesh &cage, int level);

// The first level cuts each polygon into a quad for each corner; each further one cuts the quads in
// four. Catmull-Clark's points and normals are those of the limit surface, with Cycles' rules: open
// edges are smooth curves and their corners stay, UVs are smooth within an island and straight on
// its border, and other attributes are linear. Edges that are not manifold stay sharp.
// Throws an InputError if there would be more than max_subdivided_triangles.
PolygonMesh subdivide(const PolygonMesh &cage, Subdivision scheme, int level);

} // namespace tandem::scene
