#include "import/meshes/model_folder.h"
#include "scene/import/assimp/assimp.h"
#include "scene/model/pose.h"

#include <fmt/format.h>

namespace tandem::test {
namespace {

std::string dae_source(const char *id, const char *numbers, int count,
                       const std::vector<const char *> &names, const char *type = "float") {
  std::string params;
  for (const char *name : names) {
    params += fmt::format("<param name='{}' type='{}'/>", name, type);
  }
  const std::size_t stride = std::string_view(type) == "float4x4" ? 16 : names.size();
  return fmt::format("<source id='{0}'><float_array id='{0}-a' count='{1}'>{2}</float_array>"
                     "<technique_common><accessor source='#{0}-a' count='{3}' stride='{4}'>{5}"
                     "</accessor></technique_common></source>\n",
                     id, count * stride, numbers, count, stride, params);
}

// A concave quad with one material.
struct Dae {
  std::string asset = "<up_axis>Z_UP</up_axis>";
  std::string parameters;
  std::string phong;
  std::string libraries;
  std::string nodes = "<node id='a'>" + quad() + "</node>";

  static std::string quad() {
    return "<instance_geometry url='#quad'><bind_material><technique_common><instance_material "
           "symbol='s' target='#paint'/></technique_common></bind_material></instance_geometry>";
  }

