#include "render/fallback/self_test.h"

#include "render/fallback/batch_check.h"
#include "render/fallback/test_scene/test_scene.h"
#include "scene/compile/bvh/bvh.h"

#include <fmt/format.h>

#include <cmath>

namespace tandem::render {
namespace {

using device::Fault;
using device::FaultKind;
using device::Phase;

constexpr float pixel_tolerance = 0.01f;
constexpr double min_agreement = 0.97;
constexpr double mean_tolerance = 0.02;

double compare(std::span<const float> given, std::span<const float> expected, std::size_t pixels,
               const kernel::KernelFilm &film) {
  const std::vector<kernel::PassPlace> passes = passes_in(film);
  std::size_t agreeing = 0;
  double given_sum = 0;
  double expected_sum = 0;
  for (std::size_t pixel = 0; pixel < pixels; pixel++) {
    bool agrees = true;
    for (std::size_t channel = 0; channel < 4; channel++) {
      const std::size_t i = kernel::COMBINED_START * pixels + 4 * pixel + channel;
      agrees = agrees && std::abs(given[i] - expected[i]) <= pixel_tolerance * expected[i] + 1e-4f;
      given_sum += channel < 3 ? given[i] : 0;
      expected_sum += channel < 3 ? expected[i] : 0;
    }
    for (const kernel::PassPlace &pass : std::span(passes).subspan(1)) {
      const std::size_t start = pass.start * pixels + pixel * pass.channels;
      for (std::size_t channel = 0; channel < pass.channels; channel++) {
        const float right = comparable_value(pass, &expected[start], channel);
        agrees = agrees && std::abs(comparable_value(pass, &given[start], channel) - right) <=
                               pixel_tolerance * (std::abs(right) + 1);
      }
    }
    agreeing += agrees ? 1 : 0;
  }
  const double agreement = static_cast<double>(agreeing) / static_cast<double>(pixels);
  const double error = given_sum / expected_sum - 1;
  if (agreement < min_agreement || std::abs(error) > mean_tolerance) {
    throw Fault(Phase::SelfTest, FaultKind::WrongOutput,
                fmt::format("the test picture is wrong: {:.0f}% of its pixels match the CPU's, and "
                            "its mean is off by {:+.1f}%",
                            100 * agreement, 100 * error));
  }
  return agreement;
}

} // namespace

double run_self_test(device::RemoteDevice &device, const device::Variant &variant,
                     const std::stop_token &stop) {
  util::Log silent;
  const kernel::FlatScene scene = compile_test_scene(variant.features, silent);
  const kernel::FlatBvh bvh = scene::build_bvh(scene);
  const std::uint32_t width = scene.constants.camera.width;
  const std::uint32_t height = scene.constants.camera.height;
  // The pool is smaller than a batch, so that it has to be refilled.
  device.upload(scene, bvh, {variant.page_count, width * height / 2, width * height}, stop);
  device::CpuDevice reference(scene, std::make_unique<device::BvhTracer>(scene, bvh));

  device::Batch partial = {
      .first_row = 3, .row_count = height - 5, .first_sample = 5, .sample_count = 2};
  for (std::size_t i = 0; i < partial.pixel_count(width); i++) {
    partial.mask.push_back(i % 5 != 0 ? 1 : 0);
  }
  double agreement = 1;
  for (const device::Batch &batch : {device::Batch{0, height, 0, 1}, partial}) {
    device.submit(batch, stop);
    reference.submit(batch, stop);
    const std::span<const float> given = device.collect(stop);
    try {
      check_counts(batch, width, given);
    } catch (const Fault &fault) {
      throw Fault(Phase::SelfTest, fault.kind, fault.what());
    }
    agreement = std::min(agreement, compare(given, reference.collect(stop),
                                            batch.pixel_count(width), scene.constants.film));
  }
  return agreement;
}

} // namespace tandem::render
