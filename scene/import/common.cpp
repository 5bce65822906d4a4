#include "scene/import/common.h"

#include "kernel/layout/constants.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace tandem::scene {
namespace {

// The list has the same count of entries for each triangle.
template <class List> void keep_triangles(List &list, const std::vector<bool> &kept) {
  const std::size_t each = list.size() / kept.size();
  std::size_t size = 0;
  for (std::size_t i = 0; i < list.size(); i++) {
    if (kept[i / each]) {
      list[size++] = list[i];
    }
  }
  list.resize(size);
}

void drop_triangles_at_bad_points(Mesh &mesh) {
  std::vector<bool> kept;
  kept.reserve(mesh.triangles.size());
  for (const auto &triangle : mesh.triangles) {
    kept.push_back(std::all_of(triangle.begin(), triangle.end(),
                               [&](Index vertex) { return all_finite(mesh.positions[vertex]); }));
  }
  if (kept.empty()) {
    return;
  }
  for (std::size_t i = 1; i < mesh.continues_polygon.size(); i++) {
    mesh.continues_polygon[i] = mesh.continues_polygon[i] && kept[i - 1];
  }
  keep_triangles(mesh.triangles, kept);
  keep_triangles(mesh.triangle_slots, kept);
  keep_triangles(mesh.continues_polygon, kept);
  for (Attribute &attribute : mesh.attributes) {
    if (attribute.domain != Domain::Vertex) {
      keep_triangles(attribute.values, kept);
    }
  }
}

// Whether there were any.
bool zero_if_not_finite(std::vector<Vector3> &vectors) {
  bool found = false;
  for (Vector3 &vector : vectors) {
    if (!all_finite(vector)) {
      vector = {0, 0, 0};
      found = true;
    }
  }
  return found;
}

} // namespace

Scene scene_for_model(UpAxis up) {
  Scene scene;
  if (up == UpAxis::Y) {
    scene.setup.from_file_axes = Matrix::from_columns({1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {0, 0, 0});
  }
  scene.setup.needs_camera = true;
  scene.setup.needs_world = true;
  scene.camera.width = 1280;
  scene.camera.height = 720;
  // Blender's defaults, but a ray may cross as many cut-out layers as a path can count.
  scene.film.filter = Filter::BlackmanHarris;
  scene.film.filter_width = 1.5f;
  scene.integrator.filter_glossy = 1;
  scene.integrator.max_bounces = 12;
  scene.integrator.max_diffuse_bounces = 4;
  scene.integrator.max_glossy_bounces = 4;
  scene.integrator.max_transmission_bounces = 12;
  scene.integrator.max_transparent_bounces = MAX_BOUNCE_LIMIT;
  return scene;
}

void clean_mesh(Mesh &mesh, util::Log &log) {
  if (!std::all_of(mesh.positions.begin(), mesh.positions.end(), kernel::all_finite)) {
    drop_triangles_at_bad_points(mesh);
    zero_if_not_finite(mesh.positions);
    log.warn_once(mesh.place, "some vertices are NaN or infinite; their faces are left out");
  }
  if (zero_if_not_finite(mesh.normals)) {
    log.warn_once(mesh.place, "some normals are NaN or infinite; they are computed instead");
  }
  for (Attribute &attribute : mesh.attributes) {
    std::vector<float> &values = attribute.values;
    if (!std::all_of(values.begin(), values.end(), kernel::is_finite)) {
      std::replace_if(values.begin(), values.end(), std::not_fn(kernel::is_finite), 0.0f);
      log.warn_once(mesh.place,
                    fmt::format("some values of '{}' are NaN or infinite; they are zero "
                                "instead",
                                attribute.name));
    }
  }
}

void report_hidden(std::size_t count, const Scene &scene, const util::Place &place,
                   util::Log &log) {
  if (count > 0 && scene.objects.empty()) {
    throw util::InputError(place, "all its objects are hidden, so there is nothing to render");
  }
  if (count > 0) {
    log.info(place.describe(fmt::format("hidden objects are left out: {} of them", count)));
  }
}

} // namespace tandem::scene
