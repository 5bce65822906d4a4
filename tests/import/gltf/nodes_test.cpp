#include "import/gltf/gltf_fixture.h"
#include "util/choice.h"

#include <numbers>

namespace tandem::test {
namespace {

TEST_F(Gltf, ComposesTransformsDownTheTree) {
  place_triangle(",'translation':[1,0,0],'rotation':[0,0,0.7071068,0.7071068],'scale':[2,3,1]");
  add("nodes", "{'children':[0],'matrix':[1,0,0,0, 0,0,1,0, 0,-1,0,0, 10,20,30,1]}");
  EXPECT_TRUE(are_near(corners(load()), {11, 20, 30, 11, 20, 32, 8, 20, 30}));
}

TEST_F(Gltf, NodesShareTheirMeshEvenIfMirrored) {
  place_triangle();
  add("nodes", "{'mesh':0,'scale':[-1,1,1]}");
  const Scene scene = load();
  EXPECT_EQ(scene.meshes.size(), 1U);
  EXPECT_TRUE(are_near(corners(scene), {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 1, 0}));
}

TEST_F(Gltf, LeavesOutHiddenNodes) {
  place_triangle();
  place_triangle(",'scale':[0,0,0]");
  place_triangle();
  add("nodes", "{'children':[2],'extensions':{'KHR_node_visibility':{'visible':false}}}");
  EXPECT_TRUE(are_near(corners(load()), unit_triangle));
}

TEST_F(Gltf, InstancesArePlacedWithinTheirNode) {
  accessor("VEC3", {0, 0, 0, 0, 0, 1});
  accessor<std::int16_t>("VEC4", {0, 0, 0, 32767, 0, 0, 32767, 0}, ",'normalized':true");
  accessor("VEC3", {1, 1, 1, 3, 1, 1});
  place_triangle(",'scale':[2,2,2],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':"
                 "{'TRANSLATION':0,'ROTATION':1,'SCALE':2}}}");
  EXPECT_TRUE(are_near(corners(load()), {0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2, -6, 0, 2, 0, -2, 2}));
}

TEST_F(Gltf, InstancesStayInstances) {
  constexpr std::size_t count = 100'000;
  accessor("VEC3", Numbers(3 * count, 1));
  place_triangle(",'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}");
  const Scene scene = load();
  EXPECT_EQ(scene.objects.size(), count);
  EXPECT_EQ(scene.meshes.size(), 1U);
}

TEST_F(Gltf, VeryManyInstancesBecomeAnArray) {
  constexpr std::size_t count = 300'000;
  accessor("VEC3", Numbers(3 * count, 1));
  place_triangle(",'scale':[2,2,2],"
                 "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}");
  const Scene scene = load();
  constexpr std::size_t separate = 1 << 18;
  ASSERT_EQ(scene.objects.size(), separate + 1);
  const Instances &instances = scene.instances.at(scene.objects.back().instances);
  ASSERT_EQ(instances.transforms.size(), count - separate);
  const Vector3 place = (scene.objects.back().transform * instances.transform(7)).column(3);
  EXPECT_TRUE(are_near({place.x, place.y, place.z}, {2, -2, 2}));
}

TEST_F(Gltf, ShowsTheDefaultSceneOrTheChosenOne) {
  place_triangle(",'translation':[5,0,0]");
  place_triangle();
  add("scenes", "{'name':'Far','nodes':[0]}");
  add("scenes", "{'nodes':[1]}");
  EXPECT_EQ(corners(load()).at(0), 5);
  set("scene", "1");
  EXPECT_TRUE(are_near(corners(load()), unit_triangle));
  EXPECT_EQ(corners(load({.scene = "far"})).at(0), 5);
  EXPECT_EQ(corners(load({.scene = "0"})).at(0), 5);
  EXPECT_THAT(input_error_of([&] { load({.scene = "near"}); }), HasSubstr("has 0 'Far', 1"));
}

TEST_F(Gltf, NodesInMapCoordinatesKeepTheirDigits) {
  place_triangle(",'translation':[5400000.01,0,0]");
  add("cameras", "{'type':'perspective','perspective':{'yfov':1}}");
  add("nodes", "{'camera':0,'translation':[5400000.03,0,0]}");
  const Scene scene = load();
  const double origin = scene.setup.origin[0];
  EXPECT_NEAR(origin + corners(scene).at(0), 5400000.01, 1e-5);
  EXPECT_NEAR(origin + scene.cameras.at(0).camera.transform.column(3).x, 5400000.03, 1e-5);
}

TEST_F(Gltf, ShowsMeshesThatNoNodePlaces) {
  triangle_positions();
  add("meshes", "{'primitives':[{'attributes':{'POSITION':0}}]}");
  EXPECT_TRUE(are_near(corners(load()), unit_triangle));
}

TEST_F(Gltf, VariantsSwapMaterials) {
  add("materials", "{'name':'plain'}");
  add("materials", "{'name':'silk'}");
  set("extensions", "{'KHR_materials_variants':{'variants':[{'name':'Cheap'},{'name':'Dear'}]}}");
  square(",'material':0,'extensions':{'KHR_materials_variants':"
         "{'mappings':[{'material':1,'variants':[1]}]}}");
  const auto material = [&](const std::string &variant) {
    const Scene scene = load({.variant = variant});
    return scene.shaders[scene.meshes.at(0).slots[0].shader].name;
  };
  EXPECT_EQ(material(""), "plain");
  EXPECT_EQ(material("Cheap"), "plain");
  EXPECT_EQ(material("Dear"), "silk");
}

TEST_F(Gltf, CamerasLookAlongMinusZAndIgnoreScale) {
  add("cameras", "{'type':'perspective','perspective':"
                 "{'yfov':0.5,'aspectRatio':2,'znear':0.25,'zfar':50}}");
  add("cameras", "{'type':'orthographic','orthographic':{'xmag':6,'ymag':4,'znear':0,'zfar':9}}");
  add("nodes", "{'camera':1}");
  add("nodes", "{'camera':0,'translation':[1,2,3],'scale':[7,7,7]}");
  const Scene scene = load();
  const NamedCamera &lens = scene.cameras.at(0);
  EXPECT_TRUE(are_near(
      {lens.camera.field_of_view, lens.aspect, lens.camera.near_clip, lens.camera.far_clip},
      {0.5f, 2, 0.25f, 50}));
  EXPECT_TRUE(is_near(in_file_axes(scene, lens.camera.transform).apply({1, 1, 1}), {2, 3, 2}));
  const NamedCamera &flat = scene.cameras.at(1);
  EXPECT_EQ(flat.camera.type, CameraType::Orthographic);
  EXPECT_EQ(flat.aspect, 1.5f);
  EXPECT_TRUE(is_near(in_file_axes(scene, flat.camera.transform).apply({1, 1, 1}), {4, 4, -1}));
}

TEST_F(Gltf, CamerasAnswerToTheirOwnNameAndTheirNodes) {
  add("cameras", "{'name':'Wide','type':'perspective','perspective':{'yfov':1}}");
  add("cameras", "{'name':'Tele','type':'perspective','perspective':{'yfov':0.1}}");
  add("nodes", "{'camera':0}");
  add("nodes", "{'camera':1,'name':'Crane'}");
  const Scene scene = load();
  const std::vector<std::string> names = {scene.cameras.at(0).name, scene.cameras.at(1).name};
  EXPECT_THAT(names, ElementsAre("Wide", "Crane (Tele)"));
  EXPECT_EQ(util::choose("crane", names, "camera", {}), 1U);
  EXPECT_EQ(util::choose("Tele", names, "camera", {}), 1U);
}

TEST_F(Gltf, WarnsOfACameraThatShowsNothing) {
  add("cameras", "{'type':'perspective','perspective':{'yfov':0}}");
  add("nodes", "{'camera':0}");
  EXPECT_TRUE(load().cameras.empty());
  expect_warning("cameras[0] is left out");
}

// In lux, on a level floor at the origin. The lamp points down.
double illuminance(const std::string &light, const std::string &position) {
  GltfBuilder file;
  file.set("extensions", "{'KHR_lights_punctual':{'lights':[{" + light + "}]}}");
  file.add("nodes", "{'translation':[" + position + "],'rotation':[-1,0,0,1],'scale':[3,3,3]," +
                        "'extensions':{'KHR_lights_punctual':{'light':0}}}");
  const Scene lit = file.load();
  Scene scene = floor_scene();
  scene.lights = lit.lights;
  scene.shaders.push_back(lit.shaders.at(lit.lights.at(0).shader));
  scene.lights[0].shader = static_cast<Index>(scene.shaders.size() - 1);
  return brightness(scene, 16) * std::numbers::pi * 683;
}

TEST_F(Gltf, LightsHavePhotometricUnits) {
  EXPECT_NEAR(illuminance("'type':'directional','intensity':50", "0,2,0"), 50, 0.05);
  EXPECT_NEAR(illuminance("'type':'point','intensity':100", "0,2,0"), 25, 0.05);
  EXPECT_NEAR(illuminance("'type':'point','intensity':120,'color':[1,0,0]", "0,2,0"), 10, 0.05);
}

TEST_F(Gltf, SpotsFadeBetweenTheirCones) {
  const std::string spot =
      "'type':'spot','intensity':125,'spot':{'innerConeAngle':0.65,'outerConeAngle':0.9}";
  EXPECT_NEAR(illuminance(spot, "3,4,0"), 4, 0.01);
  const double inward = (std::sqrt(0.5) - std::cos(0.9)) / (std::cos(0.65) - std::cos(0.9));
  EXPECT_NEAR(illuminance(spot, "3.5355,3.5355,0"), 3.5355 * inward * inward, 0.02);
  EXPECT_EQ(illuminance(spot, "4,3,0"), 0);
}

TEST_F(Gltf, LightsEndAtTheirRange) {
  EXPECT_NEAR(illuminance("'type':'point','intensity':64,'range':4", "0,2,0"), 15, 0.05);
  EXPECT_EQ(illuminance("'type':'point','intensity':64,'range':1.9", "0,2,0"), 0);
}

} // namespace
} // namespace tandem::test
