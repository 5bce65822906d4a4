#include "scene/import/fbx/fbx.h"

#include "scene/import/common.h"
#include "scene/import/fbx/cameras_and_lamps.h"
#include "scene/import/fbx/deformers.h"
#include "scene/import/fbx/materials.h"
#include "scene/import/meshes/mtl_shader.h"
#include "scene/import/model_lamps.h"

#include <fmt/format.h>

namespace tandem::scene {
namespace fbx {
namespace {

class ObjectReader {
public:
  ObjectReader(Document &document, Nodes &nodes, Visibility &visibility, Scene &scene)
      : document_(document), nodes_(nodes), visibility_(visibility), scene_(scene),
        materials_(document, scene.files) {}

  void add_objects() {
    std::size_t hidden = 0;
    for (const Node &node : nodes_.all()) {
      for (const Element *geometry : node.model->parts("Geometry")) {
        first_holders_.try_emplace(geometry, &node);
        const bool blinks = visibility_.blinks(node);
        if (!blinks && !visibility_.is_shown_at_rest(node)) {
          hidden++;
        } else if (geometry->type == "Mesh") {
          add_object(node, *geometry, blinks);
        } else {
          document_.warn("NURBS and lines are left out; export surfaces as polygons");
        }
      }
    }
    report_hidden(hidden, scene_, document_.place(), document_.log());
  }

  // Until now, slots have had the numbers of their models' materials.
  void assign_shaders(float scene_size) {
    MtlShaderMaker maker(std::filesystem::path(document_.place().file).parent_path(), scene_size,
                         scene_.files, document_.log());
    std::map<std::pair<const Element *, Paint>, Index> shaders;
    for (std::size_t i = 0; i < scene_.meshes.size(); i++) {
      const Paint paint = paint_of(scene_.meshes[i]);
      const MaterialList &list = mesh_materials_[i];
      for (MaterialSlot &slot : scene_.meshes[i].slots) {
        const Element *material = list.empty() ? nullptr : list[slot.shader];
        const auto [entry, is_new] = shaders.try_emplace({material, paint}, scene_.shaders.size());
        if (is_new && material == nullptr) {
          add_plain_shader(scene_, paint);
        } else if (is_new) {
          scene_.shaders.push_back(maker.make(materials_.at(*material).mtl, paint));
        }
        slot.shader = entry->second;
      }
    }
  }

private:
  using MaterialList = std::vector<const Element *>;
  struct MadeMesh {
    Index index = NO_INDEX; // None if it has no triangles.
    Matrix to_file;
    bool is_skinned = false;
  };

  MadeMesh add_mesh(const Element &element, const MaterialList &materials) {
    std::vector<std::string_view> uv_sets(materials.empty() ? 1 : 0);
    for (const Element *material : materials) {
      uv_sets.push_back(materials_.at(*material).uv_set);
    }
    Geometry geometry = read_geometry(document_, element, uv_sets);
    if (geometry.mesh.triangles.empty()) {
      return {};
    }
    MadeMesh made = {static_cast<Index>(scene_.meshes.size()), geometry.to_file};
    if (std::optional<Deformer> deformer =
            read_deformer(document_, nodes_, element, geometry, *first_holders_.at(&element))) {
      deformer->mesh = made.index;
      made.is_skinned = !deformer->joints.empty();
      scene_.rig.deformers.push_back(std::move(*deformer));
    }
    scene_.meshes.push_back(std::move(geometry.mesh));
    mesh_materials_.push_back(materials);
    return made;
  }

  // Instances share a mesh if they have the same materials.
  void add_object(const Node &node, const Element &geometry, bool blinks) {
    document_.spend(node.model->inputs.size(), sizeof(Element::Input));
    const auto [entry, is_new] = meshes_.try_emplace({&geometry, node.model->parts("Material")});
    if (is_new) {
      entry->second = add_mesh(geometry, entry->first.second);
    }
    const MadeMesh &mesh = entry->second;
    if (mesh.index == NO_INDEX) {
      return;
    }
    Attachment attachment = {AttachedKind::Object, static_cast<Index>(scene_.objects.size()),
                             node.bone, node.geometric * mesh.to_file};
    // Its bones put a skinned mesh where its first model is. Others stand as they do to that one.
    if (const Node &first = *first_holders_.at(&geometry); mesh.is_skinned && &first == &node) {
      attachment.bone = NO_INDEX;
      attachment.offset = {};
    } else if (mesh.is_skinned) {
      document_.warn("instances of a skinned mesh may stand elsewhere than in their own program");
      attachment.offset =
          node.geometric * (first.world * first.geometric).inverse().value_or(Matrix{});
    }
    if (blinks) {
      attachment.bone = visibility_.add_blinking_bone(node, attachment.bone);
    }
    if (attachment.bone != NO_INDEX) {
      scene_.rig.attachments.push_back(attachment);
    }
    scene_.objects.push_back({.mesh = mesh.index, .name = node.model->name});
  }

  Document &document_;
  Nodes &nodes_;
  Visibility &visibility_;
  Scene &scene_;
  Materials materials_;
  std::map<const Element *, const Node *> first_holders_;
  std::map<std::pair<const Element *, MaterialList>, MadeMesh> meshes_;
  std::vector<MaterialList> mesh_materials_;
};

} // namespace
} // namespace fbx

Scene read_fbx(const std::filesystem::path &path, util::Log &log) {
  fbx::Document document(path, log);
  Scene scene = scene_for_model(UpAxis::Z);
  const Matrix &axes = document.axes();
  scene.setup.from_file_axes = axes.determinant() > 0 ? axes : Matrix::scale({-1, 1, 1}) * axes;
  fbx::Nodes nodes(document, scene.rig);
  fbx::Visibility visibility(document, nodes);
  fbx::ObjectReader objects(document, nodes, visibility, scene);
  objects.add_objects();
  add_cameras_and_lamps(document, nodes, visibility, scene);
  std::erase_if(scene.rig.animations,
                [](const Animation &animation) { return animation.tracks.empty(); });
  come_to_rest(scene, document.place(), log);
  const Extent extent = extent_of(scene);
  objects.assign_shaders(extent.size);
  if (document.exporter() != fbx::Exporter::Blender) {
    give_lamps_watts(scene, extent);
  }
  return scene;
}

} // namespace tandem::scene
