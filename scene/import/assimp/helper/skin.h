// The bones that move each of a mesh's vertices.
#pragma once

#include "scene/import/assimp/helper/nodes.h"

namespace tandem::scene::assimp {

class Skin {
public:
  // Vertices that no bone moves follow the mesh's own node.
  Skin(const Source &source, const Nodes &nodes, const aiMesh &mesh, Index node);

  [[nodiscard]] bool exists() const { return width_ > 0; }
  // Equal for vertices that move alike.
  [[nodiscard]] std::uint64_t signature(Index vertex) const;
  // `vertices` has Assimp's vertex for each of the mesh's.
  [[nodiscard]] Deformer deformer(const Mesh &mesh, std::span<const Index> vertices) const;

private:
  struct Influence {
    Index joint = 0;
    float weight = 0;
  };

  [[nodiscard]] std::span<const Influence> of(Index vertex) const {
    return {influences_.data() + vertex * width_, width_};
  }

  std::vector<Joint> joints_;
  std::size_t width_ = 0;
  std::vector<Influence> influences_;
};

} // namespace tandem::scene::assimp
