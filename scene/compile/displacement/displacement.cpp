#include "scene/compile/displacement/displacement.h"

#include "scene/compile/displacement/dice.h"
#include "scene/compile/displacement/displace.h"
#include "scene/compile/geometry/attributes.h"
#include "scene/compile/geometry/object_attributes.h"
#include "scene/compile/geometry/objects.h"
#include "scene/compile/shaders/shader_programs.h"
#include "scene/model/placements.h"
#include "util/os/machine.h"

#include <set>

namespace tandem::scene {
namespace {

constexpr double max_diced_triangles = 1 << 28;

// With its share of the vertices, the flat arrays and a BVH while that is built.
double bytes_per_diced_triangle(const Mesh &cage) {
  double bytes = 270 + 24 * static_cast<double>(cage.motion.size());
  for (const Attribute &attribute : cage.attributes) {
    bytes += attribute.domain == Domain::Constant ? 0 : 4 * attribute.width;
  }
  return bytes;
}

struct ShapingPlacement {
  Index object = 0;
  std::size_t instance = 0;
  bool has_volume = false; // It is not flattened, or of no size.
};

// For each mesh that `needs` one, its first placement that has a volume, or else its very first.
template <class Needs>
std::map<Index, ShapingPlacement> first_placements(const EvaluatedScene &scene,
                                                   const Needs &needs) {
  std::map<Index, ShapingPlacement> firsts;
  for (Index i = 0; i < scene.objects.size(); i++) {
    const Object &object = scene.objects[i];
    const std::size_t count = count_placements(scene.authored, object);
    if (count == 0 || !needs(scene.meshes[object.mesh])) {
      continue;
    }
    ShapingPlacement &first = firsts.try_emplace(object.mesh, ShapingPlacement{i}).first->second;
    for (std::size_t instance = 0; instance < count && !first.has_volume; instance++) {
      if (may_be_entered(placement_of(scene.authored, object, instance))) {
        first = {i, instance, true};
      }
    }
  }
  return firsts;
}

bool is_displaced(const Mesh &mesh, const std::vector<ShaderFacts> &shaders) {
  return std::ranges::any_of(mesh.slots, [&](const MaterialSlot &slot) {
    return shaders[slot.shader].displacement_program != NO_INDEX;
  });
}

bool depends_on_camera(const EvaluatedScene &scene, const Mesh &mesh) {
  return (mesh.dicing && mesh.dicing->edge_length == 0 && !mesh.dicing->camera) ||
         std::ranges::any_of(mesh.slots, [&](const MaterialSlot &slot) {
           return displaces(scene.shaders[slot.shader]) &&
                  may_read_camera(scene.shaders[slot.shader]);
         });
}

// The stored attributes that its shaders read, or that what they read derives from.
std::set<std::string, std::less<>> attributes_read_on(const Mesh &mesh,
                                                      const std::vector<ShaderFacts> &shaders) {
  std::set<std::string, std::less<>> names;
  for (const MaterialSlot &slot : mesh.slots) {
    for (const auto *list :
         {&shaders[slot.shader].attributes, &shaders[slot.shader].displacement_attributes}) {
      for (const std::string &name : *list) {
        std::string_view stem = attribute_stem(name);
        names.insert({name, std::string(stem)});
        stem.remove_prefix(stem.starts_with(undisplaced_prefix) ? undisplaced_prefix.size() : 0);
        names.emplace(stem.substr(0, stem.rfind(tangent_suffix)));
      }
    }
  }
  const auto color = std::ranges::find(mesh.attributes, 4U, &Attribute::width);
  if (names.contains(color_attribute) && color != mesh.attributes.end()) {
    names.insert(color->name);
  }
  return names;
}

Mesh dice_and_displace(const EvaluatedScene &scene, ShapingPlacement placement,
                       const std::vector<ShaderFacts> &shaders, const kernel::FlatScene &flat,
                       double max_bytes) {
  Object object = scene.objects[placement.object];
  object.attributes = attributes_of_placement(scene, object, placement.instance);
  const Mesh &mesh = scene.meshes[object.mesh];
  const Matrix to_world = placement_of(scene.authored, object, placement.instance);
  // Not at the size of a preview.
  Camera camera = scene.camera;
  camera.width = scene.authored.camera.width;
  camera.height = scene.authored.camera.height;
  DicedMesh result;
  if (mesh.dicing) {
    const auto names = attributes_read_on(mesh, shaders);
    const double max_triangles =
        std::min(max_diced_triangles, max_bytes / bytes_per_diced_triangle(mesh));
    result = dice(mesh, *mesh.dicing, {camera, to_world, max_triangles},
                  [&](const std::string &name) { return names.contains(name); });
  } else {
    result.mesh = mesh;
  }
  if (is_displaced(mesh, shaders)) {
    displace(result.mesh, std::move(result.leaders), {object, to_world, camera}, shaders, flat);
  }
  return std::move(result.mesh);
}

} // namespace

void DisplacementCompiler::update_meshes(const EvaluatedScene &scene,
                                         const std::vector<ShaderFacts> &shaders,
                                         const kernel::FlatScene &flat, util::Log &log) {
  const std::map<Index, ShapingPlacement> first_users =
      first_placements(scene, [&](const Mesh &mesh) {
        return !mesh.triangles.empty() && (mesh.dicing || is_displaced(mesh, shaders));
      });
  std::erase_if(meshes_.entries,
                [&](const auto &entry) { return !first_users.contains(entry.first); });
  std::vector<Revision> results = {scene.meshes.revision()};
  double room = first_users.empty() ? 0 : util::usable_memory_bytes();
  for (const auto &[index, user] : first_users) {
    const ShapingPlacement placement = user;
    const Mesh &mesh = scene.meshes[index];
    const Object &object = scene.objects[user.object];
    std::vector<Revision> inputs = {
        scene.meshes.id(index), scene.meshes.revision(index), scene.objects.revision(user.object),
        object.instances != NO_INDEX ? scene.instances.revision(object.instances) : 0,
        !is_live_ && depends_on_camera(scene, mesh) ? scene.camera_revision : 0};
    for (const MaterialSlot &slot : mesh.slots) {
      const ShaderFacts &shader = shaders[slot.shader];
      inputs.push_back(shader.displacement_program != NO_INDEX ? shader.revision
                                                               : shader.mesh_revision);
    }
    auto &entry = meshes_.entries[index];
    entry.work.update(std::move(inputs), [&] {
      const auto step = log.time("dice and displace");
      entry.item.reset();
      entry.item = std::make_shared<Mesh>(dice_and_displace(scene, placement, shaders, flat, room));
    });
    room -= mesh.dicing
                ? static_cast<double>(entry.item->triangles.size()) * bytes_per_diced_triangle(mesh)
                : 0;
    results.push_back(entry.work.revision());
  }
  meshes_.work.join(std::move(results));
}

EvaluatedScene DisplacementCompiler::update(const EvaluatedScene &scene,
                                            const ShaderCompiler &shaders,
                                            const kernel::FlatScene &flat, util::Log &log) {
  looking_.update({scene.meshes.revision(), scene.objects.revision(), scene.instances.revision(),
                   shaders.revision(), is_live_ ? 0 : scene.camera_revision},
                  [&] { update_meshes(scene, shaders.facts(), flat, log); });
  EvaluatedScene displaced = scene;
  displaced.meshes = scene.meshes.with_derived(meshes_);
  return displaced;
}

} // namespace tandem::scene
