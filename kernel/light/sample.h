// Next-event estimation: picking one light, by a CDF or a light tree, and a point on it. The pdfs
// of those picks are for multiple importance sampling, MIS (Veach and Guibas 1995).
#pragma once

#include "kernel/geometry/links.h"
#include "kernel/geometry/spawn.h"
#include "kernel/geometry/triangle_edges.h"
#include "kernel/light/point.h"
#include "kernel/light/tree.h"
#include "kernel/light/world.h"

KERNEL_BEGIN

// A shadow ray stops short of its light by this much of its length.
#define SHADOW_SLACK (64.0f * ROUNDING_ERROR)

typedef struct {
  float3 direction;
  float3 end;      // Where the shadow ray stops, unless the light is distant.
  float3 radiance; // To be multiplied by the shader's emission if `needs_shader`.
  float pdf;       // Per solid angle, the choice of light included; zero if there is no sample.
  float mis_scale; // On the pdf, where it is weighed against a bounce's.
  uint lamp;       // NO_INDEX for a mesh.
  bool distant;
  bool visible;     // Whether a bounce ray could have found it too.
  uint hidden_from; // RAY_* bits: the kinds of scattering that it does not light.
  bool casts_shadow;
  bool needs_shader;
  bool is_sampled_by_cycles;
  ShadingPoint point;
} LightSample;

KERNEL_FN ShadingPoint point_on_lamp(GLOBAL const KernelLamp *lamp, float3 origin,
                                     const LightConnection *connection) {
  const float3 direction = connection->direction;
  const bool distant = connection->distance == FAR_AWAY;
  ShadingPoint point = point_off_mesh(
      lamp->shader, lamp->object, distant ? direction : origin + direction * connection->distance,
      connection->normal, -direction);
  point.first_binding = lamp->first_binding;
  point.u = connection->u;
  point.v = connection->v;
  point.flags = distant ? POINT_IN_WORLD : 0;
  return point;
}

// With all that the lamp's own shader may ask for. A sun's texture fills its disc, and its position
// is the way that its light travels.
KERNEL_FN ShadingPoint point_on_shaded_lamp(const SceneView *scene, GLOBAL const KernelLamp *lamp,
                                            float3 origin, const LightConnection *connection) {
  ShadingPoint point = point_on_lamp(lamp, origin, connection);
  if (HAS_FEATURE(scene, SHADED_LIGHTS) && lamp->type == LAMP_SUN) {
    const float3 direction = connection->direction;
    const float3 way =
        transform_direction(FETCH(scene, objects, lamp->object).to_object, direction);
    const float width = sqrt(2.0f * lamp->cone) * length(direction - unpack3(lamp->direction));
    point.u = 0.5f + safe_divide(way.x, width);
    point.v = 0.5f + safe_divide(way.y, width);
    point.position = -direction;
  }
  return point;
}

KERNEL_FN LightConnection lamp_connect(const SceneView *scene, GLOBAL const KernelLamp *lamp,
                                       float3 origin, float u, float v) {
  if (HAS_FEATURE(scene, WORLD_LIGHT) && lamp->type == LAMP_WORLD) {
    return world_sample(scene, u, v);
  }
  if (!HAS_FEATURE(scene, LAMPS) || lamp->type == LAMP_SUN) {
    return sun_sample(lamp, u, v);
  }
  return lamp->type == LAMP_AREA ? area_lamp_sample(lamp, origin, u, v)
                                 : point_lamp_sample(scene, lamp, origin, u, v);
}

KERNEL_FN void lamp_sample(const SceneView *scene, uint index, float3 origin, uint bounce, float u,
                           float v, LightSample *sample) {
  GLOBAL const KernelLamp *lamp = ADDRESS(scene, lamps, index);
  GLOBAL const KernelLamp *shape = lamp;
  if (HAS_FEATURE(scene, PORTALS) && lamp->type == LAMP_WORLD) {
    shape = ADDRESS(scene, lamps, world_pick_guide(scene, origin, &u));
  }
  LightConnection connection = lamp_connect(scene, shape, origin, u, v);
  if (HAS_FEATURE(scene, PORTALS) && lamp->type == LAMP_WORLD && connection.pdf > 0.0f) {
    connection = connection_towards(connection.direction, FAR_AWAY,
                                    guided_world_pdf(scene, origin, connection.direction));
  }
  sample->point = point_on_shaded_lamp(scene, lamp, origin, &connection);
  sample->direction = connection.direction;
  sample->end = sample->point.position;
  sample->radiance = unpack3(lamp->emission) * connection.scale;
  sample->pdf = bounce <= lamp->max_bounces ? connection.pdf * lamp->probability : 0.0f;
  sample->mis_scale = 1.0f;
  sample->lamp = index;
  sample->distant = connection.distance == FAR_AWAY;
  sample->visible = (lamp->flags & LAMP_VISIBLE) != 0;
  sample->hidden_from = lamp->hidden_from;
  sample->casts_shadow = (lamp->flags & LAMP_CASTS_SHADOW) != 0;
  sample->needs_shader = lamp->shader != NO_INDEX;
  sample->is_sampled_by_cycles = (lamp->flags & LAMP_PLAIN_WORLD) == 0;
}

