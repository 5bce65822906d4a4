// A pre-pass that finds how finely the picture shows each part of each texture, by ray cones:
// Akenine-Moller et al. 2019, "Texture Level of Detail Strategies for Real-Time Ray Tracing". It
// depends on the scene alone, not on the seed, the samples or the threads.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/host/flat_scene.h"
#include "scene/compile/textures/tile_plan.h"

namespace tandem::scene {

// Adds samples to a pixel's channels.
using PixelRenderer = void(const kernel::SceneView &scene, kernel::uint pixel,
                           kernel::uint first_sample, kernel::uint sample_count, float *channels);

// `demands` has an entry for each texture, which is null if it is of no interest.
void survey_textures(const kernel::FlatScene &flat, const kernel::HostTracer &tracer,
                     PixelRenderer &render_pixel, std::span<TileDemand *const> demands);

} // namespace tandem::scene
