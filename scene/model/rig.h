// What moves: a hierarchy of bones, what hangs on them, and animations of them.
#pragma once

#include "scene/model/mesh.h"

#include <string>
#include <vector>

namespace tandem::scene {

using Quaternion = std::array<float, 4>; // x, y, z, w.

// Its place in the world is its parent's * fixed * translation * rotation * scale.
struct Bone {
  Index parent = NO_INDEX; // An earlier bone, or none.
  Matrix fixed;
  Vector3 translation = {0, 0, 0};
  Quaternion rotation = {0, 0, 0, 1};
  Vector3 scale = {1, 1, 1};
  std::vector<float> morph_weights;
};

// Translation * rotation * scale. The rotation may have any length; zero means none.
Matrix from_parts(Vector3 translation, Quaternion rotation, Vector3 scale);
// The same origin and Z direction, and Y as near as can be, with no scale, shear or mirroring.
Matrix rigid_part(const Matrix &matrix);
Quaternion quaternion_of(const Matrix &rotation);
// A rigid place at the same origin whose Z points at the target's. Its Y is as near as can be to
// pointing at `up_target`, or with none to the world's Z.
Matrix aimed_at(const Matrix &place, const Matrix &target, const Matrix *up_target);

enum class AttachedKind { Object, Light, Camera };

// Sets a transform to the bone's place in the world * offset. Lights and cameras take only the
// rigid part of that place.
struct Attachment {
  AttachedKind kind = AttachedKind::Object;
  Index index = 0; // Into the scene's `objects`, `lights` or `cameras`.
  Index bone = 0;
  Matrix offset;
  // Other bones, or none. With a target, the bone's place is first aimed at it.
  Index target = NO_INDEX;
  Index up_target = NO_INDEX;
};

// What of a mesh's vertices can change. A list is empty, or has an entry for each vertex.
struct Shape {
  std::vector<Vector3> positions;
  std::vector<Vector3> normals;
  std::vector<Attribute> attributes; // Named as the mesh's own.
};

struct Joint {
  Index bone = 0;
  Matrix inverse_bind;
};

// Rewrites a mesh's vertices: `rest`, plus the weighted morph targets, then skinned.
struct Deformer {
  Index mesh = 0;
  Index bone = 0;                   // It has the morph weights. Missing ones are zero.
  Shape rest;                       // It has positions, and all else that any target has.
  std::vector<Shape> morph_targets; // Offsets.
  // If there are any, the mesh ends up in world space.
  std::vector<Joint> joints;
  Index influences = 0; // For each vertex, in the two lists below.
  std::vector<std::uint16_t> joint_indices;
  std::vector<float> joint_weights;
  // For each vertex, or none: from 0 for linear skinning to 1 for dual quaternions.
  std::vector<float> dual_quaternion_shares;
};

enum class BoneProperty { Translation, Rotation, Scale, MorphWeights };
enum class KeyInterpolation { Step, Linear, Cubic };

struct Track {
  Index bone = 0;
  BoneProperty property = BoneProperty::Translation;
  KeyInterpolation interpolation = KeyInterpolation::Linear;
  std::vector<float> times; // Seconds, in order.
  // The same count of numbers for each time. A cubic key is its tangent in, value and tangent out.
  std::vector<float> values;
};

struct Animation {
  std::string name;
  std::vector<Track> tracks;
};

struct Rig {
  std::vector<Bone> bones;
  std::vector<Attachment> attachments;
  std::vector<Deformer> deformers;
  std::vector<Animation> animations;
};

} // namespace tandem::scene
