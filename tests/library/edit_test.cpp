#include "scenes.h"

#include <random>

namespace tandem {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Value table_of(int rows, Record columns) {
  return Record{{"$rows", rows}, {"$columns", std::move(columns)}};
}

TEST(Value, GoesThroughJsonWithItsArraysBesideIt) {
  const Value value = Record{{"name", "é"},
                             {"flag", true},
                             {"few", {1, 2.5}},
                             {"many", std::vector<float>(20, 0.1f)},
                             {"indices", std::vector<std::uint32_t>(20, 7)},
                             {"bytes", "\xff"},
                             {"list", List{"a", Value()}}};
  std::string payload;
  const std::string json = value.to_json(&payload);
  EXPECT_EQ(payload.size(), 161);
  EXPECT_EQ(Value::from_json(json, payload), value);
  EXPECT_THAT(Value::from_json("[[1, 2], [3, 4]]").numbers(), ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(Value::from_json(R"([1, true, [2, [3]], [], "a"])"),
            Value(List{1, true, std::vector<double>{2, 3}, List(), "a"}));
  for (const std::string &bad :
       std::vector<std::string>{"{", "1 2", R"({"$s": [0.5, 1]})", R"({"$f4": [160, 1]})",
                                R"({"$f4": [-4, 1]})", R"({"$u4": "x"})", std::string(9999, '[')}) {
    EXPECT_THROW(Value::from_json(bad, payload), UsageError) << bad;
  }
}

TEST(Edits, WhatIsSetIsReadBack) {
  Scene scene = small_scene();
  scene.set("camera", Record{{"field_of_view", 0.5}, {"aperture", Record{{"blades", 6}}}});
  EXPECT_EQ(scene.get("camera/aperture/blades").integer(), 6);
  EXPECT_EQ(scene.get("camera/width").integer(), 48);
  scene.set("materials/floor/color", {0.25, 0.5, 1});
  EXPECT_THAT(scene.get("shaders/floor/nodes/1/inputs/color").numbers(), ElementsAre(0.25, 0.5, 1));
  scene.set("objects/1/transform", {1, 0, 0, 5, 0, 1, 0, 6, 0, 0, 1, 7, 0, 0, 0, 1});
  EXPECT_EQ(scene.get("objects/1/transform"), moved_by(5, 6, 7));
  EXPECT_EQ(scene.bounds(1).high[1], 7);
  EXPECT_EQ(scene.count("meshes/1/triangles"), 3);
}

TEST(Edits, ObjectsMayComeByColumns) {
  Scene scene = small_scene();
  scene.set("objects/0/holdout", true);
  scene.set("objects",
            table_of(3, {{"mesh", {1, 0, 1}}, {"alpha", 0.5}, {"name", List{"a", "b", "c"}}}));
  EXPECT_EQ(scene.count("objects"), 3);
  EXPECT_EQ(scene.get("objects/b/mesh").integer(), 0);
  EXPECT_EQ(scene.get("objects/c/alpha").number(), 0.5);
  EXPECT_FALSE(scene.get("objects/a/holdout").flag());
}

TEST(Edits, TheNameOfAFileKeepsItsSlashes) {
  Scene scene = small_scene();
  for (const std::string name : {"/maps/a", "maps/a", "maps//a"}) {
    scene.set("files/" + name, name);
    EXPECT_EQ(scene.get("files/" + name).text(), name);
    EXPECT_EQ(scene.get("files")[name].text(), name);
  }
}

TEST(Edits, EveryPartCanBeSetToWhatItIs) {
  Scene scene = small_scene();
  const std::vector<float> before = pixels_of(scene);
  for (const char *part : {"shaders", "meshes", "objects", "lights", "images", "files", "world",
                           "camera", "cameras", "film", "integrator"}) {
    scene.set(part, Value::from_json(scene.get(part).to_json()));
  }
  EXPECT_TRUE(pixels_of(scene) == before);
}

TEST(Edits, OneThatIsRefusedChangesNothing) {
  Scene scene = small_scene();
  const Value before = scene.get("");
  const std::vector<std::tuple<std::string, Value, std::string>> mistakes = {
      {"camra/width", 3, "no field 'camra'"},
      {"camera/width", 0, "1 to 32768"},
      {"camera/width", 1.5, "cannot hold"},
      {"camera", Record{{"width", 9}, {"wdth", 9}}, "'wdth' is not known"},
      {"camera/type", "fisheye", "perspective"},
      {"camera/width/more", 1, "no parts"},
      {"objects/9/mesh", 0, "no '9'"},
      {"objects/2", Record{{"mesh", 5}}, "does not exist"},
      {"objects", table_of(2, {{"mesh", {0, 1, 0}}}), "3 values for 2 objects"},
      {"objects", table_of(-1, {}), "rows"},
      {"objects", table_of(INT32_MAX, {}), "memory"},
      {"meshes/1/continues_polygon", table_of(0, {}), "numbers"},
      {"meshes/1/triangles", {0, 1, 99}, "out of range"},
      {"meshes", List(), "does not exist"},
      {"materials/floor/color", 1, "color"},
      {"materials/floor/shine", 1, "'shine'"},
      {"materials/floor/roughness", std::numeric_limits<double>::quiet_NaN(), "not finite"},
      {"materials/nothing/color", 1, "no 'nothing'"},
      {"shaders/floor/nodes/1/type", "marble", "'marble'"},
      {"images/a", Record{{"width", 2}}, "pixels"},
      {"setup/ground", true, "not changed"},
      {"lights/0/radius", Value(), "null"},
      {"", 1, "part by part"}};
  for (const auto &mistake : mistakes) {
    EXPECT_THAT([&] { scene.set(get<0>(mistake), get<1>(mistake)); },
                ThrowsMessage<UsageError>(HasSubstr(get<2>(mistake))));
    EXPECT_EQ(scene.get(""), before) << get<0>(mistake);
  }
}

TEST(Edits, ALinkedInputHasNoValueUntilItIsUnlinked) {
  Scene scene = small_scene();
  const int node = scene.add("shaders/floor/nodes", Record{{"type", "checker_texture"}});
  scene.set("shaders/floor/nodes/1/links/color", Record{{"node", node}, {"output", "color"}});
  EXPECT_THAT(
      [&] {
        scene.set("materials/floor/color", {1, 1, 1});
      },
      ThrowsMessage<UsageError>(HasSubstr("linked")));
  scene.set("shaders/floor/nodes/1/links/color/output", "");
  EXPECT_NO_THROW(scene.set("materials/floor/color", {1, 1, 1}));
}

// Two triangles that slide along X by a unit each frame, as does the camera.
Scene sliding_scene(const LoadOptions &options = {}) {
  const auto attached = [](const char *kind, int index) {
    return Record{{"kind", kind}, {"index", index}, {"bone", 0}};
  };
  const Record track = {{"times", {0, 1}}, {"values", {0, 0, 0, 24, 0, 0}}};
  const Record rig = {
      {"bones", List(1, Record())},
      {"attachments", List{attached("object", 0), attached("object", 1), attached("camera", 0)}},
      {"animations", List(1, Record{{"tracks", List(1, track)}})}};
  const Record mesh = {{"positions", {0, 0, 3, 1, 0, 3, 0, 1, 3}}, {"triangles", {0, 1, 2}}};
  return Scene::from_value(Record{{"meshes", List(1, mesh)},
                                  {"objects", List(2, Record())},
                                  {"cameras", List(1, Record{{"name", "rail"}})},
                                  {"rig", rig},
                                  {"setup", Record{{"needs_camera", true}}}},
                           {}, options);
}

// Edits it at frame 2, and gives it as it is at frame 5.
Scene edited_then_played(Scene scene, const std::function<void(Scene &)> &edit) {
  Session session(std::move(scene), on_cpu({.reusable = true}));
  session.set_frame(2);
  session.edit(edit);
  session.set_frame(5);
  Scene later;
  session.inspect([&](const Scene &now) { later = now.copy(); });
  return later;
}

double x_of(const Scene &scene, const std::string &path) {
  return scene.get(path + "/transform").numbers().at(3);
}

TEST(Animation, AnEditHoldsInEveryFrameAndLeavesTheRestMoving) {
  const Scene scene = edited_then_played(sliding_scene(), [](Scene &edited) {
    EXPECT_NEAR(x_of(edited, "objects/0"), 2, 1e-5);
    edited.set("objects/0/transform", moved_by(9, 0, 0));
    edited.set("objects/1/pass_index", 7);
    edited.set("camera/field_of_view", 0.25);
    edited.set_size(30, 60);
  });
  EXPECT_EQ(x_of(scene, "objects/0"), 9);
  EXPECT_NEAR(x_of(scene, "objects/1"), 5, 1e-5);
  EXPECT_NEAR(scene.bounds(1).low[0], 5, 1e-5);
  EXPECT_EQ(scene.get("objects/1/pass_index").integer(), 7);
  EXPECT_NEAR(x_of(scene, "camera"), 5, 1e-5);
  EXPECT_EQ(scene.get("camera/field_of_view").number(), 0.25);
}

TEST(Animation, WhatIsPlacedStaysAndLosesItsBlur) {
  const Scene scene = edited_then_played(sliding_scene({.shutter = 0.5}), [](Scene &edited) {
    edited.set("objects/0/transform", moved_by(9, 0, 0));
    edited.set("camera/transform", edited.get("camera/transform"));
  });
  EXPECT_TRUE(scene.get("objects/0/motion").numbers().empty());
  EXPECT_FALSE(scene.get("objects/1/motion").numbers().empty());
  EXPECT_NEAR(x_of(scene, "camera"), 2, 1e-5);
  EXPECT_TRUE(scene.get("camera/motion").numbers().empty());
}

TEST(Animation, ARecordThatNamesThePresentPlacePinsIt) {
  const Scene scene = edited_then_played(sliding_scene(), [](Scene &edited) {
    edited.set("objects/0", Record{{"transform", edited.get("objects/0/transform")}});
    edited.set("objects/1", Record{{"holdout", true}});
  });
  EXPECT_NEAR(x_of(scene, "objects/0"), 2, 1e-5);
  EXPECT_NEAR(x_of(scene, "objects/1"), 5, 1e-5);
}

TEST(Animation, TheChosenCamerasLensCanBeEditedOrIsRefusedWhole) {
  const Scene scene = edited_then_played(sliding_scene({.size = {{8, 4}}}), [](Scene &edited) {
    edited.set("cameras/rail/camera/field_of_view", 0.25);
  });
  EXPECT_EQ(scene.get("camera/field_of_view").number(), 0.25);
  EXPECT_NEAR(x_of(scene, "camera"), 5, 1e-5);

  Scene zoomed = sliding_scene({.field_of_view = 20});
  const Value before = zoomed.get("");
  EXPECT_THROW(zoomed.set("cameras/rail/camera/type", "orthographic"), UsageError);
  EXPECT_EQ(zoomed.get(""), before);
}

TEST(Animation, AnObjectKeepsItsOwnWhenOneBeforeItIsRemoved) {
  Scene scene = edited_then_played(sliding_scene(), [](Scene &edited) {
    edited.set("objects/0/transform", moved_by(9, 0, 0));
    edited.remove("objects/0");
  });
  EXPECT_EQ(scene.count("objects"), 1);
  EXPECT_NEAR(x_of(scene, "objects/0"), 5, 1e-5);
  EXPECT_THROW(scene.remove("objects/1"), UsageError);
  EXPECT_THROW(scene.remove("meshes/0"), UsageError);
}

TEST(Building, TheStageKeepsAChosenLens) {
  Scene scene;
  scene.add("meshes", Record{{"positions", {0, 0, 0, 1, 0, 0, 0, 1, 0}}, {"triangles", {0, 1, 2}}});
  scene.add("objects", Record());
  scene.set("camera/aperture/radius", 0.5);
  scene.stage();
  scene.set_size(20, 10);
  EXPECT_EQ(scene.get("camera/aperture/radius").number(), 0.5);
  EXPECT_NE(x_of(scene, "camera"), 0);
}

TEST(Building, ASunOverAGreyFloorGivesItsKnownBrightness) {
  Scene scene;
  const int grey =
      scene.add("materials", Record{{"base_color", {0.5, 0.5, 0.5}}, {"specular_ior_level", 0}});
  const int mesh = scene.add("meshes", Record{{"positions", {-9, -9, 0, 9, -9, 0, 0, 9, 0}},
                                              {"triangles", {0, 1, 2}},
                                              {"material", grey}});
  scene.add("objects", Record{{"mesh", mesh}});
  scene.add("lights", Record{{"type", "sun"}, {"strength", {2, 2, 2}}});
  scene.look_at({0, 0, 3}, {0, 0, 0});
  scene.stage({.size = {{4, 4}}, .samples = 4});
  EXPECT_NEAR(pixels_of(scene)[0], 1 / std::numbers::pi, 1e-3);
  EXPECT_THROW(scene.stage(), UsageError);
}

TEST(Building, ASavedSceneGivesTheSamePicture) {
  Scene scene = Scene::load(
      SMALL_SCENE, {}, {.camera = "auto", .environment = "studio", .ground = true, .samples = 4});
  scene.set("objects/1/transform", moved_by(1, 0, 0));
  const std::filesystem::path file =
      testing::TempDir() + std::to_string(std::random_device()()) + "-edited.tandem";
  scene.save(file);
  EXPECT_TRUE(pixels_of(Scene::load(file)) == pixels_of(scene));
  std::filesystem::remove(file);
}

TEST(Building, AWholeValueIsTakenAndCheckedAsAFileIs) {
  const Scene scene = small_scene();
  Record whole = scene.get("").record();
  EXPECT_TRUE(pixels_of(Scene::from_value(whole)) == pixels_of(scene));
  const std::filesystem::path file =
      testing::TempDir() + std::to_string(std::random_device()()) + "-whole.tandem";
  save_scene(whole, file);
  EXPECT_EQ(Scene::load(file).get(""), Value(whole));
  std::filesystem::remove(file);

  whole["objects"] = table_of(1, {{"mesh", 9}});
  EXPECT_THAT([&] { Scene::from_value(whole); },
              ThrowsMessage<UsageError>(HasSubstr("does not exist")));
  whole["objects"] = table_of(1, {{"mesh", -1}});
  EXPECT_THAT([&] { save_scene(whole, file); },
              ThrowsMessage<UsageError>("objects.mesh: it cannot hold the number -1"));
  EXPECT_FALSE(std::filesystem::exists(file));
}

} // namespace
} // namespace tandem
