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

TEST(Hair, HuangsModelLosesLittleWithoutAbsorption) {
  for (const double roughness : {0.05, 0.3}) {
    for (const float cosine : {1.0f, 0.7f}) {
      EXPECT_NEAR(Bsdf(clear_hair("Huang", roughness), cosine).albedo(), 1, 0.06) << roughness;
    }
  }
}

// It has no density to test. Instead, its two estimates must give the same light in each octant.
TEST(Hair, HuangsValuesAgreeWithItsSamples) {
  const Compiled compiled(floor_scene());
  const float3 incoming = {0.8f, 0, 0.6f};
  for (const float aspect : {1.0f, 0.6f}) {
    const HairLobe lobe = {.kind = HAIR_HUANG,
                           .offset = 0.4f,
                           .tilt = -0.05f,
                           .longitudinal = 0.4f,
                           .absorption = splat3(0.4f),
                           .ior = 1.55f,
                           .shares = {1, 0.8f, 1.5f},
                           .aspect = aspect,
                           .major = {0.6f, 0.8f}};
    const auto octant_of = [](float3 way) {
      return (way.x > 0 ? 1 : 0) + (way.y > 0 ? 2 : 0) + (way.z > -0.6f ? 4 : 0);
    };
    constexpr uint count = 400000;
    std::array<double, 8> sampled{};
    std::array<double, 8> evaluated{};
    Random random;
    for (uint i = 0; i < count; i++) {
      float3 weight{};
      const float3 way =
          huang_sample(&compiled.view, &lobe, incoming, random.numbers(), hash_uint(i), &weight);
      sampled.at(octant_of(way)) += average(weight) / count;
      const float3 any = random.direction();
      evaluated.at(octant_of(any)) +=
          4 * PI * average(huang_value(&compiled.view, &lobe, incoming, any, hash_uint(i))) / count;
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
