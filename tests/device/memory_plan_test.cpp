#include "device/worker/memory_plan.h"
#include "device/worker/pages.h"
#include "kernel/layout/wavefront.h"

#include <gmock/gmock.h>

namespace tandem::device {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
constexpr std::uint32_t width = 640;
constexpr std::uint32_t height = 480;
constexpr std::uint64_t scene_bytes = 8 * mebibyte;

MemoryPlan plan(std::uint64_t memory, std::uint64_t buffer_limit, bool frugal = false) {
  kernel::FlatScene scene;
  scene.constants.camera.width = width;
  scene.constants.camera.height = height;
  scene.texture_words.resize(scene_bytes / sizeof(kernel::uint));
  const DeviceInfo device = {.type = DeviceType::Gpu,
                             .compute_units = 16,
                             .memory_bytes = memory,
                             .max_buffer_bytes = buffer_limit};
  return plan_memory(device, scene, {}, frugal);
}

TEST(MemoryPlan, ALargeDeviceTakesTheWholeImageWithoutPages) {
  const MemoryPlan large = plan(8192 * mebibyte, 2048 * mebibyte);
  EXPECT_EQ(large.page_count, 0);
  EXPECT_EQ(large.batch_pixels, width * height);
}

TEST(MemoryPlan, TakesIntelsComputeUnitForOneVectorEngine) {
  kernel::FlatScene scene;
  scene.constants.camera.width = width;
  scene.constants.camera.height = height;
  const DeviceInfo iris = {.vendor_id = vendor_intel,
                           .type = DeviceType::Gpu,
                           .compute_units = 96,
                           .memory_bytes = 12000 * mebibyte,
                           .max_buffer_bytes = 4000 * mebibyte};
  EXPECT_EQ(plan_memory(iris, scene, {}, false).pool_paths, 196608);
}

TEST(MemoryPlan, UsesTheFewestPagesThatFit) {
  EXPECT_EQ(plan(1024 * mebibyte, 9 * mebibyte).page_count, 0);
  EXPECT_EQ(plan(1024 * mebibyte, 2 * mebibyte).page_count, 16);
  EXPECT_EQ(plan(1024 * mebibyte, mebibyte / 4).page_count, 96);
}

TEST(MemoryPlan, StaysWithinBothLimits) {
  const std::uint64_t path_array_bytes = kernel::path_groups(0) * sizeof(kernel::float4);
  constexpr std::uint64_t pixel_bytes = kernel::BASIC_CHANNELS * sizeof(float);
  for (std::uint64_t memory = 10 * mebibyte; memory < 4096 * mebibyte; memory += memory / 2) {
    for (std::uint64_t limit = mebibyte / 4; limit < memory; limit += limit / 2) {
      SCOPED_TRACE(testing::Message() << memory << " bytes, " << limit << " a buffer");
      const MemoryPlan fitted = plan(memory, limit);
      const std::uint64_t paths = fitted.pool_paths * path_array_bytes;
      const std::uint64_t film = fitted.batch_pixels * pixel_bytes;
      ASSERT_GT(std::min(paths, film), 0);
      ASSERT_EQ(fitted.batch_pixels % width, 0);
      ASSERT_LE(std::max(paths, film), limit);
      ASSERT_LE(scene_bytes + 2 * paths + request::result_slots * film, memory);
      const std::uint64_t largest =
          fitted.page_count == 0
              ? scene_bytes
              : (std::uint64_t{1} << page_shift(scene_bytes + 1, fitted.page_count)) + PAGE_OVERLAP;
      ASSERT_LE(largest, limit);
    }
  }
}

TEST(MemoryPlan, AFrugalPlanTakesFarLess) {
  const MemoryPlan usual = plan(1024 * mebibyte, 256 * mebibyte);
  const MemoryPlan frugal = plan(1024 * mebibyte, 256 * mebibyte, true);
  EXPECT_LE(frugal.pool_paths, usual.pool_paths / 4);
  EXPECT_LE(frugal.batch_pixels, usual.batch_pixels / 4);
}

TEST(MemoryPlan, SaysWhyASceneCannotFit) {
  const auto too_small = [](const char *words) {
    return testing::Throws<Fault>(
        testing::AllOf(testing::Field(&Fault::kind, FaultKind::TooSmall),
                       testing::Property(&Fault::what, testing::HasSubstr(words))));
  };
  EXPECT_THAT([] { plan(8 * mebibyte, 8 * mebibyte); }, too_small("the device has 7.2 MiB"));
  EXPECT_THAT([] { plan(1024 * mebibyte, mebibyte / 16); }, too_small("at a time"));
  EXPECT_THAT([] { plan(0, 0); }, too_small("does not fit"));
}

} // namespace
} // namespace tandem::device
