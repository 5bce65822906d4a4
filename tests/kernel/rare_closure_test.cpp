// The closures beyond diffuse, GGX and the plain Principled BSDF.
#include "bsdf.h"

#include <array>
#include <cmath>

namespace tandem::test {
namespace {

Recipe white(const char *type) {
  return Recipe(type).with("color", splat3(1));
}

Recipe white_principled() {
  return Recipe("principled_bsdf").with("base_color", splat3(1));
}

Recipe stretched(const Recipe &surface, const char *input, double amount) {
  return surface.with(input, amount)
      .with("tangent", Recipe("color").with("value", Vector3{1, 0.3f, 0}));
}

void expect_no_gain(const Recipe &surface, float least) {
  for (const float cosine : {1.0f, 0.5f, 0.1f}) {
    const float albedo = Bsdf(surface, cosine).albedo();
    EXPECT_LE(albedo, 1.005f) << cosine;
    EXPECT_GE(albedo, least) << cosine;
  }
}

void expect_refraction_follows_density(const Recipe &surface) {
  for (const float cosine : {0.9f, 0.2f, -0.9f}) {
    EXPECT_TRUE(Bsdf(surface, cosine).follows_its_density(-view_at(cosine))) << cosine;
  }
}

TEST(Glossy, EachDistributionFollowsItsDensityAndGainsNothing) {
  for (const char *distribution : {"ggx", "beckmann", "ashikhmin_shirley"}) {
    for (const double anisotropy : {0.0, -0.5}) {
      SCOPED_TRACE(testing::Message() << distribution << " " << anisotropy);
      const Recipe surface =
          stretched(glossy(0.5).with("distribution", distribution), "anisotropy", anisotropy)
              .with("rotation", 0.1);
      expect_reflection_follows_density(surface);
      expect_no_gain(surface, 0.3f);
    }
  }
}

TEST(Glossy, ASmoothBeckmannLobeLosesNothing) {
  expect_white_at_all_angles(glossy(0.1).with("distribution", "beckmann"), 0.003f);
}

TEST(Glass, BeckmannAndRefractionFollowTheirDensities) {
  expect_refraction_follows_density(glass(0.6).with("distribution", "beckmann"));
  expect_refraction_follows_density(
      white("refraction_bsdf").with("roughness", 0.6).with("IOR", 1.4));
  expect_refraction_follows_density(
      glass(0.6).with("thin_film_thickness", 400.0).with("thin_film_ior", 2.0));
}

TEST(Glass, MultipleScatteringLosesNothingFromEitherSide) {
  for (const double roughness : {0.3, 0.7, 1.0}) {
    for (const float cosine : {1.0f, 0.4f, -0.4f, -1.0f}) {
      EXPECT_NEAR(Bsdf(glass(roughness).with("distribution", "multi_ggx"), cosine).albedo(), 1,
                  0.015)
          << roughness << " " << cosine;
    }
  }
}

TEST(Refraction, PassesAllButWhatIsTotallyReflected) {
  const Recipe surface = white("refraction_bsdf").with("IOR", 1.5);
  EXPECT_NEAR(Bsdf(surface, 0.2f).albedo(), 1, 1e-4);
  EXPECT_EQ(Bsdf(surface, -0.2f).albedo(), 0);
}

TEST(Metallic, FollowsItsDensityAndLosesNothingWhenWhite) {
  const Recipe metal = white("metallic_bsdf").with("edge_tint", splat3(1));
  expect_reflection_follows_density(stretched(metal, "anisotropy", 0.7));
  expect_reflection_follows_density(
      metal.with("fresnel_type", "physical_conductor").with("thin_film_thickness", 300.0));
  expect_white_at_all_angles(metal.with("roughness", 0.8));
}

TEST(Metallic, AConductorReflectsWhatFresnelSays) {
  const Recipe metal =
      Recipe("metallic_bsdf").with("fresnel_type", "physical_conductor").with("roughness", 0.0);
  const Bsdf facing(metal.with("ior", Vector3{0.2f, 1.5f, 3}).with("k", Vector3{3, 0, 4}), 1);
  EXPECT_TRUE(is_near(facing.color(), {9.64f / 10.44f, 0.04f, 20.0f / 32}, 1e-3f));
  const Bsdf slanted(metal.with("ior", splat3(1.5f)).with("k", splat3(0)), 0.3f);
  EXPECT_NEAR(slanted.albedo(), fresnel_dielectric(0.3f, 1.5f), 1e-3);
}

float3 film_over_glass(float thickness, float ior) {
  return optics_reflectance({splat3(1.5f), {}, splat3(1), {thickness, ior}, OPTICS_DIELECTRIC}, 1);
}

TEST(ThinFilm, AQuarterWaveCancelsTheReflectionAndAHalfWaveLeavesIt) {
  const float ior = std::sqrt(1.5f);
  EXPECT_LT(film_over_glass(540 / (4 * ior), ior).y, 0.001f);
  EXPECT_NEAR(film_over_glass(540 / (2 * ior), ior).y, 0.04f, 0.002f);
  EXPECT_TRUE(is_near(film_over_glass(300, 1.5f), splat3(0.04f)));
}

TEST(ThinFilm, OnGlassItLosesNothing) {
  expect_white_at_all_angles(glass(0).with("thin_film_thickness", 350.0).with("thin_film_ior", 2.2),
                             0.005f);
}

TEST(RoughDiffuse, FollowsItsDensityAndLosesNothing) {
  for (const double roughness : {0.3, 1.0}) {
    expect_reflection_follows_density(diffuse(0.6f).with("roughness", roughness));
    expect_white_at_all_angles(diffuse(1).with("roughness", roughness), 0.005f);
  }
}

TEST(Translucent, SendsAllLightThrough) {
  const Bsdf bsdf(white("translucent_bsdf"), 0.6f);
  EXPECT_TRUE(bsdf.follows_its_density(-up));
  EXPECT_EQ(bsdf.evaluate(up).value.x, 0);
  EXPECT_NEAR(bsdf.albedo(), 1, 1e-4);
}

TEST(Toon, FollowsItsDensityAndKeepsWhatIsAboveTheSurface) {
  const Recipe toon = white("toon_bsdf").with("size", 0.3);
  EXPECT_TRUE(Bsdf(toon.with("smooth", 0.2), 0.6f).follows_its_density(up));
  EXPECT_TRUE(
      Bsdf(toon.with("component", "glossy"), 0.8f).follows_its_density(mirror(view_at(0.8f), up)));
  expect_white_at_all_angles(toon, 1e-3f);
  expect_no_gain(toon.with("component", "glossy").with("smooth", 0.2), 0.3f);
}

TEST(RoughDiffuse, EachModelKeepsMoreLightThanTheOneBefore) {
  const auto albedo = [](RoughDiffuse model, float grey) {
    Scene scene = floor_scene(diffuse(grey).with("roughness", 1));
    set_world(scene, emission(1));
    scene.integrator.rough_diffuse = model;
    return brightness(scene);
  };
  // Seen from above, Fujii's model reflects 1 / (1 + 1/2 - 2/(3 pi)) of its colour.
  const double single = 0.5 / (1.5 - 2 / (3 * PI));
  EXPECT_NEAR(albedo(RoughDiffuse::Fujii, 0.5f), single, 0.003);
  EXPECT_NEAR(albedo(RoughDiffuse::Eon, 1), 1, 0.005);
  const double later = albedo(RoughDiffuse::Eon, 0.5f) - single;
  EXPECT_GT(later, 0.04);
  EXPECT_NEAR(albedo(RoughDiffuse::DarkenedEon, 0.5f) - single, later / 2, 0.003);
}

TEST(Sheen, ReflectsWhatCyclesRenders) {
  // The roughness, and Cycles 5.3's albedo at cosines of 0.2, 0.6 and 0.99.
  for (const auto [roughness, low, middle, high] : {std::array{0.2f, 0.0878f, 0.0007f, 0.0001f},
                                                    {0.5f, 0.4257f, 0.1043f, 0.0196f},
                                                    {0.8f, 0.5743f, 0.3281f, 0.1788f},
                                                    {1.0f, 0.6459f, 0.4589f, 0.3441f}}) {
    SCOPED_TRACE(roughness);
    const Recipe sheen = white("sheen_bsdf").with("roughness", roughness);
    EXPECT_NEAR(Bsdf(sheen, 0.2f).albedo(), low, 0.008);
    EXPECT_NEAR(Bsdf(sheen, 0.6f).albedo(), middle, 0.008);
    EXPECT_NEAR(Bsdf(sheen, 0.99f).albedo(), high, 0.008);
  }
}

TEST(Sheen, BothKindsFollowTheirDensitiesAndGainNothing) {
  for (const char *distribution : {"microfiber", "ashikhmin"}) {
    for (const double roughness : {0.5, 1.0}) {
      SCOPED_TRACE(testing::Message() << distribution << " " << roughness);
      const Recipe sheen =
          white("sheen_bsdf").with("distribution", distribution).with("roughness", roughness);
      expect_reflection_follows_density(sheen);
      expect_no_gain(sheen, 0.001f);
    }
  }
}

TEST(Principled, AllLayersTogetherFollowTheirDensity) {
  const Recipe layered = Recipe("principled_bsdf")
                             .with("metallic", 0.3)
                             .with("transmission_weight", 0.3)
                             .with("coat_weight", 0.8)
                             .with("coat_roughness", 0.4)
                             .with("sheen_weight", 0.7)
                             .with("diffuse_roughness", 0.5);
  expect_reflection_follows_density(stretched(layered, "anisotropic", 0.6));
  expect_reflection_follows_density(layered.with("thin_film_thickness", 450.0));
}

TEST(Principled, WhiteLayersLoseNothing) {
  for (const char *layer : {"coat_weight", "sheen_weight", "transmission_weight",
                            "diffuse_roughness", "subsurface_weight"}) {
    SCOPED_TRACE(layer);
    expect_white_at_all_angles(white_principled().with(layer, 1.0));
  }
}

TEST(Principled, ATintedCoatDimsTheEmissionUnderIt) {
  const Recipe lit = Recipe("principled_bsdf")
                         .with("emission_strength", 1.0)
                         .with("coat_weight", 1.0)
                         .with("coat_roughness", 0.0)
                         .with("coat_tint", splat3(0.5f));
  EXPECT_NEAR(brightness(floor_scene(lit), 16), 0.5 * 0.96, 0.002);
}

} // namespace
} // namespace tandem::test
