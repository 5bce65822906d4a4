// Turns point, spot, area and sun lights into the kernel's lamps, and builds the small BVH in which
// bounce rays find them.
#pragma once

#include "kernel/host/flat_scene.h"
#include "scene/compile/shaders/shaders.h"
#include "scene/evaluate/evaluated_scene.h"
#include "util/log.h"

namespace tandem::scene {

// Fills lamps, but for their probabilities, and lamp_nodes; appends an object for each light. The
// shaders must be compiled. Returns each lamp's power, or for a sun its irradiance.
std::vector<double> compile_lamps(const EvaluatedScene &scene,
                                  const std::vector<ShaderFacts> &shaders, kernel::FlatScene &flat,
                                  util::Log &log);

// Records of area lamps that have only a place and a shape.
std::vector<kernel::KernelLamp> compile_portals(const EvaluatedScene &scene, util::Log &log);

} // namespace tandem::scene
