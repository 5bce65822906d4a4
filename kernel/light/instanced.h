// The second level of mesh lights. An instance of an emissive mesh is one light at the top level.
// Its triangle is then picked from a light tree or a CDF that is in object space, and that all
// instances of the mesh share, as they share a bottom-level BVH.
#pragma once

#include "kernel/geometry/triangle_edges.h"
#include "kernel/light/connection.h"

KERNEL_BEGIN

// The light that an object is, or NO_INDEX.
KERNEL_FN uint light_of_instance(const SceneView *scene, uint object) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  return object < lights->instance_table_size
             ? FETCH(scene, light_words, lights->instance_table + object)
             : NO_INDEX;
}

KERNEL_FN KernelMeshLight mesh_light_at(const SceneView *scene, uint light) {
  return FETCH(scene, mesh_lights, light - scene->constants->lights.lamp_count);
}

// `word` is one of SHARED_MESH_*.
KERNEL_FN uint shared_mesh_word(const SceneView *scene, uint light, uint word) {
  return FETCH(scene, light_words, mesh_light_at(scene, light).triangle + word);
}

// An affine map keeps which side of a plane a point is on, so the same triangles face the receiver
// in both spaces. Stretching distorts the importances, which changes only the noise.
// By pointer, since NVIDIA's compiler (driver 535) never finishes a loop that replaces the whole.
KERNEL_FN void move_into_instance(const SceneView *scene, uint light, Receiver *receiver) {
  const uint object = mesh_light_at(scene, light).object;
  receiver->position =
      transform_point(world_to_object(scene, object, receiver->time), receiver->position);
  receiver->normal = normalize_or(
      transform_transposed(object_to_world(scene, object, receiver->time), receiver->normal),
      splat3(0.0f));
}

// The probability that mesh_light_pdf() takes a triangle to have. An instance's own is known
// exactly, and replaces it.
KERNEL_FN float nominal_triangle_probability(const SceneView *scene, const ShadingPoint *point) {
  const TriangleEdges edges = triangle_edges(scene, point->primitive, MID_SHUTTER);
  return FETCH(scene, shaders, point->shader).light_density * 0.5f *
         length(cross(edges.b, edges.c));
}

KERNEL_END
