#include "scene/compile/displacement/displace.h"

#include "scene/compile/film/camera.h"
#include "scene/compile/geometry/attributes.h"
#include "scene/compile/geometry/mesh_copy.h"
#include "scene/compile/geometry/objects.h"
#include "scene/compile/geometry/welding.h"
#include "scene/compile/shaders/svm_runner.h"

#include <oneapi/tbb/parallel_for.h>

namespace tandem::scene {
namespace {

const MaterialSlot &slot_of_triangle(const Mesh &mesh, std::size_t triangle) {
  return mesh.slots[mesh.triangle_slots.empty() ? 0 : mesh.triangle_slots[triangle]];
}

// Those that would otherwise be derived from the displaced shape.
void keep_undisplaced_attributes(Mesh &mesh, const std::vector<ShaderFacts> &shaders) {
  for (const MaterialSlot &slot : mesh.slots) {
    for (const std::string &whole : shaders[slot.shader].attributes) {
      const std::string name(attribute_stem(whole));
      const bool is_of_rest = name == generated_attribute || name == undisplaced_attribute ||
                              name == pointiness_attribute || name.starts_with(undisplaced_prefix);
      if (is_of_rest && find_attribute(mesh, name) == nullptr) {
        if (std::optional<Attribute> derived = derive_attribute(mesh, nullptr, name, slot.smooth)) {
          mesh.attributes.emplace_back(std::move(*derived)).name = name;
        }
      }
    }
  }
}

// For each leader, the first corner at it or at a follower whose shader displaces.
std::vector<Index> displacing_corners(const Mesh &mesh, std::span<const Index> leaders,
                                      const std::vector<ShaderFacts> &shaders) {
  std::vector<Index> corners(mesh.positions.size(), NO_INDEX);
  for (std::size_t i = mesh.triangles.size(); i-- > 0;) {
    if (shaders[slot_of_triangle(mesh, i).shader].displacement_program != NO_INDEX) {
      for (std::size_t corner = 0; corner < 3; corner++) {
        corners[leaders[mesh.triangles[i].at(corner)]] = static_cast<Index>(3 * i + corner);
      }
    }
  }
  return corners;
}

// A scene of just this mesh, with the attributes that displacement reads. As in Cycles, it is
// shaded smooth whatever its slots say.
kernel::FlatScene alone_in_a_scene(Mesh &mesh, const DisplacedObject &placed,
                                   const std::vector<ShaderFacts> &shaders) {
  std::vector<ShaderFacts> readers(shaders.size());
  const std::vector<MaterialSlot> slots = mesh.slots;
  for (MaterialSlot &slot : mesh.slots) {
    readers[slot.shader].attributes = shaders[slot.shader].displacement_attributes;
    slot.smooth = true;
  }
  std::vector<MotionStep> motion = std::exchange(mesh.motion, {});
  const std::size_t own_attributes = mesh.attributes.size();
  std::ranges::copy(placed.object.attributes, std::back_inserter(mesh.attributes));

  kernel::FlatScene flat;
  MeshCopy copy;
  place_after({}, mesh, copy);
  flat.vertices.resize(copy.vertices.end);
  flat.triangles.resize(copy.triangles.end);
  flat.parts.resize(copy.parts.end);
  write_shape(mesh, copy, flat);
  write_shading({mesh, &placed.object, {}}, readers, copy, flat);
  mesh.slots = slots;
  mesh.motion = std::move(motion);
  mesh.attributes.resize(own_attributes);

  Object object = placed.object;
  object.transform = placed.to_world;
  flat.objects = {make_shaded_object(object, 0)};
  compile_camera(placed.camera, {}, NO_INDEX, flat);
  flat.constants.features = kernel::FEATURE_ALL;
  return flat;
}

// In the mesh's space, for each leader.
std::vector<Vector3> run_programs(Mesh &mesh, std::span<const Index> corners,
                                  const DisplacedObject &placed,
                                  const std::vector<ShaderFacts> &shaders,
                                  const kernel::FlatScene &flat) {
  const kernel::FlatScene alone = alone_in_a_scene(mesh, placed, shaders);
  kernel::SceneView view = view_of(alone);
  view.shaders = flat.shaders.data();
  view.svm_words = flat.svm_words.data();
  view.textures = flat.textures.data();
  view.texture_words = flat.texture_words.data();
  view.tables = flat.tables.data();
  view.ggx_tables = flat.ggx_tables.data();
  std::vector<Vector3> offsets(corners.size());
  tbb::parallel_for(std::size_t{0}, corners.size(), [&](std::size_t vertex) {
    if (const Index corner = corners[vertex]; corner != NO_INDEX) {
      kernel::ShadingPoint point;
      point_on_triangle(&view, {corner / 3, 0}, corner % 3 == 1 ? 1 : 0, corner % 3 == 2 ? 1 : 0,
                        MID_SHUTTER, &point);
      point.incoming = point.normal;
      const Vector3 offset =
          transform_direction(alone.objects[0].to_object,
                              color_at(view, point, shaders[point.shader].displacement_program));
      offsets[vertex] = all_finite(offset) ? offset : Vector3{};
    }
  });
  return offsets;
}

// Those of vertices that have moved, from the faces around. Sharp edges stay sharp: a vertex shares
// its leader's only if their normals were alike.
void renew_normals(const Mesh &mesh, std::span<const Index> leaders, std::span<const Index> corners,
                   const std::vector<Vector3> &positions, std::vector<Vector3> &normals) {
  constexpr float alike = 0.999f;
  const auto group_of = [&](Index vertex) {
    const Index leader = leaders[vertex];
    const bool is_smooth =
        leader == vertex || normals.empty() ||
        dot(normalize_or(normals[vertex], {}), normalize_or(normals[leader], {})) > alike;
    return is_smooth ? leader : vertex;
  };
  std::vector<Index> groups(leaders.size());
  tbb::parallel_for(Index{0}, static_cast<Index>(groups.size()),
                    [&](Index i) { groups[i] = group_of(i); });
  std::vector<std::array<Index, 3>> triangles(mesh.triangles.size());
  tbb::parallel_for(std::size_t{0}, triangles.size(), [&](std::size_t i) {
    const auto [a, b, c] = mesh.triangles[i];
    triangles[i] = {groups[a], groups[b], groups[c]};
  });
  const std::vector<Vector3> renewed = vertex_normals(triangles, positions, {});
  const bool had_any = !normals.empty();
  normals.resize(renewed.size());
  tbb::parallel_for(std::size_t{0}, normals.size(), [&](std::size_t i) {
    normals[i] = !had_any || corners[leaders[i]] != NO_INDEX ? renewed[groups[i]] : normals[i];
  });
}

} // namespace

void displace(Mesh &mesh, std::vector<Index> leaders, const DisplacedObject &placed,
              const std::vector<ShaderFacts> &shaders, const kernel::FlatScene &flat) {
  if (leaders.empty()) {
    leaders = first_with_same_key(mesh.positions.size(), [&](Index i) {
      return WeldKey{mesh.positions[i].x, mesh.positions[i].y, mesh.positions[i].z};
    });
  }
  keep_undisplaced_attributes(mesh, shaders);
  const std::vector<Index> corners = displacing_corners(mesh, leaders, shaders);
  const std::vector<Vector3> offsets = run_programs(mesh, corners, placed, shaders, flat);
  const auto move = [&](std::vector<Vector3> &positions, std::vector<Vector3> &normals) {
    tbb::parallel_for(std::size_t{0}, positions.size(),
                      [&](std::size_t i) { positions[i] += offsets[leaders[i]]; });
    if (std::ranges::any_of(mesh.slots, &MaterialSlot::smooth)) {
      renew_normals(mesh, leaders, corners, positions, normals);
    }
  };
  for (MotionStep &step : mesh.motion) {
    if (!step.positions.empty()) {
      step.normals = step.normals.empty() ? mesh.normals : step.normals;
      move(step.positions, step.normals);
    }
  }
  move(mesh.positions, mesh.normals);
}

} // namespace tandem::scene
