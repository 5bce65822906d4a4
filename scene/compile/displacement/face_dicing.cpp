#include "scene/compile/displacement/face_dicing.h"

#include <oneapi/tbb/parallel_for.h>

#include <cmath>

namespace tandem::scene {
namespace {

// Edges and patches of more segments than these are split, so that the rate can vary along them.
constexpr float max_even_cuts = 32;
constexpr std::size_t max_grid_side = 16;

FacePlace between(FacePlace from, FacePlace to, float along) {
  return {from.square, std::lerp(from.u, to.u, along), std::lerp(from.v, to.v, along)};
}

// Two rows that run the same way, with `inner` on the left. Each takes its turn when the middle of
// its next segment comes first. The inner one's vertex i is at (i + inset) / span of the way.
std::array<Index, 3> *stitch(std::span<const Index> outer, std::span<const Index> inner,
                             std::size_t inset, std::array<Index, 3> *triangles) {
  const std::size_t span = inner.size() - 1 + 2 * inset;
  for (std::size_t i = 0, j = 0; i + 1 < outer.size() || j + 1 < inner.size();) {
    const bool outer_goes =
        j + 1 == inner.size() ||
        (i + 1 < outer.size() && (2 * i + 1) * span <= (2 * (j + inset) + 1) * (outer.size() - 1));
    *triangles++ = {outer[i], outer_goes ? outer[i + 1] : inner[j + 1], inner[j]};
    (outer_goes ? i : j)++;
  }
  return triangles;
}

template <class Patch> std::array<std::size_t, 2> grid_size(const Patch &sides) {
  return {std::max(sides[0].size(), sides[2].size()) - 1,
          std::max(sides[1].size(), sides[3].size()) - 1};
}

} // namespace

std::vector<float> cut_edge(const DicingRule &rule, FacePlace from, FacePlace to) {
  const float extent = std::max(std::abs(to.u - from.u), std::abs(to.v - from.v));
  std::vector<float> cuts;
  std::vector<std::pair<float, float>> parts = {{0.0f, 1.0f}};
  while (!parts.empty()) {
    const auto [start, end] = parts.back();
    parts.pop_back();
    const float middle = (start + end) / 2;
    const float first = rule.measure(between(from, to, start), between(from, to, middle));
    const float second = rule.measure(between(from, to, middle), between(from, to, end));
    const float most = std::max(std::floor(rule.max_cuts * extent * (end - start)), 1.0f);
    const float wanted = std::ceil(2 * std::max(first, second));
    const bool is_uneven = wanted > std::ceil(first + second) + 1;
    if (most >= 2 && (is_uneven || std::min(wanted, most) > max_even_cuts)) {
      parts.insert(parts.end(), {{middle, end}, {start, middle}});
      continue;
    }
    const int count = wanted > 1 ? static_cast<int>(std::min(wanted, most)) : 1;
    for (int i = 1; i <= count; i++) {
      cuts.push_back(std::lerp(start, end, static_cast<float>(i) / static_cast<float>(count)));
    }
  }
  cuts.pop_back();
  return cuts;
}

FacePlace place_on_edge(std::size_t corners, std::size_t edge, float along) {
  if (corners == 4) {
    constexpr std::array<FacePlace, 4> quad = {{{0, 0, 0}, {0, 1, 0}, {0, 1, 1}, {0, 0, 1}}};
    return between(quad.at(edge), quad.at((edge + 1) % 4), along);
  }
  return along <= 0.5f ? FacePlace{static_cast<Index>(edge), 2 * along, 0}
                       : FacePlace{static_cast<Index>((edge + 1) % corners), 0, 2 - 2 * along};
}

DicedFace::DicedFace(const DicingRule &rule, std::span<const std::vector<float>> edges,
                     const std::function<void(std::size_t)> &count) {
  const std::size_t corners = edges.size();
  std::vector<Side> around(corners);
  for (std::size_t edge = 0; edge < corners; edge++) {
    around[edge].push_back(add_vertex(place_on_edge(corners, edge, 0)));
    for (const float along : edges[edge]) {
      around[edge].push_back(add_vertex(place_on_edge(corners, edge, along)));
    }
  }
  for (std::size_t edge = 0; edge < corners; edge++) {
    around[edge].push_back(around[(edge + 1) % corners].front());
  }
  if (corners == 4) {
    split(rule, {around[0], around[1], around[2], around[3]}, count);
    return;
  }
  const auto middle_of = [&](std::size_t edge) {
    return around[edge].begin() + 1 + (std::ranges::find(edges[edge], 0.5f) - edges[edge].begin());
  };
  const Index center = add_vertex({0, 1, 1}).index;
  std::vector<Side> spokes;
  spokes.reserve(corners);
  for (Index edge = 0; edge < corners; edge++) {
    spokes.push_back(join(rule, *middle_of(edge), {center, {edge, 1, 1}}));
  }
  for (Index square = 0; square < corners; square++) {
    const std::size_t last = (square + corners - 1) % corners;
    Patch patch = {Side(around[square].begin(), middle_of(square) + 1), spokes[square],
                   Side(spokes[last].rbegin(), spokes[last].rend()),
                   Side(middle_of(last), around[last].end())};
    for (SideVertex &vertex : patch[2]) {
      vertex.place = {square, vertex.place.v, 1};
    }
    patch[3].front() = patch[2].back();
    split(rule, std::move(patch), count);
  }
}

DicedFace::SideVertex DicedFace::add_vertex(FacePlace place) {
  places_.push_back(place);
  return {static_cast<Index>(places_.size() - 1), place};
}

DicedFace::Side DicedFace::join(const DicingRule &rule, SideVertex from, SideVertex to) {
  Side side = {from};
  for (const float along : cut_edge(rule, from.place, to.place)) {
    side.push_back(add_vertex(between(from.place, to.place, along)));
  }
  side.push_back(to);
  return side;
}

void DicedFace::split(const DicingRule &rule, Patch whole,
                      const std::function<void(std::size_t)> &count) {
  std::vector<Patch> patches;
  patches.push_back(std::move(whole));
  while (!patches.empty()) {
    Patch sides = std::move(patches.back());
    patches.pop_back();
    const auto [across, up] = grid_size(sides);
    const bool splits_across =
        across > max_grid_side && std::min(sides[0].size(), sides[2].size()) > 2;
    const bool splits_up = up > max_grid_side && std::min(sides[1].size(), sides[3].size()) > 2;
    if (!splits_across && !splits_up) {
      const std::size_t inside = (across - 1) * (up - 1);
      // Euler's formula.
      const std::size_t triangles =
          2 * inside + sides[0].size() + sides[1].size() + sides[2].size() + sides[3].size() - 6;
      count(triangles);
      leaves_.push_back({std::move(sides), grid_vertices_, triangles_});
      grid_vertices_ += inside;
      triangles_ += triangles;
      continue;
    }
    if (splits_up && (!splits_across || up > across)) {
      std::rotate(sides.begin(), sides.begin() + 1, sides.end());
    }
    const auto bottom = sides[0].begin() + static_cast<std::ptrdiff_t>(sides[0].size() / 2);
    const auto top = sides[2].begin() + static_cast<std::ptrdiff_t>((sides[2].size() - 1) / 2);
    const Side cut = join(rule, *bottom, *top);
    patches.push_back(
        {Side(sides[0].begin(), bottom + 1), cut, Side(top, sides[2].end()), sides[3]});
    patches.push_back({Side(bottom, sides[0].end()), sides[1], Side(sides[2].begin(), top + 1),
                       Side(cut.rbegin(), cut.rend())});
  }
}

// A regular grid inside, stitched to each side.
void DicedFace::write_leaf(const Patch &sides, Index first_inside, FacePlace *places,
                           std::array<Index, 3> *triangles) {
  std::array<std::vector<Index>, 4> outer;
  for (std::size_t side = 0; side < 4; side++) {
    std::ranges::transform(sides.at(side), std::back_inserter(outer.at(side)), &SideVertex::index);
  }
  const std::size_t across = grid_size(sides)[0];
  const std::size_t up = grid_size(sides)[1];
  if (across == 1 || up == 1) {
    std::vector<Index> &opposite = outer[up == 1 ? 2 : 3];
    std::ranges::reverse(opposite);
    stitch(outer[up == 1 ? 0 : 1], opposite, 0, triangles);
    return;
  }
  const auto inside = [&](std::size_t x, std::size_t y) {
    return static_cast<Index>(first_inside + (y - 1) * (across - 1) + x - 1);
  };
  std::array<std::vector<Index>, 4> inner;
  for (std::size_t y = 1; y < up; y++) {
    const float height = static_cast<float>(y) / static_cast<float>(up);
    const FacePlace left = between(sides[0][0].place, sides[3][0].place, height);
    const FacePlace right = between(sides[1][0].place, sides[2][0].place, height);
    for (std::size_t x = 1; x < across; x++) {
      *places++ = between(left, right, static_cast<float>(x) / static_cast<float>(across));
      if (x > 1 && y > 1) {
        *triangles++ = {inside(x - 1, y - 1), inside(x, y - 1), inside(x - 1, y)};
        *triangles++ = {inside(x, y - 1), inside(x, y), inside(x - 1, y)};
      }
    }
    inner[1].push_back(inside(across - 1, y));
    inner[3].push_back(inside(1, up - y));
  }
  for (std::size_t x = 1; x < across; x++) {
    inner[0].push_back(inside(x, 1));
    inner[2].push_back(inside(across - x, up - 1));
  }
  for (std::size_t side = 0; side < 4; side++) {
    triangles = stitch(outer.at(side), inner.at(side), 1, triangles);
  }
}

void DicedFace::write(std::span<FacePlace> places, std::span<std::array<Index, 3>> triangles,
                      Index first_vertex) const {
  std::ranges::copy(places_, places.begin());
  tbb::parallel_for(std::size_t{0}, leaves_.size(), [&](std::size_t i) {
    const Leaf &leaf = leaves_[i];
    const std::size_t first_inside = places_.size() + leaf.first_vertex;
    write_leaf(leaf.sides, static_cast<Index>(first_inside), places.data() + first_inside,
               triangles.data() + leaf.first_triangle);
    const std::size_t end = i + 1 < leaves_.size() ? leaves_[i + 1].first_triangle : triangles_;
    for (auto &[a, b, c] : triangles.subspan(leaf.first_triangle, end - leaf.first_triangle)) {
      a += first_vertex;
      b += first_vertex;
      c += first_vertex;
    }
  });
}

} // namespace tandem::scene
