#include "scene/stage/shutter.h"

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

constexpr double max_straying = 1e-3;

// For each column, how far its end is from that of the other matrix.
using Distances = std::array<double, 4>;

Distances distances_between(const Matrix &actual, const Matrix &from, const Matrix &to,
                            double along) {
  Distances distances{};
  for (std::size_t column = 0; column < distances.size(); column++) {
    for (std::size_t row = 0; row < 3; row++) {
      const double straight = std::lerp(from.rows[row][column], to.rows[row][column], along);
      distances[column] =
          std::max(distances[column], std::abs(actual.rows[row][column] - straight));
    }
  }
  return distances;
}

// The farthest that any transform is from the line between every `stride`th, or from the first.
Distances straying(const std::vector<Matrix> &motion, std::size_t stride) {
  Distances most{};
  for (std::size_t i = 1; i < motion.size(); i++) {
    const std::size_t from = stride > 0 ? (i - 1) / stride * stride : 0;
    const double along =
        stride > 0 ? static_cast<double>(i - from) / static_cast<double>(stride) : 0;
    const Distances distances =
        distances_between(motion[i], motion[from], motion[from + stride], along);
    std::ranges::transform(most, distances, most.begin(), std::ranges::max);
  }
  return most;
}

} // namespace

std::vector<double> shutter_frames(const Setup &setup, double frame, int steps) {
  std::vector<double> frames;
  for (int i = 0; i <= steps && setup.shutter > 0; i++) {
    frames.push_back(frame + setup.shutter * (static_cast<double>(i) / steps - 0.5));
  }
  return frames;
}

std::vector<std::vector<Matrix>> trace_motions(const Rig &rig, const Setup &setup,
                                               std::span<const Index> animations,
                                               const Animated &animated, double frame) {
  std::vector<std::vector<Matrix>> motions(animated.attachments.size());
  for (const double moment : shutter_frames(setup, frame)) {
    const Pose then = pose_at(rig, animations, moment / setup.frames_per_second);
    for (std::size_t i = 0; i < motions.size(); i++) {
      motions[i].push_back(place_of(rig.attachments[animated.attachments[i]], then.places));
    }
  }
  // A camera's is simplified once a turntable has added to it.
  for (std::size_t i = 0; i < motions.size(); i++) {
    if (rig.attachments[animated.attachments[i]].kind == AttachedKind::Object) {
      simplify_motion(motions[i]);
    }
  }
  return motions;
}

void simplify_motion(std::vector<Matrix> &motion) {
  const Distances reach = straying(motion, 0);
  if (reach == Distances{}) {
    motion.clear();
    return;
  }
  const auto is_close = [](double strayed, double moved) {
    return strayed <= max_straying * moved;
  };
  std::size_t stride = 1;
  while ((motion.size() - 1) % (2 * stride) == 0 &&
         std::ranges::equal(straying(motion, 2 * stride), reach, is_close)) {
    stride *= 2;
  }
  std::vector<Matrix> kept;
  for (std::size_t i = 0; i < motion.size(); i += stride) {
    kept.push_back(motion[i]);
  }
  motion = std::move(kept);
}

} // namespace tandem::scene
