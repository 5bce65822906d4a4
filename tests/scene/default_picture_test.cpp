#include "kernel/math/color.h"
#include "scene/staging.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

// In sRGB.
struct MiddleAndCorner {
  float middle;
  float corner;
};

MiddleAndCorner default_picture(Scene scene) {
  staged(scene);
  const std::vector<Vector3> pixels = render(scene, 32);
  return {linear_to_srgb(average(pixels[8 * 24 + 12])), linear_to_srgb(average(pixels[8 * 24]))};
}

// With no camera, and walls that are seen only from inside.
Scene single_sided_room() {
  Scene scene = room(false);
  scene.setup = {.needs_camera = true, .needs_world = true};
  scene.objects[1].transform = placed({0, 0, 1}) * Matrix::rotation(std::numbers::pi, {1, 0, 0});
  for (Shader &shader : scene.shaders) {
    shader.cull_back_faces = true;
  }
  return scene;
}

TEST(DefaultPicture, LightsARoomThroughItsNearWalls) {
  for (const double frame : {1.0, 3.0}) {
    Scene scene = single_sided_room();
    scene.setup.turntable_frames = 4;
    scene.setup.frame = frame;
    EXPECT_GT(default_picture(scene).middle, 0.45f) << frame;
  }
}

TEST(DefaultPicture, LeavesTheWallsOfARoomThatItsLampLights) {
  Scene scene = single_sided_room();
  add_lamp(scene, {.strength = splat3(20)});
  EXPECT_EQ(staged(scene).added_light().description, "");
}

TEST(DefaultPicture, DoesNotTakeACartoonOutlineForARoom) {
  Scene scene = bare_model();
  Mesh shell = sphere_mesh(8);
  for (auto &corners : shell.triangles) {
    std::swap(corners[1], corners[2]);
  }
  add_object(
      scene, shell,
      mixed(0, transparent(1), diffuse(0)).with("fac", Recipe("light_path", "is_camera_ray")),
      placed({}, 1.05f));
  scene.shaders.back().cull_back_faces = true;
  EXPECT_EQ(staged(scene).added_light().description, "studio");
}

TEST(DefaultPicture, SetsAPlainSheetOffFromTheBackdrop) {
  for (const Vector3 axis : {Vector3{1, 0, 0}, {0, 1, 0}}) {
    for (int quarters = 0; quarters < 4; quarters++) {
      for (const float grey : {0.05f, 0.2f, 0.35f, 0.5f, 1.0f}) {
        Scene scene = bare_model(Matrix::rotation(quarters * std::numbers::pi / 2, axis), Mesh{});
        add_object(scene, square_mesh(), diffuse(grey), scene.objects[0].transform);
        const auto [middle, corner] = default_picture(scene);
        EXPECT_GT(std::abs(middle - corner), 0.17f) << quarters << " " << grey;
        EXPECT_GT(middle, linear_to_srgb(0.4f * grey)) << quarters << " " << grey;
      }
    }
  }
}

TEST(DefaultPicture, ShowsTheFrontOfATiltedSheet) {
  for (int i = 0; i < 12; i++) {
    const Matrix turn = Matrix::rotation(i * std::numbers::pi / 6, {0, 0, 1}) *
                        Matrix::rotation(0.9 + 0.1 * i, {1, 0, 0});
    Scene scene = bare_model(turn, square_mesh());
    scene.shaders.back().cull_back_faces = true;
    staged(scene);
    EXPECT_LT(dot(scene.camera.transform.column(2), turn.column(2)), -0.25f) << i;
  }
}

TEST(DefaultPicture, AddsTheStudioToLampsThatLeaveItDark) {
  const Light faint = {.transform = placed({2, -4, 2}), .strength = splat3(2)};
  const Light behind = {.transform = placed({-2, 4, -1}), .strength = splat3(900)};
  const Light inside = {.strength = splat3(900)};
  const Light turned_away = {
      .type = LightType::Spot, .transform = placed({2, -4, 2}), .strength = splat3(900)};
  for (const Light &lamp : {faint, behind, inside, turned_away}) {
    Scene scene = bare_model();
    add_lamp(scene, lamp);
    EXPECT_GT(default_picture(scene).middle, 0.6f);
    scene.setup.environment = "none";
    EXPECT_LT(default_picture(scene).middle, 0.1f);
  }
  Scene scene = bare_model();
  add_lamp(scene, {.transform = faint.transform, .strength = splat3(900)});
  EXPECT_EQ(staged(scene).added_light().description, "");
}

TEST(DefaultPicture, AddsTheStudioToLampsThatTheMaterialDoesNotShow) {
  const Recipe textured =
      diffuse(1).with("color", Recipe("image_texture").with("filename", "soot"));
  for (const Recipe &material : {diffuse(0.02f), textured, glossy(0.05), glass(0)}) {
    Scene scene = bare_model({}, Mesh{});
    scene.images["soot"] = {1, 1, 1, util::ChannelType::Byte, false, {std::byte{8}}};
    add_object(scene, sphere_mesh(8), material);
    add_lamp(scene, {.transform = placed({2, -4, 2}), .strength = splat3(900)});
    EXPECT_THAT(staged(scene).added_light().description, testing::StartsWith("studio"));
  }
}

TEST(DefaultPicture, LightsAClosedRoomWhoseOwnLightIsFaint) {
  for (const double strength : {0.1, 100.0}) {
    Scene scene = room(false);
    add_object(scene, square_mesh(), emission(strength), placed({0, 0, 0.9f}, 0.1f));
    EXPECT_EQ(testing::Value(staged(scene).added_light().description,
                             testing::HasSubstr("at the camera")),
              strength < 1);
    EXPECT_GT(brightness(scene, 8), 0.2) << strength;
  }
}

TEST(DefaultPicture, DoesNotTakeLampsAsUnitlessIfThePictureWouldBeWhite) {
  Scene scene = bare_model();
  scene.setup.lamp_units = LampUnits::Automatic;
  add_lamp(scene, {.type = LightType::Sun, .strength = splat3(20.0f / 683)});
  EXPECT_THAT(staged(scene).added_light().description, testing::StartsWith("studio"));
  EXPECT_FLOAT_EQ(scene.lights[0].strength.x, 20.0f / 683);
}

} // namespace
} // namespace tandem::test
