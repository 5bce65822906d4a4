// The Radial Tiling node: coordinates along and across the sides of a polygon with round corners.
// The whole sides are at distance one. A fraction of a side is a shorter chord of the same circle.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/formula.h"

namespace tandem::scene {

using namespace socket;

namespace {

using formula::Term;

// Finite, so that two sides are a strip.
Term tangent_of_half_angle(Term angle) {
  return tan(min(angle, PI / 2 - 1e-4f));
}

// From the middle of a side to a corner. Angles are seen from the polygon's centre. The coordinate
// along the side is a length where that is straight, and eases into an angle where it is round.
struct HalfSide {
  HalfSide(Term angle, Term side_distance, Term straight_share)
      : distance(side_distance), slope(straight_share * tangent_of_half_angle(angle)),
        straight_angle(atan(slope)), round_angle(max(angle - straight_angle, 0)),
        easing_angle(straight_share * round_angle) {}

  // The coordinate at the corner is the sum of one part that grows with the polygon, and one that
  // does not.
  [[nodiscard]] Term length() const { return slope + easing_angle * 0.5f; }
  [[nodiscard]] Term turn() const { return (round_angle - easing_angle * 0.5f) / distance; }

  Term distance;
  Term slope; // The tangent of `straight_angle`.
  Term straight_angle, round_angle, easing_angle;
};

// The wedge that a point is in.
struct Wedge {
  Term index, half_angle, middle;
  Term distance; // Of its side.
  Term offset;   // The point's angle from the middle.
  // Of the corner that is nearer to the point.
  Term straight_share, half_exterior_angle;
};

Wedge wedge_at(Term angle, Term sides, Term roundness) {
  const Term whole = floor(sides);
  const Term half = PI / sides;
  const Term short_half = half * (sides - whole);
  const Term has_short = is_less(whole, sides);
  const Term index = min(floor(angle / (2 * half)), whole - 1 + has_short);
  const Term is_short = has_short * is_less(whole - 1, index);
  const Term own_half = select(is_short, short_half, half);
  const Term middle = 2 * half * index + own_half;
  const Term offset = angle - middle;
  const Term is_at_an_end =
      select(is_less(offset, 0), is_less(index, 1), is_less(whole - 2, index));
  const Term meets_short = has_short * is_at_an_end * (1 - is_short);
  // A corner of the short side takes as much from its neighbour as from itself.
  const Term round_share = roundness * select(meets_short, sin(short_half) / sin(half), 1);
  return {.index = index,
          .half_angle = own_half,
          .middle = middle,
          .distance = select(is_short, cos(short_half) / cos(half), 1),
          .offset = offset,
          .straight_share = 1 - round_share,
          .half_exterior_angle = select(meets_short + is_short, (half + short_half) * 0.5f, half)};
}

// From the polygon's centre to the circle that rounds the corner, at `angle` from the middle.
Term distance_to_arc(const Wedge &wedge, const HalfSide &side, Term angle) {
  const Term cut = side.distance * (tangent_of_half_angle(wedge.half_angle) - side.slope);
  const Term radius = cut / tangent_of_half_angle(wedge.half_exterior_angle);
  const Term x = side.distance - radius;
  const Term y = side.distance * side.slope;
  const Term aside = y * cos(angle) - x * sin(angle);
  return x * cos(angle) + y * sin(angle) + sqrt(radius * radius - aside * aside);
}

void compile_radial_tiling(NodeCompiler &node) {
  const SvmVector vector = node.vector("vector");
  const Term x(node, vector.x);
  const Term y(node, vector.y);
  const Term sides = max(formula::input(node, "r_gon_sides"), 2);
  const Term roundness = min(max(formula::input(node, "r_gon_roundness"), 0), 1);
  const Term radius = sqrt(x * x + y * y);
  const Wedge wedge = wedge_at(atan2(y, x) + TWO_PI * is_less(y, 0), sides, roundness);
  const HalfSide side(wedge.half_angle, wedge.distance, wedge.straight_share);

  // Sharp corners leave out all that depends on this.
  const Term is_rounded = is_less(0, roundness);
  const Term angle = abs(wedge.offset);
  const Term into_arc = is_rounded * max(angle - side.straight_angle, 0);
  const Term into_easing = is_rounded * min(into_arc, side.easing_angle);
  const Term eased = into_easing - into_easing * into_easing / (2 * side.easing_angle);
  const Term reach = radius / side.distance;
  const Term across = select(is_less(0, into_arc), radius / distance_to_arc(wedge, side, angle),
                             reach * cos(angle));
  const Term straight = sin(angle - into_arc) + eased * cos(side.straight_angle);
  const Term along = sign(wedge.offset) * (reach * straight + (into_arc - eased) / side.distance);

  // A strip's sides have no ends.
  const Term is_strip = (1 - is_less(2, sides)) * (1 - is_rounded);
  if (node.flag("use_normalize")) {
    const Term size = select(into_arc / side.round_angle, reach * cos(side.straight_angle), across);
    const Term end = select(is_strip, 1, side.length() * size + is_rounded * side.turn());
    node.set("segment_coordinates", SvmVector{(0.5f + 0.5f * along / end).value, across.value, {}});
  } else {
    node.set("segment_coordinates", SvmVector{along.value, (across - 1).value, {}});
  }
  const HalfSide usual(wedge.half_angle, wedge.distance, 1 - roundness);
  node.set("segment_id", wedge.index.value);
  node.set("max_unit_parameter", select(is_strip, 0, usual.length() + usual.turn()).value);
  node.set("x_axis_A_angle_bisector", wedge.middle.value);
}

} // namespace

NodeType radial_tiling_node() {
  return {"radial_tiling",
          {boolean("use_normalize"), vector("vector"), number("r_gon_sides", 5),
           number("r_gon_roundness")},
          {vector("segment_coordinates"), number("segment_id"), number("max_unit_parameter"),
           number("x_axis_A_angle_bisector")},
          compile_radial_tiling,
          "Two sides that are partly round are a strip; in Cycles, rounding errors decide."};
}

} // namespace tandem::scene
