#include "overlay.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::viewer {
namespace {

bool is_hidden(const Overlay &overlay, const Print &print, Point point, ImVec2 place) {
  const float x = (place.x - overlay.corner.x) / overlay.size.x * static_cast<float>(print.width);
  const float y = (place.y - overlay.corner.y) / overlay.size.y * static_cast<float>(print.height);
  if (!(x >= 0 && y >= 0 && x < static_cast<float>(print.width) &&
        y < static_cast<float>(print.height))) {
    return true;
  }
  // A ground lies where the grid does, and a preview's pixels are large.
  constexpr double slack = 1.02;
  const std::size_t pixel = static_cast<std::size_t>(y) * print.width + static_cast<std::size_t>(x);
  return !print.depth.empty() && print.depth[pixel] * slack < overlay.navigation.depth_of(point);
}

// It is tested at many points, and each stretch that shows is one line.
void draw_hidden_line(const Overlay &overlay, const Print &print, Point from, Point to,
                      ImU32 colour) {
  constexpr int steps = 400;
  std::optional<std::array<ImVec2, 2>> stretch;
  for (int i = 0; i <= steps; i++) {
    const Point point = from + (to - from) * (static_cast<double>(i) / steps);
    const std::optional<ImVec2> place = overlay.on_screen(point);
    if (i < steps && place && !is_hidden(overlay, print, point, *place)) {
      stretch = {stretch ? stretch->front() : *place, *place};
    } else if (stretch) {
      ImGui::GetWindowDrawList()->AddLine(stretch->front(), stretch->back(), colour, overlay.scale);
      stretch.reset();
    }
  }
}

} // namespace

ImU32 colour_of_axis(std::size_t axis, int alpha) {
  return std::array{IM_COL32(240, 80, 80, alpha), IM_COL32(110, 200, 70, alpha),
                    IM_COL32(80, 140, 250, alpha)}
      .at(axis);
}

std::optional<ImVec2> Overlay::on_screen(Point point) const {
  const std::optional<std::array<double, 2>> place = navigation.project(point);
  if (!place) {
    return std::nullopt;
  }
  const float side = std::min(size.x, size.y);
  return ImVec2(corner.x + size.x / 2 + static_cast<float>((*place)[0]) * side,
                corner.y + size.y / 2 + static_cast<float>((*place)[1]) * side);
}

void Overlay::draw_box(const Box &box) const {
  const auto corner_at = [&](unsigned bits) {
    const auto along = [&](unsigned axis) {
      return ((bits >> axis & 1U) != 0 ? box.high : box.low).at(axis);
    };
    return Point{along(0), along(1), along(2)};
  };
  for (unsigned bits = 0; bits < 8; bits++) {
    for (const unsigned other : {bits ^ 1U, bits ^ 2U, bits ^ 4U}) {
      const auto from = on_screen(corner_at(bits));
      const auto to = on_screen(corner_at(bits) * 0.88 + corner_at(other) * 0.12);
      if (from && to) {
        ImGui::GetWindowDrawList()->AddLine(*from, *to, IM_COL32(255, 170, 60, 220), 1.5f * scale);
      }
    }
  }
}

void Overlay::draw_grid(const Box &scene, const Print &print) const {
  constexpr int lines_each_way = 10;
  const Point low = point_of(scene.low);
  const Point high = point_of(scene.high);
  const double extent = length(high - low) > 0 ? length(high - low) : 1;
  // 1, 2 or 5 times a power of ten.
  const double power = std::pow(10, std::floor(std::log10(extent / 6)));
  const double step = power * (extent / 6 >= 5 * power ? 5 : extent / 6 >= 2 * power ? 2 : 1);
  const Point up = navigation.up;
  const std::size_t upward = up.x != 0 ? 0 : up.y != 0 ? 1 : 2;
  const std::array<std::size_t, 2> level = {(upward + 1) % 3, (upward + 2) % 3};
  Point middle = up * std::min(dot(low, up), dot(high, up));
  for (const std::size_t axis : level) {
    middle = middle + world_axes.at(axis) *
                          (step * std::round(dot(low + high, world_axes.at(axis)) / (2 * step)));
  }
  for (std::size_t side = 0; side < 2; side++) {
    const Point along = world_axes.at(level.at(side)) * (step * lines_each_way);
    const Point across = world_axes.at(level.at(1 - side));
    for (int line = -lines_each_way; line <= lines_each_way; line++) {
      const Point centre = middle + across * (step * line);
      const bool is_axis = std::abs(dot(centre, across)) < step / 2;
      draw_hidden_line(*this, print, centre - along, centre + along,
                       is_axis ? colour_of_axis(level.at(side)) : IM_COL32(40, 40, 40, 130));
    }
  }
  ImGui::GetWindowDrawList()->AddText({corner.x + 100 * scale, corner.y + size.y - 24 * scale},
                                      IM_COL32(230, 230, 230, 255),
                                      fmt::format("Squares of {:g} m", step).c_str());
}

void Overlay::draw_axes() const {
  ImDrawList &canvas = *ImGui::GetWindowDrawList();
  const ImVec2 origin = {corner.x + 50 * scale, corner.y + size.y - 50 * scale};
  for (std::size_t axis = 0; axis < 3; axis++) {
    const auto [right, down] = navigation.direction_on_screen(world_axes.at(axis));
    const auto at = [&, right = right, down = down](float pixels, float offset) {
      return ImVec2(origin.x + (static_cast<float>(right) * pixels + offset) * scale,
                    origin.y + (static_cast<float>(down) * pixels + 2 * offset) * scale);
    };
    canvas.AddLine(origin, at(30, 0), colour_of_axis(axis), 2 * scale);
    canvas.AddText(at(40, -3.5f), colour_of_axis(axis), std::array{"X", "Y", "Z"}.at(axis));
  }
}

} // namespace tandem::viewer
