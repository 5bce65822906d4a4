// Lines that are drawn over the picture, and are no part of it.
#pragma once

#include "developer.h"
#include "navigation.h"

#include <imgui.h>

namespace tandem::viewer {

// Draws into the present window.
struct Overlay {
  // Nothing if it is behind the camera.
  [[nodiscard]] std::optional<ImVec2> on_screen(Point point) const;

  // Its corners.
  void draw_box(const Box &box) const;
  // Under the scene, and hidden by what the print's depth shows before it.
  void draw_grid(const Box &scene, const Print &print) const;
  // In a corner of the picture.
  void draw_axes() const;

  const Navigation &navigation;
  ImVec2 corner;
  ImVec2 size;
  float scale;
};

inline constexpr std::array<Point, 3> world_axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
ImU32 colour_of_axis(std::size_t axis, int alpha = 255);

} // namespace tandem::viewer
