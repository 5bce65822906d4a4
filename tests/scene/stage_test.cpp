#include "scene/staging.h"
#include "support/errors.h"

#include <gmock/gmock.h>

#include <cmath>

namespace tandem::test {
namespace {

using testing::HasSubstr;

// How far the scene's points reach towards the edge of the picture, which is at one.
float reach_in_frame(const Scene &scene) {
  const Camera &camera = scene.camera;
  const Matrix to_camera = camera.transform.inverse().value_or(Matrix{});
  const float slope = std::tan(camera.field_of_view / 2) /
                      static_cast<float>(std::min(camera.width, camera.height));
  float reach = 0;
  for (const Object &object : scene.objects) {
    for (const Vector3 &position : scene.meshes[object.mesh].positions) {
      const Vector3 seen = (to_camera * object.transform).apply(position);
      EXPECT_TRUE(seen.z > camera.near_clip && seen.z < camera.far_clip);
      reach = std::max({reach, std::abs(seen.x) / static_cast<float>(camera.width) / slope / seen.z,
                        std::abs(seen.y) / static_cast<float>(camera.height) / slope / seen.z});
    }
  }
  return reach;
}

TEST(Stage, FramesAnyShapeAtAnyScaleInAnyPicture) {
  for (const Vector3 shape : {Vector3{1, 1, 1}, {9, 1, 1}, {1, 9, 1}, {1, 1, 9}, {1, 1, 0.01f}}) {
    for (const float size : {1e-3f, 1.0f, 1e4f}) {
      for (const int width : {8, 40}) {
        Scene scene = bare_model(placed({30 * size, 0, -7 * size}, size) * Matrix::scale(shape));
        scene.camera.width = width;
        staged(scene);
        EXPECT_NEAR(reach_in_frame(scene), 0.86, 0.02) << shape.x << shape.y << shape.z << size;
      }
    }
  }
}

TEST(Stage, FramesAPointByItsRadius) {
  Mesh point;
  point.kind = MeshKind::Points;
  point.positions = {{0, 0, 0}};
  point.radii = {3};
  Scene scene = bare_model(placed({}, 2), point);
  staged(scene);
  const float distance = length(scene.camera.transform.apply({0, 0, 0}));
  EXPECT_NEAR(std::asin(6 / distance) / (scene.camera.field_of_view / 2), 0.86, 0.1);
}

TEST(Stage, LooksAtTheFrontOfASheet) {
  for (const Vector3 axis : {Vector3{1, 0, 0}, {0, 1, 0}}) {
    for (int quarters = 0; quarters < 4; quarters++) {
      const Matrix turn = Matrix::rotation(quarters * std::numbers::pi / 2, axis);
      Scene scene = bare_model(turn, square_mesh());
      staged(scene);
      EXPECT_LT(dot(scene.camera.transform.column(2), turn.column(2)), -0.5f) << quarters;
    }
  }
}

TEST(Stage, LightsAModelWellThatHasNoLamps) {
  for (const char *environment : {"", "daylight"}) {
    Scene scene = bare_model();
    scene.setup.environment = environment;
    EXPECT_EQ(staged(scene).added_light().description, *environment != 0 ? environment : "studio");
    const float middle = average(render(scene, 16)[8 * 24 + 12]);
    EXPECT_TRUE(middle > 0.3f && middle < 1) << middle;
  }
}

TEST(Stage, TakesALampThatIsOffForNone) {
  Scene scene = bare_model();
  add_lamp(scene, {.strength = splat3(0)});
  EXPECT_EQ(staged(scene).added_light().description, "studio");
}

TEST(Stage, HidesTheStudiosLightsFromTheCamera) {
  Scene scene = bare_model(placed({0, 0, -50}));
  scene.setup.look_from = {0, 0, 0};
  scene.setup.look_at = {0, 0.1f, 1};
  scene.setup.field_of_view = 2.8f;
  staged(scene);
  for (const Vector3 pixel : render(scene, 1)) {
    ASSERT_TRUE(min_component(pixel) > 0.1f && max_component(pixel) < 0.5f);
  }
}

TEST(Stage, WarnsOfACameraUnderTheGround) {
  Scene scene = bare_model();
  scene.setup.ground = true;
  scene.setup.look_from = {5, 0, -3};
  Warnings warnings;
  const Stage stage(scene, {}, warnings.log);
  EXPECT_THAT(warnings.lines, testing::ElementsAre(HasSubstr("under the ground")));
}

TEST(Stage, LeavesASceneWithItsOwnCameraAndWorldAlone) {
  Scene scene = floor_scene();
  const Scene before = scene;
  EXPECT_EQ(staged(scene).added_light().description, "");
  EXPECT_EQ(scene.camera.transform.rows, before.camera.transform.rows);
  EXPECT_EQ(brightness(scene, 4), 0);
}

TEST(Stage, ExposesARoomWithOrWithoutAWindow) {
  for (const bool with_window : {true, false}) {
    Scene scene = room(with_window);
    EXPECT_THAT(staged(scene).added_light().description,
                HasSubstr(with_window ? "for an interior" : "a lamp at the camera"));
    EXPECT_NEAR(brightness(scene, 8), 0.4, 0.2) << with_window;
  }
}

TEST(Stage, TakesLampsAsUnitlessOnlyIfThePictureWouldBeBlack) {
  for (const float lux : {3.0f, 2000.0f}) {
    Scene scene = bare_model();
    scene.setup.lamp_units = LampUnits::Automatic;
    add_lamp(scene, {.type = LightType::Sun, .strength = splat3(lux / 683)});
    staged(scene);
    EXPECT_NEAR(scene.lights.at(0).strength.x, 3, 0.1) << lux;
  }
}

TEST(Stage, WarnsOfASecondSun) {
  for (const LightType own : {LightType::Point, LightType::Sun}) {
    Scene scene = bare_model();
    scene.setup.sun = true;
    add_lamp(scene, {.type = own, .strength = splat3(1)});
    Warnings warnings;
    const Stage stage(scene, {"model.glb"}, warnings.log);
    EXPECT_EQ(scene.lights.size(), 2);
    EXPECT_EQ(testing::Value(warnings.lines, testing::Contains(HasSubstr("a sun already"))),
              own == LightType::Sun);
  }
}

TEST(Stage, TakesPointsInTheFilesOwnAxes) {
  Scene scene = bare_model();
  scene.setup.from_file_axes = Matrix::rotation(std::numbers::pi / 2, {1, 0, 0});
  scene.setup.look_from = {0, 2, 5};
  scene.setup.look_at = {0, 2, 0};
  staged(scene);
  EXPECT_TRUE(is_near(scene.camera.transform.column(3), {0, -5, 2}));
  EXPECT_TRUE(is_near(scene.camera.transform.column(2), {0, 1, 0}));
  EXPECT_TRUE(is_near(scene.camera.transform.column(1), {0, 0, 1}));
}

TEST(Stage, PutsTheGroundUnderWhateverIsUp) {
  Scene scene = bare_model(placed({5, 0, 0}));
  scene.setup.up = {-1, 0, 0};
  scene.setup.ground = true;
  staged(scene);
  const Matrix &ground = scene.objects.at(1).transform;
  EXPECT_TRUE(is_near(ground.column(2), {-1, 0, 0}));
  EXPECT_NEAR(ground.column(3).x, 6, 0.001);
  EXPECT_LT(scene.camera.transform.column(1).x, -0.8f);
}

TEST(Stage, TurnsAndScalesAnEnvironment) {
  // Looking along +X, and then with the environment turned, along +Y.
  const auto seen = [](Vector3 way, float rotation, float strength) {
    Scene scene = bare_model(placed({0, 0, -50}));
    scene.camera.width = scene.camera.height = 1;
    scene.files["map"] = std::string("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 3\n") +
                         std::string("\x80\0\0\x81\0\x80\0\x81\0\0\x80\x81", 12);
    scene.setup = {.needs_camera = true,
                   .look_from = Vector3{0, 0, 0},
                   .look_at = way,
                   .field_of_view = 0.001f,
                   .environment = "map",
                   .environment_strength = strength,
                   .environment_rotation = rotation};
    staged(scene);
    return render(scene, 1)[0];
  };
  EXPECT_TRUE(is_near(seen({1, 0, 0}, 0, 1), {0, 1, 0}, 0.01f));
  EXPECT_TRUE(is_near(seen({0, 1, 0}, PI / 2, 3), {0, 3, 0}, 0.03f));
}

TEST(Stage, TakesACamerasShapeUnlessASizeWasChosen) {
  for (const bool chosen : {false, true}) {
    Scene scene = bare_model();
    scene.cameras = {{"wide", {.field_of_view = 1}, 3}, {"tall", {.field_of_view = 1}, 0.5f}};
    scene.setup.camera = "tall";
    scene.setup.size_is_chosen = chosen;
    EXPECT_EQ(staged(scene).camera_description(), "tall");
    EXPECT_EQ(scene.camera.width, chosen ? 24 : 12);
    EXPECT_NEAR(std::tan(scene.camera.field_of_view / 2), std::tan(0.5) * (chosen ? 1 : 0.5), 1e-6);
  }
}

TEST(Stage, HoldsTheCameraStillThroughAnAnimation) {
  std::vector<Vector3> eyes;
  for (const double frame : {0.0, 5.0, 10.0}) {
    Scene scene = bare_model();
    scene.rig = {.bones = {{}},
                 .attachments = {{}},
                 .animations = {{"slide", {{.times = {0, 1}, .values = {0, 0, 0, 8, 0, 0}}}}}};
    scene.setup.frame = frame;
    scene.setup.frames_per_second = 10;
    staged(scene);
    EXPECT_NEAR(scene.objects[0].transform.column(3).x, 0.8 * frame, 1e-5);
    EXPECT_LT(reach_in_frame(scene), 0.9);
    eyes.push_back(scene.camera.transform.column(3));
  }
  EXPECT_TRUE(is_near(eyes[0], eyes[1]) && is_near(eyes[0], eyes[2]));
}

TEST(Stage, SaysWhatIsWrongWithASetup) {
  Scene empty = bare_model({}, Mesh{});
  EXPECT_THAT(input_error_of([&] { staged(empty); }), HasSubstr("model.glb: it has no faces"));
  Scene scene = bare_model();
  scene.cameras = {{"wide"}};
  scene.setup.camera = "close";
  EXPECT_THAT(input_error_of([&] { staged(scene); }),
              testing::AllOf(HasSubstr("close"), HasSubstr("wide")));
  scene.setup = {.environment = "no such.hdr"};
  EXPECT_THAT(input_error_of([&] { staged(scene); }), HasSubstr("no such.hdr"));
}

} // namespace
} // namespace tandem::test
