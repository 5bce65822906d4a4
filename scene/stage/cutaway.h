// A room with single-sided walls is made to be looked into from outside, but would keep light out.
#pragma once

#include "scene/stage/face_tracer.h"
#include "scene/stage/outline.h"

namespace tandem::scene {

// The materials of such walls then let all rays through wherever they turn their back on the
// camera, as if those walls had been taken away. That follows the camera when it moves.
void cut_away_near_walls(Scene &scene, const FaceTracer &tracer, const Outline &subject,
                         const Matrix &from_stage);

} // namespace tandem::scene
