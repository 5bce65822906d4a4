// Models in map coordinates. A float cannot tell points apart that lie thousands of kilometres out,
// so such a model is moved near the origin while its numbers are still doubles.
#pragma once

#include "scene/model/scene.h"
#include "util/log.h"

#include <span>

namespace tandem::scene {

using Point = std::array<double, 3>;

Matrix translation_by(Point offset);
Point origin_of(const Matrix &matrix);
// The point less `origin`.
Vector3 rounded(Point point, Point origin = {});

// A round point among them if they lie far out for their spread, or else zero. Beyond 10 km, it is
// enough that most of them do.
Point local_origin(std::span<const Point> points);

// A reader's last step with the rig. Puts the scene in its rest pose, moves it near the origin if
// it lies far out, and drops a rig that could never change it again.
void come_to_rest(Scene &scene, const util::Place &place, util::Log &log);

} // namespace tandem::scene
