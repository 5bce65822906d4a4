#include "render/denoise/output_check.h"

#include "device/fault.h"
#include "kernel/sampling/sobol.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace tandem::render {
namespace {

constexpr std::uint32_t test_side = 64;
constexpr std::size_t block_side = 64;

[[noreturn]] void reject_output(device::Phase phase, const std::string &reason) {
  throw device::Fault(phase, device::FaultKind::WrongOutput, reason);
}

kernel::float3 test_albedo(std::size_t pixel) {
  const bool is_light = (pixel % test_side / 16 + pixel / test_side / 24) % 2 == 0;
  return is_light ? kernel::float3{0.8f, 0.6f, 0.3f} : kernel::float3{0.1f, 0.3f, 0.5f};
}

enum class Verdict : std::uint8_t { Plausible, Implausible, NotFinite };

// Denoising takes fireflies out, so the mean may fall far; but not below the darker pixels. It may
// rise as light spreads from beside the block.
Verdict judge_block(const Planes &denoised, std::size_t plane, const PixelSource &noisy,
                    std::size_t left, std::size_t top) {
  constexpr float slack = 0.01f;
  constexpr std::size_t stride = 3;
  const DenoiseShape &shape = denoised.shape();
  std::vector<float> before;
  double after = 0;
  for (std::size_t y = top; y < std::min<std::size_t>(top + block_side, shape.height); y++) {
    for (std::size_t x = left; x < std::min<std::size_t>(left + block_side, shape.width); x++) {
      const kernel::float3 value = denoised.at(plane, y * shape.width + x);
      if (!all_finite(value)) {
        return Verdict::NotFinite;
      }
      if (x % stride == left % stride && y % stride == top % stride) {
        before.push_back(average(noisy(y * shape.width + x)));
        after += average(value);
      }
    }
  }
  after /= static_cast<double>(before.size());
  const float brightest = std::ranges::max(before);
  const auto quartile = before.begin() + static_cast<std::ptrdiff_t>(before.size() / 4);
  std::ranges::nth_element(before, quartile);
  return after >= *quartile / 2 - slack && after <= 2 * brightest + slack ? Verdict::Plausible
                                                                          : Verdict::Implausible;
}

} // namespace

NoisyImages denoiser_test_images() {
  const auto color = [](std::size_t pixel) {
    const float noise =
        static_cast<float>(kernel::hash_uint(static_cast<kernel::uint>(pixel)) >> 8);
    return test_albedo(pixel) * (noise * 0x1p-23f);
  };
  const auto normal = [](std::size_t) { return kernel::float3{0, 0, 1}; };
  return {{test_side, test_side, 2, 1}, {test_albedo, normal, color}};
}

void check_agreement(const Planes &of_gpu, const Planes &of_cpu) {
  constexpr double tolerance = 0.02;
  const std::size_t plane = of_cpu.shape().guides;
  double difference = 0;
  double sum = 0;
  for (std::size_t pixel = 0; pixel < of_cpu.shape().pixels(); pixel++) {
    difference += average(fabs(of_gpu.at(plane, pixel) - of_cpu.at(plane, pixel)));
    sum += average(of_cpu.at(plane, pixel));
  }
  if (!(difference <= tolerance * sum)) {
    reject_output(
        device::Phase::SelfTest,
        fmt::format("the test picture differs from the CPU's by {:.0f}%", 100 * difference / sum));
  }
}

void check_plausible(const Planes &denoised, const NoisyImages &noisy) {
  const DenoiseShape &shape = denoised.shape();
  const std::size_t across = (shape.width + block_side - 1) / block_side;
  std::vector<Verdict> verdicts(across * ((shape.height + block_side - 1) / block_side));
  for (std::size_t plane = shape.guides; plane < shape.guides + shape.images; plane++) {
    tbb::parallel_for(std::size_t{0}, verdicts.size(), [&](std::size_t block) {
      verdicts[block] = judge_block(denoised, plane, noisy.sources[plane],
                                    block % across * block_side, block / across * block_side);
    });
    if (std::ranges::count(verdicts, Verdict::NotFinite) > 0) {
      reject_output(device::Phase::Check, "the result has NaNs or infinities");
    }
    const auto wrong = static_cast<std::size_t>(std::ranges::count(verdicts, Verdict::Implausible));
    if (10 * wrong > verdicts.size()) {
      reject_output(
          device::Phase::Check,
          fmt::format("{} of the picture's {} blocks are far brighter or darker than they were",
                      wrong, verdicts.size()));
    }
  }
}

} // namespace tandem::render
