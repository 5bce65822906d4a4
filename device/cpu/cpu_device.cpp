#include "device/cpu/cpu_device.h"

#include "kernel/host/pass_choice.h"
#include "util/error.h"
#include "util/stopwatch.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <optional>

namespace tandem::device {
namespace {

PixelKernel *kernel_for([[maybe_unused]] InstructionSet set,
                        [[maybe_unused]] kernel::Features features) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("sse4.2") == 0) {
    throw util::Error("this processor lacks SSE4.2, which Tandem needs");
  }
#endif
#ifdef TANDEM_AVX2
  if (set == InstructionSet::Avx2) {
    return (features & ~kernel::FEATURES_COMMON) == 0 ? render_pixel_avx2_common
                                                      : render_pixel_avx2;
  }
#endif
  return render_pixel_baseline;
}

} // namespace

InstructionSet best_instruction_set() {
#ifdef TANDEM_AVX2
  if (__builtin_cpu_supports("avx2") != 0 && __builtin_cpu_supports("fma") != 0 &&
      __builtin_cpu_supports("bmi2") != 0) {
    return InstructionSet::Avx2;
  }
#endif
  return InstructionSet::Baseline;
}

const char *name_of([[maybe_unused]] InstructionSet set) {
#ifdef __x86_64__
  return set == InstructionSet::Avx2 ? "avx2" : "sse4.2";
#else
  return "portable";
#endif
}

CpuDevice::CpuDevice(const kernel::FlatScene &scene,
                     std::shared_ptr<const kernel::HostTracer> tracer, InstructionSet set)
    : tracer_(std::move(tracer)), view_(view_of(scene)),
      render_pixel_(kernel_for(set, scene.constants.features)) {
  view_.tracer = tracer_.get();
}

BatchLimits CpuDevice::limits() const {
  return {.max_pixels = std::size_t{1} << 21, .max_pending = 1, .first_paths = 8192};
}

void CpuDevice::submit(const Batch &batch, const std::stop_token & /*stop*/) {
  batch_ = batch;
}

void CpuDevice::render_timed(std::uint32_t pixel, float *channels) const {
  const kernel::uint start = film().starts[kernel::PASS_RENDER_TIME];
  const auto watch = start != NO_INDEX ? std::optional(util::Stopwatch()) : std::nullopt;
  render_pixel_(view_, pixel, batch_.first_sample, batch_.sample_count, channels);
  if (watch) {
    channels[start] = static_cast<float>(1000 * watch->seconds());
  }
}

std::span<const float> CpuDevice::collect(const std::stop_token &stop) {
  const std::uint32_t width = view_.constants->camera.width;
  const std::vector<std::uint32_t> pixels = active_pixels(batch_, width);
  const std::size_t pixel_count = batch_.pixel_count(width);
  const std::vector<kernel::PassPlace> passes = passes_in(film());
  result_.assign(pixel_count * film().channels, 0.0f);
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, pixels.size()),
                    [&](const tbb::blocked_range<std::size_t> &part) {
                      std::vector<float> channels(film().channels);
                      for (std::size_t i = part.begin(); i < part.end() && !stop.stop_requested();
                           i++) {
                        std::ranges::fill(channels, 0.0f);
                        render_timed(pixels[i], channels.data());
                        const std::size_t pixel = pixels[i] - batch_.first_row * width;
                        for (const kernel::PassPlace &pass : passes) {
                          std::copy_n(&channels[pass.start], pass.channels,
                                      &result_[pass.start * pixel_count + pixel * pass.channels]);
                        }
                      }
                    });
  if (stop.stop_requested()) {
    throw util::Cancelled();
  }
  return result_;
}

std::vector<float> CpuDevice::render_pixels(std::span<const std::uint32_t> pixels,
                                            std::uint32_t first_sample, std::uint32_t sample_count,
                                            const std::stop_token &stop) const {
  std::vector<float> sums(pixels.size() * film().channels);
  tbb::parallel_for(std::size_t{0}, pixels.size(), [&](std::size_t i) {
    if (!stop.stop_requested()) {
      render_pixel_(view_, pixels[i], first_sample, sample_count, &sums[i * film().channels]);
    }
  });
  if (stop.stop_requested()) {
    throw util::Cancelled();
  }
  return sums;
}

} // namespace tandem::device
