// The flat arrays of the BVH that OpenCL devices traverse. The TLAS and all BLASes share them.
// Child boxes are quantised to bytes, as in Ylitie, Karras and Laine 2017, "Efficient Incoherent
// Ray Traversal on GPUs Through Compressed Wide BVHs".
#pragma once

#include "kernel/math/vector.h"

KERNEL_BEGIN

// A link is an index in its low 30 bits and a kind in the top two. Node 0 is the root.
#define BVH_LINK_ITEMS 0x40000000U     // Into bvh_items.
#define BVH_LINK_TRIANGLES 0x80000000U // Into bvh_triangles.
#define BVH_LINK_INSTANCE 0xc0000000U  // Into objects.
#define BVH_LINK_INDEX_MASK 0x3fffffffU
#define BVH_LINK_LEAVE_INSTANCE 0xfffffffeU
#define BVH_LINK_END 0xffffffffU

#define BVH_WIDTH 4
// Of each of the two levels.
#define BVH_MAX_DEPTH 40
#define BVH_STACK_SIZE (2 * (BVH_WIDTH - 1) * BVH_MAX_DEPTH + 4)
// Where the stack is in two parts, few rays go past the first.
#define BVH_NEAR_STACK_SIZE 16
#define BVH_FAR_STACK_SIZE (BVH_STACK_SIZE - BVH_NEAR_STACK_SIZE)

// Boxes are grown, and ray origins smeared, by this much of their largest coordinate. That covers
// the rounding of the box test and of the triangle test, so that no box hides a triangle.
#define BVH_PADDING (8.0f * ROUNDING_ERROR)

// The children's boxes are rounded outwards to a grid of 256 planes an axis, a byte for each child.
// Where geometry deforms, each node is followed by a copy for each further step of its motion.
typedef struct {
  PackedFloat3 origin;
  PackedFloat3 cell_size;
  uint low_x, high_x, low_y, high_y, low_z, high_z;
  uint4 links; // BVH_LINK_END where there is no child.
} KernelBvhNode;
ASSERT_SIZE(KernelBvhNode, 64);

enum { BVH_TRIANGLE_LAST = 1 << 0, BVH_TRIANGLE_TRANSPARENT = 1 << 1 };

// A leaf is a run of these. With spatial splits, one triangle can be in several leaves.
typedef struct {
  float4 a; // w: the bits of the index into triangles.
  float4 b; // w: the bits of the flags.
  float4 c;
} KernelBvhTriangle;
ASSERT_SIZE(KernelBvhTriangle, 48);

// The host keeps only the index into triangles, with this bit set in the last of a leaf, and fills
// in the rest on the way to a device: see gather_leaf_triangle().
// The leaves of all other geometry stay so. Their entries, in bvh_items, count the points, the
// pieces of curves or the deforming triangles of one KernelGeometry.
#define BVH_ENTRY_LAST 0x80000000U
#ifdef __OPENCL_C_VERSION__
typedef KernelBvhTriangle BvhLeafEntry;
#else
typedef uint BvhLeafEntry;
#endif

KERNEL_END
