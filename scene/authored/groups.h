// Adding, changing and removing groups. These throw util::Error, and then change nothing.
#pragma once

#include "scene/authored/authored_scene.h"

namespace tandem::scene {

// The objects and lights of a valid scene in its rest pose, with all that they use. The group's
// `id` and `rig` are filled in. These three return its index.
Index add_model(AuthoredScene &scene, Scene model, Group group);
Index add_empty_group(AuthoredScene &scene, Group group);
// It shares the shaders, and the meshes that do not deform.
Index add_instance(AuthoredScene &scene, Index original);

// Moves, hides and poses its members to suit.
void set_group(AuthoredScene &scene, Index index, const Group &edited);

// With its members, the meshes that only they use, and the shaders and images that came with a
// model and are no longer used.
void remove_group(AuthoredScene &scene, Index index);

} // namespace tandem::scene
