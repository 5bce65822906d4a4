#include "chi_square.h"
#include "kernel/light/sample.h"
#include "lights.h"
#include "support/scenes.h"

#include <cmath>

namespace tandem::test {
namespace {

Light portal(Vector3 position, float size, bool is_ellipse = false) {
  return {.type = LightType::Area,
          .transform = placed(position),
          .width = size,
          .height = size,
          .is_ellipse = is_ellipse,
          .is_portal = true};
}

Recipe sky(double sun_size) {
  return Recipe("sky_texture")
      .with("sky_type", "single_scattering")
      .with("sun_elevation", 0.9)
      .with("sun_size", sun_size);
}

Scene outdoors(const Recipe &world) {
  Scene scene = floor_scene();
  scene.world = {.importance_sampled = true, .map_width = 32};
  set_world(scene, world);
  return scene;
}

// With a square hole of one metre above the origin.
void add_roof(Scene &scene) {
  for (const Vector3 middle :
       {Vector3{50.5f, 0, 2}, {-50.5f, 0, 2}, {0, 50.5f, 2}, {0, -50.5f, 2}}) {
    add_object(scene, square_mesh(), diffuse(0), placed(middle, 50));
  }
}

TEST(WorldGuides, SamplesFollowTheDensityOfMapSunAndPortals) {
  Scene scene = outdoors(sky(0.4));
  add_lamp(scene, portal({0, 1, 1}, 1));
  add_lamp(scene, portal({0.5f, 1, 2}, 3, true));
  add_lamp(scene, portal({0, 0, -1}, 1));
  const Compiled compiled(scene);
  ASSERT_EQ(compiled.flat.constants.lights.world_guide_count, 4U);
  for (const Receiver receiver : {Receiver{{0, 0, 0}, {}}, {{0, 0, 5}, {}}}) {
    const auto sample = [&](float3 random) -> std::optional<float3> {
      const LightSample light = sample_light(&compiled.view, receiver, 0, random);
      return light.pdf > 0 ? std::optional(light.direction) : std::nullopt;
    };
    const auto density = [&](float3 direction) {
      const ShadingPoint point = point_in_world(&compiled.view, direction);
      return light_pdf_at(&compiled.view, receiver, &point, FAR_AWAY);
    };
    EXPECT_TRUE(directions_follow(sample, density, {{0.1f, 1, 0.8f}}));
  }
}

TEST(Portals, FindTheLightThroughAnOpeningInFewSamples) {
  Scene scene = floor_scene();
  set_world(scene, emission(1));
  add_roof(scene);
  add_lamp(scene, portal({0, 0, 2}, 1));
  const double reach = std::hypot(0.5, 2);
  const double form_factor = 4 / PI * 0.5 / reach * std::atan(0.5 / reach);
  EXPECT_NEAR(brightness(scene, 256) / form_factor, 1, 0.015);
}

TEST(Portals, DoNotChangeTheMeanEvenIfBadlyPlaced) {
  Scene scene = outdoors(Recipe("checker_texture").with("color1", splat3(1)).with("scale", 7));
  add_roof(scene);
  const double without = brightness(scene, 131072);
  add_lamp(scene, portal({0.4f, 0, 2}, 1, true));
  add_lamp(scene, portal({5, 0, 1}, 2));
  EXPECT_NEAR(brightness(scene, 65536) / without, 1, 0.02);
}

TEST(Portals, MustBeAreaLights) {
  Scene scene = floor_scene();
  add_lamp(scene, {.is_portal = true});
  const Compiled compiled(scene);
  ASSERT_EQ(compiled.warnings.lines.size(), 1U);
  EXPECT_NE(compiled.warnings.lines[0].find("portal"), std::string::npos);
  EXPECT_TRUE(compiled.flat.lamps.empty());
}

// A sun gives the same light whatever its size, and rays find a large one without help.
TEST(SkySun, IsSampledWhereverAMappingTurnsIt) {
  const Recipe turned = Recipe("mapping")
                            .with("vector", Recipe("texture_coordinate", "generated"))
                            .with("rotation", Vector3{0.3f, -0.2f, 2});
  Scene unguided = outdoors(sky(0.4).with("vector", turned));
  unguided.world.importance_sampled = false;
  const double expected = brightness(unguided, 131072);
  EXPECT_NEAR(brightness(outdoors(sky(0.005).with("vector", turned)), 512) / expected, 1, 0.03);
}

TEST(WorldLight, CanBeShadowlessOrStopAfterSomeBounces) {
  Scene scene = outdoors(Recipe("checker_texture").with("color1", splat3(1)).with("scale", 7));
  scene.integrator.strategy = LightStrategy::LightOnly;
  const double open = brightness(scene);
  add_object(scene, square_mesh(), diffuse(0), placed({0, 0, 2}, 100));
  EXPECT_LT(brightness(scene), 0.01 * open);
  scene.world.casts_shadow = false;
  EXPECT_NEAR(brightness(scene) / open, 1, 1e-3);

  scene.world.max_bounces = 1;
  const Compiled compiled(scene);
  EXPECT_GT(sample_light(&compiled.view, {}, 1, splat3(0.4f)).pdf, 0);
  EXPECT_EQ(sample_light(&compiled.view, {}, 2, splat3(0.4f)).pdf, 0);
}

} // namespace
} // namespace tandem::test
