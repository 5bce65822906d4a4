#include "render/test_scene.h"
#include "scene/compile/compile.h"

#include <gtest/gtest.h>

namespace tandem::render {
namespace {

// With more, a specialised program would fail its self-test; with fewer, it would go untested.
TEST(TestScene, UsesExactlyTheFeaturesAskedFor) {
  util::Log log([](util::LogLevel level, const std::string &message) {
    EXPECT_NE(level, util::LogLevel::Warning) << message;
  });
  for (std::uint32_t features = 0; features < kernel::FEATURE_LIGHT_TREE; features++) {
    EXPECT_EQ(scene::compile(make_test_scene(features), log).constants.features, features);
  }
}

} // namespace
} // namespace tandem::render
