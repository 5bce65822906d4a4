#include "bsdf.h"

#include <cmath>

namespace tandem::test {
namespace {

Recipe principled(double metallic, double roughness) {
  return Recipe("principled_bsdf").with("metallic", metallic).with("roughness", roughness);
}

TEST(Fresnel, TheMeanIsTheIntegralFromEitherSide) {
  constexpr int steps = 100000;
  for (const float ior : {0.1f, 0.5f, 0.75f, 0.98f, 1.0f, 1.02f, 1.33f, 1.5f, 2.4f, 4.0f}) {
    double mean = 0;
    for (int i = 0; i < steps; i++) {
      mean += fresnel_dielectric(std::sqrt((static_cast<float>(i) + 0.5f) / steps), ior);
    }
    mean /= steps;
    EXPECT_NEAR(fresnel_dielectric_mean(ior), mean, 0.0005 + 0.007 * mean) << ior;
  }
  EXPECT_EQ(fresnel_dielectric_mean(0), 1);
  EXPECT_EQ(fresnel_dielectric_mean(1e30f), 1);
}

TEST(BsdfSampling, Diffuse) {
  expect_reflection_follows_density(diffuse(0.5f));
}

TEST(BsdfSampling, GgxReflection) {
  for (const double roughness : {0.1, 0.4, 1.0}) {
    SCOPED_TRACE(roughness);
    expect_reflection_follows_density(glossy(roughness));
  }
}

TEST(BsdfSampling, GgxRefractionFromBothSides) {
  for (const double roughness : {0.4, 0.9}) {
    for (const float cosine : {1.0f, 0.5f, 0.1f, -1.0f, -0.8f, -0.3f}) {
      EXPECT_TRUE(Bsdf(glass(roughness), cosine).follows_its_density(-view_at(cosine)))
          << "roughness " << roughness << ", cosine " << cosine;
    }
  }
}

TEST(BsdfSampling, Principled) {
  for (const double metallic : {0.0, 0.5, 1.0}) {
    SCOPED_TRACE(metallic);
    expect_reflection_follows_density(
        principled(metallic, 0.3).with("base_color", Vector3{0.8f, 0.3f, 0.1f}));
  }
}

TEST(BsdfSampling, MixedClosures) {
  const Recipe rough = added(mixed(0.3, diffuse(0.9f), glossy(0.3)), glass(0.7));
  expect_reflection_follows_density(added(rough, diffuse(0.2f)));
  expect_reflection_follows_density(mixed(0.4, rough, added(transparent(0.5f), glossy(0))));
}

TEST(Bsdf, GgxReflectionIsReciprocal) {
  const float3 first = view_at(0.9f);
  const float3 second = view_at(0.3f);
  const float there = Bsdf(glossy(0.6), first.z).evaluate(second).value.x / second.z;
  const float back = Bsdf(glossy(0.6), second.z).evaluate(first).value.x / first.z;
  EXPECT_NEAR(there / back, 1, 1e-4);
}

TEST(Bsdf, SmoothGlassObeysSnellAndFresnel) {
  const BsdfSample refracted = Bsdf(glass(0), 0.8f).sample({0, 0, 0.9f});
  EXPECT_TRUE(is_near(refracted.direction, -view_at(std::sqrt(1 - 0.4f * 0.4f))));
  EXPECT_EQ(Bsdf(glass(0), 1).sample({0, 0, 0.039f}).kind, SCATTER_GLOSSY);
  EXPECT_EQ(Bsdf(glass(0), 1).sample({0, 0, 0.041f}).kind, SCATTER_TRANSMISSION);
  EXPECT_EQ(Bsdf(glass(0), -0.7f).sample({0, 0, BELOW_ONE}).kind, SCATTER_GLOSSY);
}

TEST(Furnace, MultipleScatteringGgxLosesNothing) {
  for (const double roughness : {0.0, 0.2, 0.55, 1.0}) {
    SCOPED_TRACE(roughness);
    expect_white_at_all_angles(glossy(roughness).with("distribution", "multi_ggx"));
  }
}

TEST(Furnace, SingleScatteringGgxLosesWhatTheoryPredicts) {
  EXPECT_NEAR(Bsdf(glossy(1), 1).albedo(), 1 - std::log(2.0), 0.005);
}

TEST(Furnace, WhitePrincipledLosesNothing) {
  for (const double metallic : {0.0, 0.5, 1.0}) {
    for (const double roughness : {0.0, 0.3, 0.6, 1.0}) {
      SCOPED_TRACE(testing::Message() << "metallic " << metallic << ", roughness " << roughness);
      expect_white_at_all_angles(principled(metallic, roughness).with("base_color", splat3(1)));
    }
  }
}

TEST(Furnace, RoughGlassNeverGains) {
  for (const float cosine : {1.0f, 0.3f, -0.3f, -1.0f}) {
    const float albedo = Bsdf(glass(0.3), cosine).albedo();
    EXPECT_LE(albedo, 1) << cosine;
    EXPECT_GT(albedo, 0.9f) << cosine;
  }
}

double ball_in_furnace(const Recipe &surface) {
  Scene scene = probe_scene();
  scene.camera.width = 8;
  scene.camera.height = 8;
  scene.camera.field_of_view = 0.45f;
  scene.integrator.max_bounces = 200;
  scene.integrator.max_glossy_bounces = 200;
  scene.integrator.max_transmission_bounces = 200;
  set_world(scene, emission(1));
  add_object(scene, sphere_mesh(12), surface, placed({0, 0, -4}));
  return brightness(scene, 256);
}

TEST(Furnace, AWhiteBallCannotBeSeen) {
  EXPECT_NEAR(ball_in_furnace(diffuse(1)), 1, 1e-4);
  EXPECT_NEAR(ball_in_furnace(transparent(1)), 1, 1e-4);
  EXPECT_NEAR(ball_in_furnace(glass(0)), 1, 0.002);
  EXPECT_NEAR(ball_in_furnace(glossy(0.7).with("distribution", "multi_ggx")), 1, 0.01);
  EXPECT_NEAR(ball_in_furnace(principled(0.3, 0.5).with("base_color", splat3(1))), 1, 0.01);
  EXPECT_LT(ball_in_furnace(diffuse(0.5f)), 0.65);
}

} // namespace
} // namespace tandem::test
