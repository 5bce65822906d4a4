// Looks at a model through its camera, and decides what its light lacks.
#pragma once

#include "scene/stage/face_tracer.h"
#include "scene/stage/outline.h"

namespace tandem::scene {

struct LightPlan {
  bool lamps_are_unitless = false;
  bool lamps_are_dim = false;
  bool has_cutaway = false;
  bool is_from_below = false; // For the underside of a sheet.
  float backdrop_gain = 1;
};

// Any that is switched on.
bool has_lamps(const Scene &scene);

// Of the camera's place, on the stage.
float camera_azimuth(const Scene &scene, const Matrix &from_stage);

// Scales the lamps to their units and, if `tracer` is not null, meters the view and cuts away near
// walls. The camera must be in place.
LightPlan plan_light(Scene &scene, const FaceTracer *tracer, const Outline &subject,
                     const Matrix &from_stage, bool camera_is_automatic);

} // namespace tandem::scene
