// The box around objects, in double precision, since a model may lie far from the origin.
#pragma once

#include "scene/evaluate/evaluated_scene.h"

#include <functional>

namespace tandem::scene {

struct Extent {
  std::array<double, 3> low;
  std::array<double, 3> high;
};

// Around what is drawn of them, before displacement. It is tight, but for arrays of instances.
// Nothing if they have no shape.
std::optional<Extent> extent_of(const EvaluatedScene &scene,
                                const std::function<bool(Index object)> &is_chosen);

} // namespace tandem::scene
