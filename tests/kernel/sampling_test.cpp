#include "chi_square.h"
#include "kernel/sampling/distribution.h"
#include "kernel/sampling/sobol.h"
#include "kernel/sampling/spherical_rectangle.h"
#include "kernel/sampling/warp.h"
#include "scene/compile/lights/distribution.h"

#include <cmath>
#include <numeric>

namespace tandem::test {
namespace {

using namespace kernel;

const float3 tilted = {0.48f, -0.6f, -0.64f};

float3 cosine_sample(float3 random) {
  return sample_cosine_hemisphere(tilted, random.x, random.y);
}

double cosine_density(float3 direction) {
  return std::max(dot(direction, tilted), 0.0f) / PI;
}

TEST(ChiSquare, RejectsADensityOfSlightlyTheWrongShape) {
  const auto sharper = [](float3 direction) {
    return std::pow(std::max(dot(direction, tilted), 0.0f), 1.1) * 2.1 / TWO_PI;
  };
  EXPECT_FALSE(directions_follow(cosine_sample, sharper, {tilted}));
}

TEST(ChiSquare, RejectsADensityThatIsOnePercentOff) {
  for (const double factor : {0.99, 1.01}) {
    const auto scaled = [&](float3 direction) { return factor * cosine_density(direction); };
    EXPECT_FALSE(directions_follow(cosine_sample, scaled, {tilted})) << factor;
  }
}

TEST(ChiSquare, RejectsAFewStraySamples) {
  for (const float3 stray : {-tilted, splat3(std::nanf(""))}) {
    const auto sample = [&](float3 random) {
      return random.z < 0.002f ? stray : cosine_sample(random);
    };
    EXPECT_FALSE(directions_follow(sample, cosine_density, {tilted}));
  }
}

TEST(Warp, Disc) {
  EXPECT_TRUE(points_follow([](float3 random) { return sample_disc(random.x, random.y); },
                            [](float2 p) { return std::hypot(p.x, p.y) < 1 ? 1 / PI : 0; }));
}

TEST(Warp, Triangle) {
  EXPECT_TRUE(points_follow([](float3 random) { return sample_triangle(random.x, random.y); },
                            [](float2 p) { return p.x > 0 && p.y > 0 && p.x + p.y < 1 ? 2 : 0; }));
}

TEST(Warp, CosineHemisphere) {
  EXPECT_TRUE(directions_follow(cosine_sample, cosine_density, {tilted}));
}

TEST(Warp, Cone) {
  for (const float angle : {1e-3f, 0.5f, 2.0f, PI}) {
    const auto versine = static_cast<float>(1 - std::cos(double{angle}));
    EXPECT_TRUE(directions_follow(
        [&](float3 random) { return sample_cone(tilted, versine, random.x, random.y); },
        [&](float3) { return cone_pdf(versine); }, {tilted, angle}))
        << angle;
  }
}

TEST(Warp, SphericalRectangle) {
  for (const ViewedRectangle rectangle : {ViewedRectangle{-1, 1, -1, 1, 1},
                                          {0.2f, 0.9f, -0.8f, -0.1f, 0.3f},
                                          {-0.9f, 0.3f, -0.2f, 0.7f, 0.1f},
                                          {-1, 1, -0.5f, 0.5f, 9}}) {
    const auto sample = [&](float3 random) {
      return sample_spherical_rectangle(rectangle, random.x, random.y);
    };
    const double solid_angle = rectangle_solid_angle(rectangle);
    const auto density = [&](float2 p) {
      const bool inside =
          p.x > rectangle.x0 && p.x < rectangle.x1 && p.y > rectangle.y0 && p.y < rectangle.y1;
      const double distance = length({p.x, p.y, rectangle.distance});
      return inside ? rectangle.distance / (std::pow(distance, 3) * solid_angle) : 0;
    };
    EXPECT_TRUE(points_follow(sample, density)) << rectangle.distance;
  }
}

class Table {
public:
  explicit Table(const std::vector<double> &weights) : entries_(weights.size() + 1) {
    scene::write_distribution(weights, entries_.data());
  }

  [[nodiscard]] DistributionSample sample(float number) const {
    const SceneView view = {.distributions = entries_.data()};
    return distribution_sample(&view, 0, static_cast<uint>(entries_.size() - 1), number);
  }

