#include "import/fbx/fbx_builder.h"
#include "import/meshes/model_folder.h"
#include "scene/model/pose.h"

namespace tandem::test {
namespace {

class FbxScene : public testing::Test, public FbxBuilder {
protected:
  Scene read() { return folder_.read("a.fbx", text()); }
  Scene read_at(double seconds) {
    Scene scene = read();
    pose(scene, default_animations(scene.rig), seconds);
    return scene;
  }
  // The IDs of the models that can be seen.
  static std::vector<int> drawn(const Scene &scene) {
    std::vector<int> ids;
    for (const Object &object : scene.objects) {
      if (object.transform.determinant() != 0) {
        ids.push_back(std::stoi(object.name));
      }
    }
    std::ranges::sort(ids);
    return ids;
  }
  // Of the first triangle of an object.
  static Vector3 corner(const Scene &scene, std::size_t which, std::size_t object = 0) {
    const Object &placed = scene.objects.at(object);
    const Mesh &mesh = scene.meshes[placed.mesh];
    return placed.transform.apply(mesh.positions[mesh.triangles[0][which]]);
  }
  int holder_of(const char *type, const Properties &own, const Properties &of_model = {}) {
    const int model = node(of_model, 0, type);
    add_part(model, "NodeAttribute", type, own);
    return model;
  }
  // The second corner is shared equally by a bone at rest and one that is turned about Z.
  void add_bent_triangle(const std::string &method, const Properties &of_model = {}) {
    const int geometry = triangle();
    const int model = place(geometry, of_model);
    const int skin = add_part(geometry, "Deformer", "Skin", {}, method);
    for (const char *angles : {"0,0,0", "0,0,90"}) {
      const int cluster =
          add_part(skin, "Deformer", "Cluster", {},
                   array("Indexes", {1}) + array("Weights", {0.5}) +
                       array("Transform", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1}));
      connect(node({{"Lcl Translation", "1,0,0"}, {"Lcl Rotation", angles}}, model), cluster);
    }
  }

