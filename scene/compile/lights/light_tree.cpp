#include "scene/compile/lights/light_tree.h"

#include "kernel/light/tree.h"
#include "scene/compile/bvh/bounds.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

namespace tandem::scene {
namespace {

using kernel::uint;
using Emitters = std::span<Emitter>;
using Siblings = std::array<Emitters, LIGHT_TREE_WIDTH>;

constexpr uint max_bins = 12;
constexpr uint key_count = 6;
// More than this many emitters tell no more about where to split.
constexpr std::size_t max_binned = 512;
// Below this level, splits are even, which bounds the depth.
constexpr uint deepest_free_level = 16;

uint tree_width(bool is_cautious) {
  return is_cautious ? 2 : LIGHT_TREE_WIDTH;
}

// Near to another emitter's if the two shine the same way. Zero for one that shines every way.
Vector3 orientation(const Emitter &emitter) {
  const bool two_sided = (emitter.flags & kernel::LIGHT_NODE_TWO_SIDED) != 0;
  return (two_sided ? fabs(emitter.axis) : emitter.axis) * (1 - emitter.angle / PI);
}

float sort_key(const Emitter &emitter, uint key) {
  return key < 3 ? component(emitter.center, key) : component(orientation(emitter), key - 3);
}

// Boxes merge far faster than the cones of the paper's heuristic, and rank splits much alike.
struct Extent {
  Bounds places;
  Bounds orientations;
  float radius = 0;
  float power = 0;

  void grow(const Extent &other) {
    places.grow(other.places);
    orientations.grow(other.orientations);
    radius = std::max(radius, other.radius);
    power += other.power;
  }

  [[nodiscard]] double cost() const {
    if (!(power > 0)) {
      return 0;
    }
    const double size = double{length(places.high - places.low)} + 2.0 * radius;
    return power * size * size * (1 + length(orientations.high - orientations.low));
  }