  [[nodiscard]] testing::AssertionResult follows(std::vector<double> weights) const {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double &weight : weights) {
      weight /= total;
    }
    return outcomes_follow([&](float3 random) { return sample(random.x).outcome; }, weights);
  }

private:
  std::vector<KernelDistributionEntry> entries_;
};

TEST(Distribution, FollowsItsWeights) {
  std::vector<double> uneven(300);
  for (std::size_t i = 0; i < uneven.size(); i++) {
    uneven[i] = i == 100 ? 3000 : static_cast<double>(i * i % 17);
  }
  for (const auto &weights : {uneven, {1, 2, 3}, {0, 0, 5, 0, 1, 0}, {7}}) {
    EXPECT_TRUE(Table(weights).follows(weights)) << weights.size();
  }
}

TEST(Distribution, IsUniformWhenAllWeightsAreZero) {
  EXPECT_TRUE(Table({0, 0, 0}).follows({1, 1, 1}));
}

TEST(Distribution, NeverPicksAZeroWeightAtAnEdge) {
  const Table table({0, 1, 0, 0, 1, 0});
  EXPECT_EQ(table.sample(0).outcome, 1U);
  EXPECT_EQ(table.sample(std::nextafter(0.5f, 0.0f)).outcome, 1U);
  EXPECT_EQ(table.sample(0.5f).outcome, 4U);
  EXPECT_EQ(table.sample(BELOW_ONE).outcome, 4U);
}

TEST(Distribution, GivesTheProbabilityAndTheRestOfTheNumber) {
  const DistributionSample sample = Table({1, 2, 1}).sample(0.375f);
  EXPECT_EQ(sample.probability, 0.5f);
  EXPECT_EQ(sample.remainder, 0.25f);
}

// Whether an aligned run of 2^run_bits samples puts equally many in each box of a grid that has
// 2^x_bits by 2^y_bits by 2^z_bits of them.
bool fills_evenly(uint run_bits, uint x_bits, uint y_bits, uint z_bits) {
  const auto cell = [](float number, uint bits) {
    return static_cast<uint>(number * static_cast<float>(1U << bits));
  };
  const uint box_bits = x_bits + y_bits + z_bits;
  for (const uint run : {0U, 1U, 1000U}) {
    std::vector<uint> counts(std::size_t{1} << box_bits);
    for (uint i = 0; i < 1U << run_bits; i++) {
      const float3 p = sampler_draw(sampler_for(run + 5, (run << run_bits) + i, 3), run % 7);
      counts.at((cell(p.x, x_bits) << y_bits | cell(p.y, y_bits)) << z_bits | cell(p.z, z_bits))++;
    }
    if (counts != std::vector<uint>(counts.size(), 1U << (run_bits - box_bits))) {
      return false;
    }
  }
  return true;
}

TEST(Sobol, EachDimensionIsStratified) {
  for (uint bits = 1; bits <= 17; bits++) {
    EXPECT_TRUE(fills_evenly(bits, bits, 0, 0)) << bits;
    EXPECT_TRUE(fills_evenly(bits, 0, bits, 0)) << bits;
    EXPECT_TRUE(fills_evenly(bits, 0, 0, bits)) << bits;
  }
}

TEST(Sobol, TheFirstTwoDimensionsAreAZeroNet) {
  for (uint bits = 1; bits <= 13; bits++) {
    for (uint x = 0; x <= bits; x++) {
      EXPECT_TRUE(fills_evenly(bits, x, bits - x, 0)) << x << " of " << bits;
    }
  }
}

TEST(Sobol, AllThreeDimensionsAreAOneNet) {
  for (uint bits = 1; bits <= 11; bits++) {
    for (uint x = 0; x <= bits; x++) {
      for (uint y = 0; x + y <= bits; y++) {
        EXPECT_TRUE(fills_evenly(bits + 1, x, y, bits - x - y)) << x << " " << y << " " << bits;
      }
    }
  }
}

// Each draw is from another pixel or run: within one, the points are too regular for the test.
testing::AssertionResult are_independent(uint pixel_step, uint seed_step, uint set_step) {
  uint draw = 0;
  const auto pair = [&](float3) {
    const uint pixel = 2 * draw;
    const uint sample = draw++ % 64;
    const float3 first = sampler_draw(sampler_for(pixel, sample, 0), 1);
    const float3 second =
        sampler_draw(sampler_for(pixel + pixel_step, sample, seed_step), 1 + set_step);
    return float2{2 * first.x - 1, 2 * second.x - 1};
  };
  return points_follow(pair, [](float2) { return 0.25; });
}

TEST(Sobol, PixelsSeedsAndSetsAreIndependent) {
  EXPECT_TRUE(are_independent(1, 0, 0));
  EXPECT_TRUE(are_independent(0, 1, 0));
  EXPECT_TRUE(are_independent(0, 0, 1));
  EXPECT_FALSE(are_independent(0, 0, 0));
}

TEST(Sobol, TwoSetsOfOnePixelAreNotCorrelated) {
  constexpr uint count = 1 << 16;
  for (uint set = 1; set < 32; set++) {
    float3 sum = {};
    for (uint i = 0; i < count; i++) {
      const Sampler sampler = sampler_for(9, i, 0);
      sum += (sampler_draw(sampler, 0) - 0.5f) * (sampler_draw(sampler, set) - 0.5f);
    }
    EXPECT_LT(max_component(fabs(sum)) * 12 / count, 0.02f) << set;
  }
}

} // namespace
} // namespace tandem::test