  ModelFolder folder_;
};

TEST_F(FbxScene, HiddenModelsAndTheirChildrenAreLeftOut) {
  const int geometry = triangle();
  const int shown = place(geometry);
  const int hidden = place(geometry, {{"Visibility", "0"}});
  const int child = place(geometry, {}, node({}, hidden));
  const int independent = place(geometry, {{"Visibility Inheritance", "0"}}, hidden);
  place(geometry, {{"Show", "0"}});
  connect(place(geometry), add("CollectionExclusive", "DisplayLayer", {{"Show", "0"}}));
  const int levels = node({}, 0, "LodGroup");
  const int finest = place(geometry, {}, levels);
  place(geometry, {}, levels);
  holder_of("Light", {}, {{"Visibility", "0"}});
  holder_of("Camera", {}, {{"Visibility", "0"}});
  add_part(add("Model", "Camera"), "NodeAttribute", "Camera"); // A viewport's: it has no parent.
  const Scene scene = read();
  EXPECT_THAT(drawn(scene), ElementsAre(shown, independent, finest));
  EXPECT_EQ(scene.objects.size(), 3U);
  EXPECT_THAT(scene.lights, IsEmpty());
  EXPECT_EQ(scene.cameras.size(), 1U);
  creator = "Blender - 4.2";
  EXPECT_THAT(drawn(read()), ElementsAre(shown, child, independent, finest));
  EXPECT_THAT(folder_.warnings.lines, IsEmpty());
}

TEST_F(FbxScene, AFileThatHidesAllSaysSo) {
  place(triangle(), {{"Visibility", "0"}});
  EXPECT_THAT(folder_.error("a.fbx", text()), HasSubstr("a.fbx: all its objects are hidden"));
}

TEST_F(FbxScene, VisibilityIsAnimated) {
  const int geometry = triangle();
  const int group = node({{"Visibility", "0"}});
  const int child = place(geometry, {}, group);
  const int other = place(geometry);
  animate(group, "Visibility", "Visibility", {{0, 0}, {1, 1}, {2, 0}}, 2);
  EXPECT_THAT(drawn(read()), ElementsAre(other));
  EXPECT_THAT(drawn(read_at(0.99)), ElementsAre(other));
  EXPECT_THAT(drawn(read_at(1)), ElementsAre(child, other));
  EXPECT_THAT(drawn(read_at(2)), ElementsAre(other));
}

TEST_F(FbxScene, InstancesHaveTheirOwnMaterials) {
  const int geometry = triangle();
  const int red = add("Material", "", {{"DiffuseColor", "1,0,0"}});
  const int blue = add("Material", "", {{"DiffuseColor", "0,0,1"}});
  for (const int material : {red, blue, red}) {
    connect(material, place(geometry));
  }
  const Scene scene = read();
  EXPECT_EQ(scene.meshes.size(), 2U);
  for (const auto &[object, blueness] : {std::pair{0, 0.0f}, {1, 1.0f}, {2, 0.0f}}) {
    const Index shader = scene.meshes[scene.objects.at(object).mesh].slots[0].shader;
    const Node *surface = node_of_type(scene.shaders[shader].graph, "principled_bsdf");
    EXPECT_EQ(input_value<Vector3>(surface, "base_color").z, blueness);
  }
}

TEST_F(FbxScene, AnOrthographicZoomHasItsExportersUnit) {
  holder_of("Camera", {{"CameraProjectionType", "1"},
                       {"OrthoZoom", "4"},
                       {"AspectWidth", "200"},
                       {"AspectHeight", "100"}});
  for (const auto &[maker, half_height] : {std::pair{"Blender - 4.2", 1.0f}, {"FBX SDK", 30.0f}}) {
    creator = maker;
    const NamedCamera eye = read().cameras.at(0);
    EXPECT_EQ(eye.camera.type, CameraType::Orthographic);
    EXPECT_EQ(eye.aspect, 2);
    EXPECT_TRUE(is_near(eye.camera.transform.apply({0, 1, 5}), {5, half_height, 0}));
  }
}

TEST_F(FbxScene, AnOrthographicViewWithNoZoomSpansItsFilm) {
  holder_of("Camera", {{"CameraProjectionType", "1"}, {"FilmWidth", "6"}, {"FilmHeight", "8"}});
  const NamedCamera eye = read().cameras.at(0);
  EXPECT_EQ(eye.aspect, 0.75f);
  EXPECT_TRUE(is_near(eye.camera.transform.apply({0, 1, 0}), {0, 4, 0}));
}

TEST_F(FbxScene, OnlyBlendersCamerasClip) {
  holder_of("Camera", {{"NearPlane", "10"}, {"FarPlane", "20"}});
  EXPECT_LT(read().cameras.at(0).camera.near_clip, 0.001);
  creator = "Blender - 4.2";
  EXPECT_EQ(read().cameras.at(0).camera.near_clip, 10);
}

TEST_F(FbxScene, AFocalLengthFitsTheFilmGate) {
  for (const char *fit : {"1", "2"}) {
    holder_of("Camera", {{"ApertureMode", "3"},
                         {"FocalLength", "25.4"},
                         {"FilmWidth", "1"},
                         {"FilmHeight", "1"},
                         {"FilmOffsetX", "0.25"},
                         {"GateFit", fit},
                         {"AspectWidth", "200"},
                         {"AspectHeight", "100"}});
  }
  const Scene scene = read();
  EXPECT_NEAR(std::tan(scene.cameras.at(0).camera.field_of_view / 2), 0.5, 1e-6);
  EXPECT_NEAR(std::tan(scene.cameras.at(1).camera.field_of_view / 2), 0.25, 1e-6);
  EXPECT_EQ(scene.cameras[1].camera.shift_x, 0.25f);
}

TEST_F(FbxScene, CamerasAndLampsFollowTheirTargets) {
  const Properties place = {{"Lcl Translation", "0,-5,0"}};
  const int target = node();
  const int level = holder_of("Camera", {}, place);
  const int rolled = holder_of("Camera", {{"Roll", "90"}}, place);
  const int tilted = holder_of("Camera", {{"UpVector", "1,0,0"}}, place);
  const int steered = holder_of("Camera", {}, place);
  for (const int model :
       {level, rolled, tilted, steered, holder_of("Light", {{"LightType", "2"}}, place)}) {
    connect(target, model, "LookAtProperty");
  }
  connect(node({{"Lcl Translation", "7,-5,0"}}), steered, "UpVectorProperty");
  animate(target, "Lcl Translation", "X", {{0, 0}, {1, 5}});
  const Scene scene = read();
  EXPECT_TRUE(is_near(scene.cameras.at(0).camera.transform.apply({1, 2, 5}), {1, 0, 2}));
  for (const int leaning : {1, 2, 3}) {
    EXPECT_TRUE(is_near(scene.cameras.at(leaning).camera.transform.apply({1, 2, 5}), {2, 0, -1}));
  }
  EXPECT_TRUE(is_near(scene.lights.at(0).transform.apply({0, 0, -5}), {0, 0, 0}));
  const Scene later = read_at(1);
  EXPECT_TRUE(
      is_near(later.cameras[0].camera.transform.apply({0, 0, std::sqrt(50.0f)}), {5, 0, 0}));
  EXPECT_EQ(animated_by(scene.rig, default_animations(scene.rig)).attachments.size(), 5U);
}

TEST_F(FbxScene, DualQuaternionsKeepAJointsThickness) {
  const float root = std::sqrt(0.5f);
  add_bent_triangle("");
  add_bent_triangle("SkinningType: \"DualQuaternion\"\n", {{"Lcl Scaling", "2,2,2"}});
  add_bent_triangle("SkinningType: \"Blend\"\n" + array("Indexes", {1}) +
                    array("BlendWeights", {0.5}));
  const Scene scene = read();
  EXPECT_TRUE(is_near(corner(scene, 1, 0), {1.5f, 0.5f, 0}));
  EXPECT_TRUE(is_near(corner(scene, 1, 1), {2 + 2 * root, 2 * root, 0}));
  EXPECT_TRUE(is_near(corner(scene, 2, 1), {0, 2, 0}));
  EXPECT_TRUE(is_near(corner(scene, 1, 2), {1.25f + root / 2, 0.25f + root / 2, 0}));
}

TEST_F(FbxScene, BlendShapesPassThroughTheirInBetweens) {
  const int geometry = triangle();
  place(geometry);
  const int channel =
      add_part(add_part(geometry, "Deformer", "BlendShape"), "Deformer", "BlendShapeChannel",
               {{"DeformPercent", "25"}}, array("FullWeights", {50, 100}));
  for (const double rise : {4.0, 6.0}) {
    add_part(channel, "Geometry", "Shape", {},
             array("Indexes", {0}) + array("Vertices", {0, 0, rise}));
  }
  animate(channel, "DeformPercent", "DeformPercent", {{0, 0}, {1, 100}});
  EXPECT_TRUE(is_near(corner(read(), 0), {0, 0, 2}));
  EXPECT_TRUE(is_near(corner(read_at(0.75), 0), {0, 0, 5}));
}

TEST_F(FbxScene, CurvesKeepTheirShapes) {
  const int model = place(triangle());
  constexpr double cubic_with_slopes = 0x408;
  animate(model, "Lcl Translation", "X", {{0, 0}, {1, 64}}, cubic_with_slopes, {64, 0, 0, 0});
  animate(model, "Lcl Rotation", "Z", {{0, 0}, {1, 720}});
  const Scene scene = read_at(0.25);
  EXPECT_TRUE(is_near(corner(scene, 0), {10 + 9, 0, 0}));
  EXPECT_TRUE(is_near(corner(scene, 1), {19 - 2, 0, 0}));
}

TEST_F(FbxScene, CurvesRepeatPastTheirKeys) {
  const int model = place(triangle());
  for (const auto &[axis, type] : {std::pair{"X", "R"}, {"Y", "M"}, {"Z", "A"}}) {
    animate(model, "Lcl Translation", axis, {{0, 0}, {1, 4}}, 4, {},
            fmt::format("Post-Extrapolation: {{\n Type: {}\n Repetition: 3\n}}\n", type));
  }
  EXPECT_TRUE(is_near(corner(read_at(1.25), 0), {1, 3, 5}));
  EXPECT_TRUE(is_near(corner(read_at(9), 0), {4, 0, 16}));
}

TEST_F(FbxScene, TimeCountsFromTheStartThatAnOldFileLists) {
  take = add("AnimationStack", "");
  animation_layer = add_part(take, "AnimationLayer", "");
  animate(place(triangle()), "Lcl Translation", "X", {{0, 0}, {4, 4}});
  Scene scene = folder_.read(
      "a.fbx", text() + "Takes: {\nTake: \"1\" {\nLocalTime: 46186158000,184744632000\n}\n}\n");
  pose(scene, default_animations(scene.rig), 2);
  EXPECT_TRUE(is_near(corner(scene, 0), {3, 0, 0}));
}

TEST_F(FbxScene, LayersAddByTheirWeights) {
  const int model = place(triangle());
  animate(model, "Lcl Translation", "X", {{0, 0}, {1, 4}});
  animation_layer = add_part(take, "AnimationLayer", "", {{"Weight", "25"}});
  animate(model, "Lcl Translation", "X", {{0, 8}});
  EXPECT_TRUE(is_near(corner(read_at(0.5), 0), {4, 0, 0}));
}

TEST_F(FbxScene, AGlossinessMapIsInverted) {
  const int material =
      add_part(place(triangle()), "Material", "", {{"3dsMax|main|useGlossiness", "1"}});
  connect(add("Texture", "", {}, "FileName: \"a.tga\"\n"), material, "3dsMax|main|Roughness_Map");
  folder_.write_pixel("a.tga", {9, 9, 9, 255});
  const ShaderGraph graph = read().shaders.back().graph;
  const Node *inverse = node_feeding(graph, node_of_type(graph, "principled_bsdf"), "roughness");
  EXPECT_EQ(input_value<float>(inverse, "value1"), 1);
  EXPECT_EQ(node_feeding(graph, inverse, "value2"), node_of_type(graph, "image_texture"));
}

TEST_F(FbxScene, PivotsAndTheKindsOfInheritance) {
  const int geometry = triangle();
  const int parent = node({{"Lcl Scaling", "3,1,1"}});
  for (const char *kind : {"0", "1", "2"}) {
    place(geometry,
          {{"InheritType", kind}, {"Lcl Translation", "1,0,0"}, {"Lcl Rotation", "0,0,90"}},
          parent);
  }
  place(geometry,
        {{"RotationPivot", "2,0,0"}, {"PreRotation", "0,0,90"}, {"GeometricTranslation", "0,0,1"}});
  const Scene scene = read();
  EXPECT_TRUE(is_near(corner(scene, 0, 0), {2, -2, 1}));
  EXPECT_TRUE(is_near(corner(scene, 1, 1), {3, 6, 0}));
  EXPECT_TRUE(is_near(corner(scene, 2, 2), {0, 0, 0}));
  EXPECT_TRUE(is_near(corner(scene, 2, 3), {2, 0, 0}));
}

TEST_F(FbxScene, PolygonsThatAreHolesAreLeftOut) {
  place(add("Geometry", "Mesh", {},
            array("Vertices", {0, 0, 0, 2, 0, 0, 0, 1, 0, 2, 1, 0}) +
                array("PolygonVertexIndex", {0, 1, -3, 1, 3, -3}) +
                layer("Hole", "ByPolygon", array("Hole", {1, 0}))));
  EXPECT_THAT(corner_numbers(read().meshes.at(0)), ElementsAre(2, 0, 0, 2, 1, 0, 0, 1, 0));
}

TEST_F(FbxScene, MapCoordinatesKeepTheirDigits) {
  place(add("Geometry", "Mesh", {},
            array("Vertices", {5e5, 5400000.01, 0, 500002, 5400000.01, 0, 5e5, 5400001.01, 0}) +
                array("PolygonVertexIndex", {0, 1, -3})));
  add_bent_triangle("", {{"Lcl Translation", "500000,5400000.02,0"}});
  holder_of("Camera", {}, {{"Lcl Translation", "500000,5400000.03,0"}});
  const Scene scene = read();
  const Vector3 first = corner(scene, 0, 0);
  EXPECT_NEAR(scene.setup.origin[1] + first.y, 5400000.01, 1e-5);
  EXPECT_TRUE(is_near(corner(scene, 1, 1) - first, {1.5f, 0.51f, 0}));
  EXPECT_TRUE(is_near(scene.cameras.at(0).camera.transform.column(3) - first, {0, 0.02f, 0}));
}

TEST_F(FbxScene, WhatIsNotPlayedIsReported) {
  place(triangle());
  animate(add_part(node(), "NodeAttribute", "Light"), "Intensity", "Intensity", {{0, 0}, {1, 9}});
  read();
  EXPECT_THAT(folder_.warnings.lines, ElementsAre(HasSubstr("a.fbx: changes of lenses, lamps")));
}

} // namespace
} // namespace tandem::test
