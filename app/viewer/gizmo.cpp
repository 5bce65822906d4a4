#include "gizmo.h"

#include <algorithm>

namespace tandem::viewer {
namespace {

constexpr double arrow_pixels = 80;

Point flat(ImVec2 place) {
  return {place.x, place.y, 0};
}

// Of an arrow, in the world.
double reach_at(const Overlay &overlay, Point origin) {
  return overlay.navigation.span_at(overlay.navigation.depth_of(origin)) * arrow_pixels *
         overlay.scale / std::min(overlay.size.x, overlay.size.y);
}

// How far from its origin a line is where it shows nearest to the mouse. Nothing if it is seen end
// on.
std::optional<double> mouse_along(const Overlay &overlay, Point origin, Point axis) {
  const auto from = overlay.on_screen(origin);
  const auto to = overlay.on_screen(origin + axis * reach_at(overlay, origin));
  if (!from || !to) {
    return std::nullopt;
  }
  const Point shown = normalize(flat(*to) - flat(*from));
  const Point foot = flat(*from) + shown * dot(flat(ImGui::GetIO().MousePos) - flat(*from), shown);
  const Point place = (foot - flat(overlay.corner) - flat(overlay.size) * 0.5) *
                      (1 / std::min(overlay.size.x, overlay.size.y));
  const auto [eye, way] = overlay.navigation.ray_through(place.x, place.y);
  const double cosine = dot(axis, way);
  const double sine_squared = 1 - cosine * cosine;
  const double along = dot(eye - origin, axis - way * cosine) / std::max(sine_squared, 1e-3);
  return sine_squared > 1e-3 && overlay.on_screen(origin + axis * along) ? std::optional(along)
                                                                         : std::nullopt;
}

// The middle is left free, for clicks on the object itself.
bool is_under_mouse(Point from, Point to, float scale) {
  const Point offset = flat(ImGui::GetIO().MousePos) - from;
  const Point way = normalize(to - from);
  const double along = dot(offset, way);
  return along > 14 * scale && along < length(to - from) + 12 * scale &&
         length(offset - way * along) < 7 * scale;
}

void draw_arrow(Point from, Point to, ImU32 colour, float scale) {
  const auto place = [](Point p) {
    return ImVec2(static_cast<float>(p.x), static_cast<float>(p.y));
  };
  const Point way = normalize(to - from) * scale;
  const Point side = cross(way, {0, 0, 5});
  ImDrawList &canvas = *ImGui::GetWindowDrawList();
  canvas.AddLine(place(from + way * 14), place(to), colour, 2.5f * scale);
  canvas.AddTriangleFilled(place(to + side), place(to + way * 12), place(to - side), colour);
}

} // namespace

std::optional<Point> Gizmo::update(const Overlay &overlay, Point origin) {
  if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) {
    let_go();
  }
  std::optional<Point> offset;
  const ImVec2 motion = ImGui::GetIO().MouseDelta;
  if (held_ && (motion.x != 0 || motion.y != 0)) {
    const Point axis = world_axes.at(held_->axis);
    if (const std::optional<double> along = mouse_along(overlay, held_->origin, axis)) {
      offset = axis * (*along - held_->grabbed);
      held_->origin = held_->origin + *offset;
    }
  }
  origin = held_ ? held_->origin : origin;
  const double reach = reach_at(overlay, origin);
  for (std::size_t axis = 0; axis < 3; axis++) {
    const auto from = overlay.on_screen(origin);
    const auto to = overlay.on_screen(origin + world_axes.at(axis) * reach);
    if (!from || !to || length(flat(*to) - flat(*from)) < 16 * overlay.scale) {
      continue;
    }
    const bool is_hovered =
        ImGui::IsItemHovered() && is_under_mouse(flat(*from), flat(*to), overlay.scale);
    if (!held_ && is_hovered && ImGui::IsItemClicked()) {
      held_ = {axis, origin, mouse_along(overlay, origin, world_axes.at(axis)).value_or(0)};
    }
    const bool is_lit = held_ ? held_->axis == axis : is_hovered;
    draw_arrow(flat(*from), flat(*to), is_lit ? IM_COL32_WHITE : colour_of_axis(axis),
               overlay.scale);
  }
  return offset;
}

} // namespace tandem::viewer