  // The surface area heuristic of Conty and Kulla 2018, for places that bound whole emitters.
  [[nodiscard]] double cost_by_area() const {
    if (!(power > 0)) {
      return 0;
    }
    const Vector3 size = places.high - places.low;
    const double area = 2 * (double{size.x} * size.y + double{size.z} * (size.x + size.y));
    return power * (area > 0 ? area : length(size)) *
           (1 + length(orientations.high - orientations.low));
  }
};

Extent extent_of(const Emitter &emitter) {
  const Vector3 way = orientation(emitter);
  return {{emitter.center, emitter.center},
          {way, way},
          emitter.radius,
          static_cast<float>(emitter.power)};
}

std::size_t binning_step(Emitters emitters) {
  return (emitters.size() / max_binned) | 1;
}

Extent extent_of(Emitters emitters) {
  Extent extent;
  const std::size_t step = binning_step(emitters);
  for (std::size_t i = 0; i < emitters.size(); i += step) {
    extent.grow(extent_of(emitters[i]));
  }
  extent.power *= static_cast<float>(step);
  return extent;
}

struct Split {
  double cost = std::numeric_limits<double>::infinity();
  uint key = 0;
  float threshold = 0;
};

// A cautious tree is split as Cycles' is: by area, in twelve bins, and across long sides first.
Split best_split_by(Emitters emitters, const Extent &whole, uint key, bool is_cautious) {
  const uint bin_count = is_cautious ? max_bins : 8;
  const Bounds &range = key < 3 ? whole.places : whole.orientations;
  const float low = component(range.low, key % 3);
  const float width = (component(range.high, key % 3) - low) / static_cast<float>(bin_count);
  if (!(width > 1e-20f && width < FAR_AWAY)) {
    return {};
  }
  std::array<Extent, max_bins> bins;
  for (std::size_t i = 0; i < emitters.size(); i += binning_step(emitters)) {
    const auto bin = static_cast<uint>((sort_key(emitters[i], key) - low) / width);
    Extent extent = extent_of(emitters[i]);
    if (is_cautious) {
      extent.places = {emitters[i].center + emitters[i].box.low,
                       emitters[i].center + emitters[i].box.high};
    }
    bins[std::min(bin, bin_count - 1)].grow(extent);
  }
  std::array<Extent, max_bins> above = bins;
  for (uint bin = bin_count - 2; bin > 0; bin--) {
    above[bin].grow(above[bin + 1]);
  }
  Split best;
  Extent below;
  for (uint bin = 1; bin < bin_count; bin++) {
    if (bins[bin - 1].power > 0) {
      below.grow(bins[bin - 1]);
      const double cost = is_cautious ? (below.cost_by_area() + above[bin].cost_by_area()) / width
                                      : below.cost() + above[bin].cost();
      best = cost < best.cost ? Split{cost, key, low + width * static_cast<float>(bin)} : best;
    }
  }
  return best;
}

// Most splits are of a few emitters, and gain little from more than the widest key of each kind.
bool is_worth_trying(uint key, const Extent &whole, std::size_t count) {
  const Bounds &range = key < 3 ? whole.places : whole.orientations;
  const Vector3 widths = range.high - range.low;
  return count > 32 || component(widths, key % 3) == max_component(widths);
}

// Reorders at least two emitters, and returns how many of them make the first part.
std::size_t split(Emitters emitters, const Extent &whole, bool is_cautious, bool evenly) {
  Split best;
  for (uint key = 0; key < key_count && !evenly && emitters.size() > 2; key++) {
    const bool is_tried = is_cautious ? key < 3 : is_worth_trying(key, whole, emitters.size());
    const Split candidate = is_tried ? best_split_by(emitters, whole, key, is_cautious) : best;
    best = candidate.cost < best.cost ? candidate : best;
  }
  if (best.cost < Split().cost) {
    const auto middle = std::partition(emitters.begin(), emitters.end(), [&](const Emitter &each) {
      return sort_key(each, best.key) < best.threshold;
    });
    if (middle != emitters.begin() && middle != emitters.end()) {
      return static_cast<std::size_t>(middle - emitters.begin());
    }
  }
  return emitters.size() / 2;
}

// Splits the costliest part again and again, until there are enough or all are single.
Siblings divide(Emitters emitters, bool is_cautious, bool evenly) {
  const uint width = tree_width(is_cautious);
  Siblings parts = {emitters};
  if (emitters.size() <= width) {
    for (std::size_t i = 0; i < emitters.size(); i++) {
      parts[i] = emitters.subspan(i, 1);
    }
    return parts;
  }
  std::array<Extent, LIGHT_TREE_WIDTH> extents = {extent_of(emitters)};
  const auto priority = [&](uint part) {
    const auto size = static_cast<double>(parts[part].size());
    return std::tuple(size > 1, evenly ? 0 : extents[part].cost(), size);
  };
  for (uint count = 1; count < width; count++) {
    uint chosen = 0;
    for (uint part = 1; part < count; part++) {
      chosen = priority(part) > priority(chosen) ? part : chosen;
    }
    const std::size_t first_size = split(parts[chosen], extents[chosen], is_cautious, evenly);
    // Neighbours in space stay neighbours in the order, for the sake of stratification.
    for (uint part = count; part > chosen; part--) {
      parts[part] = parts[part - 1];
      extents[part] = extents[part - 1];
    }
    parts[chosen] = parts[chosen].first(first_size);
    parts[chosen + 1] = parts[chosen + 1].subspan(first_size);
    extents[chosen] = extent_of(parts[chosen]);
    extents[chosen + 1] = extent_of(parts[chosen + 1]);
  }
  return parts;
}

// Distant lights, if there are any, are weighed against all the near ones at the top.
Siblings top_level(Emitters emitters, bool is_cautious) {
  const auto first_near = std::partition(emitters.begin(), emitters.end(), [](const Emitter &each) {
    return (each.flags & kernel::LIGHT_NODE_DISTANT) != 0;
  });
  const Emitters distant(emitters.begin(), first_near);
  const Emitters near(first_near, emitters.end());
  return distant.empty() || near.empty() ? divide(emitters, is_cautious, false)
                                         : Siblings{distant, near};
}

// Appends a level's nodes, and returns the level below.
std::vector<Siblings> append_level(const std::vector<Siblings> &level, bool is_cautious,
                                   bool evenly, uint leaves, std::vector<uint> &parents,
                                   kernel::FlatScene &flat) {
  const std::size_t first = flat.light_nodes.size();
  const std::size_t count = level.size() * LIGHT_TREE_WIDTH;
  const auto part = [&](std::size_t i) {
    return level[i / LIGHT_TREE_WIDTH][i % LIGHT_TREE_WIDTH];
  };
  flat.light_nodes.resize(first + count);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    if (!part(i).empty()) {
      flat.light_nodes[first + i] = light_node_of(merge_emitters(part(i), is_cautious));
    }
  });
  std::vector<Emitters> inner;
  for (std::size_t i = 0; i < count; i++) {
    const auto node = static_cast<uint>(first + i);
    if (part(i).size() > 1) {
      flat.light_nodes[node].link = static_cast<uint>(parents.size() * LIGHT_TREE_WIDTH);
      parents.push_back(node);
      inner.push_back(part(i));
    } else if (part(i).size() == 1) {
      flat.light_nodes[node].link = LIGHT_NODE_LEAF + part(i)[0].light;
      flat.light_words[leaves + part(i)[0].light] = node;
    }
  }
  std::vector<Siblings> below(inner.size());
  tbb::parallel_for(std::size_t{0}, inner.size(),
                    [&](std::size_t i) { below[i] = divide(inner[i], is_cautious, evenly); });
  return below;
}

