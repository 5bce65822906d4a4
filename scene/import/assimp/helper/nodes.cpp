#include "scene/import/assimp/helper/nodes.h"

#include <algorithm>

namespace tandem::scene::assimp {
namespace {

std::array<float, 3> numbers_of(const aiVector3D &vector) {
  return {vector.x, vector.y, vector.z};
}

Quaternion numbers_of(const aiQuaternion &rotation) {
  return {rotation.x, rotation.y, rotation.z, rotation.w};
}

template <class Key>
Track track_of(const Source &source, BoneProperty property, std::span<const Key> keys,
               double ticks_a_second) {
  Track track = {.property = property};
  for (const Key &key : keys) {
    const auto time = static_cast<float>(key.mTime / ticks_a_second);
    const auto numbers = numbers_of(key.mValue);
    if (!kernel::is_finite(time) || !std::ranges::all_of(numbers, kernel::is_finite) ||
        (!track.times.empty() && time < track.times.back())) {
      source.warn("keys that are NaN, infinite or out of order are left out");
      continue;
    }
    track.times.push_back(time);
    track.values.insert(track.values.end(), numbers.begin(), numbers.end());
  }
  return track;
}

// Tracks replace the parts of a transform one by one.
void take_apart(const aiMatrix4x4 &transform, Bone &bone) {
  aiVector3D scale;
  aiQuaternion rotation;
  aiVector3D translation;
  transform.Decompose(scale, rotation, translation);
  const Bone parts = {
      bone.parent, {}, vector_of(translation), numbers_of(rotation), vector_of(scale)};
  const bool is_finite = all_finite(parts.translation) && all_finite(parts.scale) &&
                         std::ranges::all_of(parts.rotation, kernel::is_finite);
  bone = is_finite ? parts : Bone{.parent = bone.parent, .scale = {0, 0, 0}};
}

} // namespace

Nodes::Nodes(const Source &source, Rig &rig) : nodes_{source.scene->mRootNode} {
  // The root's own transform holds only units and axes, and which depends on Assimp's version.
  worlds_ = {source.facts.axes * Matrix::scale(kernel::splat3(static_cast<float>(source.metres)))};
  rig.bones = {{.fixed = worlds_[0]}};
  for (Index parent = 0; parent < size(); parent++) {
    for (const aiNode *child : std::span(at(parent).mChildren, at(parent).mNumChildren)) {
      Matrix local = matrix_of(child->mTransformation);
      const auto facts = source.facts.nodes.find(child->mName.C_Str());
      const NodeFacts known = facts != source.facts.nodes.end() ? facts->second : NodeFacts{};
      for (std::size_t row = 0; row < local.rows.size() && known.origin; row++) {
        local.rows[row][3] = (*known.origin)[row];
      }
      hidden_.push_back(hidden_[parent] || known.is_hidden);
      if (!local.is_finite()) {
        source.warn("nodes whose transforms are NaN or infinite are left out");
        local = Matrix::scale({0, 0, 0});
      }
      by_name_[child->mName.C_Str()].push_back(size());
      nodes_.push_back(child);
      worlds_.push_back(worlds_[parent] * local);
      rig.bones.push_back({parent, local});
    }
  }
  for (const aiAnimation *animation :
       std::span(source.scene->mAnimations, source.scene->mNumAnimations)) {
    add_animation(source, *animation, rig);
  }
}

std::span<const Index> Nodes::named(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? std::span(found->second) : std::span<const Index>();
}

void Nodes::add_animation(const Source &source, const aiAnimation &animation, Rig &rig) const {
  const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 1;
  Animation made = {animation.mName.C_Str()};
  for (const aiNodeAnim *channel : std::span(animation.mChannels, animation.mNumChannels)) {
    const std::array tracks = {
        track_of<aiVectorKey>(source, BoneProperty::Translation,
                              {channel->mPositionKeys, channel->mNumPositionKeys}, rate),
        track_of<aiQuatKey>(source, BoneProperty::Rotation,
                            {channel->mRotationKeys, channel->mNumRotationKeys}, rate),
        track_of<aiVectorKey>(source, BoneProperty::Scale,
                              {channel->mScalingKeys, channel->mNumScalingKeys}, rate)};
    for (const Index node : named(channel->mNodeName.C_Str())) {
      take_apart(at(node).mTransformation, rig.bones[node]);
      for (const Track &track : tracks) {
        if (!track.times.empty()) {
          made.tracks.emplace_back(track).bone = node;
        }
      }
    }
  }
  if (!made.tracks.empty()) {
    rig.animations.push_back(std::move(made));
  }
}

} // namespace tandem::scene::assimp
