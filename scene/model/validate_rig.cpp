#include "scene/model/pose.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string_view>

namespace tandem::scene {
namespace {

using AttributeWidths = std::map<std::string_view, Index>;

// Names one part of the rig in its errors.
struct RigPart {
  const char *kind;
  std::size_t index;

  void require(bool condition, const char *cause) const {
    if (!condition) {
      throw util::InputError({}, fmt::format("{} {} {}", kind, index, cause));
    }
  }
};

bool numbers_are_finite(std::span<const float> numbers) {
  return std::all_of(numbers.begin(), numbers.end(), kernel::is_finite);
}

void validate_bone(const RigPart &part, const Bone &bone) {
  part.require(bone.parent == NO_INDEX || bone.parent < part.index,
               "has a parent that does not come before it");
  part.require(bone.fixed.is_finite() && all_finite(bone.translation) && all_finite(bone.scale) &&
                   numbers_are_finite(bone.rotation) && numbers_are_finite(bone.morph_weights),
               "has a number that is not finite");
}

void validate_attachment(const RigPart &part, const Scene &scene, const Rig &rig,
                         const Attachment &attachment) {
  const std::size_t count = attachment.kind == AttachedKind::Object   ? scene.objects.size()
                            : attachment.kind == AttachedKind::Light  ? scene.lights.size()
                            : attachment.kind == AttachedKind::Camera ? scene.cameras.size()
                                                                      : 0;
  part.require(attachment.index < count, "moves something that does not exist");
  part.require(attachment.bone < rig.bones.size(), "has a bone that does not exist");
  for (const Index target : {attachment.target, attachment.up_target}) {
    part.require(target == NO_INDEX || target < rig.bones.size(),
                 "has a target that does not exist");
  }
  part.require(attachment.offset.is_finite(), "has an offset that is not finite");
}

// Of two with one name, the first counts. One that is not for vertices has no width.
AttributeWidths vertex_attribute_widths(const std::vector<Attribute> &attributes) {
  AttributeWidths widths;
  for (const Attribute &attribute : attributes) {
    widths.emplace(attribute.name, attribute.domain == Domain::Vertex ? attribute.width : 0);
  }
  return widths;
}

void validate_shape(const RigPart &part, const Shape &shape, std::size_t vertices,
                    const AttributeWidths &widths) {
  for (const std::vector<Vector3> *list : {&shape.positions, &shape.normals}) {
    part.require(list->empty() || list->size() == vertices,
                 "needs a position or normal for each vertex, or none");
    part.require(std::all_of(list->begin(), list->end(), kernel::all_finite),
                 "has a position or normal that is not finite");
  }
  for (const Attribute &attribute : shape.attributes) {
    const auto found = widths.find(attribute.name);
    part.require(found != widths.end() && found->second == attribute.width && attribute.width > 0 &&
                     attribute.domain == Domain::Vertex &&
                     attribute.values.size() == vertices * attribute.width,
                 "has an attribute that does not match its mesh");
    part.require(numbers_are_finite(attribute.values), "has an attribute that is not finite");
  }
}

void validate_skin(const RigPart &part, const Rig &rig, const Deformer &deformer) {
  for (const Joint &joint : deformer.joints) {
    part.require(joint.bone < rig.bones.size(), "has a joint whose bone does not exist");
    part.require(joint.inverse_bind.is_finite(), "has a bind matrix that is not finite");
  }
  const std::vector<std::uint16_t> &indices = deformer.joint_indices;
  part.require(deformer.joints.empty() == (deformer.influences == 0) &&
                   indices.size() == deformer.rest.positions.size() * deformer.influences &&
                   deformer.joint_weights.size() == indices.size(),
               "needs the same number of joints and weights for each vertex");
  part.require(indices.empty() ||
                   *std::max_element(indices.begin(), indices.end()) < deformer.joints.size(),
               "uses a joint that does not exist");
  part.require(numbers_are_finite(deformer.joint_weights), "has a weight that is not finite");
  const std::vector<float> &shares = deformer.dual_quaternion_shares;
  part.require(
      (shares.empty() || shares.size() == deformer.rest.positions.size()) &&
          std::ranges::all_of(shares, [](float share) { return share >= 0 && share <= 1; }),
      "needs a share of dual quaternions from 0 to 1 for each vertex, or none");
}

void validate_deformer(const RigPart &part, const Scene &scene, const Rig &rig,
                       const Deformer &deformer) {
  const Mesh &mesh = scene.meshes[deformer.mesh];
  const Shape &rest = deformer.rest;
  const std::size_t vertices = mesh.positions.size();
  part.require(deformer.bone < rig.bones.size(), "has a bone that does not exist");
  part.require(rest.positions.size() == vertices, "needs a rest position for each vertex");
  validate_shape(part, rest, vertices, vertex_attribute_widths(mesh.attributes));
  const AttributeWidths widths = vertex_attribute_widths(rest.attributes);
  for (const Shape &target : deformer.morph_targets) {
    part.require(target.normals.empty() || !rest.normals.empty(),
                 "morphs normals, but has none at rest");
    validate_shape(part, target, vertices, widths);
  }
  validate_skin(part, rig, deformer);
}

void validate_track(const RigPart &part, const Rig &rig, const Track &track) {
  part.require(track.bone < rig.bones.size(), "moves a bone that does not exist");
  part.require(track.property >= BoneProperty::Translation &&
                   track.property <= BoneProperty::MorphWeights &&
                   track.interpolation >= KeyInterpolation::Step &&
                   track.interpolation <= KeyInterpolation::Cubic,
               "has a track of an unknown kind");
  part.require(numbers_are_finite(track.times) && numbers_are_finite(track.values),
               "has a key that is not finite");
  part.require(!track.times.empty(), "has a track with no keys");
  part.require(std::is_sorted(track.times.begin(), track.times.end()), "has keys out of order");
  const std::size_t elements =
      track.times.size() * (track.interpolation == KeyInterpolation::Cubic ? 3 : 1);
  const std::size_t width = track.property == BoneProperty::MorphWeights
                                ? track.values.size() / elements
                            : track.property == BoneProperty::Rotation ? 4
                                                                       : 3;
  part.require(track.values.size() == elements * width,
               "has a track with the wrong number of values");
}

} // namespace

void validate_rig(const Scene &scene, const Rig &rig) {
  for (std::size_t i = 0; i < rig.bones.size(); i++) {
    validate_bone({"bone", i}, rig.bones[i]);
  }
  for (std::size_t i = 0; i < rig.attachments.size(); i++) {
    validate_attachment({"attachment", i}, scene, rig, rig.attachments[i]);
  }
  std::vector<bool> deformed(scene.meshes.size());
  for (std::size_t i = 0; i < rig.deformers.size(); i++) {
    const RigPart part = {"deformer", i};
    const Index mesh = rig.deformers[i].mesh;
    part.require(mesh < scene.meshes.size(), "has a mesh that does not exist");
    part.require(!deformed[mesh], "shares its mesh with another");
    deformed[mesh] = true;
    validate_deformer(part, scene, rig, rig.deformers[i]);
  }
  for (std::size_t i = 0; i < rig.animations.size(); i++) {
    for (const Track &track : rig.animations[i].tracks) {
      validate_track({"animation", i}, rig, track);
    }
  }
}

} // namespace tandem::scene
