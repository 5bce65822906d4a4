#include "scene/model/pose.h"

#include "scene/model/deform.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

// The two keys around a moment, and how far it is from the first to the second.
struct KeyPair {
  std::size_t first = 0;
  std::size_t second = 0;
  double fraction = 0;
};

KeyPair keys_around(const Track &track, double seconds) {
  const std::vector<float> &times = track.times;
  // Rounded as the keys were, or a frame that is on a step could fall just before it.
  const auto moment = static_cast<float>(std::clamp<double>(seconds, -FAR_AWAY, FAR_AWAY));
  const std::size_t next = std::upper_bound(times.begin(), times.end(), moment) - times.begin();
  if (next == 0) {
    return {};
  }
  if (next == times.size() || track.interpolation == KeyInterpolation::Step) {
    return {next - 1, next - 1};
  }
  const double start = times[next - 1];
  return {next - 1, next, (moment - start) / (times[next] - start)};
}

// What share of each of two rotations lies on the short arc between them.
std::array<double, 2> arc_shares(const float *from, const float *to, double fraction) {
  double product = 0;
  double from_squared = 0;
  double to_squared = 0;
  for (int i = 0; i < 4; i++) {
    product += double{from[i]} * to[i];
    from_squared += double{from[i]} * from[i];
    to_squared += double{to[i]} * to[i];
  }
  const double sign = product < 0 ? -1 : 1;
  if (product * product >= from_squared * to_squared * (1 - 1e-9)) {
    return {1 - fraction, sign * fraction};
  }
  const double angle = std::acos(std::abs(product) / std::sqrt(from_squared * to_squared));
  return {std::sin(angle * (1 - fraction)) / std::sqrt(from_squared),
          sign * std::sin(angle * fraction) / std::sqrt(to_squared)};
}

std::vector<float> sample_cubic(const Track &track, const KeyPair &keys) {
  const std::size_t width = track.values.size() / track.times.size() / 3;
  const float *from = track.values.data() + keys.first * 3 * width;
  const float *to = track.values.data() + keys.second * 3 * width;
  const double interval = double{track.times[keys.second]} - track.times[keys.first];
  const double t = keys.fraction;
  const double eased = t * t * (3 - 2 * t);
  std::vector<float> values(width);
  for (std::size_t i = 0; i < width; i++) {
    const double slopes = (1 - t) * from[2 * width + i] - t * to[i];
    values[i] = static_cast<float>((1 - eased) * from[width + i] + eased * to[width + i] +
                                   interval * t * (1 - t) * slopes);
  }
  return values;
}

// A rotation comes out with any length.
std::vector<float> sample_track(const Track &track, double seconds) {
  const KeyPair keys = keys_around(track, seconds);
  if (track.interpolation == KeyInterpolation::Cubic) {
    return sample_cubic(track, keys);
  }
  const std::size_t width = track.values.size() / track.times.size();
  const float *from = track.values.data() + keys.first * width;
  const float *to = track.values.data() + keys.second * width;
  const std::array<double, 2> shares = track.property == BoneProperty::Rotation
                                           ? arc_shares(from, to, keys.fraction)
                                           : std::array{1 - keys.fraction, keys.fraction};
  std::vector<float> values(width);
  for (std::size_t i = 0; i < width; i++) {
    values[i] = static_cast<float>(shares[0] * from[i] + shares[1] * to[i]);
  }
  return values;
}

void play_track(const Track &track, double seconds, Bone &bone) {
  std::vector<float> values = sample_track(track, seconds);
  switch (track.property) {
  case BoneProperty::Translation:
    bone.translation = {values[0], values[1], values[2]};
    break;
  case BoneProperty::Rotation:
    bone.rotation = {values[0], values[1], values[2], values[3]};
    break;
  case BoneProperty::Scale:
    bone.scale = {values[0], values[1], values[2]};
    break;
  case BoneProperty::MorphWeights:
    bone.morph_weights = std::move(values);
    break;
  }
}

// What has overflowed shrinks to nothing.
Matrix collapsed_unless_finite(const Matrix &matrix) {
  return matrix.is_finite() ? matrix : Matrix::scale({0, 0, 0});
}

