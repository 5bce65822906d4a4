#include "scene/compile/geometry/vertices.h"

#include "scene/compile/geometry/attributes.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace tandem::scene {
namespace {

using kernel::KernelVertex;

kernel::PackedFloat3 within_reach(Vector3 position, float radius, const Mesh &mesh) {
  if (!(max_component(fabs(position)) + radius <= max_coordinate)) {
    throw util::InputError(mesh.place, "the mesh has a point more than 1e12 from the origin");
  }
  return pack3(position);
}

kernel::uint encode_any_direction(Vector3 direction) {
  const bool has_one = all_finite(direction) && !is_zero(direction);
  return encode_direction(has_one ? direction / max_component(fabs(direction)) : Vector3{0, 0, 1});
}

void write_with_normals(const Mesh &mesh, const MotionStep &step, const Matrix &transform,
                        std::span<KernelVertex> vertices) {
  const std::vector<Vector3> &positions = step.positions.empty() ? mesh.positions : step.positions;
  const bool smooth = std::ranges::any_of(mesh.slots, &MaterialSlot::smooth);
  const std::vector<Vector3> normals =
      smooth ? vertex_normals(mesh.triangles, positions,
                              step.normals.empty() ? mesh.normals : step.normals)
             : std::vector<Vector3>();
  const Matrix to_world_normal = transform.for_normals();
  tbb::parallel_for(std::size_t{0}, positions.size(), [&](std::size_t i) {
    vertices[i] = {within_reach(transform.apply(positions[i]), 0, mesh),
                   encode_any_direction(smooth ? to_world_normal.apply(normals[i]) : Vector3{})};
  });
}

void write_with_radii(const Mesh &mesh, const MotionStep &step, std::span<KernelVertex> vertices) {
  const std::vector<Vector3> &positions = step.positions.empty() ? mesh.positions : step.positions;
  const std::vector<float> &radii = step.radii.empty() ? mesh.radii : step.radii;
  auto next = vertices.begin();
  const auto append = [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; i++) {
      *next++ = {within_reach(positions[i], radii[i], mesh), kernel::as_uint(radii[i])};
    }
  };
  std::size_t first = 0;
  for (const Index size : mesh.curve_sizes) {
    append(first, first + 1);
    append(first, first + size);
    first += size;
    append(first - 1, first);
  }
  append(first, positions.size());
}

// So that what lights measure of the mesh is what rays find at that time.
void write_middle(const Mesh &mesh, std::span<KernelVertex> vertices) {
  const std::size_t count = flat_vertex_count(mesh);
  const std::size_t before = ((mesh.motion.size() - 1) / 2 + 1) * count;
  const std::size_t after = (mesh.motion.size() / 2 + 1) * count;
  for (std::size_t i = 0; i < count; i++) {
    vertices[i] = vertices[before + i];
    vertices[i].position =
        pack3((unpack3(vertices[i].position) + unpack3(vertices[after + i].position)) * 0.5f);
  }
}

// A spline's segment lies within its ends and the points a sixth of their tangents from them.
kernel::Bounds bounds_of_surface(const Mesh &mesh, std::span<const KernelVertex> vertices) {
  const bool has_radii = mesh.kind != MeshKind::Triangles;
  const auto sphere = [&](std::size_t i) {
    return with_w(unpack3(vertices[i].position),
                  has_radii ? kernel::as_float(vertices[i].normal) : 0);
  };
  kernel::Bounds bounds;
  const auto grow = [&](std::size_t i, kernel::float4 overshoot) {
    const Vector3 reach = xyz(overshoot) + (overshoot.w + sphere(i).w);
    bounds.grow({xyz(sphere(i)) - reach, xyz(sphere(i)) + reach});
  };
  for (std::size_t i = 0; i < vertices.size() && !mesh.has_curves(); i++) {
    grow(i, {});
  }
  for (std::size_t first = 0; first < vertices.size() && mesh.has_curves();) {
    for (const Index size : mesh.curve_sizes) {
      for (std::size_t i = first + 1; i <= first + size; i++) {
        grow(i, fabs(sphere(i + 1) - sphere(i - 1)) / 6);
      }
      first += size + 2;
    }
  }
  return bounds;
}

} // namespace

std::size_t flat_vertex_count(const Mesh &mesh) {
  return mesh.positions.size() + 2 * mesh.curve_sizes.size();
}

kernel::Bounds write_vertices(const Mesh &mesh, const Matrix &transform,
                              std::span<KernelVertex> vertices) {
  const std::size_t count = flat_vertex_count(mesh);
  const auto write = [&](const MotionStep &step, std::size_t copy) {
    const std::span<KernelVertex> room = vertices.subspan(copy * count, count);
    mesh.kind == MeshKind::Triangles ? write_with_normals(mesh, step, transform, room)
                                     : write_with_radii(mesh, step, room);
  };
  if (mesh.motion.empty()) {
    write({}, 0);
  } else {
    tbb::parallel_for(std::size_t{0}, mesh.motion.size(),
                      [&](std::size_t i) { write(mesh.motion[i], i + 1); });
    write_middle(mesh, vertices);
  }
  return bounds_of_surface(mesh, vertices);
}

} // namespace tandem::scene
