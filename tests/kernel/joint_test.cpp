#include "kernel/host/joint_group.h"
#include "kernel/integrator/path.h"

#include <gtest/gtest.h>

#include <array>
#include <set>
#include <vector>

namespace tandem::test {
namespace {

using namespace kernel;

using Group = std::array<float, JOINT_DIMENSIONS>;

Group group_of(uint pixel, uint sample, uint group) {
  Group numbers{};
  draw_joint_group(sampler_for(pixel, sample, 3), group, numbers.data());
  return numbers;
}

struct Cut {
  uint dimension, bits;
};

// Whether aligned runs of as many samples as there are boxes put one into each.
bool is_net(const std::vector<Cut> &cuts) {
  uint run_bits = 0;
  for (const Cut cut : cuts) {
    run_bits += cut.bits;
  }
  for (const uint run : {0U, 1U, 1000U}) {
    std::set<uint> boxes;
    for (uint i = 0; i < 1U << run_bits; i++) {
      const Group numbers = group_of(run + 5, (run << run_bits) + i, run % 7);
      uint box = 0;
      for (const Cut cut : cuts) {
        box = box << cut.bits |
              static_cast<uint>(numbers.at(cut.dimension) * static_cast<float>(1U << cut.bits));
      }
      boxes.insert(box);
    }
    if (boxes.size() != 1U << run_bits) {
      return false;
    }
  }
  return true;
}

TEST(JointSamples, PairsAreNetsInBaseTwo) {
  for (uint first = 0; first < JOINT_DIMENSIONS; first += 2) {
    for (const uint bits : {1U, 2U, 3U, 5U, 8U, uint{JOINT_BITS}}) {
      for (uint x = 0; x <= bits; x++) {
        EXPECT_TRUE(is_net({{first, x}, {first + 1, bits - x}}))
            << first << " " << x << " " << bits;
      }
    }
  }
}

TEST(JointSamples, QuadsAreNetsInBaseFour) {
  for (uint first = 0; first < JOINT_DIMENSIONS; first += 4) {
    for (uint shape = 0; shape < 81; shape++) {
      const std::vector<Cut> cuts = {{first, 2 * (shape % 3)},
                                     {first + 1, 2 * (shape / 3 % 3)},
                                     {first + 2, 2 * (shape / 9 % 3)},
                                     {first + 3, 2 * (shape / 27)}};
      if (cuts[0].bits + cuts[1].bits + cuts[2].bits + cuts[3].bits <= JOINT_BITS) {
        EXPECT_TRUE(is_net(cuts)) << first << " " << shape;
      }
    }
  }
}

TEST(JointSamples, AllAreNetsInBaseSixteen) {
  for (uint a = 0; a < JOINT_DIMENSIONS; a++) {
    for (uint b = 0; b < a; b++) {
      EXPECT_TRUE(is_net({{a, 4}, {b, 4}})) << a << " " << b;
    }
  }
  EXPECT_TRUE(is_net({{0, 4}, {6, 4}, {13, 4}}));
  EXPECT_TRUE(is_net({{9, 8}, {14, 4}}));
  EXPECT_FALSE(is_net({{0, 2}, {4, 2}, {8, 2}, {12, 2}}));
}

TEST(JointSamples, AreTheSameDrawnTogetherOrApart) {
  for (uint i = 0; i < 5000; i++) {
    const uint sample = hash_uint(i) >> (i % 32);
    const std::size_t pair = i % 8;
    const uint third = i / 8 % JOINT_DIMENSIONS;
    const Group all = group_of(i, sample, i % 5);
    const float3 some = sampler_draw_joint(sampler_for(i, sample, 3), i % 5, i % 8, third);
    ASSERT_EQ(some.x, all.at(2 * pair));
    ASSERT_EQ(some.y, all.at(2 * pair + 1));
    ASSERT_EQ(some.z, all.at(third));
  }
}

TEST(JointSamples, DifferFromRunToRunAndFromGroupToGroup) {
  std::set<float> numbers;
  for (uint i = 0; i < 3U << JOINT_BITS; i++) {
    numbers.insert(group_of(1, i, 0)[0]);
    numbers.insert(group_of(1, i, 1)[0]);
  }
  // Of 2^24 values, a few coincide by chance.
  EXPECT_GT(numbers.size(), (6U << JOINT_BITS) - 60);
}

TEST(JointSamples, APathUsesNoNumberTwice) {
  const KernelConstants constants{};
  SceneView scene{};
  scene.constants = &constants;
  Path path{};
  reset_path(7, 11, &path);
  std::multiset<float> numbers;
  const auto take = [&](uint purpose) {
    const float3 random = path_random(&scene, &path, purpose);
    numbers.insert({random.x, random.y, random.z});
  };
  take(RANDOM_CAMERA);
  while (path.bounces.all < 6) {
    take(RANDOM_LIGHT);
    take(RANDOM_BSDF);
    path.bounces.all++;
    numbers.insert(path_random(&scene, &path, RANDOM_ROULETTE).z);
  }
  EXPECT_EQ(std::set(numbers.begin(), numbers.end()).size(), numbers.size());
}

} // namespace
} // namespace tandem::test
