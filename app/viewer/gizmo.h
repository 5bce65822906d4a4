// Three arrows by which the selection is dragged along the world's axes.
#pragma once

#include "overlay.h"

namespace tandem::viewer {

class Gizmo {
public:
  // Draws it, and follows the mouse on the picture's button, which must be the last item. Returns
  // how far it was dragged since the last call, if it was.
  std::optional<Point> update(const Overlay &overlay, Point origin);
  // From a press on an arrow until the frame after the release.
  [[nodiscard]] bool has_mouse() const { return held_.has_value(); }
  void let_go() { held_.reset(); }

private:
  struct Hold {
    std::size_t axis;
    Point origin;   // The selection's bounds lag behind the drag.
    double grabbed; // How far along the axis the mouse holds it.
  };

  std::optional<Hold> held_;
};

} // namespace tandem::viewer
