// Moves a scene to a moment of its animations.
#pragma once

#include "scene/model/scene.h"

#include <span>

namespace tandem::scene {

// Sets all that the rig drives, whatever pose it had. With no animations, that is the rest pose.
// Before a track's first key and after its last, that key holds. The rig must be valid.
void pose(Scene &scene, std::span<const Index> animations, double seconds);

struct Pose {
  std::vector<Bone> bones;
  std::vector<Matrix> places; // Of the bones, in the world.
};
Pose pose_at(const Rig &rig, std::span<const Index> animations, double seconds);

// The transform of what is attached, given the places of all bones.
Matrix place_of(const Attachment &attachment, const std::vector<Matrix> &bones);

// What the animations change.
struct Animated {
  std::vector<Index> attachments;
  std::vector<Index> meshes;
};
Animated animated_by(const Rig &rig, std::span<const Index> animations);

// Those that play when none is chosen: in order, each that moves no bone of one already taken.
std::vector<Index> default_animations(const Rig &rig);

// The time of the last key.
double duration(const Animation &animation);

// Throws an InputError for anything that would make pose() read or write out of bounds.
void validate_rig(const Scene &scene, const Rig &rig);

} // namespace tandem::scene