// As bright every way as it is along its normal.
void forget_sides(Emitter &emitter) {
  if ((emitter.flags & kernel::LIGHT_NODE_TWO_SIDED) != 0) {
    emitter = {.center = emitter.center,
               .radius = emitter.radius,
               .power = 2 * emitter.power,
               .light = emitter.light,
               .box = emitter.box};
  }
}

// Keeps the kernel's estimates within the range of a float.
void normalise_powers(Emitters emitters) {
  double strongest = 0;
  for (Emitter &emitter : emitters) {
    emitter.power = std::min(emitter.power, 1e100);
    strongest = std::max(strongest, emitter.power);
  }
  for (Emitter &emitter : emitters) {
    emitter.power = std::max(emitter.power / strongest, 1e-15);
  }
}

uint append_words(const std::vector<uint> &words, kernel::FlatScene &flat) {
  const auto start = static_cast<uint>(flat.light_words.size());
  flat.light_words.insert(flat.light_words.end(), words.begin(), words.end());
  return start;
}

// The tables of light_of_primitive(). An object's mesh lights are in the order of its triangles.
void append_triangle_tables(kernel::FlatScene &flat) {
  kernel::KernelLights &lights = flat.constants.lights;
  const auto singles = std::span(flat.mesh_lights).first(lights.first_instance - lights.lamp_count);
  if (singles.empty()) {
    return;
  }
  std::vector<uint> blocks(2 * (flat.triangles.size() / 32 + 1));
  for (const kernel::KernelMeshLight &light : singles) {
    blocks[2 * std::size_t{light.triangle / 32}] |= 1U << (light.triangle % 32);
  }
  for (std::size_t i = 2; i < blocks.size(); i += 2) {
    blocks[i + 1] = blocks[i - 1] + kernel::count_set_bits(blocks[i - 2]);
  }
  std::vector<uint> firsts(singles.back().object == NO_INDEX ? 1 : singles.back().object + 2);
  for (uint i = 0; i < singles.size(); i++) {
    const auto [triangle, object] = singles[i];
    const uint *block = &blocks[2 * std::size_t{triangle / 32}];
    const uint earlier = kernel::count_set_bits(block[0] & ((1U << (triangle % 32)) - 1));
    firsts[object == NO_INDEX ? 0 : object + 1] = lights.lamp_count + i - (block[1] + earlier);
  }
  lights.tree_triangles = append_words(blocks, flat);
  lights.tree_instances = append_words(firsts, flat);
}

} // namespace

uint LightTreeBuilder::append(std::vector<Emitter> emitters, uint leaves) {
  std::erase_if(emitters, [](const Emitter &emitter) { return !(emitter.power > 0); });
  if (is_cautious_) {
    std::ranges::for_each(emitters, forget_sides);
  }
  normalise_powers(emitters);
  const auto root = static_cast<uint>(flat_.light_nodes.size());
  parents_.push_back(NO_INDEX);
  std::vector<Siblings> level = {top_level(emitters, is_cautious_)};
  for (uint depth = 0; !level.empty(); depth++) {
    const bool evenly = depth * tree_width(is_cautious_) >= deepest_free_level * LIGHT_TREE_WIDTH;
    level = append_level(level, is_cautious_, evenly, leaves, parents_, flat_);
  }
  return root;
}

void LightTreeBuilder::finish() {
  flat_.constants.lights.tree_parents = append_words(parents_, flat_);
  flat_.constants.lights.tree_is_cautious = is_cautious_ ? 1 : 0;
  append_triangle_tables(flat_);
}

} // namespace tandem::scene
