// Animations.
#pragma once

#include "scene/import/gltf/reading.h"

namespace tandem::scene::gltf {

// What one channel of an animation moves.
struct Channel {
  std::size_t animation = 0;
  std::size_t sampler = 0;
  std::size_t node = 0;
  BoneProperty property = BoneProperty::Translation;
};

// Warns of those that move anything but nodes.
std::vector<Channel> find_channels(const Reading &reading);

// With no bone yet. Nothing, after a warning, if its keys cannot be used.
std::optional<Track> read_track(Reading &reading, const Channel &channel);

} // namespace tandem::scene::gltf