std::vector<Matrix> place_bones(const std::vector<Bone> &bones) {
  std::vector<Matrix> places;
  places.reserve(bones.size());
  for (const Bone &bone : bones) {
    const Matrix local = bone.fixed * from_parts(bone.translation, bone.rotation, bone.scale);
    places.push_back(
        collapsed_unless_finite(bone.parent == NO_INDEX ? local : places[bone.parent] * local));
  }
  return places;
}

Matrix &transform_of(const Attachment &attachment, Scene &scene) {
  return attachment.kind == AttachedKind::Object ? scene.objects[attachment.index].transform
         : attachment.kind == AttachedKind::Light
             ? scene.lights[attachment.index].transform
             : scene.cameras[attachment.index].camera.transform;
}

std::vector<Bone> bones_at(const Rig &rig, std::span<const Index> animations, double seconds) {
  std::vector<Bone> bones = rig.bones;
  for (const Index animation : animations) {
    for (const Track &track : rig.animations.at(animation).tracks) {
      play_track(track, seconds, bones[track.bone]);
    }
  }
  return bones;
}

} // namespace

Matrix place_of(const Attachment &attachment, const std::vector<Matrix> &bones) {
  const Matrix &bone = bones[attachment.bone];
  if (attachment.target != NO_INDEX) {
    const Matrix *above = attachment.up_target != NO_INDEX ? &bones[attachment.up_target] : nullptr;
    return collapsed_unless_finite(aimed_at(bone, bones[attachment.target], above) *
                                   attachment.offset);
  }
  return collapsed_unless_finite(
      (attachment.kind == AttachedKind::Object ? bone : rigid_part(bone)) * attachment.offset);
}

Pose pose_at(const Rig &rig, std::span<const Index> animations, double seconds) {
  Pose result = {bones_at(rig, animations, seconds)};
  result.places = place_bones(result.bones);
  return result;
}

Animated animated_by(const Rig &rig, std::span<const Index> animations) {
  std::vector<bool> moves(rig.bones.size());
  std::vector<bool> morphs(rig.bones.size());
  for (const Index animation : animations) {
    for (const Track &track : rig.animations.at(animation).tracks) {
      (track.property == BoneProperty::MorphWeights ? morphs : moves)[track.bone] = true;
    }
  }
  for (std::size_t i = 0; i < moves.size(); i++) {
    moves[i] = moves[i] || (rig.bones[i].parent != NO_INDEX && moves[rig.bones[i].parent]);
  }
  Animated animated;
  const auto is_moved = [&](Index bone) { return bone != NO_INDEX && moves[bone]; };
  for (Index i = 0; i < rig.attachments.size(); i++) {
    if (const Attachment &attachment = rig.attachments[i]; is_moved(attachment.bone) ||
                                                           is_moved(attachment.target) ||
                                                           is_moved(attachment.up_target)) {
      animated.attachments.push_back(i);
    }
  }
  const auto is_moving = [&](const Joint &joint) { return bool(moves[joint.bone]); };
  for (const Deformer &deformer : rig.deformers) {
    if (morphs[deformer.bone] || std::ranges::any_of(deformer.joints, is_moving)) {
      animated.meshes.push_back(deformer.mesh);
    }
  }
  return animated;
}

void pose(Scene &scene, std::span<const Index> animations, double seconds) {
  const auto [bones, places] = pose_at(scene.rig, animations, seconds);
  for (const Attachment &attachment : scene.rig.attachments) {
    transform_of(attachment, scene) = place_of(attachment, places);
  }
  for (const Deformer &deformer : scene.rig.deformers) {
    deform(deformer, bones[deformer.bone].morph_weights, places, scene.meshes[deformer.mesh]);
  }
}

std::vector<Index> default_animations(const Rig &rig) {
  std::vector<Index> chosen;
  std::vector<bool> taken(rig.bones.size());
  for (Index i = 0; i < rig.animations.size(); i++) {
    const std::vector<Track> &tracks = rig.animations[i].tracks;
    if (std::none_of(tracks.begin(), tracks.end(),
                     [&](const Track &track) { return bool(taken[track.bone]); })) {
      chosen.push_back(i);
      for (const Track &track : tracks) {
        taken[track.bone] = true;
      }
    }
  }
  return chosen;
}

double duration(const Animation &animation) {
  double last = 0;
  for (const Track &track : animation.tracks) {
    last = std::max<double>(last, track.times.empty() ? 0 : track.times.back());
  }
  return last;
}

} // namespace tandem::scene