// The density with which light sampling finds a point of a mesh from `distance` away. With a tree,
// this lacks the triangle's probability over its area.
KERNEL_FN float mesh_light_pdf(const SceneView *scene, const ShadingPoint *point, float distance) {
  float density = FETCH(scene, shaders, point->shader).light_density;
  if (HAS_FEATURE(scene, MOTION) &&
      (object_moves(scene, point->object) || instance_deforms(scene, point->primitive.instance))) {
    const TriangleEdges measured = triangle_edges(scene, point->primitive, MID_SHUTTER);
    const TriangleEdges now = triangle_edges(scene, point->primitive, point->time);
    density *= safe_divide(length(cross(measured.b, measured.c)), length(cross(now.b, now.c)));
  }
  return solid_angle_pdf(density, distance, dot(point->geometric_normal, point->incoming));
}

// Cycles samples a large or near triangle evenly by solid angle. A cautious tree weighs samples
// against bounces as if it did too: this is that density over mesh_light_pdf().
KERNEL_FN float mesh_light_mis_scale(const SceneView *scene, const ShadingPoint *point,
                                     float distance) {
  const TriangleEdges edges = triangle_edges(scene, point->primitive, point->time);
  const float3 a = point->incoming * -distance - (edges.b * point->u + edges.c * point->v);
  const float3 b = a + edges.b;
  const float3 c = a + edges.c;
  const float3 across = cross(edges.b, edges.c);
  const float volume = fabs(dot(a, across));
  const float longest = fmax(length_squared(edges.b - edges.c),
                             fmax(length_squared(edges.b), length_squared(edges.c)));
  // Van Oosterom and Strackee 1983, "The Solid Angle of a Plane Triangle".
  const float spread = length(a) * (length(b) * length(c) + dot(b, c)) + dot(a, b) * length(c) +
                       dot(a, c) * length(b);
  const float scale =
      safe_divide(0.25f * volume / square(distance), distance * fast_atan2(volume, spread));
  return longest * square(length_squared(across)) > square(volume) && scale > 0.0f ? scale : 1.0f;
}

// Whether a mesh light's samples must find all of its light, since bounce rays would miss some.
KERNEL_FN bool is_left_to_light_samples(const SceneView *scene, const ShadingPoint *point) {
  return object_has(scene, point, OBJECT_TWIN_EMITTER) || has_shadow_links(scene, point->object);
}

KERNEL_FN void mesh_light_sample(const SceneView *scene, KernelMeshLight light, Receiver receiver,
                                 float u, float v, LightSample *sample) {
  const Primitive primitive = {light.triangle, light.object};
  const float2 weights = sample_triangle(u, v);
  point_on_triangle(scene, primitive, weights.x, weights.y, receiver.time, &sample->point);
  const float3 line = sample->point.position - receiver.position;
  sample->direction = normalize_or(line, splat3(0.0f));
  point_face(&sample->point, -sample->direction);
  // The shadow ray's direction is rounded too, which moves its end sideways.
  sample->point.error +=
      8.0f * ROUNDING_ERROR * dot(fabs(sample->point.geometric_normal), fabs(line));
  sample->end = offset_position(&sample->point, -sample->direction);
  const KernelShader shader = FETCH(scene, shaders, sample->point.shader);
  sample->needs_shader = shader.emission_program != NO_INDEX;
  sample->radiance = sample->needs_shader ? splat3(1.0f) : unpack3(shader.constant_emission);
  sample->pdf = mesh_light_pdf(scene, &sample->point, length(line));
  sample->mis_scale = 1.0f;
  if (HAS_FEATURE(scene, CAUTIOUS_TREE) && has_cautious_tree(scene)) {
    sample->mis_scale = mesh_light_mis_scale(scene, &sample->point, length(line));
  }
  sample->lamp = NO_INDEX;
  sample->distant = false;
  sample->visible = true;
  sample->hidden_from = 0;
  if (HAS_FEATURE(scene, VISIBILITY)) {
    sample->visible = !is_left_to_light_samples(scene, &sample->point);
    sample->hidden_from = FETCH(scene, objects, sample->point.object).hidden_from;
  }
  sample->casts_shadow = true;
  sample->is_sampled_by_cycles = true;
}

// Picks a triangle of an instance that the CDF of lights has picked.
KERNEL_FN LightChoice instance_cdf_sample(const SceneView *scene, uint light, float3 random) {
  const DistributionSample triangle =
      distribution_sample(scene, shared_mesh_word(scene, light, SHARED_MESH_START),
                          shared_mesh_word(scene, light, SHARED_MESH_TRIANGLE_COUNT),
                          (float)(hash_uint(seed_of(random)) >> 8) * 0x1p-24f);
  const LightChoice choice = {
      light, distribution_probability(scene, 0, light) * triangle.probability, triangle.outcome};
  return choice;
}

