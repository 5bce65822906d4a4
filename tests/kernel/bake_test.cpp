// Baking, where the answer is known.
#include "support/scenes.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Recipe shows_position() {
  return Recipe("emission").with("color", Recipe("geometry", "position")).with("strength", 1.0);
}

// Of the last object, with one texel for each triangle given.
void bake_last(Scene &scene, const std::vector<Index> &triangles) {
  scene.camera.width = static_cast<int>(triangles.size());
  scene.camera.height = 1;
  scene.bake = {.object = static_cast<Index>(scene.objects.size() - 1), .triangles = triangles};
  for (std::size_t i = 0; i < triangles.size(); i++) {
    scene.bake.weights.insert(scene.bake.weights.end(), {0.5f, 0.125f});
  }
}

Vector3 place_of_texel(const Scene &scene, Index triangle) {
  const Object &object = scene.objects[scene.bake.object];
  const Mesh &mesh = scene.meshes[object.mesh];
  const auto &[a, b, c] = mesh.triangles[triangle];
  return object.transform.apply(mesh.positions[a] * 0.5f + mesh.positions[b] * 0.125f +
                                mesh.positions[c] * 0.375f);
}

TEST(Bake, ShowsEachTexelsPlaceWhateverLiesOnIt) {
  const Matrix mirrored = placed({5, 6, 7}) * Matrix::scale({-2, 1, 3});
  for (const bool is_instanced : {false, true}) {
    Scene scene = floor_scene();
    add_object(scene, sphere_mesh(4), diffuse(0), mirrored);
    add_object(scene, sphere_mesh(4, true), shows_position(), mirrored);
    scene.objects.back().is_loose = is_instanced;
    scene.objects.back().hidden_from = RAY_CAMERA;
    bake_last(scene, {9, NO_INDEX, 30});
    const std::vector<Vector3> texels = render(scene, 4);
    EXPECT_TRUE(is_near(texels[0], place_of_texel(scene, 9), 1e-4f));
    EXPECT_TRUE(is_near(texels[1], {}));
    EXPECT_TRUE(is_near(texels[2], place_of_texel(scene, 30), 1e-4f));
  }
}

TEST(Bake, SamplesSpreadOverATexelButKeepToItsTriangle) {
  Scene scene = probe_scene();
  add_object(scene, square_mesh(), shows_position(), placed({2, 2, 2}));
  bake_last(scene, {0});
  scene.bake.weights = {0.5f, 0.5f};
  scene.bake.steps = {1, 0, 0, 1};
  const Mesh &mesh = scene.meshes[0];
  Vector3 centre = splat3(2);
  for (const Index corner : mesh.triangles[0]) {
    centre += mesh.positions[corner] / 3;
  }
  EXPECT_TRUE(is_near(render(scene, 1 << 14)[0], centre, 0.01f));
}

TEST(Bake, KeepsJustThePartsThatAreAskedFor) {
  Scene scene = floor_scene(added(emission(4), added(diffuse(0.25f), glossy(0))));
  set_world(scene, emission(1));
  bake_last(scene, {0});
  const double whole = brightness(scene);
  const auto share_of = [&](bool Bake::*part) {
    Scene without = scene;
    without.bake.*part = false;
    return whole - brightness(without);
  };
  EXPECT_NEAR(share_of(&Bake::emission), 4, 0.01);
  EXPECT_NEAR(share_of(&Bake::diffuse), 0.25, 0.01);
  EXPECT_NEAR(share_of(&Bake::glossy), whole - 4.25, 0.01);
  EXPECT_NEAR(share_of(&Bake::transmission), 0, 0.01);
  EXPECT_NEAR(share_of(&Bake::direct_light), whole - 4, 0.01);
}

TEST(Bake, ShowsRoughness) {
  Scene scene = floor_scene(mixed(0.25, glossy(0.2), glossy(0.6)));
  bake_last(scene, {1});
  scene.bake.shows_roughness = true;
  EXPECT_NEAR(brightness(scene, 1), 0.3, 0.01);
}

TEST(Bake, ThatDoesNotFitItsSceneIsRefused) {
  const auto expect_refusal = [](const char *cause, const auto &spoil) {
    Scene scene = floor_scene();
    bake_last(scene, {0, 1});
    spoil(scene);
    EXPECT_THAT([&] { render(scene, 1); }, ThrowsMessage<util::InputError>(HasSubstr(cause)));
  };
  expect_refusal("on triangle 2", [](Scene &scene) { scene.bake.triangles[1] = 2; });
  expect_refusal("object 7", [](Scene &scene) { scene.bake.object = 7; });
  expect_refusal("the picture is 3x1", [](Scene &scene) { scene.camera.width = 3; });
  expect_refusal("two for each", [](Scene &scene) { scene.bake.weights.pop_back(); });
  expect_refusal("four for each", [](Scene &scene) { scene.bake.steps = {0}; });
  expect_refusal("not finite", [](Scene &scene) { scene.bake.weights[3] = INFINITY; });
}

} // namespace
} // namespace tandem::test
