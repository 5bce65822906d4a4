// Decides what is sampled as a light, and how often.
#pragma once

#include "scene/compile/shaders.h"
#include "scene/compile/survey.h"

namespace tandem::scene {

// Fills the lamps, mesh lights and distributions. Shaders and geometry must be compiled.
void compile_lights(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                    const TracerMaker &make_tracer, kernel::FlatScene &flat, util::Log &log);

} // namespace tandem::scene
