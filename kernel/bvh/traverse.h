// Traversal of the two-level binary BVH, in steps, so that a scheduler can swap rays between them.
#pragma once

#include "kernel/bvh/triangle.h"
#include "kernel/layout/scene_view.h"

KERNEL_BEGIN

#define BVH_STACK_SIZE (2 * BVH_MAX_DEPTH + 4)
typedef uint BvhStackEntry;

typedef struct {
  // The ray in the space of the tree being walked.
  ShearedRay sheared;
  float3 inverse;
  float3 low_offset; // A box's low plane p is at p * inverse + low_offset along the ray.
  float3 high_offset;
  uint instance;
  uint link;
  uint stack_size;
  Hit hit;
  bool met_transparent;
} Traversal;

KERNEL_FN void traversal_aim(Traversal *walk, float3 origin, float3 direction) {
  const float padding = BVH_PADDING * largest(fabs(origin));
  walk->inverse = inverse_direction(direction);
  walk->low_offset = -(origin + padding) * walk->inverse;
  walk->high_offset = -(origin - padding) * walk->inverse;
  walk->sheared = shear_ray(origin, direction, walk->inverse);
}

KERNEL_FN void traversal_start(Traversal *walk, BvhStackEntry *stack, const Ray *ray) {
  traversal_aim(walk, ray->origin, ray->direction);
  walk->instance = NO_INDEX;
  walk->link = 0;
  stack[0] = BVH_LINK_END;
  walk->stack_size = 1;
  walk->hit.t = ray->t_max;
  walk->hit.u = 0.0f;
  walk->hit.v = 0.0f;
  walk->hit.primitive = no_primitive();
  walk->met_transparent = false;
}

KERNEL_FN bool traversal_done(const Traversal *walk) {
  return walk->link == BVH_LINK_END;
}

// Where the ray enters (x) and leaves (y) a box.
KERNEL_FN float2 box_span(const Traversal *walk, float t_min, float3 low, float3 high) {
  const float3 to_low = low * walk->inverse + walk->low_offset;
  const float3 to_high = high * walk->inverse + walk->high_offset;
  return make_float2(fmax(largest(fmin(to_low, to_high)), t_min),
                     fmin(smallest(fmax(to_low, to_high)), walk->hit.t));
}

KERNEL_FN void visit_node(const SceneView *scene, Traversal *walk, BvhStackEntry *stack,
                          float t_min) {
  const KernelBvhNode node = FETCH(scene, bvh_nodes, walk->link);
  const float2 first = box_span(walk, t_min, make_float3(node.x.x, node.y.x, node.z.x),
                                make_float3(node.x.y, node.y.y, node.z.y));
  const float2 second = box_span(walk, t_min, make_float3(node.x.z, node.y.z, node.z.z),
                                 make_float3(node.x.w, node.y.w, node.z.w));
  const bool hits_first = first.x <= first.y;
  const bool hits_second = second.x <= second.y;
  const bool second_is_next = !hits_first || (hits_second && second.x < first.x);
  walk->link = second_is_next ? node.links.y : node.links.x;
  if (hits_first && hits_second) {
    stack[walk->stack_size++] = second_is_next ? node.links.x : node.links.y;
  }
  if (!hits_first && !hits_second) {
    walk->link = stack[--walk->stack_size];
  }
}

KERNEL_FN void visit_triangle(const SceneView *scene, Traversal *walk, const BvhStackEntry *stack,
                              const Ray *ray, bool is_shadow) {
  const KernelBvhTriangle leaf = FETCH(scene, bvh_triangles, walk->link & BVH_LINK_INDEX_MASK);
  const uint triangle = as_uint(leaf.a.w);
  const uint flags = as_uint(leaf.b.w);
  walk->link = (flags & BVH_TRIANGLE_LAST) != 0 ? stack[--walk->stack_size] : walk->link + 1;

  const bool is_source = triangle == ray->source.triangle &&
                         (!HAS_FEATURE(scene, INSTANCES) || walk->instance == ray->source.instance);
  Hit hit = walk->hit;
  if (is_source || !intersect_triangle(&walk->sheared, ray->t_min, xyz(leaf.a), xyz(leaf.b),
                                       xyz(leaf.c), &hit)) {
    return;
  }
  if (is_shadow && HAS_FEATURE(scene, TRANSPARENCY) && (flags & BVH_TRIANGLE_TRANSPARENT) != 0) {
    walk->met_transparent = true;
    return;
  }
  hit.primitive.triangle = triangle;
  hit.primitive.instance = walk->instance;
  walk->hit = hit;
  if (is_shadow) {
    walk->link = BVH_LINK_END;
  }
}

KERNEL_FN void change_level(const SceneView *scene, Traversal *walk, BvhStackEntry *stack,
                            const Ray *ray) {
  float3 origin = ray->origin;
  float3 direction = ray->direction;
  if (walk->link == BVH_LINK_LEAVE_INSTANCE) {
    walk->instance = NO_INDEX;
    walk->link = stack[--walk->stack_size];
  } else {
    walk->instance = walk->link & BVH_LINK_INDEX_MASK;
    GLOBAL const KernelObject *object = ADDRESS(scene, objects, walk->instance);
    // The direction is not made unit again, so distances mean the same on both levels.
    origin = transform_point(object->to_object, origin);
    direction = transform_direction(object->to_object, direction);
    stack[walk->stack_size++] = BVH_LINK_LEAVE_INSTANCE;
    walk->link = FETCH(scene, bvh_roots, object->tree);
  }
  traversal_aim(walk, origin, direction);
}

#ifndef BVH_NODES_PER_STEP
#define BVH_NODES_PER_STEP 4
#endif

// A shadow ray stops at the first opaque triangle, and only notes transparent ones.
KERNEL_FN void traversal_step(const SceneView *scene, Traversal *walk, BvhStackEntry *stack,
                              const Ray *ray, bool is_shadow) {
  for (int i = 0; i < BVH_NODES_PER_STEP && walk->link < BVH_LINK_TRIANGLES; i++) {
    visit_node(scene, walk, stack, ray->t_min);
  }
  if (walk->link >= BVH_LINK_TRIANGLES && walk->link < BVH_LINK_INSTANCE) {
    visit_triangle(scene, walk, stack, ray, is_shadow);
  } else if (HAS_FEATURE(scene, INSTANCES) && walk->link >= BVH_LINK_INSTANCE &&
             !traversal_done(walk)) {
    change_level(scene, walk, stack, ray);
  }
}

KERNEL_FN uint traversal_shadow(const Traversal *walk) {
  if (walk->hit.primitive.triangle != NO_INDEX) {
    return SHADOW_BLOCKED;
  }
  return walk->met_transparent ? SHADOW_ONLY_TRANSPARENT : SHADOW_CLEAR;
}

KERNEL_FN Traversal traverse(const SceneView *scene, const Ray *ray, bool is_shadow) {
  BvhStackEntry stack[BVH_STACK_SIZE];
  Traversal walk;
  traversal_start(&walk, stack, ray);
  while (!traversal_done(&walk)) {
    traversal_step(scene, &walk, stack, ray, is_shadow);
  }
  return walk;
}

KERNEL_END
