#include "scene/compile/volumes.h"

#include "kernel/sampling/sobol.h"
#include "scene/compile/attributes.h"
#include "scene/compile/bounds.h"
#include "scene/compile/svm_runner.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace tandem::scene {

namespace {

using kernel::uint;

// For each axis, the planes around and between the cells of a grid.
using Planes = std::array<std::vector<float>, 3>;

constexpr uint samples_per_cell = ray_poses;
// Over all volumes, for a second search of the cells that seemed empty.
constexpr std::size_t most_search_samples = 1 << 22;
// Over all objects. Many volumes get coarser grids.
constexpr std::size_t most_cells = 1 << 18;

Planes even_planes(const Bounds &bounds, uint size) {
  Planes planes;
  for (uint axis = 0; axis < 3; axis++) {
    for (uint i = 0; i <= size; i++) {
      planes[axis].push_back(std::lerp(component(bounds.low, axis), component(bounds.high, axis),
                                       static_cast<float>(i) / static_cast<float>(size)));
    }
  }
  return planes;
}

// The cells grow outwards, to some hundreds of times the scene's size.
Planes world_planes(const Bounds &scene) {
  constexpr int half = 16;
  const float size = std::max(largest(scene.high - scene.low), 1.0f);
  Planes planes;
  for (uint axis = 0; axis < 3; axis++) {
    for (int i = -half; i <= half; i++) {
      planes[axis].push_back(component(scene.center(), axis) +
                             0.125f * size * std::sinh(0.6f * static_cast<float>(i)));
    }
  }
  return planes;
}

class CollisionGrid {
public:
  explicit CollisionGrid(Planes planes)
      : planes_(std::move(planes)), size_(static_cast<uint>(planes_[0].size() - 1)) {}

  // Sets the volume's grid and mean. Beyond a grid that `ends`, the volume is taken for clear.
  void append(uint volume, bool ends, std::size_t search_samples, kernel::FlatScene &flat) const {
    const uint count = size_ * size_ * size_;
    std::vector<float> peaks(count);
    std::vector<float> means(count);
    const kernel::SceneView view = view_of(flat);
    tbb::parallel_for(uint{0}, count, [&](uint cell) {
      const Bounds box = bounds_of(cell);
      for (uint i = 0; i < samples_per_cell || (peaks[cell] == 0 && i < search_samples / count);
           i++) {
        const Vector3 place =
            box.low + (box.high - box.low) * sampler_draw(kernel::sampler_for(cell, i, 0), 0);
        const float extinction = extinction_at(view, volume, place, i);
        peaks[cell] = std::max(peaks[cell], extinction);
        means[cell] += i < samples_per_cell ? extinction / samples_per_cell : 0;
      }
    });
    flat.volumes[volume].mean_extinction =
        std::accumulate(means.begin(), means.end(), 0.0f) / static_cast<float>(count);
    flat.volumes[volume].grid = static_cast<uint>(flat.tables.size());
    flat.tables.push_back(static_cast<float>(size_));
    for (const std::vector<float> &planes : planes_) {
      flat.tables.insert(flat.tables.end(), planes.begin() + 1, planes.end() - 1);
    }
    for (uint cell = 0; cell < count; cell++) {
      flat.tables.push_back(ends && is_outermost(cell) ? 0 : collision_rate(cell, peaks));
    }
  }

private:
  [[nodiscard]] std::array<uint, 3> place_of(uint cell) const {
    return {cell % size_, cell / size_ % size_, cell / size_ / size_};
  }

  [[nodiscard]] bool is_outermost(uint cell) const {
    const auto [x, y, z] = place_of(cell);
    return std::min({x, y, z}) == 0 || std::max({x, y, z}) == size_ - 1;
  }

  [[nodiscard]] Bounds bounds_of(uint cell) const {
    const auto [x, y, z] = place_of(cell);
    return {{planes_[0][x], planes_[1][y], planes_[2][z]},
            {planes_[0][x + 1], planes_[1][y + 1], planes_[2][z + 1]}};
  }

  // The samples may have missed the peak, so those of the neighbours count too. Even where they
  // found nothing a ray looks now and then, which keeps the picture right, and finds what only
  // shines.
  [[nodiscard]] float collision_rate(uint cell, const std::vector<float> &peaks) const {
    constexpr float margin = 1.2f;
    const auto [x, y, z] = place_of(cell);
    const auto beside = [&](uint place, uint step) {
      return std::clamp(place + step, 1U, size_) - 1;
    };
    float peak = 0;
    for (uint i = 0; i < 27; i++) {
      peak = std::max(
          peak,
          peaks[(beside(z, i / 9) * size_ + beside(y, i / 3 % 3)) * size_ + beside(x, i % 3)]);
    }
    const Bounds box = bounds_of(cell);
    const float looks_per_cell = std::max(8.0f / static_cast<float>(size_), 0.5f);
    return std::max(margin * peak,
                    kernel::safe_divide(looks_per_cell, largest(box.high - box.low)));
  }

  Planes planes_;
  uint size_;
};

Bounds bounds_of(const Scene &scene, const Object &object) {
  Bounds bounds;
  for (const Vector3 &position : scene.meshes[object.mesh].positions) {
    bounds.grow(object.transform.apply(position));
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
        return unit_or(mesh.positions[mesh.triangles[i][corner]] - point, {});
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

  const auto varies = [&](const kernel::KernelVolume &volume) {
    return shaders[volume.shader].volume_varies;
  };
  const auto textured =
      static_cast<std::size_t>(std::count_if(flat.volumes.begin(), flat.volumes.end(), varies));
  const std::size_t search_samples = most_search_samples / std::max<std::size_t>(textured, 1);
  uint size = 16;
  while (size > 1 && textured * size * size * size > most_cells) {
    size /= 2;
  }
  for (uint i = 0; i < flat.volumes.size(); i++) {
    kernel::KernelVolume &volume = flat.volumes[i];
    if (!varies(volume)) {
      for (uint pose = 0; pose < ray_poses; pose++) {
        volume.mean_extinction =
            std::max(volume.mean_extinction, extinction_at(view_of(flat), i, {}, pose));
      }
    } else if (volume.object == NO_INDEX) {
      CollisionGrid(world_planes(scene_bounds(scene))).append(i, true, search_samples, flat);
    } else if (!scene.meshes[scene.objects[volume.object].mesh].positions.empty()) {
      CollisionGrid(even_planes(bounds_of(scene, scene.objects[volume.object]), size))
          .append(i, false, search_samples, flat);
    }
  }
}

} // namespace tandem::scene
