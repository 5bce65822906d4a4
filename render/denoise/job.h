// What the host shares with tandem-denoise. For each job it sends one byte, a DenoiseRequest. The
// answer is a line: a DenoiseOutcome, and for a failure what went wrong.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace tandem::render {

enum class DenoiseRequest : char { NewMemory = 'n', SameMemory = 's' };
enum class DenoiseOutcome : char { Done = 'd', GivenUp = 'u', NoGpu = 'g', Failed = 'f' };

// The images of a job.
struct DenoiseShape {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t guides = 0; // 0 or 2.
  std::uint32_t images = 0;

  bool operator==(const DenoiseShape &) const = default;
  [[nodiscard]] std::size_t pixels() const { return std::size_t{width} * height; }
  [[nodiscard]] std::size_t plane_bytes() const { return 3 * sizeof(float) * pixels(); }
};

// Planes of three floats a pixel follow it: the albedo and the normal if there are guides, and then
// the images, which are denoised in place.
struct alignas(64) DenoiseJob {
  DenoiseShape shape;
  std::int32_t threads = 0;
  std::uint32_t on_gpu = 0;
  std::array<std::uint8_t, 16> gpu_uuid{}; // Zeros for the fastest.
  std::atomic<std::uint32_t> steps = 0;    // The denoiser's to raise: each gets a fresh deadline.
  std::atomic<std::uint32_t> is_unwanted = 0;
};

} // namespace tandem::render
