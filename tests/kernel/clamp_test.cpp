#include "device/cpu/clamp_probe.h"
#include "device/cpu/tracers.h"
#include "scene/compile/compile.h"
#include "support/scenes.h"

#include <gtest/gtest.h>

namespace tandem::test {
namespace {

double probe(const FlatScene &flat, float limit_scale) {
  return device::clamped_share(flat, *device::make_quick_tracer(flat), limit_scale);
}

// A white floor, which a sun makes as bright as `radiance`.
Scene sunlit(float radiance) {
  Scene scene = floor_scene(diffuse(1));
  add_lamp(scene, {.type = LightType::Sun, .strength = splat3(PI * radiance), .sun_angle = 0});
  scene.integrator.clamp_direct = 3;
  scene.integrator.samples = max_samples; // Enough to repay the probe.
  return scene;
}

bool is_cautious(const FlatScene &flat) {
  return (flat.constants.features & FEATURE_CAUTIOUS_TREE) != 0;
}

TEST(Clamp, TheProbeFindsTheShareThatItTakes) {
  EXPECT_EQ(probe(Compiled(sunlit(2)).flat, 1), 0);
  EXPECT_NEAR(probe(Compiled(sunlit(4)).flat, 1), 0.25, 1e-3);
  EXPECT_NEAR(probe(Compiled(sunlit(4)).flat, 0.5f), 0.625, 1e-3);
}

TEST(Clamp, LightsArePickedAsInCyclesOnlyWhileItShows) {
  for (const bool is_live : {false, true}) {
    Compiler compiler({}, is_live, probe);
    FlatScene flat;
    Warnings warnings;
    for (const float radiance : {0.5f, 8.0f, 0.5f}) {
      Scene scene = sunlit(radiance);
      add_lamp(scene, {.transform = placed({0, 0, 5}), .strength = splat3(1)});
      compiler.compile(scene, {}, flat, warnings.log);
      EXPECT_EQ(is_cautious(flat), radiance > 3);
      EXPECT_EQ(flat.lamps.size(), 2U);
    }
  }
}

TEST(Clamp, WithoutATreeLampsShareHalfOfThePicksEvenly) {
  Scene scene = sunlit(8);
  scene.integrator.use_light_tree = false;
  add_lamp(scene, {.transform = placed({0, 0, 5}), .strength = splat3(1)});
  add_object(scene, square_mesh(), emission(1), placed({4, 0, 3}));
  FlatScene flat;
  Warnings warnings;
  Compiler({}, false, probe).compile(scene, {}, flat, warnings.log);
  EXPECT_NEAR(flat.lamps[0].probability, 0.25, 1e-6);
  EXPECT_NEAR(flat.lamps[1].probability, 0.25, 1e-6);
  EXPECT_NEAR(flat.shaders.back().light_density, 0.5 / 4, 1e-6);
}

} // namespace
} // namespace tandem::test
