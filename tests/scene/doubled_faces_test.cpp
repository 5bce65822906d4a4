#include "scene/import/common.h"
#include "scene/model/pose.h"
#include "scene/stage/overlaps.h"
#include "scene/staging.h"

#include <algorithm>
#include <random>

namespace tandem::test {
namespace {

constexpr Vector3 front_color = {1, 0, 0};
constexpr Vector3 back_color = {0, 0, 1};

Recipe glowing(Vector3 color) {
  return emission(1).with("color", color);
}

Mesh reversed(Mesh mesh) {
  for (auto &corners : mesh.triangles) {
    std::swap(corners[1], corners[2]);
  }
  return mesh;
}

// A square of n by n quads, each cut from its first corner. It bends by `twist`.
Mesh grid_of_quads(Index n, bool is_reversed, float twist = 0) {
  Mesh mesh;
  for (Index i = 0; i < (n + 1) * (n + 1); i++) {
    const Index row = i / (n + 1);
    const float x = 2 * static_cast<float>(i % (n + 1)) / static_cast<float>(n) - 1;
    const float y = 2 * static_cast<float>(row) / static_cast<float>(n) - 1;
    mesh.positions.push_back({x, y, twist * x * y});
  }
  for (Index i = 0; i < n * n; i++) {
    const Index first = i + i / n;
    std::array quad = {first, first + 1, first + n + 2, first + n + 1};
    if (is_reversed) {
      std::ranges::reverse(quad);
    }
    mesh.triangles.insert(mesh.triangles.end(),
                          {{quad[0], quad[1], quad[2]}, {quad[0], quad[2], quad[3]}});
  }
  return mesh;
}

// Adds the reverse of each face of the only mesh, on the same vertices.
void double_faces(Scene &scene, const Recipe &back) {
  const Index shader = add_shader(scene, back);
  Mesh &mesh = scene.meshes.at(0);
  const Mesh other = reversed(mesh);
  mesh.slots.push_back({shader, mesh.slots[0].smooth});
  mesh.triangle_slots.resize(mesh.triangles.size());
  mesh.triangles.insert(mesh.triangles.end(), other.triangles.begin(), other.triangles.end());
  mesh.triangle_slots.resize(mesh.triangles.size(), 1);
}

const Matrix askew = placed({3, -2, 5}) * Matrix::rotation(0.7, {1, 2, 0.5f});

// A white world with no models yet.
Scene gallery() {
  Scene scene = scene_for_model(UpAxis::Z);
  scene.camera.width = scene.camera.height = 16;
  set_world(scene, emission(1));
  return scene;
}

// The middle of a square that `place` has moved, from its front if `side` is positive.
Vector3 mean_seen(Scene scene, float side, const Matrix &place = askew) {
  scene.setup.look_from = place.apply({0.5f, 0.2f, 4 * side});
  scene.setup.look_at = place.apply({0, 0, 0});
  scene.setup.field_of_view = 0.2f;
  const Shader world = scene.shaders[world_shader];
  staged(scene);
  validate(scene);
  scene.shaders[world_shader] = world;
  Vector3 sum{};
  for (const Vector3 pixel : render(scene, 16)) {
    sum += pixel;
  }
  return sum / 256.0f;
}

void expect_each_side_its_own(const Scene &scene, const Matrix &place = askew) {
  EXPECT_TRUE(is_near(mean_seen(scene, 1, place), front_color, 1e-3f));
  EXPECT_TRUE(is_near(mean_seen(scene, -1, place), back_color, 1e-3f));
}

TEST(DoubledFaces, ShowTheSideThatLooksAtTheRay) {
  for (const float size : {1e-3f, 1.0f, 1e4f}) {
    for (const bool culls : {false, true}) {
      const Matrix place = placed({}, size) * askew * Matrix::scale({culls ? -1.0f : 1.0f, 1, 1});
      Scene scene = gallery();
      add_object(scene, square_mesh(), glowing(front_color), place);
      double_faces(scene, glowing(back_color));
      for (Shader &shader : scene.shaders) {
        shader.cull_back_faces = culls;
      }
      expect_each_side_its_own(scene, place);
    }
  }
}

TEST(DoubledFaces, MayBeCutDifferentlyAndPlacedByOtherNodes) {
  Scene scene = gallery();
  add_object(scene, grid_of_quads(3, false), glowing(front_color), askew);
  add_object(scene, grid_of_quads(7, false), glowing(back_color),
             askew * Matrix::rotation(std::numbers::pi, {1, 0.3f, 0}) * placed({}, 0.8f));
  expect_each_side_its_own(scene);
}

TEST(DoubledFaces, MayBeBentQuadsWithOtherDiagonals) {
  for (const float twist : {-0.3f, 0.3f}) {
    Scene scene = gallery();
    add_object(scene, grid_of_quads(3, false, twist), glowing(front_color), askew);
    add_object(scene, grid_of_quads(3, true, twist), glowing(back_color), askew);
    expect_each_side_its_own(scene);
  }
}

TEST(DoubledFaces, AreAllFoundInAMeshThatIsOnlySampled) {
  Scene scene = gallery();
  add_object(scene, grid_of_quads(100, false), glowing(front_color), askew);
  double_faces(scene, glowing(back_color));
  expect_each_side_its_own(scene);
}

TEST(DoubledFaces, FilterLightOnce) {
  const Recipe veil = mixed(0.5, transparent(1), diffuse(0));
  for (const bool has_duplicates : {false, true}) {
    Scene scene = gallery();
    add_object(scene, square_mesh(), veil, askew);
    double_faces(scene, veil);
    if (has_duplicates) {
      add_object(scene, square_mesh(), veil, askew);
    }
    for (const float side : {1.0f, -1.0f}) {
      EXPECT_NEAR(mean_seen(scene, side).x, 0.5, 0.01) << has_duplicates << side;
    }
  }
}

TEST(DoubledFaces, AreShadedLikeSingleOnesWhateverTheirNormals) {
  for (const bool has_normals : {false, true}) {
    Scene scene = gallery();
    Mesh mesh = grid_of_quads(4, false);
    mesh.slots[0].smooth = true;
    mesh.normals.assign(has_normals ? mesh.positions.size() : 0, {0, 0, 1});
    add_object(scene, mesh, diffuse(0.5f), askew);
    double_faces(scene, diffuse(0.25f));
    EXPECT_NEAR(mean_seen(scene, 1).x, 0.5, 0.01) << has_normals;
    EXPECT_NEAR(mean_seen(scene, -1).x, 0.25, 0.01) << has_normals;
  }
}

TEST(DoubledFaces, StayApartInASkin) {
  Scene scene = gallery();
  add_object(scene, square_mesh(), glowing(front_color));
  double_faces(scene, glowing(back_color));
  scene.rig = {.bones = {{.fixed = askew}},
               .deformers = {{.rest = {scene.meshes[0].positions},
                              .joints = {{}},
                              .influences = 1,
                              .joint_indices = {0, 0, 0, 0},
                              .joint_weights = {1, 1, 1, 1}}},
               .animations = {{"slide", {{.times = {0, 1}, .values = {0, 0, 0, 0.2f, 0, 0}}}}}};
  scene.setup.frame = 12;
  expect_each_side_its_own(scene);
}

TEST(DoubledFaces, PutALabelOnTopOfItsWall) {
  for (const bool label_is_first : {false, true}) {
    Scene scene = gallery();
    add_object(scene, square_mesh(), glowing(front_color), askew * placed({}, 0.7f));
    add_object(scene, grid_of_quads(9, false), glowing(back_color), askew * placed({}, 2));
    std::swap(scene.objects[0], scene.objects[label_is_first ? 0 : 1]);
    EXPECT_TRUE(is_near(mean_seen(scene, 1), front_color, 1e-3f));
  }
}

TEST(DoubledFaces, AreLeftAloneInACage) {
  Scene scene = gallery();
  add_object(scene, square_mesh(), glowing(front_color));
  double_faces(scene, glowing(back_color));
  scene.meshes[0].dicing.emplace().vertex_sharpness.assign(4, 1);
  const auto before = scene.meshes[0].triangles;
  staged(scene);
  EXPECT_EQ(scene.meshes[0].triangles, before);
}

TEST(DoubledFaces, AreLeftAloneInASceneThatHasItsOwnWorld) {
  Scene scene = gallery();
  add_object(scene, square_mesh(), glowing(front_color));
  double_faces(scene, glowing(back_color));
  scene.setup.needs_world = false;
  const auto before = scene.meshes[0].triangles;
  staged(scene);
  EXPECT_EQ(scene.meshes[0].triangles, before);
}

TEST(CutOutLayers, LetTheCameraAndTheSunThroughHundreds) {
  Scene scene = floor_scene();
  scene.integrator = scene_for_model(UpAxis::Z).integrator;
  scene.camera.transform = placed({0, 0, 3}) * Matrix::scale({1, 1, -1});
  add_lamp(scene, {.type = LightType::Sun, .strength = splat3(PI)});
  for (int i = 1; i <= 200; i++) {
    add_object(scene, square_mesh(), transparent(1), placed({0, 0, 0.01f * static_cast<float>(i)}));
  }
  EXPECT_NEAR(brightness(scene, 16), 1, 1e-3);
}

TEST(DoubledFaces, AreNotSoughtInATangleWhereEachRayWouldMeetEveryBox) {
  std::mt19937 chance(1);
  std::uniform_real_distribution<float> place(0, 1);
  Mesh tangle;
  for (Index i = 0; i < 60000; i += 3) {
    for (int corner = 0; corner < 3; corner++) {
      tangle.positions.push_back({place(chance), place(chance), place(chance)});
    }
    tangle.triangles.push_back({i, i + 1, i + 2});
  }
  const Scene tangled = bare_model({}, tangle);
  EXPECT_FALSE(find_overlaps(tangled, FaceTracer(tangled)).is_complete);
  const Scene fine = bare_model({}, grid_of_quads(100, false));
  EXPECT_TRUE(find_overlaps(fine, FaceTracer(fine)).is_complete);
}

} // namespace
} // namespace tandem::test
