// The medium that a subsurface colour and radius stand for.
#include "kernel/subsurface/walk.h"
#include "kernel/volume/phase.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace tandem::kernel {
namespace {

Walk walk_for(uint method, float color, float anisotropy) {
  const SubsurfaceLobe lobe = {.albedo = splat3(color),
                               .radius = splat3(1),
                               .ior = 1.4f,
                               .anisotropy = anisotropy,
                               .method = method};
  float3 throughput = splat3(color);
  return start_walk(&lobe, &throughput);
}

// The share of diffuse light that comes back out of the medium, which fills all z > 0.
double half_space_reflectance(const Walk &walk) {
  constexpr int paths = 40000;
  uint seed = 1;
  double sum = 0;
  for (int i = 0; i < paths; i++) {
    const float cosine = std::sqrt((static_cast<float>(i) + 0.5f) / paths);
    float3 direction = {safe_sqrt(1 - cosine * cosine), 0, cosine};
    float depth = 0;
    for (float weight = 1; weight > 1e-3f; weight *= walk.albedo.x) {
      depth -= direction.z * std::log(1 - next_random(&seed));
      if (depth < 0) {
        sum += weight;
        break;
      }
      const float haversine = henyey_greenstein_haversine(walk.anisotropy, next_random(&seed));
      direction = turned_direction(direction, haversine, next_random(&seed));
    }
  }
  return sum / paths;
}

TEST(Walk, AHalfSpaceGivesBackItsColor) {
  for (const float color : {0.1f, 0.4f, 0.8f}) {
    for (const float anisotropy : {-0.5f, 0.0f, 0.7f}) {
      EXPECT_NEAR(half_space_reflectance(walk_for(SUBSURFACE_VAN_DE_HULST, color, anisotropy)),
                  color, 0.01)
          << anisotropy;
    }
  }
}

TEST(Walk, TheLegacyOneHasTheAlbedoThatCyclesRenders) {
  // A colour, an anisotropy, and the colour with which the newer walk looks the same in Cycles 5.3.
  for (const auto [color, g, same] : {std::array{0.05f, 0.0f, 0.0494f},
                                      {0.5f, 0.0f, 0.5041f},
                                      {0.8f, 0.0f, 0.8115f},
                                      {0.3f, 0.4f, 0.307f},
                                      {0.8f, 0.4f, 0.848f},
                                      {0.2f, 0.8f, 0.2086f},
                                      {0.7f, 0.8f, 0.7466f},
                                      {0.6f, 0.9f, 0.6427f},
                                      {0.5f, -0.5f, 0.5f}}) {
    const float albedo = walk_for(SUBSURFACE_LEGACY, color, g).albedo.x;
    EXPECT_GT(albedo, walk_for(SUBSURFACE_VAN_DE_HULST, 0.99f * same, g).albedo.x)
        << color << " " << g;
    EXPECT_LT(albedo, walk_for(SUBSURFACE_VAN_DE_HULST, 1.01f * same, g).albedo.x)
        << color << " " << g;
  }
}

TEST(Walk, TheRadiusIsTheFreePathExceptInTheOlderMethods) {
  EXPECT_FLOAT_EQ(walk_for(SUBSURFACE_VAN_DE_HULST, 0.5f, 0.5f).sigma_t.x, 1);
  EXPECT_FLOAT_EQ(walk_for(SUBSURFACE_LEGACY, 0.5f, -0.5f).sigma_t.x, 4 * PI);
  EXPECT_FLOAT_EQ(walk_for(SUBSURFACE_LEGACY, 0.5f, 0.5f).sigma_t.x, 8 * PI);
}

TEST(Walk, AnyColorGivesAnAlbedoBelowOne) {
  for (const uint method : {SUBSURFACE_LEGACY, SUBSURFACE_SKIN, SUBSURFACE_VAN_DE_HULST}) {
    for (const float color : {0.0f, 1e-20f, 1.0f, 3.0f, 1e30f}) {
      for (const float anisotropy : {-0.99f, 0.0f, 0.9f}) {
        const Walk walk = walk_for(method, color, anisotropy);
        EXPECT_TRUE(walk.albedo.x > 0 && walk.albedo.x < 1 && all_finite(walk.sigma_t))
            << method << " " << color << " " << anisotropy;
      }
    }
  }
}

} // namespace
} // namespace tandem::kernel
