// The lamps of FBX and Collada, which mostly have no unit.
#pragma once

#include "scene/model/scene.h"
#include "util/log.h"

#include <functional>

namespace tandem::scene {

struct Extent {
  Vector3 middle = {0, 0, 0};
  float size = 1; // The longest side of a box around all objects.
};

Extent extent_of(const Scene &scene);

// The angles span the whole cone.
void make_spot(Light &lamp, float inner_angle, float outer_angle);

// Hangs it on the rig, unless it gives no light. Returns whether it did.
bool add_model_lamp(Light lamp, Attachment attachment, Scene &scene, util::Log &log);

// What divides the light of the scene's lamp of that index, at a distance in metres.
using Dimming = std::function<double(std::size_t lamp, double metres)>;

// A lamp with no unit states how bright it makes a white surface, mostly at any distance. This
// turns that into watts at the distance of the scene's middle. The lamps must be in place.
void give_lamps_watts(Scene &scene, const Extent &extent, const Dimming &dimming = {});

} // namespace tandem::scene
