// What the host shares with tandem-denoise. It sends one byte with the memory; the answer is a
// line, which is empty unless it says what went wrong.
#pragma once

#include <cstdint>

namespace tandem::render {

// Planes of three floats a pixel follow it: the albedo and the normal if there are guides, and then
// the images, which are denoised in place.
struct DenoiseJob {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t guides = 0; // 0 or 2.
  std::uint32_t images = 0;
  std::int32_t threads = 0;
  std::uint32_t unused[3] = {};
};

} // namespace tandem::render
