// Sparse grids of voxels, in `grid_words`: a tree of fixed depth, after Museth 2013, "VDB:
// High-Resolution Sparse Volumes with Dynamic Topology". A cell is the cube between eight voxels.
//
// A dense table leads to nodes of 16^3 bricks, each of 8^3 cells. Z varies fastest in all three.
// A node is its least and its greatest value and, if they differ, the offset from it of each brick.
// A brick is its least value and a step and, unless that is zero, how many steps each of its 9^3
// voxels adds, in 16 bits. So neighbours repeat a face, and a cell is always in one brick.
#pragma once

#include "kernel/math/transform.h"

KERNEL_BEGIN

#define BRICK_LEVELS 0xffff
// On the offset of a brick that has no step, so that no voxel's load waits for that of the step.
#define BRICK_IS_UNIFORM 0x80000000U

enum {
  BRICK_BITS = 3,
  BRICK_CELLS = 1 << BRICK_BITS,
  BRICK_SIDE = BRICK_CELLS + 1,
  GRID_NODE_BITS = 7,
  GRID_NODE_CELLS = 1 << GRID_NODE_BITS,
  GRID_NODE_SIDE = GRID_NODE_CELLS / BRICK_CELLS,
  GRID_WORDS = 20,
};

// One channel of a grid. It starts at a multiple of four words, and the next channel follows it.
typedef struct {
  Transform to_index;          // From object space.
  uint size_x, size_y, size_z; // In nodes.
  uint table;                  // Like its entries, an offset from this record.
  float background;
  float least_color, greatest_color; // Of a grid with four channels: this one over the last.
  uint unused;
} KernelGrid;
ASSERT_SIZE(KernelGrid, 80);

// How an attribute reads a grid.
enum { GRID_CUBIC = 1 << 0, GRID_MEAN = 1 << 1, GRID_JITTERED = 1 << 2 };

KERNEL_END
