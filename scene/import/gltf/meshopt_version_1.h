// What KHR_meshopt_compression adds to the older extension, and Debian 12's meshoptimizer lacks.
#pragma once

#include <span>
#include <string_view>

namespace tandem::scene::gltf {

inline constexpr char meshopt_version_1_mark = '\xa1';

// Fills `elements` from a stream that starts with that mark. False if the stream is damaged.
// The stride is a multiple of 4, from 4 to 256.
bool decode_meshopt_attributes(std::string_view stream, std::size_t stride,
                               std::span<char> elements);

// From YCoCg to RGB. The stride is 4 or 8.
void undo_meshopt_color_filter(std::span<char> elements, std::size_t stride);

} // namespace tandem::scene::gltf
