#include "bsdf.h"

#include "chi_square.h"
#include "kernel/svm/surface.h"
#include "support/random.h"

#include <cmath>

namespace tandem::test {

float3 view_at(float cosine) {
  const float sine = std::sqrt(1 - cosine * cosine);
  return {0.6f * sine, 0.8f * sine, cosine};
}

Bsdf::Bsdf(const Recipe &surface, float cosine) : compiled_(floor_scene(surface)) {
  point_on_triangle(&compiled_.view, {0, NO_INDEX}, 0.3f, 0.3f, MID_SHUTTER, &point_);
  point_face(&point_, view_at(cosine));
  shader_closures(&compiled_.view, &point_, true, &closures_);
}

BsdfSample Bsdf::sample(float3 random) const {
  return bsdf_sample(&compiled_.view, &point_, &closures_, random);
}

BsdfValue Bsdf::evaluate(float3 outgoing) const {
  return bsdf_evaluate(&compiled_.view, &point_, &closures_, outgoing, 0, false);
}

testing::AssertionResult Bsdf::follows_its_density(float3 peak) const {
  const auto rough_sample = [&](float3 random) {
    const BsdfSample drawn = sample(random);
    const bool rough = drawn.kind != SCATTER_NONE && !drawn.singular;
    return rough ? std::optional(drawn.direction) : std::nullopt;
  };
  return directions_follow(rough_sample, [&](float3 out) { return evaluate(out).pdf; }, {peak});
}

float3 Bsdf::color() const {
  constexpr int count = 50000;
  Random random;
  std::array<double, 3> sum{};
  for (int i = 0; i < count; i++) {
    const float3 weight = sample(random.numbers()).weight / count;
    sum = {sum[0] + weight.x, sum[1] + weight.y, sum[2] + weight.z};
  }
  return {static_cast<float>(sum[0]), static_cast<float>(sum[1]), static_cast<float>(sum[2])};
}

void expect_reflection_follows_density(const Recipe &surface) {
  for (const float cosine : {1.0f, 0.6f, 0.1f}) {
    EXPECT_TRUE(Bsdf(surface, cosine).follows_its_density(mirror(view_at(cosine), up))) << cosine;
  }
}

void expect_white_at_all_angles(const Recipe &surface, float tolerance) {
  for (const float cosine : {1.0f, 0.7f, 0.4f, 0.15f}) {
    EXPECT_NEAR(Bsdf(surface, cosine).albedo(), 1, tolerance) << "cosine " << cosine;
  }
}

} // namespace tandem::test
