#include "scene/import/assimp/helper/skin.h"

namespace tandem::scene::assimp {

Skin read_skin(const Source &source, const Nodes &nodes, const aiMesh &mesh, Index node) {
  const Matrix to_file = source.to_file(mesh);
  std::vector<Joint> joints = {{node, to_file}};
  std::vector<Influence> influences;
  for (const aiBone *bone : std::span(mesh.mBones, mesh.mNumBones)) {
    const std::span<const Index> found = nodes.named(bone->mName.C_Str());
    const Matrix inverse_bind = matrix_of(bone->mOffsetMatrix) * to_file;
    if (found.empty() || !inverse_bind.is_finite()) {
      source.warn("bones that have no node, or a bind matrix that is not finite, are left out");
      continue;
    }
    for (const aiVertexWeight &weight : std::span(bone->mWeights, bone->mNumWeights)) {
      influences.push_back({weight.mVertexId, static_cast<Index>(joints.size()), weight.mWeight});
    }
    joints.push_back({found[0], inverse_bind});
  }
  return {std::move(joints), {std::move(influences), mesh.mNumVertices, source.place, source.log}};
}

} // namespace tandem::scene::assimp
