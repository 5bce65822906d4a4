#include "scene/model/ear_clipping.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <numeric>

namespace tandem::scene {
namespace {

using PlanePoint = std::array<double, 2>;
using Ear = std::array<PlanePoint, 3>;

// Positive for a turn to the left.
double turn_of(const PlanePoint &a, const PlanePoint &b, const PlanePoint &c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

// Seen along the axis that the polygon faces most, from the side where it runs anticlockwise.
// Dropping a coordinate rounds nothing, so corners that coincide still do.
class FlatPolygon {
public:
  explicit FlatPolygon(std::span<const Vector3> corners) : corners_(corners) {
    double largest_area = 0;
    std::pair best = {across_, up_};
    for (std::size_t axis = 0; axis < axes.size(); axis++) {
      across_ = axes[axis];
      up_ = axes[(axis + 1) % axes.size()];
      double area = 0;
      for (Index i = 2; i < size(); i++) {
        area += turn_of(at(0), at(i - 1), at(i));
      }
      if (std::abs(area) > largest_area) {
        largest_area = std::abs(area);
        best = area > 0 ? std::pair(across_, up_) : std::pair(up_, across_);
      }
    }
    across_ = best.first;
    up_ = best.second;
  }

  [[nodiscard]] Index size() const { return static_cast<Index>(corners_.size()); }
  [[nodiscard]] PlanePoint flat(Vector3 point) const { return {point.*across_, point.*up_}; }
  [[nodiscard]] PlanePoint at(Index i) const { return flat(corners_[i]); }
  [[nodiscard]] bool is_convex_at(Index i) const {
    return turn_of(at(i == 0 ? size() - 1 : i - 1), at(i), at(i + 1 == size() ? 0 : i + 1)) > 0;
  }
  [[nodiscard]] bool is_convex() const {
    Index corner = 0;
    while (corner < size() && is_convex_at(corner)) {
      corner++;
    }
    return corner == size();
  }

private:
  static constexpr std::array axes = {&Vector3::x, &Vector3::y, &Vector3::z};

  std::span<const Vector3> corners_;
  float Vector3::*across_ = &Vector3::x;
  float Vector3::*up_ = &Vector3::y;
};

// The corners that are not convex, in a k-d tree. If any corner lies in an ear, one of these does.
class Dents {
public:
  explicit Dents(const FlatPolygon &polygon) : steps_left_(steps_a_corner * polygon.size()) {
    for (Index i = 0; i < polygon.size(); i++) {
      if (!polygon.is_convex_at(i)) {
        dents_.push_back({polygon.at(i), i});
      }
    }
    arrange(dents_);
  }

  bool any_in(const Ear &ear, const std::vector<bool> &gone) { return search(dents_, ear, gone); }
  [[nodiscard]] bool gave_up() const { return steps_left_ < 0; }

private:
  static constexpr std::int64_t steps_a_corner = 500;

  // The middle one of a range is its root, and has the box of the whole range.
  struct Dent {
    PlanePoint point;
    Index corner;
    PlanePoint low;
    PlanePoint high;
  };

  static void arrange(std::span<Dent> range) {
    if (range.empty()) {
      return;
    }
    PlanePoint low = range[0].point;
    PlanePoint high = low;
    for (const Dent &dent : range) {
      low = {std::min(low[0], dent.point[0]), std::min(low[1], dent.point[1])};
      high = {std::max(high[0], dent.point[0]), std::max(high[1], dent.point[1])};
    }
    const std::size_t axis = high[0] - low[0] > high[1] - low[1] ? 0 : 1;
    const std::size_t middle = range.size() / 2;
    std::nth_element(range.data(), &range[middle], range.data() + range.size(),
                     [&](const Dent &a, const Dent &b) { return a.point[axis] < b.point[axis]; });
    range[middle].low = low;
    range[middle].high = high;
    arrange(range.first(middle));
    arrange(range.subspan(middle + 1));
  }

  static bool touches(const Ear &ear, const PlanePoint &low, const PlanePoint &high) {
    for (std::size_t axis = 0; axis < 2; axis++) {
      const auto [least, most] = std::minmax({ear[0][axis], ear[1][axis], ear[2][axis]});
      if (most < low[axis] || least > high[axis]) {
        return false;
      }
    }
    for (std::size_t edge = 0; edge < 3; edge++) {
      const PlanePoint &from = ear[edge];
      const PlanePoint &to = ear[(edge + 1) % 3];
      const PlanePoint leftmost = {to[1] > from[1] ? low[0] : high[0],
                                   to[0] > from[0] ? high[1] : low[1]};
      if (turn_of(from, to, leftmost) < 0) {
        return false;
      }
    }
    return true;
  }

  bool search(std::span<const Dent> range, const Ear &ear, const std::vector<bool> &gone) {
    if (range.empty() || --steps_left_ < 0) {
      return false;
    }
    const std::size_t middle = range.size() / 2;
    const Dent &root = range[middle];
    if (!touches(ear, root.low, root.high)) {
      return false;
    }
    // The outline passes twice through each end of the bridge to a hole.
    const bool is_corner = std::find(ear.begin(), ear.end(), root.point) != ear.end();
    return (!gone[root.corner] && !is_corner && touches(ear, root.point, root.point)) ||
           search(range.first(middle), ear, gone) || search(range.subspan(middle + 1), ear, gone);
  }

  std::vector<Dent> dents_;
  std::int64_t steps_left_;
};

// Cutting an ear changes only its neighbours, so only they are tried again. They wait their turn,
// which keeps triangles small, and so quick to search.
class EarClipper {
public:
  explicit EarClipper(const FlatPolygon &polygon)
      : polygon_(polygon), dents_(polygon), gone_(polygon.size()), times_queued_(polygon.size()) {
    const Index size = polygon.size();
    for (Index i = 0; i < size; i++) {
      links_.push_back({(i + size - 1) % size, (i + 1) % size});
      enqueue(i);
    }
  }

  bool cut_all(std::vector<std::array<Index, 3>> &triangles) {
    Index survivor = 0;
    for (Index left = polygon_.size(); left >= 3; left--) {
      const Index tip = next_ear(survivor);
      const auto [before, after] = links_[tip];
      triangles.push_back({before, tip, after});
      gone_[tip] = true;
      links_[before].after = after;
      links_[after].before = before;
      enqueue(before);
      enqueue(after);
      survivor = after;
    }
    return !dents_.gave_up();
  }

private:
  struct Neighbours {
    Index before;
    Index after;
  };

  void enqueue(Index corner) {
    queue_.push_back(corner);
    times_queued_[corner]++;
  }

  [[nodiscard]] Ear ear_at(Index tip) const {
    return {polygon_.at(links_[tip].before), polygon_.at(tip), polygon_.at(links_[tip].after)};
  }

  bool is_ear(Index tip) {
    const Ear ear = ear_at(tip);
    const bool is_empty = ear[0] == ear[1] || ear[1] == ear[2] || ear[2] == ear[0];
    return is_empty || (turn_of(ear[0], ear[1], ear[2]) > 0 && !dents_.any_in(ear, gone_));
  }

  Index next_ear(Index survivor) {
    while (!queue_.empty()) {
      const Index tip = queue_.front();
      queue_.pop_front();
      if (--times_queued_[tip] == 0 && is_ear(tip)) {
        return tip;
      }
    }
    return min_harmful(survivor);
  }

  // What is left has no area, or crosses itself.
  [[nodiscard]] Index min_harmful(Index corner) const {
    constexpr int max_tries = 32;
    Index best = corner;
    double min_area = HUGE_VAL;
    for (int i = 0; i < max_tries; i++, corner = links_[corner].after) {
      const Ear ear = ear_at(corner);
      const double area = std::abs(turn_of(ear[0], ear[1], ear[2]));
      if (area < min_area) {
        min_area = area;
        best = corner;
      }
    }
    return best;
  }

  const FlatPolygon &polygon_;
  Dents dents_;
  std::vector<Neighbours> links_;
  std::vector<bool> gone_;
  std::vector<Index> times_queued_;
  std::deque<Index> queue_;
};

// After Eberly, "Triangulation by Ear Clipping" (2002): a ray from the hole's rightmost corner
// finds an edge of the outline, and a corner near that edge which the hole can see.
class HoleJoiner {
public:
  HoleJoiner(std::vector<PlanePoint> points, std::vector<Index> &outline)
      : points_(std::move(points)), outline_(outline) {}

  // Clockwise, from its rightmost corner.
  [[nodiscard]] std::vector<Index> hole(Index first, Index size) const {
    std::vector<Index> ring(size);
    std::iota(ring.begin(), ring.end(), first);
    double area = 0;
    for (Index i = 2; i < size; i++) {
      area += turn_of(points_[first], points_[first + i - 1], points_[first + i]);
    }
    if (area > 0) {
      std::ranges::reverse(ring);
    }
    std::rotate(ring.begin(),
                std::ranges::max_element(ring, {}, [&](Index i) { return points_[i]; }),
                ring.end());
    return ring;
  }

  // Those further right go first, so that none is in the way of a bridge.
  bool join_all(std::vector<std::vector<Index>> holes) {
    std::ranges::sort(holes, std::greater{}, [&](const auto &ring) { return points_[ring[0]]; });
    bool are_inside = true;
    for (std::vector<Index> &ring : holes) {
      const std::size_t end = bridge_end(points_[ring[0]]);
      are_inside = are_inside && end < outline_.size();
      if (end < outline_.size()) {
        ring.insert(ring.end(), {ring[0], outline_[end]});
        outline_.insert(outline_.begin() + static_cast<std::ptrdiff_t>(end + 1), ring.begin(),
                        ring.end());
      }
    }
    return are_inside;
  }

private:
  [[nodiscard]] const PlanePoint &at(std::size_t i) const {
    return points_[outline_[i < outline_.size() ? i : i - outline_.size()]];
  }

  // The outline passes some points twice, and only one of the two corners there faces a given way.
  [[nodiscard]] bool faces(std::size_t corner, const PlanePoint &point) const {
    const PlanePoint &before = at(corner + outline_.size() - 1);
    const bool is_left_of_last = turn_of(before, at(corner), point) >= 0;
    const bool is_left_of_next = turn_of(at(corner), at(corner + 1), point) >= 0;
    return turn_of(before, at(corner), at(corner + 1)) > 0 ? is_left_of_last && is_left_of_next
                                                           : is_left_of_last || is_left_of_next;
  }

  // A position in the outline, or its size if the point is outside.
  [[nodiscard]] std::size_t bridge_end(const PlanePoint &start) const {
    std::size_t end = outline_.size();
    PlanePoint hit = {HUGE_VAL, start[1]};
    for (std::size_t i = 0; i < outline_.size(); i++) {
      const PlanePoint &a = at(i);
      const PlanePoint &b = at(i + 1);
      if (a[1] != b[1] && std::min(a[1], b[1]) <= start[1] && start[1] <= std::max(a[1], b[1])) {
        const double x = std::lerp(a[0], b[0], (start[1] - a[1]) / (b[1] - a[1]));
        // Seen from inside, an edge runs upwards. Both sides of a bridge are hit at once.
        if (x >= start[0] && x < hit[0] && a[1] < b[1]) {
          hit[0] = x;
          const bool takes_first = a[1] == start[1] || (b[1] != start[1] && a[0] > b[0]);
          end = takes_first ? i : (i + 1) % outline_.size();
        }
      }
    }
    if (end == outline_.size() || is_outside(start)) {
      return outline_.size();
    }
    // Of the corners in the triangle of these three points, the nearest to the ray is in sight.
    const PlanePoint far = at(end);
    const double side = far[1] < start[1] ? -1 : 1;
    std::pair best = {HUGE_VAL, HUGE_VAL};
    for (std::size_t i = 0; i < outline_.size(); i++) {
      const double run = at(i)[0] - start[0];
      const double rise = side * (at(i)[1] - start[1]);
      if (run > 0 && rise >= 0 && at(i)[0] <= std::max(far[0], hit[0]) &&
          side * turn_of(hit, far, at(i)) >= 0 && side * turn_of(far, start, at(i)) >= 0 &&
          faces(i, start) && std::pair(rise / run, run) < best) {
        best = {rise / run, run};
        end = i;
      }
    }
    return end;
  }

  // By the winding number. A point on an edge is inside.
  [[nodiscard]] bool is_outside(const PlanePoint &point) const {
    int winding = 0;
    for (std::size_t i = 0; i < outline_.size(); i++) {
      const PlanePoint &a = at(i);
      const PlanePoint &b = at(i + 1);
      const double turn = turn_of(a, b, point);
      if (turn == 0 && std::min(a, b) <= point && point <= std::max(a, b)) {
        return false;
      }
      if ((a[1] <= point[1]) != (b[1] <= point[1]) && (turn > 0) == (a[1] < b[1])) {
        winding += turn > 0 ? 1 : -1;
      }
    }
    return winding == 0;
  }

  std::vector<PlanePoint> points_;
  std::vector<Index> &outline_;
};

} // namespace

bool join_holes(std::span<const Vector3> corners, std::span<const Index> sizes,
                std::vector<Index> &outline) {
  outline.resize(sizes.empty() ? 0 : sizes[0]);
  std::iota(outline.begin(), outline.end(), 0);
  if (outline.size() < 3 || !std::ranges::all_of(corners, kernel::all_finite)) {
    return sizes.size() <= 1;
  }
  const FlatPolygon polygon(corners.first(outline.size()));
  std::vector<PlanePoint> points(corners.size());
  std::ranges::transform(corners, points.begin(),
                         [&](Vector3 point) { return polygon.flat(point); });
  HoleJoiner joiner(std::move(points), outline);
  std::vector<std::vector<Index>> holes;
  Index first = sizes[0];
  for (const Index size : sizes.subspan(1)) {
    if (size >= 3) {
      holes.push_back(joiner.hole(first, size));
    }
    first += size;
  }
  return joiner.join_all(std::move(holes));
}

bool cut_polygon(std::span<const Vector3> corners, std::vector<std::array<Index, 3>> &triangles) {
  triangles.clear();
  if (corners.size() > 3 && std::all_of(corners.begin(), corners.end(), kernel::all_finite)) {
    const FlatPolygon polygon(corners);
    if (!polygon.is_convex()) {
      return EarClipper(polygon).cut_all(triangles);
    }
  }
  for (Index last = 2; last < corners.size(); last++) {
    triangles.push_back({0, last - 1, last});
  }
  return true;
}

} // namespace tandem::scene
