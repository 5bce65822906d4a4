#include "scene/compile/volumes/volumes.h"

#include "scene/compile/bvh/bounds.h"
#include "scene/compile/geometry/attributes.h"
#include "scene/compile/shaders/svm_runner.h"
#include "scene/compile/volumes/majorant_grid.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace tandem::scene {

namespace {

using kernel::uint;

// Wherever it is while the shutter is open.
Bounds bounds_of(const Scene &scene, const Object &object) {
  Bounds bounds;
  for (const Vector3 &position : scene.meshes[object.mesh].positions) {
    bounds.grow(object.transform.apply(position));
    for (const Matrix &step : object.motion) {
      bounds.grow(step.apply(position));
    }
  }
  return bounds;
}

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

void list_volumes(const Scene &scene, const std::vector<ShaderFacts> &facts,
                  kernel::FlatScene &flat) {
  const auto has_volume = [&](Index shader) {
    return (flat.shaders[shader].flags & kernel::SHADER_HAS_VOLUME) != 0;
  };
  for (uint object = 0; object < scene.objects.size(); object++) {
    // In order, which the kernel's search relies on.
    std::set<Index> shaders;
    for (const MaterialSlot &slot : scene.meshes[scene.objects[object].mesh].slots) {
      if (has_volume(slot.shader)) {
        shaders.insert(slot.shader);
      }
    }
    flat.objects[object].first_volume = static_cast<uint>(flat.volumes.size());
    for (const Index shader : shaders) {
      const Object &owner = scene.objects[object];
      const uint first_binding = bind_constant_attributes(scene.meshes[owner.mesh].attributes,
                                                          &owner, facts[shader].attributes, flat);
      flat.volumes.push_back({shader, object, NO_INDEX, 0, first_binding});
    }
  }
  flat.constants.integrator.world_volume =
      has_volume(world_shader) ? static_cast<uint>(flat.volumes.size()) : NO_INDEX;
  if (has_volume(world_shader)) {
    flat.volumes.push_back({world_shader, NO_INDEX, NO_INDEX});
  }
}

Bounds scene_bounds(const Scene &scene) {
  Bounds bounds;
  bounds.grow(scene.camera.transform.column(3));
  for (const Object &object : scene.objects) {
    if (!scene.meshes[object.mesh].positions.empty()) {
      bounds.grow(bounds_of(scene, object));
    }
  }
  return bounds;
}

void add_majorants(const Scene &scene, const std::vector<uint> &volumes, kernel::FlatScene &flat,
                   util::Log &log) {
  const kernel::SceneView view = view_of(flat);
  MediumRanges ranges(view);
  for (const uint volume : volumes) {
    ranges.prepare(volume);
  }
  std::vector<MajorantGrid> grids(volumes.size());
  tbb::parallel_for(std::size_t{0}, volumes.size(), [&](std::size_t i) {
    const uint object = flat.volumes[volumes[i]].object;
    grids[i] = object == NO_INDEX
                   ? world_majorants(view, ranges, volumes[i], scene_bounds(scene), volumes.size())
                   : object_majorants(view, ranges, volumes[i],
                                      bounds_of(scene, scene.objects[object]), volumes.size());
  });
  for (std::size_t i = 0; i < volumes.size(); i++) {
    kernel::KernelVolume &volume = flat.volumes[volumes[i]];
    volume.grid = static_cast<uint>(flat.tables.size());
    volume.mean_extinction = grids[i].mean_sigma_t;
    flat.tables.insert(flat.tables.end(), grids[i].table.begin(), grids[i].table.end());
    if (const Shader &shader = scene.shaders[volume.shader]; grids[i].is_estimated) {
      log.info_once(shader.graph.place(),
                    fmt::format("the density of shader '{}' has no useful bound in places, so fine "
                                "detail there may be noisy",
                                shader.name));
    }
  }
}

} // namespace

void find_volumes_at_camera(const Scene &scene, kernel::FlatScene &flat, util::Log &log) {
  std::vector<uint> around;
  for (uint i = 0; i < flat.volumes.size(); i++) {
    if (const uint index = flat.volumes[i].object; index != NO_INDEX) {
      const Object &object = scene.objects[index];
      const auto to_object = object.transform.inverse();
      if (to_object && encloses(scene.meshes[object.mesh], flat.volumes[i].shader,
                                to_object->apply(scene.camera.transform.column(3)))) {
        around.push_back(i);
      }
    }
  }
  if (around.size() > MAX_NESTED_VOLUMES) {
    log.warn_once(scene.camera.place, fmt::format("the camera is in {} volumes; only {} count",
                                                  around.size(), MAX_NESTED_VOLUMES));
  }
  around.resize(MAX_NESTED_VOLUMES, NO_INDEX);
  std::copy(around.begin(), around.end(), std::begin(flat.constants.integrator.volumes_at_camera));
}

void compile_volumes(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                     kernel::FlatScene &flat, util::Log &log) {
  list_volumes(scene, shaders, flat);
  find_volumes_at_camera(scene, flat, log);
  flat.constants.features |= flat.volumes.empty() ? 0 : kernel::FEATURE_VOLUMES;

  std::vector<uint> heterogeneous;
  for (uint i = 0; i < flat.volumes.size(); i++) {
    kernel::KernelVolume &volume = flat.volumes[i];
    if (!shaders[volume.shader].volume_varies) {
      for (uint pose = 0; pose < ray_poses; pose++) {
        volume.mean_extinction =
            std::max(volume.mean_extinction, extinction_at(view_of(flat), i, {}, pose));
      }
    } else if (volume.object == NO_INDEX ||
               !scene.meshes[scene.objects[volume.object].mesh].positions.empty()) {
      heterogeneous.push_back(i);
    }
  }
  add_majorants(scene, heterogeneous, flat, log);
}

} // namespace tandem::scene
