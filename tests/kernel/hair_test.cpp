// The closures of hair, on a surface whose first edge stands in for the fibre.
#include "bsdf.h"
#include "kernel/closure/hair/hair.h"
#include "support/random.h"

#include <cmath>

namespace tandem::test {
namespace {

Recipe clear_hair(const char *model, double roughness) {
  return Recipe("principled_hair_bsdf")
      .with("model", model)
      .with("parametrization", "Absorption coefficient")
      .with("absorption_coefficient", splat3(0))
      .with("roughness", roughness)
      .with("radial_roughness", roughness);
}

TEST(Hair, ChiangsModelFollowsItsDensity) {
  for (const float cosine : {1.0f, 0.4f}) {
    const Recipe hair = clear_hair("Chiang", 0.5).with("offset", 0.1).with("coat", 0.3);
    EXPECT_TRUE(Bsdf(hair.with("absorption_coefficient", Vector3{0.3f, 1, 2}), cosine)
                    .follows_its_density(-view_at(cosine)));
  }
}

TEST(Hair, ChiangsModelLosesNothingWithoutAbsorption) {
  for (const double roughness : {0.05, 0.3, 1.0}) {
    expect_white_at_all_angles(clear_hair("Chiang", roughness), 1e-3f);
  }
}

TEST(Hair, TheHairBsdfFollowsItsDensityAndKeepsItsColour) {
  for (const char *component : {"reflection", "transmission"}) {
    const Recipe hair = Recipe("hair_bsdf")
                            .with("component", component)
                            .with("color", splat3(1))
                            .with("roughness_u", 0.3)
                            .with("roughness_v", 0.6)
                            .with("offset", 0.1)
                            .with("tangent", Recipe("color").with("value", Vector3{1, 0, 0}));
    expect_white_at_all_angles(hair, 0.005f);
    EXPECT_TRUE(Bsdf(hair, 0.7f).follows_its_density({1, 0, 0})) << component;
  }
}

HairLobe huangs_lobe(float roughness, float aspect) {
  return {.kind = HAIR_HUANG,
          .offset = 0.4f,
          .tilt = -0.05f,
          .longitudinal = roughness,
          .ior = 1.55f,
          .shares = splat3(1),
          .aspect = aspect,
          .major = {0.6f, 0.8f}};
}

// Over the fibre's whole width, and over the seeds of its walks.
TEST(Hair, HuangsModelLosesLittleWithoutAbsorption) {
  const Compiled compiled(floor_scene());
  Random random;
  for (const float roughness : {0.05f, 0.3f}) {
    for (const float3 incoming : {float3{1, 0, 0}, float3{0.8f, 0, 0.6f}}) {
      HairLobe lobe = huangs_lobe(roughness, 0.85f);
      constexpr uint count = 50000;
      double albedo = 0;
      for (uint i = 0; i < count; i++) {
        lobe.offset = (2 * random.number() - 1) * projected_radius(&lobe);
        float3 weight{};
        huang_sample(&compiled.view, &lobe, incoming, random.numbers(), hash_uint(i), &weight);
        albedo += average(weight) / count;
      }
      EXPECT_NEAR(albedo, 1, 0.03) << roughness << " " << incoming.z;
    }
  }
}

// It has no density to test. Instead, its two estimates must give the same light in each octant.
// The last order is left out, since Cycles' two estimates of that differ, and so do ours.
TEST(Hair, HuangsValuesAgreeWithItsSamples) {
  const Compiled compiled(floor_scene());
  const float3 incoming = {0.8f, 0, 0.6f};
  for (const float aspect : {1.0f, 0.6f}) {
    HairLobe lobe = huangs_lobe(0.4f, aspect);
    lobe.absorption = splat3(0.4f);
    lobe.shares = {1, 0.8f, 1.5f};
    const auto octant_of = [](float3 way) {
      return (way.x > 0 ? 1 : 0) + (way.y > 0 ? 2 : 0) + (way.z > -0.6f ? 4 : 0);
    };
    constexpr uint count = 400000;
    std::array<double, 8> sampled{};
    std::array<double, 8> evaluated{};
    Random random;
    for (uint i = 0; i < count; i++) {
      const float3 any = sample_cap(2, random.number(), random.number());
      const float3 numbers = random.numbers();
      uint seed = hash_uint(i);
      FibreWalk walk{};
      walk_fibre(&compiled.view, &lobe, incoming, any, numbers.x, numbers.y, &seed, &walk);
      for (uint order = 0; order < HAIR_ORDERS - 1; order++) {
        sampled.at(octant_of(walk.exits[order])) += average(walk.weights.of[order]) / count;
        evaluated.at(octant_of(any)) += 4 * PI * average(walk.values.of[order]) / count;
      }
    }
    for (std::size_t octant = 0; octant < 8; octant++) {
      EXPECT_NEAR(evaluated.at(octant), sampled.at(octant), 0.04 * sampled.at(octant) + 0.002)
          << aspect << " " << octant;
    }
  }
}

TEST(Hair, ItsColourComesBackFromItsAbsorption) {
  const float3 color = {0.9f, 0.3f, 0.02f};
  EXPECT_TRUE(is_near(color_of_absorption(absorption_of_color(color, 0.4f), 0.4f), color));
}

} // namespace
} // namespace tandem::test
