// Stack traversal of a two-level, four-wide BVH: the TLAS holds the merged geometry and the
// instances, and each instanced mesh has a BLAS. It goes in steps, so that a scheduler can swap
// rays between them: Aila and Laine 2009, "Understanding the Efficiency of Ray Traversal on GPUs".
#pragma once

#include "kernel/bvh/aimed.h"
#include "kernel/bvh/item.h"
#include "kernel/bvh/leaf.h"
#include "kernel/bvh/stack.h"
#include "kernel/bvh/visibility.h"
#include "kernel/geometry/placement.h"

KERNEL_BEGIN

typedef struct {
  // The ray in the space of the tree being walked.
  ShearedRay sheared;
  float3 inverse;
  // The ray enters a box through plane p at p * inverse + entry_offset, and likewise leaves.
  float3 entry_offset;
  float3 exit_offset;
  uint instance;
  MotionPlace deformation; // Its step is NO_INDEX in a tree that keeps its shape.
  uint link;
  uint stack_size;
  Hit hit;
  bool met_transparent;
} Traversal;

KERNEL_FN void traversal_aim(Traversal *walk, float3 origin, float3 direction) {
  const float padding = BVH_PADDING * max_component(fabs(origin));
  walk->inverse = inverse_direction(direction);
  walk->entry_offset = -origin * walk->inverse - fabs(walk->inverse) * padding;
  walk->exit_offset = -origin * walk->inverse + fabs(walk->inverse) * padding;
  walk->sheared = shear_ray(origin, direction, walk->inverse);
}

KERNEL_FN void traversal_start(const SceneView *scene, Traversal *walk, TraversalStack stack,
                               const Ray *ray) {
  traversal_aim(walk, ray->origin, ray->direction);
  walk->instance = NO_INDEX;
  walk->deformation.step = NO_INDEX;
  walk->deformation.along = 0.0f;
  walk->link = 0;
  stack_set(stack, 0, BVH_LINK_END);
  walk->stack_size = 1;
  walk->hit.t = ray->t_max;
  walk->hit.u = 0.0f;
  walk->hit.v = 0.0f;
  walk->hit.primitive = no_primitive();
  walk->met_transparent = false;
  if (HAS_FEATURE(scene, BAKE) && is_aimed(ray)) {
    aimed_hit(scene, ray, &walk->hit);
    walk->link = BVH_LINK_END;
  }
}

KERNEL_FN bool traversal_done(const Traversal *walk) {
  return walk->link == BVH_LINK_END;
}

// Setting a byte into the bits of this number adds it, which is faster than converting it.
#define GRID_BIAS 32768.0f

KERNEL_FN float biased_plane(uint planes, uint child) {
#ifdef KERNEL_NVIDIA
  uint bits;
  asm("prmt.b32 %0, %1, 0x47000000, %2;" : "=r"(bits) : "r"(planes), "r"(0x7404U | (child << 4)));
  return as_float(bits);
#else
  return as_float(as_uint(GRID_BIAS) | (((planes >> (8 * child)) & 0xffU) << 8));
#endif
}

// The sides of a node's children through which the ray enters, or those through which it leaves.
typedef struct {
  uint x, y, z;
  float3 step; // Distances along the ray are biased_plane() * step + base.
  float3 base;
} NodeSides;

KERNEL_FN NodeSides node_sides(const KernelBvhNode *node, const Traversal *walk, bool entry) {
  NodeSides sides;
  sides.x = (walk->inverse.x < 0.0f) == entry ? node->high_x : node->low_x;
  sides.y = (walk->inverse.y < 0.0f) == entry ? node->high_y : node->low_y;
  sides.z = (walk->inverse.z < 0.0f) == entry ? node->high_z : node->low_z;
  sides.step = unpack3(node->cell_size) * walk->inverse;
  sides.base = unpack3(node->origin) * walk->inverse +
               (entry ? walk->entry_offset : walk->exit_offset) - sides.step * GRID_BIAS;
  return sides;
}

KERNEL_FN float3 side_distances(NodeSides sides, uint child) {
  const float3 planes = make_float3(biased_plane(sides.x, child), biased_plane(sides.y, child),
                                    biased_plane(sides.z, child));
  return planes * sides.step + sides.base;
}

typedef struct {
  float t; // The least goes first. FAR_AWAY if the ray misses.
  uint link;
} ChildHit;

// The part of a ray that is still of interest.
typedef struct {
  float t_min, t_max;
  // Such a ray visits the farthest child first. Its start is in the clear, among the boxes of the
  // surface that it leaves, and what blocks it is more often large and far away.
  bool is_shadow;
} RaySpan;

KERNEL_FN ChildHit test_slabs(float3 entries, float3 exits, uint link, RaySpan span) {
  const float enter = fmax(max_component(entries), span.t_min);
  const float leave = fmin(min_component(exits), span.t_max);
  const float key = span.is_shadow ? -leave : enter;
  const ChildHit hit = {enter <= leave && link != BVH_LINK_END ? key : FAR_AWAY, link};
  return hit;
}

