#include "device/worker/programs.h"
#include "device/worker/protocol.h"
#include "kernel/layout/wavefront.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace tandem::device {
namespace {

TEST(CacheKey, DependsOnEachFieldThatCanChangeABinary) {
  std::set<std::string> keys = {cache_key({}, {})};
  // The same text in each, which also shows that fields do not run into one another.
  for (const auto field : {&DeviceInfo::platform, &DeviceInfo::platform_version, &DeviceInfo::name,
                           &DeviceInfo::version, &DeviceInfo::driver_version}) {
    DeviceInfo device;
    device.*field = "x";
    EXPECT_TRUE(keys.insert(cache_key(device, {})).second);
  }
  EXPECT_TRUE(keys.insert(cache_key({}, {.options = "x"})).second);
  EXPECT_TRUE(keys.insert(cache_key({}, {.source = "x"})).second);
}

TEST(CacheKey, IsSharedByTwinCards) {
  const DeviceInfo twin = {.icd = "a.icd", .device_index = 1, .uuid = "2", .pci_address = "3"};
  EXPECT_EQ(cache_key(twin, {}), cache_key({}, {}));
}

TEST(Programs, EachVariantOfTheMegakernelHasItsOwnKey) {
  const DeviceInfo device = {.platform = "NVIDIA CUDA", .max_group_size = 1024};
  std::set<std::string> keys;
  for (const BuildStyle style :
       {BuildStyle::Fastest, BuildStyle::Portable, BuildStyle::Conservative}) {
    for (const std::uint32_t pages : {0U, 16U, 96U}) {
      for (const kernel::Features features : {kernel::Features{0}, kernel::FEATURE_ALL}) {
        const Program program = programs_for(device, {KernelForm::Mega, style, features, pages})[0];
        EXPECT_TRUE(keys.insert(cache_key(device, program)).second) << program.options;
      }
    }
  }
}

TEST(Programs, ThatDeclareNoGroupSizeComeWithOne) {
  const DeviceInfo device = {.platform = "NVIDIA CUDA", .max_group_size = 64};
  EXPECT_EQ(programs_for(device, {})[0].group_size, 64U);
  EXPECT_EQ(programs_for(device, {.style = BuildStyle::Portable})[0].group_size, 0U);
}

TEST(Programs, UseSubGroupsOnlyWhereTheDriverHasThemAndInItsLanguage) {
  const auto trace_options = [](std::uint32_t language, BuildStyle style) {
    const std::vector<Program> programs =
        programs_for({.sub_group_language = language}, {KernelForm::Split, style});
    return std::ranges::find(programs, "split_trace", &Program::name)->options;
  };
  EXPECT_TRUE(trace_options(20, BuildStyle::Fastest).starts_with("-cl-std=CL2.0 "));
  EXPECT_NE(trace_options(12, BuildStyle::Fastest).find("KERNEL_WARPS"), std::string::npos);
  EXPECT_EQ(trace_options(0, BuildStyle::Fastest).find("KERNEL_WARPS"), std::string::npos);
  for (const BuildStyle style : {BuildStyle::Portable, BuildStyle::Conservative}) {
    EXPECT_EQ(trace_options(30, style), trace_options(0, style));
  }
}

TEST(Programs, ThatACompilerWouldTakeMinutesOverAreNotAffordable) {
  const DeviceInfo intel = {.min_simd_width = 8};
  EXPECT_EQ(affordable_features(intel, KernelForm::Split), kernel::FEATURE_ALL);
  EXPECT_EQ(affordable_features(intel, KernelForm::Mega), kernel::FEATURES_COMMON);
  EXPECT_EQ(affordable_features({.platform = "rusticl"}, KernelForm::Split),
            kernel::FEATURES_COMMON);
  EXPECT_EQ(affordable_features({}, KernelForm::Mega), kernel::FEATURE_ALL);
}

std::map<std::string, std::string> split_sources(kernel::Features features) {
  std::map<std::string, std::string> sources;
  for (const Program &program : programs_for(
           {}, {.form = KernelForm::Split, .features = kernel::with_implied_features(features)})) {
    sources[program.name] = program.source;
  }
  return sources;
}

TEST(Programs, RareWorkAddsItsOwnAndLeavesTheCommonOnesAsTheyAre) {
  using namespace kernel;
  const auto common = split_sources(FEATURES_COMMON & ~(FEATURE_MANY_LOBES | FEATURE_RARE_SHADERS));
  const auto rare = split_sources(FEATURES_COMMON | FEATURE_RARE_CLOSURES | FEATURE_RARE_PATTERNS |
                                  FEATURE_OCCLUSION | FEATURE_BURLEY);
  for (const char *name : {"split_rare", "split_subsurface"}) {
    EXPECT_FALSE(common.contains(name)) << name;
    EXPECT_TRUE(rare.contains(name)) << name;
  }
  for (const char *name : {"split_shade", "split_rich", "split_trace"}) {
    EXPECT_TRUE(rare.at(name) == common.at(name)) << name;
  }
}

TEST(Programs, NodesLeaveThatOfPlainSurfacesAsItIs) {
  using namespace kernel;
  const auto plain = split_sources(FEATURE_LAMPS);
  const auto rich = split_sources(FEATURE_LAMPS | FEATURE_MATH_NODES | FEATURE_PATTERNS |
                                  FEATURE_IMAGE_MODES | FEATURE_LAYERS);
  EXPECT_FALSE(plain.contains("split_rich"));
  EXPECT_TRUE(rich.contains("split_rich"));
  EXPECT_TRUE(rich.at("split_shade") == plain.at("split_shade"));
}

// Kernels find their state by all of the scene's features, and the worker allocates it by these.
TEST(Programs, TheRoomsFeaturesAreAllThatTheSizeOfTheStateDependsOn) {
  using namespace kernel;
  for (const FeatureRow &row : feature_table) {
    for (const auto size : {path_groups, shadow_groups, hit_groups, shadows_per_path}) {
      EXPECT_EQ(size(row.feature & request::room_features), size(row.feature)) << row.name;
    }
  }
}

TEST(Programs, NeedNoFilesAndTheSplitOnesAreShorter) {
  const Program mega =
      programs_for({}, {.form = KernelForm::Mega, .features = kernel::FEATURE_ALL})[0];
  for (const Program &program :
       programs_for({}, {.form = KernelForm::Split, .features = kernel::FEATURE_ALL})) {
    EXPECT_LT(program.source.size(), mega.source.size()) << program.name;
    EXPECT_EQ(program.source.find("#include"), std::string::npos) << program.name;
    EXPECT_EQ(program.options.find("-I"), std::string::npos) << program.name;
  }
}

} // namespace
} // namespace tandem::device
