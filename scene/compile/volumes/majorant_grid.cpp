#include "scene/compile/volumes/majorant_grid.h"

#include "kernel/sampling/sobol.h"
#include "kernel/volume/collisions.h"
#include "scene/compile/shaders/svm_runner.h"
#include "scene/compile/volumes/majorant_tree.h"

#include <oneapi/tbb/parallel_for.h>

#include <numeric>

namespace tandem::scene {
namespace {

using kernel::uint;

// For each axis, the planes around and between the cells of a grid.
using Planes = std::array<std::vector<float>, 3>;

// Over all volumes. Many get coarser grids and trees, and fewer samples.
constexpr std::size_t max_cells = 1 << 18;
constexpr std::size_t max_refining_work = 1 << 25;
constexpr std::size_t max_search_samples = 1 << 22;
// Enough for any volume to isolate a flat layer.
constexpr std::size_t min_refining_work = 1 << 11;

// True bounds are kept while the mean ray has no more null collisions than the first of these.
// Otherwise the worst boxes give them up, until it has the second.
constexpr double affordable_null_collisions = 2048;
constexpr double null_collisions_if_estimated = 16;
// What stepping into a box costs, in collisions.
constexpr double cost_of_step = 0.5;

class GridMaker {
public:
  // Beyond a grid that `ends`, the volume is taken for clear.
  GridMaker(const kernel::SceneView &scene, uint volume, Planes planes, bool ends,
            std::size_t rivals)
      : scene_(scene), volume_(volume), planes_(std::move(planes)),
        size_(static_cast<uint>(planes_[0].size() - 1)), ends_(ends), rivals_(rivals) {}

  template <class Density>
  MajorantGrid make(const MediumRanges &ranges, Density ray_density) const {
    std::vector<MajorantCell> cells(std::size_t{size_} * size_ * size_);
    for (uint cell = 0; cell < cells.size(); cell++) {
      // Sampling a clear cell now and then smooths thin haze, and keeps the picture unbiased even
      // where a bound does not hold, as outside a mesh with holes.
      const float samples = std::max(8.0f / static_cast<float>(size_), 0.5f);
      const Bounds box = bounds_of(cell);
      cells[cell] = {box, ray_density(box),
                     kernel::safe_divide(samples, max_component(box.high - box.low))};
      if (ends_ && is_outermost(cell)) {
        cells[cell] = {{box.low, box.low}, 0, 0};
      }
    }
    const MajorantTree tree(ranges, volume_, std::move(cells),
                            std::max(max_refining_work / rivals_, min_refining_work));
    std::vector<float> majorants;
    majorants.reserve(tree.nodes().size());
    for (const MajorantNode &node : tree.nodes()) {
      majorants.push_back(ends_ && is_outermost(node.cell) ? 0 : tree.majorant(node).high);
    }
    relax_loose_bounds(ranges, tree, majorants);
    const bool is_estimated = estimate_where_needed(tree, majorants);
    return {table_of(tree, std::move(majorants)), mean_sigma_t(), is_estimated};
  }

private:
  [[nodiscard]] std::array<uint, 3> place_of(uint cell) const {
    return {cell % size_, cell / size_ % size_, cell / size_ / size_};
  }

  [[nodiscard]] bool is_outermost(uint cell) const {
    const auto [x, y, z] = place_of(cell);
    return std::min({x, y, z}) == 0 || std::max({x, y, z}) == size_ - 1;
  }

  [[nodiscard]] Bounds bounds_of(uint cell) const {
    const auto [x, y, z] = place_of(cell);
    return {{planes_[0][x], planes_[1][y], planes_[2][z]},
            {planes_[0][x + 1], planes_[1][y + 1], planes_[2][z + 1]}};
  }

  [[nodiscard]] float sigma_t_in(const Bounds &box, uint seed, uint sample) const {
    const kernel::float3 place =
        box.low + (box.high - box.low) * sampler_draw(kernel::sampler_for(seed, sample, 0), 0);
    return std::min(extinction_at(scene_, volume_, place, seed + sample), greatest_majorant);
  }

  [[nodiscard]] float mean_sigma_t() const {
    const uint count = size_ * size_ * size_;
    const uint samples = std::clamp(count, 8U, 1024U);
    double sum = 0;
    for (uint i = 0; i < samples; i++) {
      sum += sigma_t_in(bounds_of(kernel::hash_uint(i) % count), i, 0);
    }
    return static_cast<float>(sum / samples);
  }

