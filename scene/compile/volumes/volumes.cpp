#include "scene/compile/volumes/volumes.h"

#include "scene/compile/bvh/bounds.h"
#include "scene/compile/geometry/attributes.h"
#include "scene/compile/shaders/svm_runner.h"
#include "scene/model/placements.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace tandem::scene {

namespace {

using kernel::uint;

bool has_volume(const kernel::KernelShader &shader) {
  return (shader.flags & kernel::SHADER_HAS_VOLUME) != 0;
}

// Wherever each of flat.objects is while the shutter is open. Only a mesh with few instances is
// gone through point by point.
class ObjectBounds {
public:
  ObjectBounds(const EvaluatedScene &scene, const kernel::FlatScene &flat)
      : scene_(scene), flat_(flat), users_(scene.meshes.size()) {
    for (Index i = 0; i < scene.objects.size(); i++) {
      users_[scene.objects[i].mesh] += flat.first_objects[i + 1] - flat.first_objects[i];
    }
  }

  [[nodiscard]] bool is_exact(uint index) const {
    constexpr std::size_t few = 16;
    const Object &object = scene_.objects[flat_.owner_of(index)];
    const Mesh &mesh = scene_.meshes[object.mesh];
    const bool is_plain = mesh.kind == MeshKind::Triangles && mesh.motion.empty();
    return object.instances == NO_INDEX &&
           ((is_plain && users_[object.mesh] <= few) || flat_.objects[index].tree == NO_INDEX);
  }

  [[nodiscard]] Bounds of(uint index) const {
    const kernel::KernelObject &record = flat_.objects[index];
    if (!is_exact(index)) {
      return record.tree == NO_INDEX
                 ? Bounds()
                 : flat_.trees[record.tree].bounds.swept(record, flat_.motions.data());
    }
    const Object &object = scene_.objects[flat_.owner_of(index)];
    Bounds bounds;
    if (object.transform.leaves_area()) {
      for (const Vector3 &position : scene_.meshes[object.mesh].positions) {
        bounds.grow(object.transform.apply(position));
        for (const Matrix &step : object.motion) {
          bounds.grow(step.apply(position));
        }
      }
    }
    return bounds;
  }

  // With the camera.
  [[nodiscard]] Bounds of_all() const {
    Bounds bounds;
    bounds.grow(scene_.camera.transform.column(3));
    for (uint i = 0; i < flat_.first_objects.back(); i++) {
      bounds.grow(of(i));
    }
    return bounds;
  }

private:
  const EvaluatedScene &scene_;
  const kernel::FlatScene &flat_;
  std::vector<std::size_t> users_;
};

// Whether the triangles that have the shader wind around the point: van Oosterom and Strackee's
// solid angle, summed. Unlike a ray, that has no edge to slip through.
bool encloses(const Mesh &mesh, Index shader, Vector3 point) {
  double angle = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); i++) {
    if (mesh.slots[mesh.triangle_slots.empty() ? 0 : mesh.triangle_slots[i]].shader == shader) {
      const auto towards = [&](std::size_t corner) {
        return normalize_or(mesh.positions[mesh.triangles[i][corner]] - point, {});
      };
      const Vector3 a = towards(0);
      const Vector3 b = towards(1);
      const Vector3 c = towards(2);
      angle += 2 * std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
  }
  return angle > 2 * std::numbers::pi;
}

std::vector<Attribute> constants_of(const EvaluatedScene &scene, const Object &object,
                                    std::size_t instance) {
  std::vector<Attribute> constants;
  std::ranges::copy_if(scene.meshes[object.mesh].attributes, std::back_inserter(constants),
                       [](const Attribute &stored) { return stored.domain == Domain::Constant; });
  std::ranges::move(attributes_of_placement(scene, object, instance),
                    std::back_inserter(constants));
  return constants;
}

// Returns the first binding.
uint bind_attributes(const EvaluatedScene &scene, const Object &object, std::size_t instance,
                     Index shader, const std::vector<std::string> &names, const GridCompiler &grids,
                     kernel::FlatScene &flat) {
  const Id mesh = scene.meshes.id(object.mesh);
  const bool has_grids = scene.authored.meshes[object.mesh].volume.has_value();
  if (const auto velocity = has_grids ? grids.velocity(mesh) : std::nullopt) {
    flat.attribute_bindings.push_back(*velocity);
    flat.written.attribute_bindings.note(flat.attribute_bindings.size() - 1,
                                         flat.attribute_bindings.size());
  }
  const uint first =
      bind_constant_attributes(constants_of(scene, object, instance), &object, names, flat);
  for (std::size_t i = 0; has_grids && i < names.size(); i++) {
    if (const auto grid = grids.binding(mesh, names[i], scene.shaders[shader].cubic_grids)) {
      flat.attribute_bindings[first + i] = *grid;
    }
  }
  return first;
}

