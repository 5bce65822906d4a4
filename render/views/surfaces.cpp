#include "render/views/surfaces.h"

#include "kernel/camera/camera.h"
#include "scene/compile/film/camera.h"
#include "scene/compile/shaders/svm_runner.h"

#include <oneapi/tbb/parallel_for.h>

#include <utility>

namespace tandem::render {
namespace {

using kernel::uint;

// Where each compiled object's mesh starts among the triangles.
std::vector<uint> first_triangles(const kernel::FlatScene &flat) {
  std::vector<uint> firsts(flat.objects.size(), NO_INDEX);
  const kernel::KernelTree &merged = flat.trees.at(0);
  for (uint i = merged.first_triangle + merged.triangle_count; i-- > merged.first_triangle;) {
    if (const kernel::KernelPart &part = flat.parts[flat.triangles[i].part];
        !is_retired(part) && part.object != NO_INDEX) {
      firsts[part.object] = i;
    }
  }
  for (std::size_t i = 0; i < firsts.size(); i++) {
    if (const uint tree = flat.objects[i].tree; tree != NO_INDEX) {
      firsts[i] = flat.trees[tree].first_triangle;
    }
  }
  return firsts;
}

bool is_seen(const kernel::SceneView &view, const kernel::ShadingPoint &point) {
  const kernel::KernelShader &shader = view.shaders[point.shader];
  const bool is_culled = (point.flags & kernel::POINT_BACKFACING) != 0 &&
                         (shader.flags & kernel::SHADER_CULL_BACK_FACES) != 0;
  if (is_culled || (shader.flags & kernel::SHADER_ONLY_VOLUME) != 0) {
    return false;
  }
  if (shader.transparency_program == NO_INDEX) {
    return true;
  }
  const float alpha = 1 - average(scene::color_at(view, point, shader.transparency_program));
  return alpha > 0 && alpha >= view.constants->integrator.pass_alpha_threshold;
}

// `lens` is a scene with nothing but the camera.
SeenPoint seen_in(uint pixel, const kernel::SceneView &lens, const kernel::SceneView &view) {
  kernel::Ray ray;
  if (!camera_ray(&lens, pixel, kernel::splat3(0.5f), kernel::splat3(0.5f), &ray)) {
    return {};
  }
  ray.kind = kernel::RAY_CAMERA;
  constexpr uint max_surfaces = 1024;
  for (uint passed = 0; passed < max_surfaces; passed++) {
    const kernel::Hit hit = view.tracer->closest(ray);
    if (!is_primitive(hit.primitive) || camera_clips(&lens, &ray, hit.t)) {
      break;
    }
    kernel::ShadingPoint point = point_at_hit(&view, &ray, &hit);
    point.ray_kind = ray.kind;
    point.ray_length = hit.t;
    point.bounces.transparent = passed;
    if (is_seen(view, point)) {
      const bool is_triangle = primitive_kind(hit.primitive) == kernel::PRIMITIVE_TRIANGLE;
      return {point.object, is_triangle ? hit.primitive.id : NO_INDEX,
              hit.u,        hit.v,
              hit.t,        point.position,
              point.normal};
    }
    ray_pass_through(&ray, &hit);
  }
  return {.position = ray.direction};
}

template <class Copies, class Item, class Make>
auto shared_copy(Copies &before, Copies &now, const scene::EvaluatedList<Item> &items,
                 scene::Index index, const Make &make) {
  const std::pair key = {items.id(index), items.revision(index)};
  now.insert(before.extract(key));
  auto &copy = now[key];
  return copy = copy ? copy : std::make_shared<decltype(make())>(make());
}

} // namespace

scene::Matrix SeenObject::placement(std::size_t index) const {
  return instances ? transform * scene::Instances{{(*instances)[index]}}.transform(0) : transform;
}

std::pair<std::size_t, std::size_t> Surfaces::owner_of(const SeenPoint &point) const {
  const auto first = std::ranges::upper_bound(first_placements, point.placement) - 1;
  return {first - first_placements.begin(), point.placement - *first};
}

std::vector<SeenObject> SurfaceTracer::describe_objects(const scene::EvaluatedScene &scene,
                                                        const kernel::FlatScene &flat) {
  const std::vector<scene::Group> &groups = scene.authored.groups;
  const std::uint32_t first_free_id = (groups.empty() ? 0 : groups.back().id) + 1;
  auto old_shapes = std::exchange(shapes_, {});
  auto old_instances = std::exchange(instances_, {});
  std::vector<SeenObject> objects(scene.objects.size());
  for (scene::Index i = 0; i < objects.size(); i++) {
    const scene::Object &object = scene.objects[i];
    SeenObject &seen = objects[i] = {.id = scene.objects.id(i), .transform = object.transform};
    if (const scene::Group *group = find_group(groups, object.group)) {
      seen.instance = {group->id, group->name, group->class_id, group->class_name};
      seen.world_to_group = group->transform.inverse().value_or(scene::Matrix{});
    } else {
      seen.instance = {first_free_id + flat.first_objects[i], object.name,
                       std::max(object.pass_index, 0)};
    }
    if (object.instances != NO_INDEX) {
      seen.instances = shared_copy(old_instances, instances_, scene.instances, object.instances,
                                   [&] { return scene.instances[object.instances].transforms; });
    }
    if (keeps_shapes_) {
      seen.shape = shared_copy(old_shapes, shapes_, scene.meshes, object.mesh, [&] {
        const scene::Mesh &mesh = scene.meshes[object.mesh];
        return MeshShape{mesh.positions, mesh.dicing ? decltype(mesh.triangles)() : mesh.triangles};
      });
    }
  }
  return objects;
}

Surfaces SurfaceTracer::trace(const scene::EvaluatedScene &scene, const kernel::FlatScene &flat,
                              const kernel::HostTracer &tracer) {
  scene::Camera pinhole = scene.camera;
  pinhole.aperture = {};
  pinhole.motion.clear();
  pinhole.zoom.clear();
  kernel::FlatScene only_camera;
  compile_camera(pinhole, {}, NO_INDEX, only_camera);
  const kernel::SceneView lens = view_of(only_camera);
  kernel::SceneView view = view_of(flat);
  view.tracer = &tracer;

  Surfaces surfaces = {
      only_camera.constants.camera, pinhole.transform,
      std::vector<SeenPoint>(static_cast<std::size_t>(pinhole.width) * pinhole.height),
      describe_objects(scene, flat), flat.first_objects};
  const std::vector<uint> firsts = keeps_shapes_ ? first_triangles(flat) : std::vector<uint>();
  tbb::parallel_for(std::size_t{0}, surfaces.points.size(), [&](std::size_t pixel) {
    SeenPoint &point = surfaces.points[pixel] = seen_in(static_cast<uint>(pixel), lens, view);
    if (keeps_shapes_ && point.triangle != NO_INDEX) {
      point.triangle -= firsts[point.placement];
    }
  });
  return surfaces;
}

} // namespace tandem::render