  // Octaves of noise seldom peak together, which leaves their bound loose in any box. Down to half
  // of a true bound, the weight of a collision stays between -1 and 1.
  void relax_loose_bounds(const MediumRanges &ranges, const MajorantTree &tree,
                          std::vector<float> &majorants) const {
    tbb::parallel_for(std::size_t{0}, majorants.size(), [&](std::size_t i) {
      MajorantNode node = tree.nodes()[i];
      if (node.children == 0 && node.sigma_t.high < greatest_majorant &&
          tree.null_collisions(node) > tolerated_null_collisions) {
        const Range likely =
            ranges.over(volume_, node.box.padded(), Certainty::Likely).sigma_t.max_component();
        node.sigma_t.high = std::clamp(likely.high, 0.5f * node.sigma_t.high, node.sigma_t.high);
        majorants[i] = tree.majorant(node).high;
      }
    });
  }

  // The most null collisions that a leaf may cost, and keep its true bound.
  [[nodiscard]] static double null_collision_limit(const MajorantTree &tree) {
    std::vector<std::pair<double, double>> leaves; // Null collisions, and the share of the rays.
    for (const MajorantNode &node : tree.nodes()) {
      if (node.children == 0 && node.sigma_t.high < greatest_majorant && volume_of(node.box) > 0) {
        leaves.emplace_back(tree.null_collisions(node), volume_of(node.box) / mean_chord(node.box) *
                                                            tree.cells()[node.cell].ray_density);
      }
    }
    const auto for_mean_ray = [&](double limit) {
      return std::accumulate(leaves.begin(), leaves.end(), 0.0, [&](double sum, const auto &leaf) {
        return sum + std::min(leaf.first, limit) * leaf.second;
      });
    };
    double limit = PATIENT_COLLISIONS;
    if (for_mean_ray(limit) > affordable_null_collisions) {
      while (limit > 1 && for_mean_ray(limit) > null_collisions_if_estimated) {
        limit /= 2;
      }
    }
    return limit;
  }

  // The samples may have missed a cell's peak, so those of its neighbours count too.
  [[nodiscard]] float peak_around(uint cell, const std::vector<float> &peaks) const {
    const auto [x, y, z] = place_of(cell);
    const auto beside = [&](uint place, uint step) {
      return std::clamp(place + step, 1U, size_) - 1;
    };
    float peak = 0;
    for (uint i = 0; i < 27; i++) {
      peak = std::max(
          peak,
          peaks[(beside(z, i / 9) * size_ + beside(y, i / 3 % 3)) * size_ + beside(x, i % 3)]);
    }
    return peak;
  }

  // Returns whether that could show: whether a leaf that rays get through has lost its bound.
  bool estimate_where_needed(const MajorantTree &tree, std::vector<float> &majorants) const {
    const std::vector<MajorantNode> &nodes = tree.nodes();
    const double limit = null_collision_limit(tree);
    std::vector<uint> leaves;
    for (uint i = 0; i < nodes.size(); i++) {
      const bool is_unbounded =
          majorants[i] >= greatest_majorant && nodes[i].sigma_t.low < greatest_majorant;
      if (nodes[i].children == 0 && (is_unbounded || tree.null_collisions(nodes[i]) > limit)) {
        leaves.push_back(i);
      }
    }
    if (leaves.empty()) {
      return false;
    }
    const std::size_t samples =
        std::clamp<std::size_t>(max_search_samples / rivals_ / leaves.size(), ray_poses, 1024);
    std::vector<float> found(leaves.size());
    tbb::parallel_for(std::size_t{0}, leaves.size(), [&](std::size_t i) {
      for (uint sample = 0; sample < samples; sample++) {
        found[i] = std::max(found[i], sigma_t_in(nodes[leaves[i]].box, leaves[i], sample));
      }
    });
    std::vector<float> peaks(tree.cells().size());
    for (std::size_t i = 0; i < leaves.size(); i++) {
      peaks[nodes[leaves[i]].cell] = std::max(peaks[nodes[leaves[i]].cell], found[i]);
    }
    bool could_show = false;
    for (std::size_t i = 0; i < leaves.size(); i++) {
      const uint leaf = leaves[i];
      constexpr double margin = 1.2;
      const MajorantNode &node = nodes[leaf];
      const double affordable =
          node.sigma_t.high < greatest_majorant ? limit / mean_chord(node.box) : 0;
      const double estimate =
          std::max(margin * peak_around(node.cell, peaks), tree.majorant(node).low + affordable);
      majorants[leaf] = static_cast<float>(std::min<double>(estimate, majorants[leaf]));
      could_show = could_show ||
                   (estimate < 0.5 * node.sigma_t.high && found[i] * mean_chord(node.box) < 100);
    }
    return could_show;
  }

