// What the film needs beyond its layout for FEATURE_RARE_PASSES, and whether it needs that.
#pragma once

#include "kernel/host/flat_scene.h"
#include "kernel/host/pass_choice.h"
#include "scene/evaluate/evaluated_scene.h"
#include "util/log.h"

namespace tandem::scene {

// Comes after the geometry, the camera and the film's layout. Appends to `motions`.
void compile_rare_passes(const EvaluatedScene &scene, const kernel::PassChoice &passes,
                         kernel::FlatScene &flat, util::Log &log);

} // namespace tandem::scene
