// Picking a light by how much it may give a receiver: Conty Estevez and Kulla 2018, "Importance
// Sampling of Many Lights with Adaptive Tree Splitting". Four children a node halve the dependent
// loads of a binary tree for the same number of estimates, and skip its loosest bounds.
#pragma once

#include "kernel/light/instanced.h"
#include "kernel/sampling/sobol.h"

KERNEL_BEGIN

// Bump and normal maps let light in from behind the receiver's normal, so none is ruled out.
#define MIN_RECEIVER_COSINE 0.02f
// The estimates know nothing of shadows, so this part of the samples ignores them. Suns and the
// world are the likeliest to be bright and yet shut out.
#define EVEN_SHARE 0.02f
#define EVEN_SHARE_WITH_DISTANT 0.3f
// A number is replaced once the choices so far have used up ten of its 24 bits.
#define MIN_PROBABILITY_OF_A_NUMBER 0x1p-10f

// A program may have the feature although its scene has no tree.
KERNEL_FN bool has_light_tree(const SceneView *scene) {
  return HAS_FEATURE(scene, LIGHT_TREE) && scene->constants->lights.tree_parents != 0;
}

// The cosine of an angle less a margin, or one if the margin is the larger.
KERNEL_FN float cosine_within(float cosine, float margin_cosine) {
  const float sines = safe_sqrt((1.0f - square(cosine)) * (1.0f - square(margin_cosine)));
  return cosine >= margin_cosine ? 1.0f : cosine * margin_cosine + sines;
}

KERNEL_FN bool has_cautious_tree(const SceneView *scene) {
  return scene->constants->lights.tree_is_cautious != 0;
}

// The cosine of an angle plus a margin, or zero if that passes a right angle.
KERNEL_FN float cosine_beyond(float cosine, float margin_cosine) {
  const float sines = safe_sqrt((1.0f - square(cosine)) * (1.0f - square(margin_cosine)));
  return fmin(cosine, margin_cosine) > 0.0f ? fmax(cosine * margin_cosine - sines, 0.0f) : 0.0f;
}

// Estimates of irradiance. The first is zero only if none of the node's lights shines on the
// receiver; the second, which only a cautious tree has, is zero unless all of them do.
KERNEL_FN float2 light_node_importance(const SceneView *scene, KernelLightNode node,
                                       Receiver receiver) {
  const bool distant = (node.cone & LIGHT_NODE_DISTANT) != 0;
  const float3 offset = unpack3(node.center) - (distant ? splat3(0.0f) : receiver.position);
  const float distance_squared = fmax(length_squared(offset), 1e-20f);
  const float inverse_distance = rsqrt(distance_squared);
  const float3 direction = offset * inverse_distance;
  const float size_sine = node.radius * inverse_distance;
  const float size_cosine = size_sine < 1.0f ? fast_sqrt(1.0f - square(size_sine)) : -1.0f;

  const float along = -dot(decode_direction(node.axis), direction);
  const float off_cone = cosine_within(
      (node.cone & LIGHT_NODE_TWO_SIDED) != 0 ? fabs(along) : along, as_float(node.cone));
  const float max_sent = cosine_within(off_cone, size_cosine);
  const float beam = off_cone >= size_cosine ? 1.0f : 0.0f;
  const float sent = (node.cone & LIGHT_NODE_BEAM) != 0 ? beam : fmax(max_sent, 0.0f);

  const float facing = is_zero(receiver.normal) ? 1.0f : dot(receiver.normal, direction);
  const float taken = fmax(cosine_within(facing, size_cosine), MIN_RECEIVER_COSINE);
  const float falloff = distant ? 1.0f : fmax(distance_squared, 0.25f * square(node.radius));
  const float intensity = fast_divide(node.intensity, falloff);
  float2 importance = make_float2(intensity * sent * taken, 0.0f);
  if (HAS_FEATURE(scene, CAUTIOUS_TREE) && has_cautious_tree(scene)) {
    float min_sent = cosine_beyond(cosine_beyond(along, as_float(node.cone)), size_cosine);
    min_sent = (node.cone & (LIGHT_NODE_SINGLE_LAMP | LIGHT_NODE_DISTANT)) != 0 ? 1.0f : min_sent;
    importance.x *= cosine_within(facing, size_cosine) > 0.0f ? 1.0f : 0.0f;
    importance.y = intensity * fmin(min_sent, sent) * cosine_beyond(facing, size_cosine);
  }
  return importance;
}

// The probability of each of the siblings that start at `first`; all zero if none gives light. As
// in Cycles, a cautious tree shares half of it out by the least that each gives, or else evenly.
KERNEL_FN void light_node_shares(const SceneView *scene, uint first, Receiver receiver,
                                 float *shares) {
  GLOBAL const KernelLightNode *siblings = ADDRESS(scene, light_nodes, first);
  float least[LIGHT_TREE_WIDTH];
  float total = 0.0f;
  float total_least = 0.0f;
  float candidates = 0.0f;
  for (uint i = 0; i < LIGHT_TREE_WIDTH; i++) {
    const float2 importance = siblings[i].intensity > 0.0f
                                  ? light_node_importance(scene, siblings[i], receiver)
                                  : make_float2(0.0f, 0.0f);
    shares[i] = importance.x;
    least[i] = importance.y;
    total += shares[i];
    total_least += least[i];
    candidates += shares[i] > 0.0f ? 1.0f : 0.0f;
  }
  float even = (siblings->cone & LIGHT_NODE_DISTANT) != 0 ? EVEN_SHARE_WITH_DISTANT : EVEN_SHARE;
  float by_least = 0.0f;
  if (HAS_FEATURE(scene, CAUTIOUS_TREE) && has_cautious_tree(scene)) {
    by_least = total_least > 1e-37f ? 0.5f : 0.0f;
    even = 0.5f - by_least;
  }
  const float scale = fast_divide(1.0f - even - by_least, fmax(total, 1e-37f));
  const float scale_least = fast_divide(by_least, fmax(total_least, 1e-37f));
  const float each = safe_divide(even, candidates);
  for (uint i = 0; i < LIGHT_TREE_WIDTH; i++) {
    shares[i] = shares[i] > 0.0f ? shares[i] * scale + least[i] * scale_least + each : 0.0f;
  }
}

