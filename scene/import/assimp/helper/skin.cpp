#include "scene/import/assimp/helper/skin.h"

#include "scene/model/require.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

namespace tandem::scene::assimp {
namespace {

constexpr std::size_t most_influences = 16;
constexpr std::size_t most_joints = 65535;

std::size_t widest_influence(const Source &source, const aiMesh &mesh) {
  std::vector<Index> counts(mesh.mNumVertices);
  Index widest = 0;
  for (const aiBone *bone : std::span(mesh.mBones, mesh.mNumBones)) {
    for (const aiVertexWeight &weight : std::span(bone->mWeights, bone->mNumWeights)) {
      if (weight.mVertexId >= counts.size()) {
        throw util::InputError(source.place, "a bone moves a vertex that does not exist");
      }
      widest = std::max(widest, counts[weight.mVertexId] += weight.mWeight > 0 ? 1 : 0);
    }
  }
  if (widest > most_influences) {
    source.warn(fmt::format("only the {} strongest bones move a vertex", most_influences));
  }
  return std::min<std::size_t>(widest, most_influences);
}

} // namespace

Skin::Skin(const Source &source, const Nodes &nodes, const aiMesh &mesh, Index node)
    : joints_{{node}}, width_(widest_influence(source, mesh)),
      influences_(width_ * mesh.mNumVertices) {
  require(mesh.mNumBones <= most_joints, source.place, "a mesh has more than 65535 bones");
  for (const aiBone *bone : std::span(mesh.mBones, exists() ? mesh.mNumBones : 0)) {
    const std::span<const Index> found = nodes.named(bone->mName);
    const Matrix inverse_bind = matrix_of(bone->mOffsetMatrix);
    if (found.empty() || !inverse_bind.is_finite()) {
      source.warn("bones that have no node, or a bind matrix that is not finite, are left out");
      continue;
    }
    for (const aiVertexWeight &weight : std::span(bone->mWeights, bone->mNumWeights)) {
      const std::span own(influences_.data() + weight.mVertexId * width_, width_);
      Influence &weakest = *std::ranges::min_element(own, {}, &Influence::weight);
      if (kernel::is_finite(weight.mWeight) && weight.mWeight > weakest.weight) {
        weakest = {static_cast<Index>(joints_.size()), weight.mWeight};
      }
    }
    joints_.push_back({found[0], inverse_bind});
  }
}

std::uint64_t Skin::signature(Index vertex) const {
  return exists() ? XXH3_64bits(of(vertex).data(), of(vertex).size_bytes()) : 0;
}

Deformer Skin::deformer(const Mesh &mesh, std::span<const Index> vertices) const {
  Deformer made = {.rest = {mesh.positions, mesh.normals},
                   .joints = joints_,
                   .influences = static_cast<Index>(width_)};
  for (const Index vertex : vertices) {
    double sum = 0;
    for (const Influence &influence : of(vertex)) {
      sum += influence.weight;
    }
    for (const Influence &influence : of(vertex)) {
      made.joint_indices.push_back(static_cast<std::uint16_t>(influence.joint));
      made.joint_weights.push_back(sum > 0 ? static_cast<float>(influence.weight / sum) : 0);
    }
    if (sum == 0) {
      made.joint_weights.back() = 1;
    }
  }
  return made;
}

} // namespace tandem::scene::assimp
