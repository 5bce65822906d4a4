// Decides how next-event estimation picks a light: from a light tree (Conty Estevez and Kulla
// 2018), from a CDF by power, or from one that is as even as Cycles' is without its tree.
#pragma once

#include "scene/compile/lights/mesh_lights.h"

namespace tandem::scene {

// What goes into arrays that hold other things too.
struct LightPicks {
  std::vector<kernel::KernelDistributionEntry> cdfs; // The start of `distributions`.
  ShaderValues densities;                            // See KernelShader::light_density.
};

// Fills mesh_lights, light_nodes, light_words and the lamps' probabilities. `lamp_powers` has one
// for each lamp; for a sun or the world, its irradiance. If it `follows_cycles`, lights are picked
// about as Cycles picks them.
LightPicks plan_light_picks(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                            std::span<const double> lamp_powers, const MeshLights &mesh_lights,
                            bool follows_cycles, kernel::FlatScene &flat);

} // namespace tandem::scene
