// Bounds on where lights are and which way they shine, one at a time and in clusters: the bounding
// spheres and orientation cones of Conty Estevez and Kulla 2018.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/compile/bvh/bounds.h"
#include "scene/model/matrix.h"

#include <span>

namespace tandem::scene {

// A light, as the light tree sees it. The members are those of KernelLightNode.
struct Emitter {
  Vector3 center{};
  float radius = 0;
  Vector3 axis = {0, 0, 1};
  float angle = PI; // From the axis to the edge of the cone.
  double power = 0; // If distant, irradiance.
  kernel::uint flags = 0;
  kernel::uint light = 0;
  Bounds box; // Around the centre.
};

// For a lamp, a sun or the world. The index is left to the caller.
Emitter lamp_emitter(const kernel::KernelLamp &lamp, double power, const kernel::FlatScene &flat);

// One emitter that bounds at least one. Either all are distant, or none. `by_box` gives the looser
// sphere around their box.
Emitter merge_emitters(std::span<const Emitter> emitters, bool by_box);

// Bounds an emitter under any invertible transform. The power is left to the caller.
Emitter transform_emitter(const Emitter &emitter, const kernel::Transform &to_world,
                          const kernel::Transform &to_object);

// The link is left to the caller.
kernel::KernelLightNode light_node_of(const Emitter &emitter);

} // namespace tandem::scene