// With which light_sample() picks an instance, and then that triangle within its mesh.
KERNEL_FN float instance_triangle_probability(const SceneView *scene, Receiver receiver, uint light,
                                              uint triangle) {
  if (HAS_FEATURE(scene, LIGHT_TREE) && has_light_tree(scene)) {
    const float of_instance = light_tree_probability(scene, receiver, light);
    move_into_instance(scene, light, &receiver);
    return of_instance *
           light_node_probability(scene, receiver,
                                  shared_mesh_word(scene, light, SHARED_MESH_LEAVES + triangle));
  }
  return distribution_probability(scene, 0, light) *
         distribution_probability(scene, shared_mesh_word(scene, light, SHARED_MESH_START),
                                  triangle);
}

// The scene must have a light. random.z picks it.
SHARED_CALL void light_sample(const SceneView *scene, Receiver receiver, uint bounce, float3 random,
                              LightSample *sample) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  // Without a tree, the lamp or the shader holds the probability.
  LightChoice choice = {0, 1.0f, 0};
  if (lights->count > 1 && !has_light_tree(scene)) {
    choice.light = distribution_sample(scene, 0, lights->count, random.z).outcome;
    if (HAS_FEATURE(scene, INSTANCED_LIGHTS) && choice.light >= lights->first_instance) {
      choice = instance_cdf_sample(scene, choice.light, random);
    }
  }
  if (HAS_FEATURE(scene, LIGHT_TREE) && has_light_tree(scene)) {
    choice = light_tree_sample(scene, receiver, random);
    choice.probability *= light_inverse_area(scene, choice.light);
  }
  if (HAS_FEATURE(scene, MESH_LIGHTS) && choice.light >= lights->lamp_count) {
    KernelMeshLight light = mesh_light_at(scene, choice.light);
    if (HAS_FEATURE(scene, INSTANCED_LIGHTS) && choice.light >= lights->first_instance) {
      light.triangle =
          shared_mesh_word(scene, choice.light, SHARED_MESH_FIRST_TRIANGLE) + choice.triangle;
    }
    mesh_light_sample(scene, light, receiver, random.x, random.y, sample);
    if (HAS_FEATURE(scene, INSTANCED_LIGHTS) && choice.light >= lights->first_instance) {
      choice.probability =
          safe_divide(choice.probability, nominal_triangle_probability(scene, &sample->point));
    }
  } else {
    lamp_sample(scene, choice.light, receiver.position, bounce, random.x, random.y, sample);
  }
  sample->pdf *= choice.probability;
}

// The chance that light_sample() picks a lamp or sun.
KERNEL_FN float lamp_probability(const SceneView *scene, Receiver receiver, uint index) {
  if (HAS_FEATURE(scene, LIGHT_TREE) && has_light_tree(scene)) {
    return light_tree_probability(scene, receiver, index);
  }
  return FETCH(scene, lamps, index).probability;
}

KERNEL_FN float world_light_pdf(const SceneView *scene, float3 origin, float3 direction) {
  const float probability = scene->constants->lights.world_probability;
  if (HAS_FEATURE(scene, PORTALS) && probability > 0.0f) {
    return probability * guided_world_pdf(scene, origin, direction);
  }
  if (HAS_FEATURE(scene, WORLD_LIGHT) && probability > 0.0f) {
    return probability * world_pdf(scene, direction);
  }
  return 0.0f;
}

// The density with which light_sample() finds a point of the world, or one of a mesh `distance`
// away.
KERNEL_FN float light_pdf_at(const SceneView *scene, Receiver receiver, const ShadingPoint *point,
                             float distance) {
  const bool in_world = (point->flags & POINT_IN_WORLD) != 0;
  float pdf = in_world ? world_light_pdf(scene, receiver.position, point->position) : 0.0f;
  // As in Cycles, points and curves are not sampled.
  if (HAS_FEATURE(scene, MESH_LIGHTS) && !in_world && !has_radius(scene, point)) {
    pdf = mesh_light_pdf(scene, point, distance);
    if (HAS_FEATURE(scene, CAUTIOUS_TREE) && has_cautious_tree(scene)) {
      pdf *= mesh_light_mis_scale(scene, point, distance);
    }
  }
  if (HAS_FEATURE(scene, INSTANCED_LIGHTS) && pdf > 0.0f) {
    const uint light = light_of_instance(scene, point->primitive.instance);
    if (light != NO_INDEX) {
      const uint triangle =
          point->primitive.id - shared_mesh_word(scene, light, SHARED_MESH_FIRST_TRIANGLE);
      return pdf * safe_divide(instance_triangle_probability(scene, receiver, light, triangle),
                               nominal_triangle_probability(scene, point));
    }
  }
  if (HAS_FEATURE(scene, LIGHT_TREE) && has_light_tree(scene) && pdf > 0.0f) {
    const uint light = in_world ? scene->constants->lights.lamp_count - 1
                                : light_of_primitive(scene, point->primitive);
    if (light == NO_INDEX) {
      return 0.0f;
    }
    pdf *= light_tree_probability(scene, receiver, light) * light_inverse_area(scene, light);
  }
  return pdf;
}

KERNEL_END
