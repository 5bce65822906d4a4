// Changes of material that concern some objects or the world, and leave all else as it is.
#pragma once

#include "scene/authored/authored_scene.h"

namespace tandem::scene {

// Each multiplies the base colour, whether that is a value or a texture, in place of its own last
// tint. They throw util::Error if no shader has such a colour.
void tint_shader(AuthoredScene &scene, Index shader, Vector3 color);
void tint_objects(AuthoredScene &scene, const std::vector<bool> &is_chosen, Vector3 color);

// A mesh that other objects share is copied.
void override_shader(AuthoredScene &scene, const std::vector<bool> &is_chosen, Index shader);

// Takes the world's shader and the images of `sky`, and frees the images that only the old one
// used.
void replace_world(AuthoredScene &scene, Scene sky);

} // namespace tandem::scene