KERNEL_FN ChildHit test_child(NodeSides entries, NodeSides exits, uint child, uint link,
                              RaySpan span) {
  return test_slabs(side_distances(entries, child), side_distances(exits, child), link, span);
}

KERNEL_FN void put_nearer_first(ChildHit *first, ChildHit *second) {
  const bool swap = second->t < first->t;
  const ChildHit nearer = {fmin(first->t, second->t), swap ? second->link : first->link};
  const ChildHit farther = {fmax(first->t, second->t), swap ? first->link : second->link};
  *first = nearer;
  *second = farther;
}

KERNEL_FN void push_if_hit(Traversal *walk, TraversalStack stack, ChildHit child) {
  if (child.t < FAR_AWAY) {
    stack_set(stack, walk->stack_size++, child.link);
  }
}

KERNEL_FN void descend(Traversal *walk, TraversalStack stack, ChildHit a, ChildHit b, ChildHit c,
                       ChildHit d) {
  // Finding the nearest pays; putting the other three in full order does not.
  put_nearer_first(&a, &b);
  put_nearer_first(&c, &d);
  put_nearer_first(&a, &c);
  push_if_hit(walk, stack, d);
  push_if_hit(walk, stack, c);
  push_if_hit(walk, stack, b);
  walk->link = a.t < FAR_AWAY ? a.link : stack_get(stack, --walk->stack_size);
}

KERNEL_FN void visit_node(const SceneView *scene, Traversal *walk, TraversalStack stack,
                          RaySpan span) {
  const KernelBvhNode node = FETCH(scene, bvh_nodes, walk->link);
  const NodeSides entries = node_sides(&node, walk, true);
  const NodeSides exits = node_sides(&node, walk, false);
  descend(walk, stack, test_child(entries, exits, 0, node.links.x, span),
          test_child(entries, exits, 1, node.links.y, span),
          test_child(entries, exits, 2, node.links.z, span),
          test_child(entries, exits, 3, node.links.w, span));
}

typedef struct {
  NodeSides first_entries, first_exits, last_entries, last_exits;
  float along;
} MovingSides;

// Vertices move in straight lines between two steps, so a blend of the steps' boxes holds them.
KERNEL_FN ChildHit test_moving_child(const MovingSides *sides, uint child, uint link,
                                     RaySpan span) {
  const float rest = 1.0f - sides->along;
  return test_slabs(side_distances(sides->first_entries, child) * rest +
                        side_distances(sides->last_entries, child) * sides->along,
                    side_distances(sides->first_exits, child) * rest +
                        side_distances(sides->last_exits, child) * sides->along,
                    link, span);
}

KERNEL_FN void visit_moving_node(const SceneView *scene, Traversal *walk, TraversalStack stack,
                                 RaySpan span) {
  const KernelBvhNode first = FETCH(scene, bvh_nodes, walk->link + walk->deformation.step);
  const KernelBvhNode last = FETCH(scene, bvh_nodes, walk->link + walk->deformation.step + 1);
  const MovingSides sides = {node_sides(&first, walk, true), node_sides(&first, walk, false),
                             node_sides(&last, walk, true), node_sides(&last, walk, false),
                             walk->deformation.along};
  descend(walk, stack, test_moving_child(&sides, 0, first.links.x, span),
          test_moving_child(&sides, 1, first.links.y, span),
          test_moving_child(&sides, 2, first.links.z, span),
          test_moving_child(&sides, 3, first.links.w, span));
}

KERNEL_FN void take_hit(const SceneView *scene, Traversal *walk, const Ray *ray, Hit hit,
                        bool is_transparent, bool is_shadow) {
  if (HAS_FEATURE(scene, VISIBILITY) && ray_ignores(scene, ray, hit.primitive)) {
    return;
  }
  if (is_shadow && HAS_FEATURE(scene, TRANSPARENCY) && is_transparent) {
    walk->met_transparent = true;
    return;
  }
  walk->hit = hit;
  if (is_shadow) {
    walk->link = BVH_LINK_END;
  }
}

KERNEL_FN void visit_triangle(const SceneView *scene, Traversal *walk, TraversalStack stack,
                              const Ray *ray, bool is_shadow) {
  const KernelBvhTriangle leaf = leaf_triangle(scene, walk->link & BVH_LINK_INDEX_MASK);
  const uint triangle = as_uint(leaf.a.w);
  const uint flags = as_uint(leaf.b.w);
  walk->link =
      (flags & BVH_TRIANGLE_LAST) != 0 ? stack_get(stack, --walk->stack_size) : walk->link + 1;

  const bool is_source =
      (!HAS_FEATURE(scene, INSTANCES) || walk->instance == ray->source.instance) &&
      triangle == ray->source.id;
  Hit hit = walk->hit;
  if (is_source || !intersect_triangle(&walk->sheared, ray->t_min, xyz(leaf.a), xyz(leaf.b),
                                       xyz(leaf.c), &hit)) {
    return;
  }
  hit.primitive.id = triangle;
  hit.primitive.instance = walk->instance;
  take_hit(scene, walk, ray, hit, (flags & BVH_TRIANGLE_TRANSPARENT) != 0, is_shadow);
}

