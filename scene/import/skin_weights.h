// Turns the vertices that each bone moves, as FBX and Collada list them, into the bones that move
// each vertex.
#pragma once

#include "scene/model/rig.h"
#include "util/log.h"

#include <span>

namespace tandem::scene {

struct Influence {
  Index vertex = 0;
  Index joint = 0;
  float weight = 0;
};

// Vertices that no bone moves follow joint 0.
class SkinWeights {
public:
  SkinWeights(std::vector<Influence> influences, std::size_t vertex_count, const util::Place &place,
              util::Log &log);

  [[nodiscard]] bool exists() const { return width_ > 0; }
  // Equal for vertices that move alike.
  [[nodiscard]] std::uint64_t signature(Index vertex) const;
  // `vertices` has the file's vertex for each of the mesh's.
  void give_to(Deformer &deformer, std::span<const Index> vertices) const;

private:
  struct Share {
    Index joint;
    float weight;
  };

  [[nodiscard]] std::span<const Share> of(Index vertex) const {
    return std::span(shares_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
  }

  std::vector<Share> shares_;       // Vertex by vertex, the strongest first.
  std::vector<std::size_t> starts_; // For each vertex, and one more.
  std::size_t width_ = 0;
};

} // namespace tandem::scene
