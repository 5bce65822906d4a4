// What moves while the shutter is open.
#pragma once

#include "scene/model/pose.h"

namespace tandem::scene {

// A whole turn in one exposure then strays from its circle by half a percent.
inline constexpr int shutter_steps = 32;

// Even times from its opening to its closing, in frames. None if it is not open for any time.
std::vector<double> shutter_frames(const Setup &setup, double frame, int steps = shutter_steps);

// The `motion` of each of the animated attachments.
std::vector<std::vector<Matrix>> trace_motions(const Rig &rig, const Setup &setup,
                                               std::span<const Index> animations,
                                               const Animated &animated, double frame);

// Drops transforms that lie on the straight line between those that are kept, and all if they are
// equal.
void simplify_motion(std::vector<Matrix> &motion);

} // namespace tandem::scene