KERNEL_FN void visit_item(const SceneView *scene, Traversal *walk, TraversalStack stack,
                          const Ray *ray, bool is_shadow) {
  const uint entry = FETCH(scene, bvh_items, walk->link & BVH_LINK_INDEX_MASK);
  const uint item = entry & ~BVH_ENTRY_LAST;
  walk->link = entry != item ? stack_get(stack, --walk->stack_size) : walk->link + 1;

  GLOBAL const KernelGeometry *geometry = geometry_of(scene, walk->instance);
  Hit hit = walk->hit;
  if (!intersect_item(scene, geometry, item, &walk->sheared, ray, &hit)) {
    return;
  }
  hit.primitive.id = primitive_id(geometry, item >> geometry->piece_bits);
  hit.primitive.instance = walk->instance;
  if (!is_same_surface(scene, ray->source, hit.primitive)) {
    take_hit(scene, walk, ray, hit,
             (primitive_part(scene, hit.primitive).flags & PART_TRANSPARENT_SHADOW) != 0,
             is_shadow);
  }
}

KERNEL_FN void change_level(const SceneView *scene, Traversal *walk, TraversalStack stack,
                            const Ray *ray) {
  float3 origin = ray->origin;
  float3 direction = ray->direction;
  if (walk->link == BVH_LINK_LEAVE_INSTANCE) {
    walk->instance = NO_INDEX;
    walk->link = stack_get(stack, --walk->stack_size);
  } else {
    walk->instance = walk->link & BVH_LINK_INDEX_MASK;
    const Transform to_object = world_to_object(scene, walk->instance, ray->time);
    // The direction is not made unit again, so distances mean the same on both levels.
    origin = transform_point(to_object, origin);
    direction = transform_direction(to_object, direction);
    stack_set(stack, walk->stack_size++, BVH_LINK_LEAVE_INSTANCE);
    walk->link = FETCH(scene, bvh_roots, FETCH(scene, objects, walk->instance).tree);
  }
  walk->deformation.step = NO_INDEX;
  if (HAS_FEATURE(scene, DEFORMATION) && instance_deforms(scene, walk->instance)) {
    walk->deformation = motion_place(geometry_of(scene, walk->instance)->steps, ray->time);
  }
  traversal_aim(walk, origin, direction);
}

// Then comes one triangle, so that threads at a leaf do not wait long for those still descending.
#define BVH_NODES_PER_STEP 2

// A shadow ray stops at the first opaque triangle, and only notes transparent ones.
KERNEL_FN void traversal_step(const SceneView *scene, Traversal *walk, TraversalStack stack,
                              const Ray *ray, bool is_shadow) {
  const RaySpan span = {ray->t_min, walk->hit.t, is_shadow};
  for (int i = 0; i < BVH_NODES_PER_STEP && walk->link < BVH_LINK_ITEMS; i++) {
    if (HAS_FEATURE(scene, DEFORMATION) && walk->deformation.step != NO_INDEX) {
      visit_moving_node(scene, walk, stack, span);
      continue;
    }
    visit_node(scene, walk, stack, span);
  }
  if (HAS_FEATURE(scene, RARE_GEOMETRY) && (walk->link & ~BVH_LINK_INDEX_MASK) == BVH_LINK_ITEMS) {
    visit_item(scene, walk, stack, ray, is_shadow);
    return;
  }
  if (walk->link >= BVH_LINK_TRIANGLES && walk->link < BVH_LINK_INSTANCE) {
    visit_triangle(scene, walk, stack, ray, is_shadow);
  } else if (HAS_FEATURE(scene, INSTANCES) && walk->link >= BVH_LINK_INSTANCE &&
             !traversal_done(walk)) {
    change_level(scene, walk, stack, ray);
  }
}

KERNEL_FN uint traversal_shadow(const Traversal *walk) {
  // Not is_primitive(): NVIDIA's compiler (driver 535) never finishes if the struct is copied here.
  if (walk->hit.primitive.id != NO_INDEX) {
    return SHADOW_BLOCKED;
  }
  return walk->met_transparent ? SHADOW_ONLY_TRANSPARENT : SHADOW_CLEAR;
}

#ifndef PROGRAM_ONLY_TRACES
KERNEL_FN Traversal traverse(const SceneView *scene, const Ray *ray, bool is_shadow) {
  DECLARE_PRIVATE_STACK(stack);
  Traversal walk;
  traversal_start(scene, &walk, stack, ray);
  while (!traversal_done(&walk)) {
    traversal_step(scene, &walk, stack, ray, is_shadow);
  }
  return walk;
}
#endif

KERNEL_END
