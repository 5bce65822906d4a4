#include "device/cpu/cpu_device.h"
#include "render/fallback/test_scene/test_scene.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace tandem::render {
namespace {

using namespace kernel;

std::vector<Features> none_and_each_feature() {
  std::vector<Features> sets = {0};
  for (const FeatureRow &row : feature_table) {
    sets.push_back(with_test_needs(row.feature));
  }
  return sets;
}

FlatScene compiled_with(Features features) {
  util::Log log([](util::LogLevel level, const std::string &message) {
    EXPECT_NE(level, util::LogLevel::Warning) << message;
  });
  return compile_test_scene(features, log);
}

std::vector<float> picture_of(const FlatScene &scene) {
  std::vector<uint> pixels(std::size_t{scene.constants.camera.width} *
                           scene.constants.camera.height);
  std::iota(pixels.begin(), pixels.end(), 0);
  return device::CpuDevice(scene, device::make_embree_tracer(scene)).render_pixels(pixels, 0, 2);
}

// With more, a specialised program would fail its self-test; with fewer, it would go untested.
TEST(TestScene, UsesExactlyTheFeaturesAskedFor) {
  std::vector<Features> sets = none_and_each_feature();
  sets.push_back(FEATURE_ALL);
  std::mt19937_64 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int i = 0; i < 24; i++) {
    sets.push_back(with_test_needs(random() & FEATURE_ALL));
  }
  for (const Features features : sets) {
    EXPECT_EQ(compiled_with(features).constants.features, features);
  }
}

// The general programs render scenes that lack most of their features.
TEST(Features, ThoseThatASceneLacksDoNotChangeItsPicture) {
  for (const Features features : none_and_each_feature()) {
    FlatScene scene = compiled_with(features);
    const std::vector<float> own = picture_of(scene);
    scene.constants.features = FEATURE_ALL;
    const std::vector<float> general = picture_of(scene);
    std::set<std::size_t> different;
    for (std::size_t i = 0; i < own.size(); i++) {
      if (!(std::abs(own[i] - general[i]) <= 1e-3f * (1 + std::abs(own[i])))) {
        different.insert(i / scene.constants.film.channels);
      }
    }
    // Rounding may send a path or two another way.
    EXPECT_LE(different.size(), 2) << "features " << features;
  }
}

} // namespace
} // namespace tandem::render
