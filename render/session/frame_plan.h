// From what the user asked for to what a frame needs to know.
#pragma once

#include "render/api/model.h"
#include "render/session/frame.h"

namespace tandem {

// Without what is costly: the scene's digest, its baked view and its matte names. Throws UsageError
// if the options do not fit the scene. A preview is `divisor` times narrower and lower.
render::FramePlan plan_frame(const Scene::Model &model, const SessionOptions &options,
                             int divisor = 1);

} // namespace tandem
