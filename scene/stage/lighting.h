// Gives a scene the light that it lacks, or that the user asks for.
#pragma once

#include "scene/stage/outline.h"
#include "util/log.h"

namespace tandem::scene {

// Any that is switched on.
bool has_lamps(const Scene &scene);

bool is_built_in_environment(std::string_view name);

// The camera must be in place. `from_stage` turns the subject's axes into the world's.
// Returns what was added, in a few words; nothing if the scene is lit as its file says.
std::string light_scene(Scene &scene, const Outline &subject, const Matrix &from_stage,
                        util::Log &log);

// A wide matt floor that the subject stands on.
void add_ground(Scene &scene, const Outline &subject, const Matrix &from_stage, util::Log &log);

} // namespace tandem::scene