void describe_voxels(const Volume &voxels, bool has_velocity, const kernel::KernelObject &object,
                     kernel::KernelVolume &volume) {
  if (voxels.keeps_opacity) {
    const Vector3 diagonal = kernel::splat3(std::numbers::inv_sqrt3_v<float>);
    volume.density_scale =
        kernel::safe_divide(1.0f, length(transform_direction(object.to_world, diagonal)));
  }
  volume.velocity_scale = has_velocity ? voxels.velocity_scale : 0;
  volume.grid_time = voxels.grid_time;
}

void set_volume_constants(kernel::FlatScene &flat) {
  flat.constants.integrator.world_volume = has_volume(flat.shaders[world_shader])
                                               ? static_cast<uint>(flat.volumes.size() - 1)
                                               : NO_INDEX;
  for (const kernel::KernelVolume &volume : flat.volumes) {
    flat.constants.features |=
        kernel::FEATURE_VOLUMES | (volume.grid != NO_INDEX ? kernel::FEATURE_TRACKING : 0);
  }
}

float homogeneous_extinction(const kernel::FlatScene &flat, uint volume) {
  float extinction = 0;
  for (uint pose = 0; pose < ray_poses; pose++) {
    extinction = std::max(extinction, extinction_at(view_of(flat), volume, {}, pose));
  }
  return extinction;
}

} // namespace

void VolumeCompiler::list(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                          const GeometryCompiler &geometry, const GridCompiler &grids,
                          kernel::FlatScene &flat) {
  flat.attribute_bindings.resize(geometry.ends().bindings);
  flat.attribute_values.resize(geometry.ends().values);
  flat.volumes.clear();
  mesh_bounds_.clear();
  const bool has_any = std::ranges::any_of(flat.shaders, has_volume);
  for (Index index = 0; has_any && index < scene.objects.size(); index++) {
    const Object &owner = scene.objects[index];
    const Mesh &mesh = scene.meshes[owner.mesh];
    // In order, which the kernel's search relies on.
    std::map<Index, uint> first_bindings;
    for (const MaterialSlot &slot : mesh.slots) {
      if (has_volume(flat.shaders[slot.shader])) {
        first_bindings[slot.shader] = NO_INDEX;
      }
    }
    if (first_bindings.empty() || mesh.primitive_count() == 0) {
      continue;
    }
    const bool instances_differ =
        owner.instances != NO_INDEX && !scene.instances[owner.instances].attributes.empty();
    if (const auto [box, is_new] = mesh_bounds_.try_emplace(owner.mesh); is_new) {
      for (const Vector3 &position : mesh.positions) {
        box->second.grow(position);
      }
      for (const MotionStep &step : mesh.motion) {
        std::ranges::for_each(step.positions, [box = box](Vector3 at) { box->second.grow(at); });
      }
    }
    for (uint object = flat.first_objects[index]; object < flat.first_objects[index + 1];
         object++) {
      flat.objects[object].first_volume = static_cast<uint>(flat.volumes.size());
      for (auto &[shader, first_binding] : first_bindings) {
        if (first_binding == NO_INDEX || instances_differ) {
          first_binding = bind_attributes(scene, owner, object - flat.first_objects[index], shader,
                                          shaders[shader].attributes, grids, flat);
        }
        flat.volumes.push_back({shader, object, NO_INDEX, 0, first_binding, 1});
        if (const std::optional<Volume> &voxels = scene.authored.meshes[owner.mesh].volume) {
          describe_voxels(*voxels, grids.velocity(scene.meshes.id(owner.mesh)).has_value(),
                          flat.objects[object], flat.volumes.back());
        }
      }
    }
    flat.written.objects.note(flat.first_objects[index], flat.first_objects[index + 1]);
  }
  if (has_volume(flat.shaders[world_shader])) {
    flat.volumes.push_back({world_shader, NO_INDEX, NO_INDEX, 0, 0, 1});
  }
  flat.written.volumes.note_all();
}

