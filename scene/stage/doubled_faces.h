// Models made for rasterisers have faces that lie on one another: a front and a back, a label on a
// wall, or one face twice. Rounding would decide which a ray meets, so they are parted by a hair.
#pragma once

#include "scene/stage/face_tracer.h"
#include "util/log.h"

namespace tandem::scene {

// Of two faces back to back, a ray then meets the one that looks at it, and that one alone. Of two
// that look the same way, it first meets the material that covers less of the model.
void separate_doubled_faces(Scene &scene, const FaceTracer &tracer, util::Log &log);

} // namespace tandem::scene
