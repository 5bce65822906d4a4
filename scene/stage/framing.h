// Finds a view of a subject. Z is up, and the front is towards -Y.
#pragma once

#include "scene/stage/face_tracer.h"
#include "scene/stage/outline.h"

namespace tandem::scene {

// The azimuth runs from the front towards the right.
Vector3 direction_from_angles(float azimuth, float elevation);
float azimuth_of(Vector3 direction);

// A camera's transform: it looks along its +Z, with +X to the right of the picture.
Matrix looking(Vector3 from, Vector3 forward);

// A three-quarter view of a solid subject, and one that faces a flat subject.
Vector3 flattering_direction(const Outline &subject);

// `usual`, unless another side shows several times as much: of a tilted sheet that it would see
// edge on, or of single-sided faces that it would see from behind.
Vector3 revealing_direction(const Outline &subject, const FaceTracer &tracer,
                            const Matrix &from_stage, Vector3 usual);

// The nearest place from which all of the subject is seen, with a margin. The slopes are the
// tangents of half the field of view.
Vector3 place_to_see(const Outline &subject, Vector3 forward, float slope_across, float slope_up);

} // namespace tandem::scene
