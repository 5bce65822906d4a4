#include "device/fault.h"
#include "render/fallback/batch_check.h"
#include "render/fallback/test_scene/test_scene.h"
#include "scene/compile/bvh/bvh.h"
#include "scene/compile/compile.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace tandem::render {
namespace {

using device::Batch;
using device::Fault;

class BatchCheck : public testing::Test {
protected:
  std::vector<float> result_of(const Batch &batch) {
    reference.submit(batch, {});
    const std::span<const float> result = reference.collect({});
    return {result.begin(), result.end()};
  }

  // Calls `change` with the three colours of each pixel.
  template <class Change> std::vector<float> changed(const Batch &batch, Change change) {
    std::vector<float> result = result_of(batch);
    const std::size_t pixels = batch.pixel_count(width);
    for (std::size_t i = 0; i < pixels; i++) {
      change(std::span(result).subspan(kernel::COMBINED_START * pixels + 4 * i, 3), i);
    }
    return result;
  }

  void check(const Batch &batch, const std::vector<float> &result) const {
    check_counts(batch, width, result);
    SpotCheck(reference, batch, width, {}).judge(result, {});
  }

  util::Log log;
  kernel::FlatScene scene = compile_test_scene(kernel::FEATURE_ALL, log);
  kernel::FlatBvh bvh = scene::build_bvh(scene);
  device::CpuDevice reference{scene, std::make_unique<device::BvhTracer>(scene, bvh)};
  std::uint32_t width = scene.constants.camera.width;
  Batch whole = {0, scene.constants.camera.height, 7, 4};
};

TEST_F(BatchCheck, AnotherTracerAndInstructionSetPass) {
  device::CpuDevice other(scene, device::make_embree_tracer(scene),
                          device::InstructionSet::Baseline);
  other.submit(whole, {});
  const std::span<const float> result = other.collect({});
  EXPECT_NO_THROW(check(whole, {result.begin(), result.end()}));
}

TEST_F(BatchCheck, CatchesOneBadNumberOrCount) {
  const std::size_t last_count = (kernel::SAMPLE_COUNT_START + 1) * whole.pixel_count(width) - 1;
  for (const auto &[index, value] : std::initializer_list<std::pair<std::size_t, float>>{
           {9, NAN}, {2, INFINITY}, {last_count, 3}, {last_count, 5}}) {
    std::vector<float> result = result_of(whole);
    result[index] = value;
    EXPECT_THROW(check(whole, result), Fault) << value;
  }
}

TEST_F(BatchCheck, MaskedPixelsMustHaveNoSamples) {
  Batch masked = whole;
  masked.mask.assign(whole.pixel_count(width), 1);
  masked.mask[5] = 0;
  EXPECT_NO_THROW(check(masked, result_of(masked)));
  EXPECT_THROW(check(masked, result_of(whole)), Fault);
}

TEST_F(BatchCheck, CatchesFivePercentInOneChannelOfAnyBatch) {
  for (const Batch &batch : {whole, Batch{0, 32, 0, 1}, Batch{10, 3, 100, 64}}) {
    for (const float factor : {0.95f, 1.05f}) {
      for (std::size_t channel = 0; channel < 3; channel++) {
        const auto scale = [&](std::span<float> color, std::size_t) { color[channel] *= factor; };
        EXPECT_THROW(check(batch, changed(batch, scale)), Fault) << factor;
      }
    }
  }
}

TEST_F(BatchCheck, CatchesBlackAndPixelsInTheWrongPlace) {
  const auto blacken = [](std::span<float> color, std::size_t) { std::ranges::fill(color, 0.0f); };
  EXPECT_THROW(check(whole, changed(whole, blacken)), Fault);

  whole.sample_count = 16;
  const std::vector<float> right = result_of(whole);
  const auto turn = [&](std::span<float> color, std::size_t pixel) {
    std::copy_n(&right[4 * (whole.pixel_count(width) - 1 - pixel)], 3, color.begin());
  };
  EXPECT_THROW(check(whole, changed(whole, turn)), Fault);
}

TEST_F(BatchCheck, SymmetricNoiseRaisesNoAlarm) {
  std::mt19937 random(1);
  const auto jitter = [&](std::span<float> color, std::size_t) {
    const float factor = std::uniform_real_distribution(0.9f, 1.1f)(random);
    for (float &channel : color) {
      channel *= factor;
    }
  };
  for (std::uint32_t round = 0; round < 200; round++) {
    const Batch batch = {round % 16, 1 + round % 13, round, 1 + round % 3};
    ASSERT_NO_THROW(check(batch, changed(batch, jitter))) << round;
  }
}

TEST_F(BatchCheck, EveryPathGoingAnotherWayRaisesNoAlarm) {
  // Not from sample 0, which alone gives the depth.
  for (std::uint32_t round = 1; round <= 20; round++) {
    const Batch batch = {0, 32, 4 * round, 4};
    ASSERT_NO_THROW(check(batch, result_of({0, 32, 1024 + 4 * round, 4}))) << round;
  }
}

} // namespace
} // namespace tandem::render
