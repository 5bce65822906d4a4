#include "scene/compile/volumes/majorant_tree.h"

#include <oneapi/tbb/parallel_for.h>

#include <queue>
#include <utility>

namespace tandem::scene {
namespace {

using kernel::uint;

// Emission is sampled this often by the mean ray, and at most this often in one box.
constexpr double emission_samples = 8;
constexpr double max_emission_samples = 16;
// What a split costs besides running the program. This also bounds the memory.
constexpr std::size_t work_of_split = 64;
constexpr std::size_t splits_at_once = 1024;

void set_component(kernel::float3 &vector, uint axis, float value) {
  (axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z) = value;
}

uint longest_axis(const Bounds &box) {
  const kernel::float3 size = box.high - box.low;
  return size.x == max_component(size) ? 0 : size.y == max_component(size) ? 1 : 2;
}

// Thinner halves would be lost in the rounding of a ray's position.
bool can_halve(const Bounds &box, uint axis) {
  return component(box.high - box.low, axis) > 4 * (box.padded().high.x - box.high.x) + 1e-20f;
}

} // namespace

double volume_of(const Bounds &box) {
  const kernel::float3 size = box.high - box.low;
  return double{size.x} * size.y * size.z;
}

double mean_chord(const Bounds &box) {
  const kernel::float3 size = box.high - box.low;
  return min_component(size) > 0 ? 2 / (1.0 / size.x + 1.0 / size.y + 1.0 / size.z) : 0;
}

MajorantTree::MajorantTree(const MediumRanges &ranges, uint volume, std::vector<MajorantCell> cells,
                           std::size_t work)
    : ranges_(ranges), volume_(volume), cells_(std::move(cells)), nodes_(cells_.size()),
      work_left_(work) {
  tbb::parallel_for(uint{0}, static_cast<uint>(cells_.size()), [&](uint cell) {
    std::size_t uncounted = 0;
    nodes_[cell] = bounded({.cell = cell}, cells_[cell].box, uncounted);
  });
  // A thin glow seems to fill its boxes at first, and so gets more samples as they shrink.
  for (bool again = true; again;) {
    const double before = std::exchange(collisions_per_radiance_, emission_scale());
    refine();
    again = collisions_per_radiance_ > 1.5 * before && work_left_ > 0;
  }
  collisions_per_radiance_ = emission_scale();
}

Range MajorantTree::majorant(const MajorantNode &node) const {
  const Range for_emission = node.emission.through([&](float emission) {
    return static_cast<float>(
        std::min<double>(emission * collisions_per_radiance_, greatest_majorant));
  });
  return greater(greater(node.sigma_t, for_emission), cells_[node.cell].min_majorant);
}

double MajorantTree::null_collisions(const MajorantNode &node) const {
  const double chord = mean_chord(node.box);
  // In a box that is dense throughout, a ray does not get far.
  return majorant(node).width() * chord / (1 + node.sigma_t.low * chord);
}

MajorantNode MajorantTree::bounded(MajorantNode node, const Bounds &box, std::size_t &work) const {
  const MediumRange medium = ranges_.over(volume_, box.padded());
  const Range emission = medium.emission.each([](Range x) { return absolute(x); }).max_component();
  node.box = box;
  node.sigma_t = lesser(medium.sigma_t.max_component(), greatest_majorant);
  node.emission = emission.high < greatest_majorant ? emission : 0.0f;
  work += medium.work;
  return node;
}

// How many of the two faces across an axis have much tighter bounds than the box.
int MajorantTree::clear_faces(const MajorantNode &node, uint axis, std::size_t &work) const {
  int count = 0;
  for (const float plane : {component(node.box.low, axis), component(node.box.high, axis)}) {
    Bounds face = node.box;
    set_component(face.low, axis, plane);
    set_component(face.high, axis, plane);
    count += majorant(bounded(node, face, work)).width() < 0.25f * majorant(node).width() ? 1 : 0;
  }
  return count;
}

// Slicing along a layer isolates it in a few boxes, where cubes would take thousands.
MajorantTree::Split MajorantTree::split(uint index) const {
  MajorantNode node = nodes_[index];
  Split made = {.axis = longest_axis(node.box), .work = work_of_split};
  if (index < cells_.size()) {
    int most = 0;
    for (std::uint8_t axis = 0; axis < 3; axis++) {
      if (const int count = clear_faces(node, axis, made.work); count > most) {
        most = count;
        node.thin_axis = axis;
      }
    }
  }
  if (node.thin_axis && *node.thin_axis != made.axis && can_halve(node.box, *node.thin_axis) &&
      clear_faces(node, *node.thin_axis, made.work) > 0) {
    made.axis = *node.thin_axis;
  }
  std::array<Bounds, 2> boxes = {node.box, node.box};
  set_component(boxes[0].high, made.axis, component(node.box.center(), made.axis));
  set_component(boxes[1].low, made.axis, component(node.box.center(), made.axis));
  made.halves = {bounded(node, boxes[0], made.work), bounded(node, boxes[1], made.work)};
  return made;
}

double MajorantTree::emission_scale() const {
  double mean_radiance = 0;
  double greatest_radiance = 0;
  for (const MajorantNode &node : nodes_) {
    if (node.children == 0) {
      mean_radiance += node.emission.high * volume_of(node.box) * cells_[node.cell].ray_density;
      greatest_radiance = std::max(greatest_radiance, node.emission.high * mean_chord(node.box));
    }
  }
  return mean_radiance > 0
             ? std::min(emission_samples / mean_radiance, max_emission_samples / greatest_radiance)
             : 0;
}

void MajorantTree::refine() {
  std::priority_queue<std::pair<double, uint>> queue;
  const auto offer = [&](std::size_t index) {
    const MajorantNode &node = nodes_[index];
    if (node.children == 0 && null_collisions(node) > tolerated_null_collisions &&
        can_halve(node.box, longest_axis(node.box))) {
      // Beyond the kernel's patience all boxes are as bad, and the larger go first.
      const double chord = mean_chord(node.box);
      const double cost =
          std::min(null_collisions(node), 1e6 * chord * cells_[node.cell].min_majorant + 1e4);
      queue.emplace(cost * cells_[node.cell].ray_density, static_cast<uint>(index));
    }
  };
  for (std::size_t index = 0; index < nodes_.size(); index++) {
    offer(index);
  }
  std::vector<uint> batch;
  std::vector<Split> splits;
  for (std::size_t most = 1; !queue.empty() && work_left_ > 0; batch.clear()) {
    for (const double worst = queue.top().first;
         batch.size() < most && !queue.empty() && queue.top().first >= 0.5 * worst; queue.pop()) {
      batch.push_back(queue.top().second);
    }
    splits.resize(batch.size());
    tbb::parallel_for(std::size_t{0}, batch.size(),
                      [&](std::size_t i) { splits[i] = split(batch[i]); });
    for (std::size_t i = 0; i < batch.size(); i++) {
      nodes_[batch[i]].children = static_cast<uint>(nodes_.size());
      nodes_[batch[i]].axis = splits[i].axis;
      for (const MajorantNode &half : splits[i].halves) {
        nodes_.push_back(half);
        offer(nodes_.size() - 1);
      }
      work_left_ -= std::min(work_left_, splits[i].work);
    }
    most = std::min(1 + work_left_ / splits[0].work / 2, splits_at_once);
  }
}

} // namespace tandem::scene
