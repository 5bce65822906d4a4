// Which edits contradict the rig or the stage. What such an edit changes is pinned: it no longer
// moves from frame to frame. Any other edit leaves it moving.
#pragma once

#include "scene/authored/authored_scene.h"

namespace tandem::scene {

// `shown` is the item as it was evaluated, and `edited` is a copy of that with the edit.
bool contradicts(const AuthoredScene &scene, Index index, const Object &shown,
                 const Object &edited);
bool contradicts(const AuthoredScene &scene, Index index, const Light &shown, const Light &edited);
bool contradicts(const AuthoredScene &scene, Index index, const Mesh &shown, const Mesh &edited);
bool contradicts(const AuthoredScene &scene, Index index, const Shader &shown,
                 const Shader &edited);
bool contradicts(const AuthoredScene &scene, Index index, const NamedCamera &shown,
                 const NamedCamera &edited);
inline bool contradicts(const AuthoredScene &, Index, const Instances &, const Instances &) {
  return false;
}

bool is_moved(const Camera &shown, const Camera &edited);

// An object that is taken out of its animation also loses the blur that the animation gave it.
void drop_animated_motion(const AuthoredScene &scene, const Object &shown, Object &edited);

} // namespace tandem::scene
