// Cuts one face of a cage into triangles, in the plane of its parameters, by split and dice:
// Fisher, Fatahalian, Boulos, Akeley, Mark and Hanrahan 2009, "DiagSplit: Parallel, Crack-free,
// Adaptive Tessellation for Micropolygon Rendering". An edge gets its vertices once, and patches
// are split only between those, so neighbours always agree.
#pragma once

#include "scene/model/mesh.h"

#include <functional>
#include <span>

namespace tandem::scene {

// A quad has one unit square. Any other face has one for each corner, which is its origin, with u
// running to the middle of the next edge and v to that of the last.
struct FacePlace {
  Index square = 0;
  float u = 0, v = 0;
};

// How many edges of the wanted length would span the straight line between two places.
using EdgeMeasure = std::function<float(FacePlace from, FacePlace to)>;

struct DicingRule {
  EdgeMeasure measure;
  float max_cuts; // Across one square.
};

// Where the line between two places of a square gets vertices: shares of the way, without its ends.
std::vector<float> cut_edge(const DicingRule &rule, FacePlace from, FacePlace to);

// The place so far along an edge of a face with that many corners.
FacePlace place_on_edge(std::size_t corners, std::size_t edge, float along);

class DicedFace {
public:
  // `edges` has cut_edge() of each. Unless the face is a quad, they must all include one half.
  // `count` is told of all triangles long before they are made, and may throw.
  DicedFace(const DicingRule &rule, std::span<const std::vector<float>> edges,
            const std::function<void(std::size_t triangles)> &count);

  // The first vertices go round the face: each corner, and then the cuts of its edge.
  [[nodiscard]] std::size_t vertex_count() const { return places_.size() + grid_vertices_; }
  [[nodiscard]] std::size_t triangle_count() const { return triangles_; }
  // The triangles' indices start at `first_vertex`.
  void write(std::span<FacePlace> places, std::span<std::array<Index, 3>> triangles,
             Index first_vertex) const;

private:
  struct SideVertex {
    Index index;
    FacePlace place; // In the square of its patch.
  };
  using Side = std::vector<SideVertex>; // With both ends.
  using Patch = std::array<Side, 4>;    // Anticlockwise.
  struct Leaf {
    Patch sides;
    std::size_t first_vertex, first_triangle;
  };

  SideVertex add_vertex(FacePlace place);
  Side join(const DicingRule &rule, SideVertex from, SideVertex to);
  void split(const DicingRule &rule, Patch whole, const std::function<void(std::size_t)> &count);
  static void write_leaf(const Patch &sides, Index first_inside, FacePlace *places,
                         std::array<Index, 3> *triangles);

  std::vector<FacePlace> places_; // Of the vertices on the sides of patches.
  std::vector<Leaf> leaves_;
  std::size_t grid_vertices_ = 0;
  std::size_t triangles_ = 0;
};

} // namespace tandem::scene
