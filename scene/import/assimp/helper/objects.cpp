#include "scene/import/assimp/helper/objects.h"

#include "scene/import/assimp/helper/materials.h"
#include "scene/import/assimp/helper/skin.h"
#include "scene/import/common.h"
#include "scene/import/meshes/distinct.h"
#include "scene/import/meshes/faces.h"
#include "scene/model/require.h"

#include <algorithm>

namespace tandem::scene::assimp {
namespace {

// Assimp has a vertex for each corner. This joins those that only differ in normal or UV.
class Welder {
public:
  Welder(const Source &source, const aiMesh &mesh, const SkinWeights &skin)
      : source_(source), mesh_(mesh), skin_(skin) {
    const unsigned set = uv_set_of(*source.scene->mMaterials[mesh.mMaterialIndex]);
    uvs_ = mesh.mTextureCoords[mesh.HasTextureCoords(set) ? set : 0];
    faces_.place = source.place;
    // Exporters fill a set of colours that was never painted with black.
    const std::span colors(mesh.mColors[0], mesh.HasVertexColors(0) ? mesh.mNumVertices : 0);
    is_painted_ = std::ranges::any_of(
        colors, [](const aiColor4D &color) { return color.r > 0 || color.g > 0 || color.b > 0; });
  }

  // Also gives Assimp's vertex for each of the mesh's.
  Mesh weld(std::vector<Index> &vertices) && {
    for (const aiFace &face : std::span(mesh_.mFaces, mesh_.mNumFaces)) {
      if (face.mNumIndices < 3) {
        source_.warn("points and lines have no area, and are left out");
        continue;
      }
      for (const Index vertex : std::span(face.mIndices, face.mNumIndices)) {
        add_corner(vertex);
      }
      faces_.end_face(face.mNumIndices);
    }
    faces_.uvs.values = std::move(distinct_uvs_).take_values();
    make_colors_linear(faces_.vertex_colors);
    Mesh mesh = mesh_from_faces(faces_, source_.log, &vertices);
    for (MaterialSlot &slot : mesh.slots) {
      slot.shader = mesh_.mMaterialIndex;
    }
    for (Index &vertex : vertices) {
      vertex = first_vertices_[vertex];
    }
    return mesh;
  }

private:
  struct WeldedPoint {
    std::uint64_t skin;
    Vector3 position;
    Vector3 color;
  };

  void add_corner(Index vertex) {
    if (vertex >= mesh_.mNumVertices || mesh_.mVertices == nullptr) {
      throw util::InputError(source_.place, "a face has a vertex that does not exist");
    }
    const aiColor4D color = is_painted_ ? mesh_.mColors[0][vertex] : aiColor4D();
    const WeldedPoint point = {
        skin_.signature(vertex), vector_of(mesh_.mVertices[vertex]), {color.r, color.g, color.b}};
    const Index position = points_.number_of(point);
    if (position == first_vertices_.size()) {
      first_vertices_.push_back(vertex);
      faces_.positions.push_back(point.position);
      faces_.vertex_colors.resize(is_painted_ ? position + 1 : 0, point.color);
    }
    const std::size_t corner = faces_.vertices.size();
    faces_.vertices.push_back(position);
    if (mesh_.HasNormals()) {
      faces_.normals.refer(corner, static_cast<Index>(corner));
      faces_.normals.values.push_back(vector_of(mesh_.mNormals[vertex]));
    }
    if (uvs_ != nullptr) {
      faces_.uvs.refer(corner, distinct_uvs_.number_of({uvs_[vertex].x, uvs_[vertex].y}));
    }
  }

  const Source &source_;
  const aiMesh &mesh_;
  const SkinWeights &skin_;
  const aiVector3D *uvs_ = nullptr;
  bool is_painted_ = false;
  Faces faces_;
  Distinct<WeldedPoint> points_;
  Distinct<kernel::float2> distinct_uvs_;
  std::vector<Index> first_vertices_; // For each position.
};

struct MadeMesh {
  Index index = NO_INDEX; // None if it has no triangles.
  bool is_skinned = false;
};

MadeMesh add_mesh(const Source &source, const Nodes &nodes, Index node, Index number,
                  Scene &scene) {
  const aiScene &file = *source.scene;
  require(number < file.mNumMeshes && file.mMeshes[number]->mMaterialIndex < file.mNumMaterials,
          source.place, "a node has a mesh or material that does not exist");
  const aiMesh &original = *file.mMeshes[number];
  if (original.mNumAnimMeshes > 0) {
    source.warn("blend shapes and morphs are not supported, and are ignored; glTF keeps them");
  }
  Skin skin = read_skin(source, nodes, original, node);
  std::vector<Index> vertices;
  Mesh mesh = Welder(source, original, skin.weights).weld(vertices);
  if (mesh.triangles.empty()) {
    return {};
  }
  const MadeMesh made = {static_cast<Index>(scene.meshes.size()), skin.weights.exists()};
  if (made.is_skinned) {
    scene.rig.deformers.push_back({.mesh = made.index,
                                   .rest = {mesh.positions, mesh.normals},
                                   .joints = std::move(skin.joints)});
    skin.weights.give_to(scene.rig.deformers.back(), vertices);
  }
  scene.meshes.push_back(std::move(mesh));
  return made;
}

} // namespace

void add_objects(const Source &source, const Nodes &nodes, Scene &scene) {
  std::map<Index, MadeMesh> meshes;
  std::size_t hidden = 0;
  for (Index node = 0; node < nodes.size(); node++) {
    if (nodes.is_hidden(node)) {
      hidden += nodes.at(node).mNumMeshes > 0 ? 1 : 0;
      continue;
    }
    for (const Index number : std::span(nodes.at(node).mMeshes, nodes.at(node).mNumMeshes)) {
      const auto [entry, is_new] = meshes.try_emplace(number);
      if (is_new) {
        entry->second = add_mesh(source, nodes, node, number, scene);
      }
      const auto [mesh, is_skinned] = entry->second;
      // Its bones alone place a skinned mesh, so a second one would lie on the first.
      if (mesh == NO_INDEX || (is_skinned && !is_new)) {
        continue;
      }
      if (!is_skinned) {
        scene.rig.attachments.push_back({AttachedKind::Object,
                                         static_cast<Index>(scene.objects.size()), node,
                                         source.to_file(*source.scene->mMeshes[number])});
      }
      scene.objects.push_back({.mesh = mesh, .name = nodes.at(node).mName.C_Str()});
    }
  }
  report_hidden(hidden, scene, source.place, source.log);
}

} // namespace tandem::scene::assimp
