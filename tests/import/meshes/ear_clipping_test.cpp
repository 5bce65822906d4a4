#include "scene/model/ear_clipping.h"
#include "support/random.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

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

// Holes in a grid line up with each other's corners. Each is wound either way, from any corner.
TEST(EarClipping, HolesAreJoinedWithoutCrossings) {
  const std::vector<Outline> shapes = {{{0, 0}, {2, 0}, {2, 2}, {0, 2}},
                                       {{1, 0}, {2, 1}, {1, 2}, {0, 1}},
                                       {{0, 0}, {2, 0}, {1, 1}, {2, 2}, {0, 2}}};
  const std::array areas = {4.0, 2.0, 3.0};
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; trial++) {
    Outline corners = {{-1, -1}, {20, -1}, {14, 4}, {20, 7}, {14, 12}, {-1, 12}};
    std::vector<scene::Index> sizes = {6};
    double area = 15 * 13 + 15 + 9 + 15;
    for (int cell = 0; cell < 16; cell++) {
      const std::size_t kind = random() % 5;
      if (kind >= shapes.size()) {
        continue;
      }
      Outline hole = shapes[kind];
      std::rotate(hole.begin(), hole.begin() + static_cast<int>(random() % 4), hole.end());
      if (random() % 2 == 0) {
        std::ranges::reverse(hole);
      }
      const std::div_t place = std::div(cell, 4);
      for (const scene::Vector3 &corner : hole) {
        corners.push_back(
            corner +
            scene::Vector3{static_cast<float>(place.rem), static_cast<float>(place.quot)} * 3.0f);
      }
      sizes.push_back(static_cast<scene::Index>(hole.size()));
      area -= areas[kind];
    }
    std::vector<scene::Index> order;
    ASSERT_TRUE(scene::join_holes(corners, sizes, order));
    Outline joined;
    for (std::size_t i = 0; i < order.size(); i++) {
      joined.push_back(corners[order[i]]);
      area -= cross(corners[order[i]], corners[order[(i + 1) % order.size()]]).z / 2;
    }
    EXPECT_EQ(area, 0);
    expect_covered(joined, {0, 0, 1});
  }
}

TEST(EarClipping, AHoleOutsideIsLeftOut) {
  const Outline corners = {{0, 0}, {4, 0}, {0, 4}, {-3, 1}, {-2, 1}, {-3, 2}};
  std::vector<scene::Index> order;
  EXPECT_FALSE(scene::join_holes(corners, std::array<scene::Index, 2>{3, 3}, order));
  EXPECT_EQ(order.size(), 3U);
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
    const kernel::Basis frame = kernel::basis_around(random.direction());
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
