// Thin walls, dispersion and anisotropic glass.
#include "bsdf.h"
#include "scene/shader/nodes/closure/dispersion.h"

namespace tandem::test {
namespace {

Recipe clear_principled(double roughness) {
  return Recipe("principled_bsdf")
      .with("base_color", splat3(1))
      .with("transmission_weight", 1.0)
      .with("roughness", roughness);
}

Recipe thin_sheet(double roughness) {
  return clear_principled(roughness).with("thin_wall", 1.0);
}

TEST(ThinWall, RoughGlassFollowsItsDensityAndLosesNothing) {
  for (const float cosine : {0.9f, 0.3f, -0.6f}) {
    const Bsdf sheet(thin_sheet(0.6), cosine);
    EXPECT_TRUE(sheet.follows_its_density(-view_at(cosine))) << cosine;
    EXPECT_NEAR(sheet.albedo(), 1, 0.015) << cosine;
  }
}

// Two sides that each reflect r let (1 - r) / (1 + r) through.
TEST(ThinWall, SmoothGlassDimsTheViewAndTheShadowAlike) {
  constexpr double passed = 0.96 / 1.04;
  Scene seen = floor_scene(thin_sheet(0));
  add_object(seen, square_mesh(), emission(1), placed({0, 0, -1}));
  EXPECT_NEAR(brightness(seen), passed, 0.002);

  Scene lit = floor_scene(diffuse(1));
  add_lamp(lit, {.type = LightType::Sun, .strength = splat3(PI)});
  lit.integrator.max_bounces = 0;
  add_object(lit, square_mesh(), thin_sheet(0), placed({0, 0, 1}));
  EXPECT_NEAR(brightness(lit), passed, 0.002);
}

TEST(ThinWall, AnisotropySharesSubsurfaceLightBetweenTheSides) {
  const Recipe leaf = Recipe("principled_bsdf")
                          .with("base_color", splat3(1))
                          .with("specular_ior_level", 0.0)
                          .with("thin_wall", 1.0)
                          .with("subsurface_weight", 1.0)
                          .with("subsurface_anisotropy", 0.5);
  EXPECT_TRUE(is_near(Bsdf(leaf, 0.7f).evaluate(up).value, splat3(0.25f / PI), 1e-4f));
  EXPECT_TRUE(is_near(Bsdf(leaf, 0.7f).evaluate(-up).value, splat3(0.75f / PI), 1e-4f));
  const Bsdf rough(leaf.with("diffuse_roughness", 1.0), 0.7f);
  EXPECT_TRUE(rough.follows_its_density(-up));
  EXPECT_NEAR(rough.albedo(), 1, 0.015);
}

TEST(Dispersion, WhiteLightStaysWhiteThroughAnyNumberOfSurfaces) {
  Scene scene = probe_scene();
  set_world(scene, emission(1));
  add_object(scene, sphere_mesh(8), clear_principled(0).with("transmission_dispersion_scale", 1.0),
             placed({0.4f, 0, -2}));
  scene.integrator.max_bounces = scene.integrator.max_glossy_bounces = 50;
  EXPECT_TRUE(is_near(render(scene, 1 << 15)[0], splat3(1), 0.01f));
}

TEST(Dispersion, BlueIsBentMoreThanTheNominalIndexAndRedLess) {
  Vector3 offsets{};
  const std::vector<float> &table = dispersion_spectrum();
  for (std::size_t i = 0; i < table.size(); i += 4) {
    offsets += Vector3{table[i], table[i + 1], table[i + 2]} * table[i + 3];
  }
  EXPECT_LT(offsets.x, 0);
  EXPECT_GT(offsets.y, 0);
  EXPECT_GT(offsets.z, offsets.y);
}

TEST(AnisotropicGlass, FollowsItsDensity) {
  const Recipe tangent = Recipe("color").with("value", Vector3{1, 0.3f, 0});
  const Recipe principled = clear_principled(0.6).with("anisotropic", 0.9).with("tangent", tangent);
  const Recipe stretched = principled.with_value("anisotropic_transmission", true);
  for (const Recipe &surface :
       {glass(0.6).with("anisotropy", 0.5).with("tangent", tangent), stretched}) {
    for (const float cosine : {0.9f, -0.9f}) {
      EXPECT_TRUE(Bsdf(surface, cosine).follows_its_density(-view_at(cosine))) << cosine;
    }
  }
  const Vector3 aside = normalize(Vector3{0.3f, 0.1f, -1});
  EXPECT_GT(Bsdf(stretched, 1).evaluate(aside).pdf, 1.5f * Bsdf(principled, 1).evaluate(aside).pdf);
}

} // namespace
} // namespace tandem::test