void VolumeCompiler::add_majorants(const EvaluatedScene &scene,
                                   const std::vector<ShaderFacts> &shaders, kernel::FlatScene &flat,
                                   util::Log &log) {
  std::vector<uint> heterogeneous;
  for (uint i = 0; i < flat.volumes.size(); i++) {
    if (shaders[flat.volumes[i].shader].volume_varies) {
      heterogeneous.push_back(i);
    } else {
      flat.volumes[i].mean_extinction = homogeneous_extinction(flat, i);
    }
  }
  const auto before = std::exchange(grids_, {});
  if (heterogeneous.empty()) {
    return;
  }
  const ObjectBounds bounds(scene, flat);
  std::erase_if(heterogeneous, [&](uint volume) {
    const uint object = flat.volumes[volume].object;
    return object != NO_INDEX && flat.objects[object].tree == NO_INDEX &&
           !(bounds.of(object).low.x < FAR_AWAY);
  });
  const auto inputs_of = [&](const kernel::KernelVolume &volume) {
    const ShaderFacts &shader = shaders[volume.shader];
    const bool spans_scene = volume.object == NO_INDEX && !is_live_;
    std::vector<Revision> inputs = {
        shader.revision, heterogeneous.size(),
        shader.volume_reads_camera || spans_scene ? scene.camera_revision : 0,
        spans_scene ? flat.placement : 0};
    if (volume.object != NO_INDEX) {
      const Index owner = flat.owner_of(volume.object);
      const Object &object = scene.objects[owner];
      inputs.insert(inputs.end(),
                    {scene.objects.id(owner), scene.objects.revision(owner),
                     scene.meshes.revision(object.mesh), volume.object - flat.first_objects[owner],
                     object.instances != NO_INDEX ? scene.instances.revision(object.instances) : 0,
                     bounds.is_exact(volume.object) ? 1U : 0U});
    }
    return inputs;
  };
  const kernel::SceneView view = view_of(flat);
  MediumRanges ranges(view);
  std::vector<MajorantGrid *> grids;
  std::vector<std::size_t> missing;
  for (const uint volume : heterogeneous) {
    const std::vector<Revision> inputs = inputs_of(flat.volumes[volume]);
    grids.push_back(&grids_[inputs]);
    if (const auto kept = before.find(inputs); kept != before.end()) {
      *grids.back() = kept->second;
    } else {
      missing.push_back(grids.size() - 1);
      ranges.prepare(volume);
    }
  }
  try {
    tbb::parallel_for(std::size_t{0}, missing.size(), [&](std::size_t i) {
      const uint volume = heterogeneous[missing[i]];
      const uint object = flat.volumes[volume].object;
      *grids[missing[i]] =
          object == NO_INDEX
              ? world_majorants(view, ranges, volume, bounds.of_all(), grids.size())
              : object_majorants(view, ranges, volume, bounds.of(object), grids.size());
    });
  } catch (...) {
    grids_.clear();
    throw;
  }
  const std::size_t first_number = flat.tables.size();
  for (std::size_t i = 0; i < grids.size(); i++) {
    kernel::KernelVolume &volume = flat.volumes[heterogeneous[i]];
    volume.grid = static_cast<uint>(flat.tables.size());
    volume.mean_extinction = grids[i]->mean_sigma_t;
    flat.tables.insert(flat.tables.end(), grids[i]->table.begin(), grids[i]->table.end());
    if (const Shader &shader = scene.shaders[volume.shader]; grids[i]->is_estimated) {
      log.info_once(shader.graph.place(),
                    fmt::format("the density of shader '{}' has no useful bound in places, so fine "
                                "detail there may be noisy",
                                shader.name));
    }
  }
  flat.written.tables.note(first_number, flat.tables.size());
}

void VolumeCompiler::set_constants(const EvaluatedScene &scene, kernel::FlatScene &flat,
                                   util::Log &log) const {
  set_volume_constants(flat);
  std::vector<uint> around;
  for (uint i = 0; i < flat.volumes.size(); i++) {
    const uint index = flat.volumes[i].object;
    if (index == NO_INDEX) {
      continue;
    }
    const Index owner = flat.owner_of(index);
    const Object &object = scene.objects[owner];
    const std::optional<Matrix> to_object =
        placement_of(scene.authored, object, index - flat.first_objects[owner]).inverse();
    const Vector3 point = to_object.value_or(Matrix()).apply(scene.camera.transform.column(3));
    if (to_object && mesh_bounds_.at(object.mesh).contains(point) &&
        encloses(scene.meshes[object.mesh], flat.volumes[i].shader, point)) {
      around.push_back(i);
    }
  }
  if (around.size() > MAX_NESTED_VOLUMES) {
    log.warn_once(scene.camera.place, fmt::format("the camera is in {} volumes; only {} count",
                                                  around.size(), MAX_NESTED_VOLUMES));
  }
  around.resize(MAX_NESTED_VOLUMES, NO_INDEX);
  std::copy(around.begin(), around.end(), std::begin(flat.constants.integrator.volumes_at_camera));
}

std::vector<Revision> VolumeCompiler::inputs(const EvaluatedScene &scene,
                                             const ShaderCompiler &shaders,
                                             const kernel::FlatScene &flat) const {
  std::vector<Revision> inputs = {flat.placement};
  for (Index i = 0; i < flat.shaders.size(); i++) {
    if (const ShaderFacts &facts = shaders.facts()[i]; has_volume(flat.shaders[i])) {
      const bool follows_camera =
          facts.volume_varies && (facts.volume_reads_camera || (i == world_shader && !is_live_));
      // The majorants lie after the shaders' tables.
      inputs.insert(inputs.end(), {facts.revision, shaders.table_size(),
                                   follows_camera ? scene.camera_revision : 0});
    }
  }
  return inputs;
}

void VolumeCompiler::update(const EvaluatedScene &scene, const ShaderCompiler &shaders,
                            const GeometryCompiler &geometry, const GridCompiler &grids,
                            kernel::FlatScene &flat, util::Log &log) {
  flat.tables.resize(shaders.table_size());
  list(scene, shaders.facts(), geometry, grids, flat);
  set_volume_constants(flat);
  add_majorants(scene, shaders.facts(), flat, log);
}

} // namespace tandem::scene
