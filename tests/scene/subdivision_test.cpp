#include "scene/model/subdivision.h"
#include "support/errors.h"
#include "support/scenes.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace tandem::test {
namespace {

PolygonMesh cube() {
  PolygonMesh mesh = {.sizes = {4, 4, 4, 4, 4, 4}};
  mesh.vertices = {0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3};
  for (int i = 0; i < 8; i++) {
    const auto end = [i](int bit) { return (i & bit) != 0 ? 1.0f : -1.0f; };
    mesh.positions.push_back({end(4), end(2), end(1)});
  }
  return mesh;
}

// Two quads that meet at a ridge along Y.
PolygonMesh roof() {
  return {.positions = {{-1, 0, 0}, {0, 0, 3}, {1, 0, 0}, {-1, 1, 0}, {0, 1, 3}, {1, 1, 0}},
          .sizes = {4, 4},
          .vertices = {0, 1, 4, 3, 1, 2, 5, 4}};
}

bool has_point(const PolygonMesh &mesh, Vector3 point) {
  return std::ranges::any_of(mesh.positions, [&](Vector3 p) { return length(p - point) < 1e-5f; });
}

// By the limit masks of Halstead et al. 1993, "Efficient, Fair Interpolation using Catmull-Clark
// Surfaces".
TEST(Subdivision, ACubesPointsAreOnItsLimitSurfaceAtEveryLevel) {
  for (int level = 1; level <= 3; level++) {
    const PolygonMesh mesh = subdivide(cube(), Subdivision::CatmullClark, level);
    EXPECT_EQ(mesh.sizes.size(), 6U << (2 * level));
    EXPECT_TRUE(has_point(mesh, {0.5f, 0.5f, 0.5f}));
    EXPECT_TRUE(has_point(mesh, {0, 0, 68.0f / 81}));
    for (std::size_t i = 0; i < mesh.positions.size(); i++) {
      EXPECT_GT(dot(normalize(mesh.normals.at(i)), normalize(mesh.positions[i])), 0.99f);
    }
  }
}

TEST(Subdivision, AnOpenEdgeIsASplineBetweenCornersThatStay) {
  const PolygonMesh mesh = subdivide(roof(), Subdivision::CatmullClark, 2);
  EXPECT_TRUE(has_point(mesh, {-1, 0, 0}));
  EXPECT_TRUE(has_point(mesh, {0, 0, 2}));
}

TEST(Subdivision, TheLinearSchemeKeepsTheShape) {
  for (const Vector3 position : subdivide(cube(), Subdivision::Linear, 2).positions) {
    EXPECT_FLOAT_EQ(max_component(fabs(position)), 1);
  }
}

TEST(Subdivision, APolygonBecomesAQuadForEachCorner) {
  const PolygonMesh pentagon = {
      .positions = {{0, 0, 0}, {2, 0, 0}, {3, 2, 0}, {1, 3, 0}, {-1, 2, 0}},
      .sizes = {5},
      .vertices = {0, 1, 2, 3, 4}};
  const PolygonMesh mesh = subdivide(pentagon, Subdivision::CatmullClark, 1);
  EXPECT_THAT(mesh.sizes, testing::ElementsAre(4, 4, 4, 4, 4));
  for (const Vector3 normal : mesh.normals) {
    EXPECT_TRUE(is_near(normalize(normal), {0, 0, 1}));
  }
}

TEST(Subdivision, AttributesFollowTheirPolygons) {
  PolygonMesh cage = roof();
  // The UVs have a seam along the ridge.
  cage.attributes = {{"side", Domain::Triangle, 1, {0, 1}},
                     {"y", Domain::Vertex, 1, {0, 0, 0, 1, 1, 1}},
                     {"uv", Domain::Corner, 2, {-1, 0, 0, 0, 0, 1, -1, 1, 5, 0, 6, 0, 6, 1, 5, 1}}};
  const PolygonMesh mesh = subdivide(cage, Subdivision::CatmullClark, 2);
  ASSERT_EQ(mesh.vertices.size(), 128U);
  for (std::size_t corner = 0; corner < mesh.vertices.size(); corner++) {
    const auto vertex = static_cast<std::size_t>(mesh.vertices[corner]);
    const Vector3 position = mesh.positions[vertex];
    const float side = mesh.attributes[0].values.at(corner / 4);
    EXPECT_NEAR(mesh.attributes[1].values.at(vertex), position.y, 1e-5);
    EXPECT_NEAR(mesh.attributes[2].values.at(2 * corner), position.x + 5 * side, 1e-5);
    EXPECT_NEAR(mesh.attributes[2].values.at(2 * corner + 1), position.y, 1e-5);
  }
}

TEST(Subdivision, TakesMeshesThatAreNotManifold) {
  PolygonMesh cage = roof();
  // A fin on the ridge, a polygon that repeats a point, and a point in no polygon.
  cage.positions.insert(cage.positions.end(), {{0, 0, 4}, {0, 1, 4}, {9, 9, 9}});
  cage.sizes.insert(cage.sizes.end(), {4, 3});
  cage.vertices.insert(cage.vertices.end(), {1, 4, 7, 6, 0, 0, 3});
  Scene scene;
  const PolygonMesh mesh = subdivide(cage, Subdivision::CatmullClark, 2);
  EXPECT_TRUE(has_point(mesh, {0, 0.5f, 3}));
  scene.meshes = {triangulate(mesh)};
  EXPECT_NO_THROW(validate(scene));
}

TEST(Subdivision, StaysWithinItsBudgets) {
  EXPECT_EQ(default_subdivision_level(cube()), finest_default_level);
  const PolygonMesh dense = subdivide(cube(), Subdivision::Linear, 4);
  EXPECT_EQ(default_subdivision_level(dense), 2);
  EXPECT_THAT(input_error_of([] { subdivide(cube(), Subdivision::CatmullClark, 11); }),
              testing::HasSubstr("level 11 would make 5.03e+07 triangles"));
}

} // namespace
} // namespace tandem::test
