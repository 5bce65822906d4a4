#include "device/fault.h"
#include "render/fallback/batch_check.h"
#include "render/fallback/test_scene/test_scene.h"
#include "scene/compile/bvh/bvh.h"
#include "scene/compile/compile.h"
#include "support/scenes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace tandem::render {
namespace {

using device::Batch;
using device::Fault;

class BatchCheck : public testing::Test {
protected:
  explicit BatchCheck(kernel::FlatScene flat = test_scene(kernel::FEATURE_ALL, 32))
      : scene(std::move(flat)) {}

  static kernel::FlatScene test_scene(kernel::Features features, int side) {
    util::Log log;
    return compile_test_scene(features, log, side);
  }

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

  void check(const Batch &batch, const std::vector<float> &result) {
    check_counts(batch, width, result);
    SpotCheck(checks, batch, width, {}).judge(result, {});
  }

  kernel::FlatScene scene;
  kernel::FlatBvh bvh = scene::build_bvh(scene);
  device::CpuDevice reference{scene, std::make_unique<device::BvhTracer>(scene, bvh)};
  CheckReference checks{scene, bvh};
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

class SmallErrors : public BatchCheck {
protected:
  SmallErrors() : BatchCheck(test_scene(kernel::FEATURES_PLAIN, 128)) {}

  static void dim(std::span<float> color) { color[1] *= 0.9f; }
};

TEST_F(SmallErrors, InOneRegionAreCaught) {
  // 0.9% of the pixels.
  for (const std::size_t corner : {20, 60, 100}) {
    const auto spoil = [&](std::span<float> color, std::size_t pixel) {
      if (pixel % width - corner < 12 && pixel / width - corner < 12) {
        dim(color);
      }
    };
    whole.sample_count = 2;
    EXPECT_THROW(check(whole, changed(whole, spoil)), Fault) << corner;
  }
}

TEST_F(SmallErrors, ScatteredOverOneMaterialAreCaught) {
  const kernel::uint wall = scene.parts.at(1).shader;
  std::size_t spoilt = 0;
  // No two are neighbours.
  whole.mask.resize(whole.pixel_count(width));
  for (std::size_t pixel = 0; pixel < whole.mask.size(); pixel++) {
    whole.mask[pixel] = pixel % 2 == 0 && pixel / width % 2 == 0 ? 1 : 0;
  }
  const std::vector<float> result = changed(whole, [&](std::span<float> color, std::size_t pixel) {
    if (whole.is_active(pixel) && checks.shader_at(pixel) == wall) {
      dim(color);
      spoilt++;
    }
  });
  ASSERT_LT(spoilt, whole.mask.size() / 4 / 5);
  EXPECT_THROW(check(whole, result), Fault);
}

// Glowing specks, each one pixel wide, in a black frame.
kernel::FlatScene specks(int count) {
  using namespace test;
  Scene scene;
  scene.camera.width = scene.camera.height = 256;
  scene.camera.type = CameraType::Orthographic;
  scene.film.filter = Filter::Box;
  set_world(scene, emission(0));
  for (int i = 0; i < count; i++) {
    const auto place = [](int pixel) { return (static_cast<float>(pixel % 250) + 0.5f) / 128 - 1; };
    add_object(scene, square_mesh(), emission(1),
               placed({place(i * 37), place(i * 11 + i / 250), 1}, 0.0039f));
  }
  return Compiled(scene).flat;
}

class DarkFrame : public BatchCheck, public testing::WithParamInterface<int> {
protected:
  DarkFrame() : BatchCheck(specks(GetParam())) {}
};

TEST_P(DarkFrame, PassesWhenRightAndIsCaughtWhenDim) {
  const auto dim = [](std::span<float> color, std::size_t) { color[0] *= 0.9f; };
  // Fewer than a dozen pixels take some batches.
  const std::uint32_t batches = GetParam() < 12 ? 20 : 1;
  const auto check_all = [&](const auto &change) {
    checks.dark_batches = {};
    for (std::uint32_t i = 0; i < batches; i++) {
      const Batch batch = {0, 256, i + 1, 1};
      check(batch, changed(batch, change));
    }
  };
  EXPECT_NO_THROW(check_all([](std::span<float>, std::size_t) {}));
  EXPECT_THROW(check_all(dim), Fault);
}

INSTANTIATE_TEST_SUITE_P(Specks, DarkFrame, testing::Values(4, 20, 200));

class LostSpecks : public BatchCheck {
protected:
  LostSpecks() : BatchCheck(specks(100)) {}
};

TEST_F(LostSpecks, AreCaught) {
  const auto blacken = [](std::span<float> color, std::size_t) { std::ranges::fill(color, 0.0f); };
  whole.sample_count = 1;
  EXPECT_THROW(check(whole, changed(whole, blacken)), Fault);
}

// Two squares in one place, in a tenth of a bright frame.
kernel::FlatScene twins(double first, double second) {
  using namespace test;
  Scene scene;
  scene.camera.width = scene.camera.height = 64;
  scene.camera.type = CameraType::Orthographic;
  set_world(scene, emission(1));
  for (const double strength : {first, second}) {
    add_object(scene, square_mesh(), emission(strength), placed({0, 0, 1}, 0.3f));
  }
  return Compiled(scene).flat;
}

class Coincidence : public BatchCheck {
protected:
  Coincidence() : BatchCheck(twins(2, 3)) {}
};

TEST_F(Coincidence, DecidedTheOtherWayRaisesNoAlarm) {
  const kernel::FlatScene swapped = twins(3, 2);
  const kernel::FlatBvh swapped_bvh = scene::build_bvh(swapped);
  device::CpuDevice other(swapped, std::make_unique<device::BvhTracer>(swapped, swapped_bvh));
  other.submit(whole, {});
  const std::span<const float> result = other.collect({});
  ASSERT_FALSE(std::ranges::equal(result, result_of(whole)));
  EXPECT_NO_THROW(check(whole, {result.begin(), result.end()}));
}

} // namespace
} // namespace tandem::render
