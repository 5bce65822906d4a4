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

// What is placed by hand loses the blur that the rig or the turntable gave it, unless the edit
// gives it a motion too.
template <class Placed>
void drop_animated_motion(const AuthoredScene &scene, const Placed &shown, Placed &edited) {
  if (scene.stage() && scene.scene().setup.shutter > 0 && shown.motion == edited.motion) {
    edited.motion.clear();
  }
}

} // namespace tandem::scene
