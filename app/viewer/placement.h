// An object's transform, as the three rows of its matrix, in the terms that the panels show.
#pragma once

#include "navigation.h"

namespace tandem::viewer {

// In radians: about X, then Y, then Z. Of the many that give its rotation, `wished` if that is one.
Point angles_of(const std::vector<double> &rows, Point wished);
Point scale_of(const std::vector<double> &rows);

// All else stays, a shear or a mirror too.
std::vector<double> with_angles(std::vector<double> rows, Point angles);
std::vector<double> with_scale(std::vector<double> rows, Point scale);

} // namespace tandem::viewer
