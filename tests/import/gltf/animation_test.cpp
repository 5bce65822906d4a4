#include "import/gltf/gltf_fixture.h"

namespace tandem::test {
namespace {

Numbers corners_at(Scene &scene, double seconds) {
  pose(scene, default_animations(scene.rig), seconds);
  return corners(scene);
}

TEST_F(Gltf, LinearKeysBlendAndHoldAtTheEnds) {
  place_triangle(",'translation':[9,0,0]");
  animate(0, "translation", {1, 3}, {2, 0, 0, 6, 0, 0});
  Scene scene = load();
  EXPECT_EQ(corners(scene).at(0), 9);
  EXPECT_EQ(corners_at(scene, 0).at(0), 2);
  EXPECT_EQ(corners_at(scene, 1.5).at(0), 3);
  EXPECT_EQ(corners_at(scene, 7).at(0), 6);
  EXPECT_EQ(duration(scene.rig.animations[0]), 3);
}

TEST_F(Gltf, StepsChangeOnTheirFrame) {
  place_triangle();
  animate(0, "scale", {0, 0.1f}, {1, 1, 1, 4, 4, 4}, "STEP");
  Scene scene = load();
  EXPECT_EQ(corners_at(scene, 2.9 / 30).at(3), 1);
  EXPECT_EQ(corners_at(scene, 3.0 / 30).at(3), 4);
}

TEST_F(Gltf, CubicKeysFollowTheirTangents) {
  place_triangle();
  // x is the cube of the time.
  animate(0, "translation", {1, 3}, {99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0},
          "CUBICSPLINE");
  Scene scene = load();
  EXPECT_NEAR(corners_at(scene, 1.5).at(0), 3.375, 1e-5);
  EXPECT_NEAR(corners_at(scene, 4).at(0), 27, 1e-5);
}

TEST_F(Gltf, RotationsTakeTheShortArcAtAnEvenSpeed) {
  place_triangle();
  animate(0, "rotation", {0, 4}, {0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f});
  Scene scene = load();
  EXPECT_TRUE(are_near(corners_at(scene, 1), {0, 0, 0, 0.8660254f, 0.5f, 0, -0.5f, 0.8660254f, 0}));
}

TEST_F(Gltf, AllThatHangsOnANodeMovesWithIt) {
  place_triangle(",'translation':[0,1,0]");
  add("cameras", "{'type':'perspective','perspective':{'yfov':1}}");
  set("extensions", "{'KHR_lights_punctual':{'lights':[{'type':'point'}]}}");
  add("nodes", "{'camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}}");
  add("nodes", "{'children':[0,1]}");
  add("nodes", "{'children':[2],'scale':[2,2,2]}");
  animate(2, "translation", {0, 1}, {0, 0, 0, 5, 0, 0});
  Scene scene = load();
  EXPECT_TRUE(are_near(corners_at(scene, 1), {10, 2, 0, 12, 2, 0, 10, 4, 0}));
  EXPECT_TRUE(is_near(scene.lights.at(0).transform.column(3), {10, 0, 0}));
  EXPECT_TRUE(is_near(in_file_axes(scene, scene.cameras.at(0).camera.transform).apply({0, 0, 1}),
                      {10, 0, -1}));
}

TEST_F(Gltf, AnAnimatedNodeMayHaveAMatrix) {
  place_triangle(",'matrix':[0,2,0,0, 3,0,0,0, 0,0,1,0, 7,7,7,1]");
  animate(0, "translation", {0}, {0, 0, 1});
  Scene scene = load();
  EXPECT_TRUE(are_near(corners_at(scene, 0), {0, 0, 1, 0, 2, 1, 3, 0, 1}));
}

TEST_F(Gltf, AnimationsPlayTogetherUnlessTheyShareANode) {
  place_triangle();
  place_triangle();
  for (const int node : {0, 0, 1}) {
    animate(node, "translation", {0}, {1, 0, 0});
  }
  EXPECT_THAT(default_animations(load().rig), ElementsAre(0U, 2U));
}

TEST_F(Gltf, PointersAnimateNodesAndWarnOfTheRest) {
  place_triangle();
  accessor("SCALAR", {0});
  accessor("VEC3", {4, 0, 0});
  const std::string channel = "{'sampler':0,'target':{'path':'pointer','extensions':"
                              "{'KHR_animation_pointer':{'pointer':";
  add("animations", "{'samplers':[{'input':1,'output':2}],'channels':[" + channel +
                        "'/nodes/0/translation'}}}}," + channel +
                        "'/materials/0/emissiveFactor'}}}}]}");
  Scene scene = load();
  EXPECT_EQ(corners_at(scene, 0).at(0), 4);
  expect_warning("other properties keep still");
}

TEST_F(Gltf, WarnsOfKeysOutOfOrder) {
  place_triangle();
  animate(0, "translation", {1, 0}, {1, 0, 0, 2, 0, 0});
  Scene scene = load();
  EXPECT_TRUE(are_near(corners_at(scene, 0), unit_triangle));
  expect_warning("out of order");
}

TEST_F(Gltf, MorphWeightsComeFromMeshNodeOrAnimation) {
  triangle_positions();
  accessor("VEC3", {0, 0, 1, 0, 0, 0, 0, 0, 0});
  accessor("VEC3", {0, 0, 10, 0, 0, 0, 0, 0, 0});
  place("{'attributes':{'POSITION':0},'targets':[{'POSITION':1},{'POSITION':2}]}", "",
        ",'weights':[0.5,0]");
  add("nodes", "{'mesh':0,'weights':[0,0.5]}");
  add("nodes", "{'mesh':0}");
  add("nodes", "{'mesh':0}");
  animate(2, "weights", {0, 1}, {0, 0, 2, 4});
  Scene scene = load();
  const auto heights = [](const Numbers &all) {
    return Numbers{all.at(2), all.at(11), all.at(20), all.at(29)};
  };
  EXPECT_TRUE(are_near(heights(corners(scene)), {0.5f, 5, 0.5f, 0.5f}));
  EXPECT_TRUE(are_near(heights(corners_at(scene, 0.5)), {0.5f, 5, 21, 0.5f}));
  EXPECT_EQ(scene.meshes.size(), 3U);
}

TEST_F(Gltf, MorphsNormalsAndUvs) {
  triangle_positions();
  accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
  accessor("VEC3", {0, 4, 2, 0, 0, 0, 0, 0, 0});
  accessor("VEC2", {0.25f, 0.25f, 0, 0, 0, 0});
  place("{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':3},"
        "'targets':[{'NORMAL':2,'TEXCOORD_0':3}]}",
        ",'weights':[1]");
  const Mesh mesh = load().meshes.at(0);
  EXPECT_TRUE(is_near(mesh.normals.at(0), {0, 0.8f, 0.6f}));
  EXPECT_TRUE(are_near(values_of(mesh, "UVMap"), {0.5f, 0.5f, 0, 1, 0, 1}));
}

// Nodes 0 and 1 are the joints; the second is bound at x = 1. The triangle's first corner goes
// with the first, its second with the second, and its third with both.
class GltfSkin : public Gltf {
protected:
  void place_skinned(const std::string &more_root = "", const std::string &more_primitive = "",
                     std::uint8_t second_joint = 1) {
    add("nodes", "{'children':[1]" + more_root + "}");
    add("nodes", "{'translation':[1,0,0]}");
    triangle_positions();
    accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
    accessor<std::uint8_t>("VEC4", {0, 99, 0, 0, second_joint, 0, 0, 0, 0, 0, 0, 0});
    accessor("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0});
    accessor<std::uint16_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1});
    accessor("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2});
    accessor("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                      1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
    add("skins", "{'joints':[0,1],'inverseBindMatrices':6}");
    place("{'attributes':{'POSITION':0,'NORMAL':1,'JOINTS_0':2,'WEIGHTS_0':3,'JOINTS_1':4,"
          "'WEIGHTS_1':5}" +
              more_primitive + "}",
          ",'skin':0,'translation':[50,50,50]", ",'weights':[1]");
  }
};

TEST_F(GltfSkin, JointsAloneMoveTheVertices) {
  place_skinned();
  animate(1, "translation", {0, 1}, {1, 0, 0, 1, 0, 4});
  Scene scene = load();
  EXPECT_TRUE(are_near(corners(scene), unit_triangle));
  EXPECT_TRUE(are_near(corners_at(scene, 1), {0, 0, 0, 1, 0, 4, 0, 1, 2}));
  EXPECT_TRUE(are_near(corners_at(scene, 0), unit_triangle));
}

TEST_F(GltfSkin, MorphsComeFirstAndNormalsTurn) {
  place_skinned(",'rotation':[0,1,0,1]", ",'targets':[{'POSITION':1}]");
  const Scene scene = load();
  EXPECT_TRUE(are_near(corners(scene), {1, 0, 0, 1, 0, -1, 1, 1, 0}));
  EXPECT_TRUE(is_near(scene.meshes[0].normals.at(0), {1, 0, 0}));
}

TEST_F(GltfSkin, MirroredJointsKeepTheOutsideOut) {
  place_skinned(",'scale':[-1,1,1]");
  EXPECT_TRUE(are_near(corners(load()), {0, 0, 0, 0, 1, 0, -1, 0, 0}));
}

TEST_F(GltfSkin, RefusesAJointOutOfRange) {
  place_skinned("", "", 2);
  expect_refusal("JOINTS_0: joint 2 is out of range");
}

TEST_F(GltfSkin, ValidationFindsADamagedRig) {
  place_skinned();
  animate(1, "translation", {0}, {1, 0, 0});
  const Scene scene = load();
  const auto complaint = [&](void (*damage)(Rig &)) {
    Scene copy = scene;
    damage(copy.rig);
    return input_error_of([&] { validate(copy); });
  };
  EXPECT_THAT(complaint([](Rig &rig) { rig.bones[0].parent = 0; }), HasSubstr("has a parent"));
  EXPECT_THAT(complaint([](Rig &rig) { rig.attachments.push_back({.index = 1}); }),
              HasSubstr("does not exist"));
  EXPECT_THAT(complaint([](Rig &rig) { rig.deformers[0].joints.pop_back(); }),
              HasSubstr("uses a joint"));
  EXPECT_THAT(complaint([](Rig &rig) { rig.deformers[0].rest.normals.pop_back(); }),
              HasSubstr("for each vertex"));
  EXPECT_THAT(complaint([](Rig &rig) { rig.animations[0].tracks[0].values.pop_back(); }),
              HasSubstr("wrong number of values"));
}

} // namespace
} // namespace tandem::test
