#include "scene/stage/cutaway.h"

#include "scene/stage/light_meter.h"
#include "scene/stage/opacity.h"

#include <algorithm>
#include <set>

namespace tandem::scene {
namespace {

// Those of the faces that a camera on any side would look through before it saw anything.
std::set<Index> shaders_of_walls(const Scene &scene, const FaceTracer &tracer,
                                 const Outline &subject, const Matrix &from_stage) {
  constexpr kernel::uint rays = 4096;
  const Vector3 half_size = (subject.bounds.high - subject.bounds.low) / 2.0f;
  std::set<Index> shaders;
  for (kernel::uint i = 0; i < rays; i++) {
    const Vector3 direction = sphere_direction(i, 0);
    const Vector3 target = from_stage.apply(subject.center() + sphere_direction(i, 1) * half_size);
    const Vector3 origin = target - direction * subject.size();
    const auto seen = tracer.nearest(
        origin, direction, [&](const FaceHit &hit) { return !tracer.is_culled(hit, direction); });
    if (seen) {
      tracer.any(origin, direction, seen->distance - 1e-3f * subject.size(),
                 [&](const FaceHit &wall) {
                   shaders.insert(shader_of(scene, wall.face));
                   return false;
                 });
    }
  }
  return shaders;
}

void open_where_back_faces_camera(ShaderGraph &graph) {
  const auto add = [&](const char *type, const char *operation) {
    const NodeId node = graph.add(type, graph.place());
    graph.set(node, "math_type", std::string(operation));
    return node;
  };
  const NodeId geometry = graph.add("geometry");
  const NodeId eye = graph.add("vector_transform");
  graph.set(eye, "transform_type", std::string("point"));
  graph.set(eye, "convert_from", std::string("camera"));
  graph.set(eye, "convert_to", std::string("world"));
  const NodeId to_eye = add("vector_math", "subtract");
  graph.connect(eye, "vector", to_eye, "vector1");
  graph.connect(geometry, "position", to_eye, "vector2");
  const NodeId height = add("vector_math", "dot_product");
  graph.connect(to_eye, "vector", height, "vector1");
  graph.connect(geometry, "true_normal", height, "vector2");
  // That normal is on the ray's side, which is the back if `backfacing` is one.
  const NodeId on_this_side = add("math", "greater_than");
  graph.connect(height, "value", on_this_side, "value1");
  graph.set(on_this_side, "value2", 0.0f);
  const NodeId is_behind = add("math", "compare");
  graph.connect(on_this_side, "value", is_behind, "value1");
  graph.connect(geometry, "backfacing", is_behind, "value2");
  graph.set(is_behind, "value3", 0.5f);
  // The camera's own rays are culled by their direction, which differs in an orthographic view.
  const NodeId is_open = add("math", "greater_than");
  graph.connect(is_behind, "value", is_open, "value1");
  graph.connect(graph.add("light_path"), "is_camera_ray", is_open, "value2");
  make_transparent_where(graph, is_open, "value");
}

} // namespace

void cut_away_near_walls(Scene &scene, const FaceTracer &tracer, const Outline &subject,
                         const Matrix &from_stage) {
  for (const Index shader : shaders_of_walls(scene, tracer, subject, from_stage)) {
    open_where_back_faces_camera(scene.shaders[shader].graph);
  }
}

} // namespace tandem::scene
