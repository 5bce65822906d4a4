#include "scene/compile/geometry/attributes.h"
#include "scene/compile/geometry/shape_attributes.h"
#include "scene/compile/geometry/welding.h"
#include "shading.h"

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <random>

namespace tandem::test {
namespace {

using testing::Each;
using testing::FloatNear;
using testing::Pointwise;

// With this many keys, a few pairs share a hash.
TEST(Welding, FindsTheFirstOfEqualKeysAndTakesBothZerosForOne) {
  std::mt19937 random(1);
  std::vector<std::array<float, 2>> keys(1 << 20);
  for (auto &key : keys) {
    for (float &part : key) {
      part = static_cast<float>(random() % 500) * (random() % 2 == 0 ? 1.0f : -1.0f);
    }
  }
  std::map<std::array<float, 2>, scene::Index> seen;
  std::vector<scene::Index> expected;
  expected.reserve(keys.size());
  for (const auto &key : keys) {
    expected.push_back(seen.try_emplace(key, expected.size()).first->second);
  }
  EXPECT_EQ(scene::first_with_same_key(keys.size(),
                                       [&](scene::Index i) {
                                         return scene::WeldKey{keys[i][0], keys[i][1]};
                                       }),
            expected);
}

// A fan with a triangle whose UVs span no area and one that is mirrored, and a mirrored flap. The
// values are those of Mesh.calc_tangents() in Blender 5.1.
TEST(Tangents, AreBlenders) {
  const Mesh mesh = {
      .positions = {{0, 0, 0.6f},
                    {1, 0, 0},
                    {0.6f, 0.9f, 0.1f},
                    {-0.5f, 1, -0.2f},
                    {-1.2f, 0.1f, 0},
                    {-0.4f, -0.8f, 0.3f},
                    {0.7f, -1, 0},
                    {1.6f, 1, 0.5f}},
      .normals = {{0.01334f, 0.07879f, 0.9968f},
                  {0.29788f, -0.09274f, 0.95009f},
                  {-0.02793f, 0.16381f, 0.9861f},
                  {-0.2755f, 0.51275f, 0.81313f},
                  {-0.41614f, 0.25068f, 0.87406f},
                  {-0.14019f, -0.28544f, 0.94809f},
                  {0.36913f, -0.27438f, 0.88795f},
                  {-0.33777f, -0.25092f, 0.90717f}},
      .triangles = {{0, 1, 2}, {0, 2, 3}, {0, 3, 4}, {0, 4, 5}, {0, 5, 6}, {0, 6, 1}, {2, 1, 7}},
      .attributes = {{"set",
                      Domain::Vertex,
                      2,
                      {0, 0, 1, 0.1f, 0.4f, 0.8f, -1, 0.5f, -0.5f, 0.25f, -0.7f, 0.9f, 0.5f, -0.9f,
                       0.2f, 0.1f}}}};
  // clang-format off
  const std::vector<float> expected = {
      .9827f, .1829f, -.0276f, 1,    .9440f, -.1191f, -.3076f, 1,    .9559f, -.2840f, .0743f, 1,
      .9827f, .1829f, -.0276f, 1,    .9559f, -.2840f, .0743f, 1,     .7847f, -.3686f, .4983f, 1,
      .9827f, .1829f, -.0276f, 1,    .7847f, -.3686f, .4983f, 1,     1, 0, 0, -1,
      .9483f, -.3172f, .0124f, -1,   .8472f, -.2423f, .4728f, -1,    .9809f, -.1705f, .0937f, -1,
      .9827f, .1829f, -.0276f, 1,    -.1233f, .9551f, .2693f, 1,     .7929f, .5914f, -.1469f, 1,
      .9827f, .1829f, -.0276f, 1,    .7929f, .5914f, -.1469f, 1,     .9440f, -.1191f, -.3076f, 1,
      -.5640f, -.8171f, .1198f, -1,  -.3804f, -.9244f, .0290f, -1,   -.4729f, -.7881f, -.3941f, -1};
  // clang-format on
  const auto tangents = derive_attribute(mesh, nullptr, "set.tangent", true);
  ASSERT_TRUE(tangents);
  EXPECT_THAT(tangents->values, Pointwise(FloatNear(3e-4f), expected));
  EXPECT_FALSE(derive_attribute(mesh, nullptr, "other.tangent", true));
}

TEST(Tangents, AreFiniteOnCollapsedTriangles) {
  Mesh mesh = square_mesh();
  mesh.triangles.insert(mesh.triangles.end(), {{0, 0, 1}, {2, 2, 2}, {0, 1, 2}});
  for (const bool smooth : {false, true}) {
    EXPECT_THAT(derive_attribute(mesh, nullptr, "UVMap.tangent", smooth).value().values,
                Each(FloatNear(0, 1.0001f)));
  }
}

TEST(Tangents, AreStoredOnlyForShadersThatReadThem) {
  Scene scene;
  add_object(scene, square_mesh(), Recipe("normal_map").with("space", "object"));
  EXPECT_TRUE(Compiled(scene).flat.attribute_values.empty());
  add_object(scene, square_mesh(), Recipe("tangent").with("direction_type", "uv_map"));
  EXPECT_EQ(Compiled(scene).flat.attribute_values.size(), 2U * 3 * 4);
}

TEST(Pointiness, IgnoresDiagonalsAndSeams) {
  EXPECT_THAT(compute_pointiness(square_mesh()), Each(FloatNear(0.5f, 1e-6f)));
  // Six squares that share no vertex.
  Mesh cube;
  for (Index side = 0; side < 6; side++) {
    const float sign = side < 3 ? 1 : -1;
    for (const Vector3 &corner : square_mesh().positions) {
      const std::array<float, 3> place = {corner.x * sign, corner.y, sign};
      cube.positions.push_back({place[side % 3], place[(side + 1) % 3], place[(side + 2) % 3]});
    }
    const Index first = 4 * side;
    cube.triangles.push_back({first, first + 1, first + 2});
    cube.triangles.push_back({first, first + 2, first + 3});
    cube.continues_polygon.insert(cube.continues_polygon.end(), {false, true});
  }
  const float corner = std::acos(-1 / std::sqrt(3.0f)) / PI;
  EXPECT_THAT(compute_pointiness(cube), Each(FloatNear(corner, 1e-5f)));
}

TEST(RandomPerIsland, IsSharedByWhatEdgesConnect) {
  Mesh mesh = square_mesh();
  mesh.positions.insert(mesh.positions.end(), {{0, 0, 1}, {1, 0, 1}, {0, 1, 1}});
  mesh.triangles.push_back({6, 4, 5});
  const std::vector<float> values = compute_random_per_island(mesh);
  const float first = values[0];
  const float second = values[4];
  EXPECT_THAT(values, testing::ElementsAre(first, first, first, first, second, second, second));
  EXPECT_NE(first, second);
  EXPECT_THAT(values, Each(FloatNear(0.5f, 0.5f)));
}

} // namespace
} // namespace tandem::test
