#include "scene/model/ear_clipping.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>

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
  [[nodiscard]] PlanePoint at(Index i) const { return {corners_[i].*across_, corners_[i].*up_}; }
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
    return least_harmful(survivor);
  }

  // What is left has no area, or crosses itself.
  [[nodiscard]] Index least_harmful(Index corner) const {
    constexpr int most_tries = 32;
    Index best = corner;
    double least_area = HUGE_VAL;
    for (int i = 0; i < most_tries; i++, corner = links_[corner].after) {
      const Ear ear = ear_at(corner);
      const double area = std::abs(turn_of(ear[0], ear[1], ear[2]));
      if (area < least_area) {
        least_area = area;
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

} // namespace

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
