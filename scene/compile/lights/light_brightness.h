// Finds how bright a light's shader is, by running it.
#pragma once

#include "kernel/geometry/shading_point.h"
#include "kernel/host/flat_scene.h"

#include <vector>

namespace tandem::scene {

// The points of an estimate may all have missed a small bright spot.
inline constexpr double min_estimated_brightness = 1e-3;

// Always finite, and never negative.
double brightness(const kernel::SceneView &view, const kernel::ShadingPoint &point);

// Multiplies each lamp's power by the mean of its shader, if that varies.
void scale_by_shaders(std::vector<double> &powers, const kernel::FlatScene &flat);

} // namespace tandem::scene
