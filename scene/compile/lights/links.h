// The kernel's records of light linking, shadow linking and light groups.
#pragma once

#include "kernel/host/flat_scene.h"
#include "kernel/host/pass_choice.h"
#include "scene/evaluate/evaluated_scene.h"

namespace tandem::scene {

struct LinkFacts {
  kernel::Features features = 0;
  kernel::uint world_caustic_roles = 0;
};

// Its place among the film's AOVs, or NO_INDEX.
kernel::uint light_group_index(const std::string &name, const kernel::PassChoice &passes);

// Writes flat.object_links: a record for each object and then for each light, or none if none would
// do anything.
LinkFacts compile_links(const EvaluatedScene &scene, const kernel::PassChoice &passes,
                        kernel::FlatScene &flat);

} // namespace tandem::scene
