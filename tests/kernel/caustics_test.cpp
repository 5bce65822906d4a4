// Shadow caustics under flat water and glass, where the answer is known.
#include "support/scenes.h"

namespace tandem::test {
namespace {

constexpr double glass_index = 1.5;

void add_interface(Scene &scene, double height, bool faces_up) {
  Mesh mesh = square_mesh();
  mesh.slots[0].smooth = true;
  add_object(scene, mesh,
             Recipe("refraction_bsdf")
                 .with("color", splat3(1))
                 .with("IOR", glass_index)
                 .with("roughness", 0.0),
             placed({0.3f, 0.1f, static_cast<float>(height)}, 20) *
                 Matrix::rotation(faces_up ? 0 : PI, {1, 0, 0}));
  scene.objects.back().links.is_caustics_caster = true;
}

Scene lit_by(Light light) {
  Scene scene = floor_scene();
  scene.objects[0].links.is_caustics_receiver = true;
  light.links.is_caustics_light = true;
  add_lamp(scene, light);
  return scene;
}

// A slab of thickness t seems t / ior thick.
TEST(ShadowCaustics, ALampSeemsNearerThroughASlab) {
  for (const float radius : {0.0f, 0.1f}) {
    Scene scene =
        lit_by({.transform = placed({0, 0, 4}), .strength = splat3(50), .radius = radius});
    const double open = brightness(scene, 256);
    add_interface(scene, 1, false);
    add_interface(scene, 2.5, true);
    EXPECT_NEAR(brightness(scene, 256) / open, std::pow(4 / (2.5 + 1.5 / glass_index), 2), 0.01);
    scene.objects[0].links.is_caustics_receiver = false;
    scene.lights[0].visible_to_bounces = false;
    EXPECT_EQ(brightness(scene, 256), 0);
  }
}

TEST(ShadowCaustics, SlantedSunlightPassesASlabWhole) {
  Scene scene = lit_by({.type = LightType::Sun, .transform = Matrix::rotation(0.9, {1, 2, 0})});
  const double open = brightness(scene, 16);
  add_interface(scene, 1, false);
  add_interface(scene, 2, true);
  EXPECT_NEAR(brightness(scene, 16) / open, 1, 0.01);
  add_object(scene, square_mesh(), diffuse(0), placed({0, 0, 1.5f}, 20));
  EXPECT_EQ(brightness(scene, 16), 0);
}

TEST(ShadowCaustics, AgreeWithBouncesThatFindAWideLamp) {
  Scene scene = lit_by({.type = LightType::Area,
                        .transform = placed({1, 0, 4}),
                        .strength = splat3(50),
                        .width = 1.5f,
                        .height = 1.5f});
  add_interface(scene, 1.5, true);
  const double refracted = brightness(scene, 1024);
  scene.lights[0].links.is_caustics_light = false;
  EXPECT_NEAR(refracted / brightness(scene, 1 << 16), 1, 0.02);
}

} // namespace
} // namespace tandem::test