  // Takes back the splits that save a ray less than they cost it.
  [[nodiscard]] static std::vector<bool> find_useful_splits(const std::vector<MajorantNode> &nodes,
                                                            std::vector<float> &majorants) {
    std::vector<bool> is_useful(nodes.size());
    std::vector<double> costs(nodes.size());
    for (std::size_t i = nodes.size(); i-- > 0;) {
      const uint first = nodes[i].children;
      if (first != 0) {
        majorants[i] = std::max(majorants[first], majorants[first + 1]);
      }
      const double volume = volume_of(nodes[i].box);
      const double whole =
          volume > 0 ? volume * (majorants[i] + cost_of_step / mean_chord(nodes[i].box)) : 0;
      is_useful[i] = first != 0 && costs[first] + costs[first + 1] < whole;
      costs[i] = is_useful[i] ? costs[first] + costs[first + 1] : whole;
    }
    return is_useful;
  }

  [[nodiscard]] std::vector<float> table_of(const MajorantTree &tree,
                                            std::vector<float> majorants) const {
    const std::vector<MajorantNode> &nodes = tree.nodes();
    const std::vector<bool> is_useful = find_useful_splits(nodes, majorants);
    std::vector<float> table = {static_cast<float>(size_)};
    for (const std::vector<float> &planes : planes_) {
      table.insert(table.end(), planes.begin() + 1, planes.end() - 1);
    }
    const std::size_t start = table.size();
    table.resize(start + tree.cells().size());
    std::vector<std::pair<uint, std::size_t>> open; // A node, and the place of its entry.
    for (uint cell = 0; cell < tree.cells().size(); cell++) {
      for (open.emplace_back(cell, start + cell); !open.empty();) {
        const auto [index, place] = open.back();
        open.pop_back();
        const MajorantNode &node = nodes[index];
        table[place] =
            is_useful[index] ? -static_cast<float>(table.size() - start) : majorants[index];
        if (is_useful[index]) {
          table.insert(table.end(), {static_cast<float>(node.axis),
                                     component(nodes[node.children].box.high, node.axis), 0, 0});
          open.emplace_back(node.children, table.size() - 2);
          open.emplace_back(node.children + 1, table.size() - 1);
        }
      }
    }
    return table;
  }

  const kernel::SceneView &scene_;
  uint volume_;
  Planes planes_;
  uint size_;
  bool ends_;
  std::size_t rivals_;
};

} // namespace

MajorantGrid object_majorants(const kernel::SceneView &scene, const MediumRanges &ranges,
                              uint volume, const Bounds &bounds, std::size_t rivals) {
  uint size = 16;
  while (size > 1 && rivals * size * size * size > max_cells) {
    size /= 2;
  }
  Planes planes;
  for (uint axis = 0; axis < 3; axis++) {
    for (uint i = 0; i <= size; i++) {
      planes[axis].push_back(std::lerp(component(bounds.low, axis), component(bounds.high, axis),
                                       static_cast<float>(i) / static_cast<float>(size)));
    }
  }
  const double density = volume_of(bounds) > 0 ? mean_chord(bounds) / volume_of(bounds) : 0;
  return GridMaker(scene, volume, std::move(planes), false, rivals)
      .make(ranges, [&](const Bounds &) { return density; });
}

MajorantGrid world_majorants(const kernel::SceneView &scene, const MediumRanges &ranges,
                             uint volume, const Bounds &bounds, std::size_t rivals) {
  constexpr int half = 16;
  const float size = std::max(max_component(bounds.high - bounds.low), 1.0f);
  Planes planes;
  for (uint axis = 0; axis < 3; axis++) {
    for (int i = -half; i <= half; i++) {
      planes[axis].push_back(component(bounds.center(), axis) +
                             0.125f * size * std::sinh(0.6f * static_cast<float>(i)));
    }
  }
  // Rays spread out from the scene, and the further they go the fewer are left.
  const auto ray_density = [&](const Bounds &box) {
    const double distance = 1 + length((box.center() - bounds.center()) / size);
    return 1 / (double{size} * size * std::pow(distance, 4));
  };
  return GridMaker(scene, volume, std::move(planes), true, rivals).make(ranges, ray_density);
}

} // namespace tandem::scene