  [[nodiscard]] std::string text() const {
    return "<?xml version='1.0'?>\n<COLLADA version='1.4.1'><asset>" + asset +
           "</asset>\n<library_effects><effect id='e'><profile_COMMON>" + parameters +
           "<technique sid='t'><phong>" + phong +
           "</phong></technique></profile_COMMON></effect></library_effects>\n"
           "<library_materials><material id='paint'><instance_effect url='#e'/></material>"
           "</library_materials>\n<library_geometries><geometry id='quad'><mesh>" +
           dae_source("p", "0 0 0 2 1 0 4 0 0 2 3 0", 4, {"X", "Y", "Z"}) +
           "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
           "<polylist count='1' material='s'><input semantic='VERTEX' source='#v' offset='0'/>"
           "<vcount>4</vcount><p>0 1 2 3</p></polylist></mesh></geometry></library_geometries>\n" +
           libraries + "<library_visual_scenes><visual_scene id='all'>" + nodes +
           "</visual_scene></library_visual_scenes>\n"
           "<scene><instance_visual_scene url='#all'/></scene></COLLADA>\n";
  }
};

TEST(Collada, KeepsInstancesUnitsAndAxes) {
  Dae dae;
  dae.nodes += "<node><translate>0 100 0</translate><instance_node url='#a'/></node>";
  dae.asset = "<unit meter='0.01'/><up_axis>Y_UP</up_axis>";
  ModelFolder folder;
  const Scene scene = folder.read("A.DAE", dae.text());
  ASSERT_EQ(scene.meshes.size(), 1U);
  ASSERT_EQ(scene.objects.size(), 2U);
  EXPECT_THAT(corner_numbers(scene.meshes[0]),
              ElementsAre(2, 3, 0, 0, 0, 0, 2, 1, 0, 2, 1, 0, 4, 0, 0, 2, 3, 0));
  EXPECT_TRUE(is_near(scene.objects[1].transform.apply({100, 0, 200}), {1, -2, 1}));
  EXPECT_THAT(scene.meshes[0].place.file, HasSubstr("A.DAE"));
  EXPECT_THAT(folder.warnings.lines, IsEmpty());
}

TEST(Collada, ReadsTheSameHoweverItIsSaved) {
  ModelFolder folder;
  const std::vector<float> corners = corner_numbers(folder.mesh("a.dae", Dae().text()));
  for (const std::string &form : saved_forms(Dae().text())) {
    EXPECT_EQ(corner_numbers(folder.mesh("a.dae", form)), corners);
  }
}

TEST(Collada, PhongBecomesPrincipledWithItsTexture) {
  ModelFolder folder;
  folder.write_pixel("maps/old wood.tga", {255, 0, 0, 128});
  const Dae dae = {
      .phong = "<diffuse><texture texture='i' texcoord='0'/></diffuse><emission><color>1 2 3 1"
               "</color></emission><shininess><float>30</float></shininess>",
      .libraries = "<library_images><image id='i'><init_from>file:///C:/me/Maps/Old%20Wood.tga"
                   "</init_from></image></library_images>"};
  const Scene scene = folder.read("a.dae", dae.text());
  const ShaderGraph &graph = scene.shaders[scene.meshes.at(0).slots[0].shader].graph;
  const Node *surface = node_of_type(graph, "principled_bsdf");
  EXPECT_FLOAT_EQ(input_value<float>(surface, "roughness"), 0.5f);
  EXPECT_TRUE(is_near(input_value<Vector3>(surface, "emission_color"), {1, 2, 3}));
  for (const char *input : {"base_color", "alpha"}) {
    const auto name = input_value<std::string>(node_feeding(graph, surface, input), "filename");
    EXPECT_EQ(name, folder / "maps/old wood.tga");
  }
  EXPECT_THAT(folder.warnings.lines, IsEmpty());
}

TEST(Collada, CamerasMayHaveOneAngleOrBeOrthographic) {
  Dae dae;
  dae.libraries =
      "<library_cameras><camera id='c'><optics><technique_common><perspective><yfov>90"
      "</yfov></perspective></technique_common></optics></camera><camera id='d'><optics>"
      "<technique_common><orthographic><xmag>6</xmag><aspect_ratio>2</aspect_ratio>"
      "</orthographic></technique_common></optics></camera></library_cameras>";
  dae.nodes += "<node id='top'><instance_camera url='#d'/></node>"
               "<node id='wide'><translate>1 2 3</translate><instance_camera url='#c'/></node>";
  const Scene scene = ModelFolder().read("a.dae", dae.text());
  ASSERT_EQ(scene.cameras.size(), 2U);
  EXPECT_EQ(scene.cameras[0].camera.type, CameraType::Orthographic);
  EXPECT_TRUE(is_near(scene.cameras[0].camera.transform.apply({0, 1, 1}), {0, 3, -1}));
  EXPECT_EQ(scene.cameras[1].name, "wide");
  EXPECT_FLOAT_EQ(scene.cameras[1].camera.field_of_view, PI / 2);
  EXPECT_TRUE(is_near(scene.cameras[1].camera.transform.apply({0, 0, 1}), {1, 2, 2}));
}

TEST(Collada, ALampOfOneMakesAWhiteSurfaceWhite) {
  Dae dae;
  dae.libraries = "<library_lights><light id='l'><technique_common><point><color>1 1 1</color>"
                  "</point></technique_common></light></library_lights>";
  dae.nodes += "<node><translate>2 1.5 10</translate><instance_light url='#l'/></node>";
  const Light lamp = ModelFolder().read("a.dae", dae.text()).lights.at(0);
  const float irradiance = lamp.strength.x / (4 * PI * 10 * 10);
  EXPECT_NEAR(irradiance / PI, 1, 1e-4);
}

TEST(Collada, AnAnimatedBoneMovesItsVertices) {
  Dae dae;
  dae.libraries =
      "<library_controllers><controller id='skin'><skin source='#quad'><source id='j'>"
      "<Name_array id='j-a' count='1'>bone</Name_array><technique_common><accessor source='#j-a' "
      "count='1'><param name='JOINT' type='name'/></accessor></technique_common></source>" +
      dae_source("b", "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1", 1, {"TRANSFORM"}, "float4x4") +
      dae_source("w", "1", 1, {"WEIGHT"}) +
      "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' source='#b'/>"
      "</joints><vertex_weights count='4'><input semantic='JOINT' source='#j' offset='0'/>"
      "<input semantic='WEIGHT' source='#w' offset='1'/><vcount>0 0 0 1</vcount><v>0 0</v>"
      "</vertex_weights></skin></controller></library_controllers>"
      "<library_animations><animation id='rise'>" +
      dae_source("in", "0 2", 2, {"TIME"}) + dae_source("out", "0 0 0 0 0 8", 2, {"X", "Y", "Z"}) +
      "<sampler id='k'><input semantic='INPUT' source='#in'/><input semantic='OUTPUT' "
      "source='#out'/></sampler><channel source='#k' target='bone/t'/></animation>"
      "</library_animations>";
  dae.nodes = "<node id='bone' sid='bone'><translate sid='t'>0 0 0</translate></node>"
              "<node><instance_controller url='#skin'/></node>";
  Scene scene = ModelFolder().read("a.dae", dae.text());
  pose(scene, default_animations(scene.rig), 0.5);
  EXPECT_THAT(corner_numbers(scene.meshes.at(0)),
              ElementsAre(2, 3, 2, 0, 0, 0, 2, 1, 0, 2, 1, 0, 4, 0, 0, 2, 3, 2));
}

TEST(Collada, APolygonMayHaveHoles) {
  const std::string text = replace_all(
      replace_all(Dae().text(), dae_source("p", "0 0 0 2 1 0 4 0 0 2 3 0", 4, {"X", "Y", "Z"}),
                  dae_source("p", "0 0 0 4 0 0 4 4 0 0 4 0 1 1 0 2 1 0 1 3 0", 7, {"X", "Y", "Z"})),
      "<vcount>4</vcount><p>0 1 2 3</p>",
      "<input semantic='TEXCOORD' source='#p' offset='1'/><ph><p>0 0 1 1 2 2 3 3</p><h>4 4 5 5 6 "
      "6</h></ph>");
  ModelFolder folder;
  const Mesh mesh = folder.mesh("a.dae", replace_all(text, "polylist", "polygons"));
  float area = 0;
  for (const auto &[a, b, c] : mesh.triangles) {
    area += length(cross(mesh.positions[b] - mesh.positions[a],
                         mesh.positions[c] - mesh.positions[a])) /
            2;
  }
  EXPECT_EQ(area, 15);
  EXPECT_EQ(mesh.attributes.at(0).values.at(2), mesh.positions[1].x);
  EXPECT_THAT(folder.warnings.lines, IsEmpty());
}

TEST(Collada, HiddenNodesAndTheirChildrenAreLeftOut) {
  Dae dae;
  dae.nodes += "<node><instance_node url='#a'/><extra><technique profile='FCOLLADA'>"
               "<visibility>0</visibility></technique></extra></node>";
  EXPECT_EQ(ModelFolder().read("a.dae", dae.text()).objects.size(), 1U);
}

TEST(Collada, CamerasAndLampsPointAtTheirTargets) {
  const std::string target =
      "<extra><technique profile='MAX3D'><target>#a</target></technique></extra>";
  Dae dae;
  dae.libraries =
      "<library_cameras><camera id='c'><optics><technique_common><perspective><yfov>90"
      "</yfov></perspective></technique_common></optics>" +
      target +
      "</camera></library_cameras><library_lights><light id='l'><technique_common><spot>"
      "<color>1 1 1</color></spot></technique_common>" +
      target + "</light></library_lights>";
  dae.nodes += "<node><translate>0 -5 0</translate><instance_camera url='#c'/></node>"
               "<node><translate>3 0 0</translate><instance_light url='#l'/></node>";
  const Scene scene = ModelFolder().read("a.dae", dae.text());
  EXPECT_TRUE(is_near(scene.cameras.at(0).camera.transform.apply({1, 2, 5}), {1, 0, 2}));
  EXPECT_TRUE(is_near(scene.lights.at(0).transform.apply({0, 0, -3}), {0, 0, 0}));
}

TEST(Collada, MapCoordinatesKeepTheirDigits) {
  Dae dae;
  dae.nodes = "<node><translate>0 5400000.01 0</translate>" + Dae::quad() + "</node>";
  const Scene scene = ModelFolder().read(
      "a.dae", replace_all(dae.text(), "0 0 0 2 1 0 4 0 0 2 3 0",
                           "500000.01 0 0 500002.01 1 0 500004.01 0 0 500002.01 3 0"));
  const Mesh &mesh = scene.meshes.at(0);
  const Vector3 corner = scene.objects[0].transform.apply(mesh.positions[mesh.triangles[0][1]]);
  EXPECT_NEAR(scene.setup.origin[0] + corner.x, 500000.01, 1e-5);
  EXPECT_NEAR(scene.setup.origin[1] + corner.y, 5400000.01, 1e-5);
}

#ifdef __linux__
// What is never put there cannot be left behind by a signal.
TEST(Collada, NeedsNoTemporaryFolder) {
  ModelFolder folder;
  const std::string usual = std::filesystem::temp_directory_path().string();
  ::setenv("TMPDIR", (folder.path() / "none").c_str(), 1);
  EXPECT_NO_THROW(folder.read("a.dae", Dae().text()));
  ::setenv("TMPDIR", usual.c_str(), 1);
}
#endif

TEST(Collada, BrokenFilesNameTheCause) {
  std::string doubling = "<node id='n0'/>";
  for (int i = 0; i < 40; i++) {
    doubling += fmt::format(
        "<node id='n{1}'><instance_node url='#n{0}'/><instance_node url='#n{0}'/></node>", i,
        i + 1);
  }
  ModelFolder folder;
  for (const auto &[text, cause] :
       {std::pair{Dae().text().substr(0, 120), "a.dae:3: the file is cut short"},
        {"<html/>", "a.dae: this is not a Collada file"},
        {replace_all(Dae().text(), "0 1 2 3", "0 1 2 9"), "a.dae: the file is broken"},
        {Dae{.nodes = "<node id='a'><instance_node url='#a'/></node>"}.text(),
         "a.dae: the node 'a' is an instance within itself"},
        {replace_all(Dae().text(), "'12'", "'4000000000'"),
         "count '4000000000' of a 'float_array'"},
        {Dae{.nodes = doubling}.text(), "more than 500000 nodes"}}) {
    EXPECT_THAT(folder.error("a.dae", text), HasSubstr(cause));
  }
}

// Assimp follows the parameter to itself for ever.
TEST(Collada, AssimpIsStoppedAtItsLimits) {
  const Dae dae = {.parameters =
                       "<newparam sid='x'><sampler2D><source>x</source></sampler2D></newparam>",
                   .phong = "<diffuse><texture texture='x' texcoord='0'/></diffuse>"};
  ModelFolder folder;
  const auto path = folder.write("a.dae", dae.text());
  const auto error_with = [&](HelperLimits limits) {
    return input_error_of([&] { read_collada(path, limits, folder.warnings.log); });
  };
  EXPECT_THAT(error_with({0.2, 0x1p40}), HasSubstr("a.dae: Assimp took more than 0 s"));
  EXPECT_THAT(error_with({60, 0x1p20}), HasSubstr("a.dae: Assimp took more than 1 MiB"));
}

} // namespace
} // namespace tandem::test
