// Light linking, shadow linking and Fast GI, where the answer is known.
#include "support/scenes.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

constexpr std::array all_strategies = {LightStrategy::MultipleImportance, LightStrategy::BsdfOnly,
                                       LightStrategy::LightOnly};

// The floor, under a lamp that is as wide as it is high.
Scene under_a_wide_lamp(const Recipe &floor = diffuse(1)) {
  Scene scene = floor_scene(floor);
  add_lamp(scene, {.type = LightType::Area,
                   .transform = placed({0, 0, 2}),
                   .strength = splat3(10),
                   .width = 2,
                   .height = 2});
  return scene;
}

Object &add_black_roof(Scene &scene, float height, float size) {
  add_object(scene, square_mesh(), diffuse(0), placed({0, 0, height}, size));
  return scene.objects.back();
}

TEST(LightLinking, ALampLeavesOutJustItsUnlitSets) {
  for (const LightStrategy strategy : all_strategies) {
    Scene scene = under_a_wide_lamp();
    scene.integrator.strategy = strategy;
    const double lit = brightness(scene);
    ASSERT_GT(lit, 0.1);
    scene.objects[0].links.receiver_set = 40;
    scene.lights[0].links.unlit_sets = {0, 8, 63};
    EXPECT_NEAR(brightness(scene), lit, 1e-5);
    scene.lights[0].links.unlit_sets = {40};
    EXPECT_EQ(brightness(scene), 0);
  }
}

TEST(LightLinking, AGlowingMeshLightsNothingThatIsUnlinkedButIsStillSeen) {
  Scene scene = floor_scene(added(diffuse(1), emission(0.5)));
  add_object(scene, square_mesh(), emission(3), placed({0, 0, 1}));
  EXPECT_GT(brightness(scene), 1);
  scene.objects[0].links.unlit_sets = scene.objects[1].links.unlit_sets = {0};
  EXPECT_NEAR(brightness(scene), 0.5, 1e-5);
}

TEST(ShadowLinking, AllOfALampsLightPassesWhatDoesNotBlockIt) {
  for (const Recipe &floor : {diffuse(1), glossy(0.3), glossy(0)}) {
    Scene scene = under_a_wide_lamp(floor);
    const double open = brightness(scene);
    add_black_roof(scene, 1, 5).links.blocker_set = 33;
    scene.lights[0].links.unblocking_sets = {1};
    EXPECT_EQ(brightness(scene), 0);
    scene.lights[0].links.unblocking_sets = {33};
    EXPECT_NEAR(brightness(scene), open, 0.005 * open);
  }
}

TEST(ShadowLinking, SoDoesThatOfAMesh) {
  Scene scene = floor_scene();
  add_object(scene, square_mesh(), emission(1), placed({0, 0, 2}));
  const double open = brightness(scene);
  scene.objects[1].links.unblocking_sets = {5};
  add_black_roof(scene, 1, 5).links.blocker_set = 5;
  EXPECT_NEAR(brightness(scene), open, 0.01 * open);
}

TEST(Links, ASetPastTheLastIsRefused) {
  Scene scene = under_a_wide_lamp();
  scene.lights[0].links.unlit_sets = {LINK_SETS};
  EXPECT_THAT([&] { validate(scene); },
              testing::ThrowsMessage<util::InputError>(testing::HasSubstr("not 0 to 63")));
}

// Of cosine-weighted rays, those within an angle of the normal are the square of its sine.
TEST(FastGi, ARayThatGetsFarEnoughSeesTheWorld) {
  Scene scene = floor_scene(diffuse(0.8f));
  set_world(scene, emission(1));
  add_black_roof(scene, 1, 1000);
  scene.integrator.ambient_bounces = 1;
  scene.integrator.ambient_factor = 0.5f;
  scene.integrator.ambient_distance = 2;
  EXPECT_NEAR(brightness(scene), 0.8 * 0.5 / 4, 0.002);
  scene.objects[0].ambient_distance = 0.5f;
  EXPECT_NEAR(brightness(scene), 0.8 * 0.5, 0.002);
}

TEST(FastGi, AddsWhiteLightWhereNothingIsNear) {
  Scene scene = floor_scene(diffuse(0.8f));
  add_black_roof(scene, 1, 1000);
  scene.integrator.ambient_added = 0.5f;
  scene.integrator.ambient_distance = 2;
  EXPECT_NEAR(brightness(scene), 0.8 * 0.5 / 4, 0.002);
}

} // namespace
} // namespace tandem::test
