// Bounds on a heterogeneous volume, in a grid with a k-d tree in each cell that needs one: after
// Yue et al. 2010, "Unbiased, Adaptive Stochastic Sampling for Rendering Inhomogeneous
// Participating Media". The boxes that cost a ray the most null collisions are halved first.
#pragma once

#include "scene/compile/volumes/medium_ranges.h"

#include <optional>

namespace tandem::scene {

// A cell of the grid.
struct MajorantCell {
  Bounds box;
  // The share of the volume's rays that cross a square metre here.
  double ray_density;
  // Rays sample the volume at least this often along a metre, however clear it is.
  float min_majorant;
};

struct MajorantNode {
  Bounds box;
  Range sigma_t;  // Of the densest channel.
  Range emission; // The magnitude of the brightest; zero if it has no bound.
  kernel::uint cell;
  kernel::uint children = 0; // The first of two, or zero for a leaf.
  kernel::uint axis = 0;     // Across which they meet.
  // An axis across which a thin feature seems to lie.
  std::optional<std::uint8_t> thin_axis;
};

// A bound this high is no bound.
inline constexpr float greatest_majorant = 1e30f;

// Stepping into another box costs about as much as half a collision, so fewer are not worth saving.
inline constexpr double tolerated_null_collisions = 1;

// Of the lines that cross a box. That is four times its volume over its area (Cauchy).
double mean_chord(const Bounds &box);
double volume_of(const Bounds &box);

class MajorantTree {
public:
  // Refines until that no longer pays, or about `work` is spent; see RangeSvm::work.
  MajorantTree(const MediumRanges &ranges, kernel::uint volume, std::vector<MajorantCell> cells,
               std::size_t work);

  [[nodiscard]] const std::vector<MajorantCell> &cells() const { return cells_; }
  // The first are the cells'. Children come after their parents.
  [[nodiscard]] const std::vector<MajorantNode> &nodes() const { return nodes_; }

  // How often a ray must sample the volume in the box, for extinction and for emission.
  [[nodiscard]] Range majorant(const MajorantNode &node) const;
  // At most how many null collisions a ray has in the box because the bounds are not tight.
  [[nodiscard]] double null_collisions(const MajorantNode &node) const;

private:
  struct Split {
    std::array<MajorantNode, 2> halves;
    kernel::uint axis;
    std::size_t work;
  };

  [[nodiscard]] MajorantNode bounded(MajorantNode node, const Bounds &box, std::size_t &work) const;
  [[nodiscard]] int clear_faces(const MajorantNode &node, kernel::uint axis,
                                std::size_t &work) const;
  [[nodiscard]] Split split(kernel::uint index) const;
  [[nodiscard]] double emission_scale() const;
  void refine();

  const MediumRanges &ranges_;
  kernel::uint volume_;
  std::vector<MajorantCell> cells_;
  std::vector<MajorantNode> nodes_;
  std::size_t work_left_;
  double collisions_per_radiance_ = 0;
};

} // namespace tandem::scene
