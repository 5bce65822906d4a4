#include "support/scenes.h"

#include <cmath>

namespace tandem::test {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

// From -1 to 1 each way, with a square window 0.3 wide in the middle of the wall at +X. The camera
// looks at the opposite wall. All of it is then turned about Z.
Scene room_with_window(const Recipe &world, double turn = 0) {
  Scene scene;
  const Matrix turned = Matrix::rotation(turn, {0, 0, 1});
  const auto upright = [&](int wall) {
    return turned * Matrix::rotation(wall * quarter_turn, {0, 0, 1}) * placed({1, 0, 0}) *
           Matrix::rotation(quarter_turn, {0, 1, 0});
  };
  for (const float height : {-1.0f, 1.0f}) {
    add_object(scene, square_mesh(), diffuse(0.5f), turned * placed({0, 0, height}));
  }
  for (int wall = 1; wall < 4; wall++) {
    add_object(scene, square_mesh(), diffuse(0.5f), upright(wall));
  }
  for (const Vector3 middle :
       {Vector3{1.15f, 0, 0}, {-1.15f, 0, 0}, {0, 1.15f, 0}, {0, -1.15f, 0}}) {
    add_object(scene, square_mesh(), diffuse(0.5f), upright(0) * placed(middle));
  }
  scene.camera = {.transform = turned * Matrix::rotation(-quarter_turn, {0, 1, 0}),
                  .width = 12,
                  .height = 12,
                  .field_of_view = 1.5f};
  scene.integrator.clamp_indirect = 0;
  scene.integrator.samples = max_samples; // Enough to repay a survey.
  scene.world = {.importance_sampled = true, .map_width = 64};
  set_world(scene, world);
  return scene;
}

struct Estimate {
  double mean = 0;
  double variance = 0;
};

Estimate estimate(Scene scene, uint samples, bool surveyed) {
  const std::vector<Vector3> first = render(scene, samples, surveyed);
  scene.integrator.seed = 1;
  const std::vector<Vector3> second = render(scene, samples, surveyed);
  Estimate result;
  for (std::size_t i = 0; i < first.size(); i++) {
    const double share = 0.5 / static_cast<double>(first.size());
    result.mean += share * average(first[i] + second[i]);
    result.variance += share * square(average(first[i] - second[i]));
  }
  return result;
}

TEST(Daylight, FindsAWindowInAWallThatFacesAnyWay) {
  for (const float turn : {0.0f, 0.6f}) {
    const Compiled compiled(room_with_window(emission(1), turn), true);
    ASSERT_EQ(compiled.flat.constants.lights.world_guide_count, 1U);
    const KernelLamp &window = compiled.flat.lamps.back();
    const Vector3 outwards = {std::cos(turn), std::sin(turn), 0};
    EXPECT_TRUE(is_near(unpack3(window.position), outwards, 0.03f));
    EXPECT_TRUE(is_near(unpack3(window.direction), -outwards, 0.001f));
    EXPECT_NEAR(window.half_u, 0.15, 0.02);
    EXPECT_NEAR(window.half_v, 0.15, 0.02);
  }
}

TEST(Daylight, GivesARoomTheSameLightWithFarLessNoise) {
  for (const Recipe &world :
       {emission(1), Recipe("checker_texture").with("color1", splat3(1)).with("scale", 7)}) {
    const Scene scene = room_with_window(world);
    const Estimate blind = estimate(scene, 1024, false);
    const Estimate guided = estimate(scene, 128, true);
    EXPECT_NEAR(guided.mean / blind.mean, 1, 0.04);
    EXPECT_LT(guided.variance, blind.variance);
  }
}

TEST(Daylight, TakesSamplesFromASunThatIsShutOutButLeavesItSome) {
  Scene scene = room_with_window(emission(1));
  add_lamp(scene, {.type = LightType::Sun, .strength = splat3(1000)});
  const float share = Compiled(scene, true).flat.lamps.at(0).probability;
  EXPECT_TRUE(share > 0.1f && share < 0.25f) << share;
}

TEST(Daylight, LeavesAnOpenSkyOfOneColourToBounceRays) {
  Scene scene = floor_scene();
  scene.integrator.samples = max_samples;
  set_world(scene, emission(1));
  EXPECT_EQ(Compiled(scene, true).flat.constants.lights.count, 0U);
}

// More light samples would there count more of the light twice, or lose it.
TEST(Daylight, LeavesAloneScenesThatShadowRaysSeeOtherwise) {
  Scene hidden = room_with_window(emission(1));
  hidden.objects[0].hidden_from = RAY_SHADOW;
  EXPECT_EQ(Compiled(hidden, true).flat.constants.lights.count, 0U);

  Scene tricky = room_with_window(emission(1));
  add_object(tricky, square_mesh(),
             Recipe("transparent_bsdf").with("color", Recipe("light_path", "is_shadow_ray")),
             placed({0, 0, 9}));
  EXPECT_EQ(Compiled(tricky, true).flat.constants.lights.count, 0U);
}

} // namespace
} // namespace tandem::test