typedef struct {
  uint light;
  float probability; // Zero if no light was found.
  uint triangle;     // Within the mesh, if the light is a whole instance.
} LightChoice;

// Gives further random numbers where one has too few bits left for the choices to come.
KERNEL_FN uint seed_of(float3 random) {
  return hash_uint(hash_uint(as_uint(random.x)) + as_uint(random.y)) + as_uint(random.z);
}

// random.z picks, in an order that keeps its strata. A child always comes after its parent.
KERNEL_FN LightChoice light_tree_sample(const SceneView *scene, Receiver receiver, float3 random) {
  uint seed = seed_of(random);
  float number = random.z;
  float number_left = 1.0f;
  float probability = 1.0f;
  uint link = 0;
  uint instance = NO_INDEX;
  while (link < LIGHT_NODE_LEAF && probability > 0.0f) {
    float shares[LIGHT_TREE_WIDTH];
    light_node_shares(scene, link, receiver, shares);
    uint child = 0;
    float share = 0.0f;
    float below = 0.0f;
    for (uint i = 0; i < LIGHT_TREE_WIDTH; i++) {
      if (shares[i] > 0.0f && number >= below + share) {
        child = i;
        below += share;
        share = shares[i];
      }
    }
    link = FETCH(scene, light_nodes, link + child).link;
    probability *= share;
    number = safe_divide(number - below, share);
    number_left *= share;
    if (number_left < MIN_PROBABILITY_OF_A_NUMBER) {
      seed = hash_uint(seed + 1);
      number = (float)(seed >> 8) * 0x1p-24f;
      number_left = 1.0f;
    }
    if (HAS_FEATURE(scene, INSTANCED_LIGHTS) && instance == NO_INDEX &&
        link >= LIGHT_NODE_LEAF + scene->constants->lights.first_instance) {
      instance = link - LIGHT_NODE_LEAF;
      move_into_instance(scene, instance, &receiver);
      link = shared_mesh_word(scene, instance, SHARED_MESH_START);
    }
  }
  const uint leaf = probability > 0.0f ? link - LIGHT_NODE_LEAF : 0;
  const LightChoice choice = {instance != NO_INDEX ? instance : leaf, probability,
                              instance != NO_INDEX ? leaf : 0};
  return choice;
}

// Turns a number that picks any light into one that picks no distant light, if there are others.
// The distant ones are then all in the root's first child.
KERNEL_FN float number_for_near_lights(const SceneView *scene, Receiver receiver, float number) {
  if ((FETCH(scene, light_nodes, 0).cone & LIGHT_NODE_DISTANT) == 0) {
    return number;
  }
  float shares[LIGHT_TREE_WIDTH];
  light_node_shares(scene, 0, receiver, shares);
  return fmin(interpolate(shares[0], 1.0f, number), BELOW_ONE);
}

// Of reaching a node from the root of its tree: the same shares, on the way up.
KERNEL_FN float light_node_probability(const SceneView *scene, Receiver receiver, uint node) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  float probability = node != NO_INDEX ? 1.0f : 0.0f;
  while (node != NO_INDEX) {
    const uint child = node % LIGHT_TREE_WIDTH;
    float shares[LIGHT_TREE_WIDTH];
    light_node_shares(scene, node - child, receiver, shares);
    for (uint i = 0; i < LIGHT_TREE_WIDTH; i++) {
      probability *= i == child ? shares[i] : 1.0f;
    }
    node = FETCH(scene, light_words, lights->tree_parents + node / LIGHT_TREE_WIDTH);
  }
  return probability;
}

// With which light_tree_sample() picks `light`.
KERNEL_FN float light_tree_probability(const SceneView *scene, Receiver receiver, uint light) {
  return light_node_probability(scene, receiver, FETCH(scene, light_words, light));
}

KERNEL_FN uint count_set_bits(uint bits) {
  bits -= (bits >> 1) & 0x55555555U;
  bits = (bits & 0x33333333U) + ((bits >> 2) & 0x33333333U);
  return (((bits + (bits >> 4)) & 0x0f0f0f0fU) * 0x01010101U) >> 24;
}

KERNEL_FN float light_inverse_area(const SceneView *scene, uint light) {
  return as_float(FETCH(scene, light_words, scene->constants->lights.count + light));
}

// The light that a triangle is, or NO_INDEX.
KERNEL_FN uint light_of_primitive(const SceneView *scene, Primitive primitive) {
  CONSTANT const KernelLights *lights = &scene->constants->lights;
  GLOBAL const uint *block =
      ADDRESS(scene, light_words, lights->tree_triangles + 2 * (primitive.id / 32));
  const uint bit = 1U << (primitive.id % 32);
  const uint instance = is_instanced(scene, primitive) ? primitive.instance + 1 : 0;
  return (block[0] & bit) != 0 ? FETCH(scene, light_words, lights->tree_instances + instance) +
                                     block[1] + count_set_bits(block[0] & (bit - 1))
                               : NO_INDEX;
}

KERNEL_END
