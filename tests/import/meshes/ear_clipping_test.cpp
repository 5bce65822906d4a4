#include "scene/model/ear_clipping.h"
#include "support/random.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tandem::test {
namespace {

using Outline = std::vector<scene::Vector3>;

// Triangles that all face the polygon's way cover it exactly, since their signed areas add up.
void expect_covered(const Outline &outline, scene::Vector3 facing) {
  std::vector<std::array<scene::Index, 3>> triangles;
  ASSERT_TRUE(scene::cut_polygon(outline, triangles));
  ASSERT_EQ(triangles.size(), outline.size() - 2);
  const auto area = [&](std::size_t a, std::size_t b, std::size_t c) {
    return double{dot(cross(outline[b] - outline[a], outline[c] - outline[a]), facing)};
  };
  double whole = 0;
  for (std::size_t i = 2; i < outline.size(); i++) {
    whole += area(0, i - 1, i);
  }
  double covered = 0;
  for (const auto &[a, b, c] : triangles) {
    covered += std::abs(area(a, b, c));
  }
  EXPECT_NEAR(covered, whole, 1e-4 * whole);
}

void expect_covered_from_any_corner(Outline outline) {
  for (std::size_t start = 0; start < outline.size(); start++) {
    std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    expect_covered(outline, {0, 0, 1});
    expect_covered({outline.rbegin(), outline.rend()}, {0, 0, -1});
  }
}

TEST(EarClipping, ConcaveQuad) {
  expect_covered_from_any_corner({{0, 0}, {2, 1}, {4, 0}, {2, 3}});
}

TEST(EarClipping, CornersInLineOrRepeated) {
  expect_covered_from_any_corner(
      {{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}});
}

TEST(EarClipping, HoleJoinedByABridge) {
  expect_covered_from_any_corner(
      {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}});
}

TEST(EarClipping, RandomStarsInAnyPlane) {
  Random random;
  for (const int corners : {5, 6, 7, 9, 12, 20, 50, 200, 2000}) {
    const kernel::Frame frame = kernel::frame_around(random.direction());
    Outline outline;
    for (int i = 0; i < corners; i++) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / corners;
      outline.push_back((frame.x * std::cos(angle) + frame.y * std::sin(angle)) *
                        (0.1f + random.number()));
    }
    expect_covered(outline, frame.z);
  }
}

TEST(EarClipping, ATangleStillGivesAllItsTriangles) {
  Random random;
  Outline outline(300);
  std::generate(outline.begin(), outline.end(), [&] { return random.point(); });
  std::vector<std::array<scene::Index, 3>> triangles;
  scene::cut_polygon(outline, triangles);
  EXPECT_EQ(triangles.size(), 298U);
}

} // namespace
} // namespace tandem::test
