#include "scene/import/cycles_xml.h"
#include "shading.h"
#include "support/errors.h"
#include "support/rasters.h"
#include "support/temporary_folder.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr const char *triangle = R"(<mesh P="0 0 0  1 0 0  0 1 0" nverts="3" verts="0 1 2"/>)";

std::string within(const std::string &tag, const std::string &body) {
  return "<" + tag + ">" + body + "</" + tag.substr(0, tag.find(' ')) + ">";
}

class CyclesXml : public testing::Test {
protected:
  Scene read_bytes(const std::string &bytes) {
    return read_cycles_xml(folder_.write("scene.xml", bytes), warnings_.log);
  }

  // The body starts on line 2.
  Scene read(const std::string &body) { return read_bytes(within("cycles", "\n" + body + "\n")); }

  auto says(int line, const std::string &cause, const std::string &file = "scene.xml") {
    return AllOf(StartsWith(folder_ / file + ":" + std::to_string(line) + ": "), HasSubstr(cause));
  }

  std::string error_of(const std::string &body) {
    return input_error_of([&] { const Compiled compiled(read(body)); });
  }

  TemporaryFolder folder_;
  Warnings warnings_;
};

TEST_F(CyclesXml, OnlyAFileWithNoCameraOrNoLightAtAllGetsOurs) {
  const scene::Setup bare = read(triangle).setup;
  EXPECT_TRUE(bare.needs_camera && bare.needs_world);
  EXPECT_FALSE(read(std::string("<camera/>") + triangle).setup.needs_camera);
  for (const std::string light :
       {"<background/>", "<light/>", R"(<shader name="a"><emission name="b"/></shader>)",
        R"(<shader name="a"><principled_volume name="b" blackbody_intensity="1"/></shader>)"}) {
    EXPECT_FALSE(read(light + triangle).setup.needs_world) << light;
  }
}

TEST_F(CyclesXml, OneTransformIsMatrixTranslateRotateScale) {
  const Scene scene = read(within(R"(transform scale="2 1 1" rotate="90 0 0 1" translate="1 0 0"
                                     matrix="0 0 1 0  0 1 0 0  -1 0 0 0  10 20 30 1")",
                                  triangle));
  EXPECT_TRUE(is_near(scene.objects.at(0).transform.apply({1, 0, 0}), {10, 22, 31}));
}

TEST_F(CyclesXml, ATransformAppliesToItsChildrenOnlyAndAfterTheirOwn) {
  const std::string inner = within(R"(transform translate="1, 0, 0")", triangle);
  const Scene scene = read(within(R"(transform scale="2 2 2")", inner + triangle) + triangle);
  ASSERT_EQ(scene.objects.size(), 3U);
  EXPECT_EQ(scene.objects[0].transform.apply({1, 0, 0}).x, 4);
  EXPECT_EQ(scene.objects[1].transform.apply({1, 0, 0}).x, 2);
  EXPECT_EQ(scene.objects[2].transform.apply({1, 0, 0}).x, 1);
}

TEST_F(CyclesXml, StateIsInheritedAndEndsWithItsElement) {
  const std::string inner = within(R"(state interpolation="smooth" object="thing")", triangle);
  const Scene scene = read(R"(<shader name="paint"/>
                              <object name="thing" shadow_terminator_geometry_offset="0.5"/>)" +
                           within(R"(state shader="paint")", inner + triangle) + triangle);
  ASSERT_EQ(scene.meshes.size(), 3U);
  EXPECT_EQ(scene.shaders.at(scene.meshes[0].slots[0].shader).name, "paint");
  EXPECT_TRUE(scene.meshes[0].slots[0].smooth);
  EXPECT_EQ(scene.objects[0].terminator_offset, 0.5f);
  EXPECT_FALSE(scene.meshes[1].slots[0].smooth);
  EXPECT_EQ(scene.meshes[2].slots[0].shader, default_shader);
}

TEST_F(CyclesXml, PolygonsAreFansThatKeepTheirCornersUv) {
  const Scene scene = read(R"(<mesh P="0 0 0  1 0 0  1 1 0  0 1 0" nverts="4 3"
                                    verts="0 1 2 3  3 2 1" UV="0 1 2 3 4 5 6 7  8 9 10 11 12 13"/>)");
  const std::vector<std::array<Index, 3>> triangles = {{0, 1, 2}, {0, 2, 3}, {3, 2, 1}};
  const std::vector<float> uv = {0, 1, 2, 3, 4, 5, 0, 1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
  EXPECT_EQ(scene.meshes.at(0).triangles, triangles);
  EXPECT_EQ(scene.meshes.at(0).attributes.at(0).values, uv);
}

TEST_F(CyclesXml, AttributesTakeTheirWidthFromTheirLength) {
  const Scene scene = read(R"(<mesh P="0 0 0  1 0 0  1 1 0  0 1 0" nverts="4" verts="0 1 2 3">
      <attribute name="heat" values="1 2 3 4"/>
      <attribute name="wear" domain="corner" values="5 6 7 8"/>
      <attribute name="paint" domain="face" values="1 0 2"/> </mesh>)");
  const Mesh &mesh = scene.meshes.at(0);
  EXPECT_THAT(mesh.attributes.at(0).values, ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(mesh.attributes.at(1).values, ElementsAre(5, 6, 7, 5, 7, 8));
  EXPECT_THAT(mesh.attributes.at(2).values, ElementsAre(1, 0, 2, 1, 0, 2));
  EXPECT_EQ(mesh.attributes.at(2).width, 3U);
  EXPECT_THAT(mesh.continues_polygon, ElementsAre(false, true));
}

TEST_F(CyclesXml, ASubdividedMeshWithNoLevelStandsForItsSmoothLimit) {
  const std::string start =
      "<mesh P='0 0 0 1 0 0 0 1 0' nverts='3' verts='0 1 2' subdivision='catmull-clark'";
  const Scene scene = read(start + "/>" + start + " subdivision_level='2'/>");
  EXPECT_EQ(scene.meshes.at(0).triangles.size(), 1536U);
  EXPECT_TRUE(scene.meshes.at(0).slots[0].smooth);
  EXPECT_EQ(scene.meshes.at(1).triangles.size(), 24U);
  EXPECT_FALSE(scene.meshes.at(1).slots[0].smooth);
}

TEST_F(CyclesXml, ADicingRateOrTrueDisplacementMakesSubdivisionAdaptive) {
  const std::string start =
      "<mesh P='0 0 0 1 0 0 0 1 0' nverts='3' verts='0 1 2' subdivision='linear'";
  const Scene scene =
      read("<shader name='rock' displacement_method='true'><displacement name='lift'/>"
           "<connect from='lift displacement' to='output displacement'/></shader>" +
           start + " dicing_rate='3'/>" + within("state dicing_rate='2'", start + "/>") +
           within("state shader='rock'", start + "/>"));
  for (std::size_t i = 0; i < 3; i++) {
    EXPECT_EQ(scene.meshes.at(i).triangles.size(), 1U);
    EXPECT_EQ(scene.meshes[i].dicing.value_or(Dicing{.pixel_size = 0}).pixel_size, 3 - i);
  }
}

TEST_F(CyclesXml, LaterSettingsAddToEarlierOnes) {
  const Scene scene = read(R"(<camera width="30" height="20"/> <camera height="10" fov="1"/>
      <integrator max_bounce="3"/> <integrator seed="5"/> <film exposure="2"/> <film/>)");
  EXPECT_EQ(scene.camera.width, 30);
  EXPECT_EQ(scene.camera.height, 10);
  EXPECT_EQ(scene.camera.field_of_view, 1);
  EXPECT_EQ(scene.integrator.max_bounces, 3);
  EXPECT_EQ(scene.integrator.seed, 5);
  EXPECT_EQ(scene.film.exposure, 2);
  EXPECT_THAT(warnings_.lines, IsEmpty());
}

TEST_F(CyclesXml, Lights) {
  const Scene scene = read(R"(<light light_type="area" size="2" sizeu="3" sizev="4" use_mis="true"/>
      <light light_type="distant" angle="0.5"/> <light is_enabled="false"/>
      <light light_type="background" use_mis="1"/>)");
  ASSERT_EQ(scene.lights.size(), 2U);
  EXPECT_EQ(scene.lights[0].width, 6);
  EXPECT_EQ(scene.lights[0].height, 8);
  EXPECT_TRUE(scene.lights[0].visible_to_bounces);
  EXPECT_EQ(scene.lights[1].type, LightType::Sun);
  EXPECT_FALSE(scene.lights[1].visible_to_bounces);
  EXPECT_TRUE(scene.world.importance_sampled);
}

TEST_F(CyclesXml, LinksIgnoreTheCaseOfSocketsAndMayComeFirst) {
  const Scene scene = read(R"(<background> <connect from="sky Background" to="output SURFACE"/>
      <background name="sky" color="1, 2, +3e0" strength="2"/> </background>)");
  EXPECT_TRUE(is_near(world_value(Compiled(scene), {}), {2, 4, 6}));
}

std::string world_with_image(const std::string &attributes) {
  return within("background", "<environment_texture name='image' " + attributes +
                                  "/><connect from='image color' to='output surface'/>");
}

TEST_F(CyclesXml, IncludesInheritStateAndNameFilesFromTheirOwnFolder) {
  folder_.write("parts/deep/mesh.xml", within("cycles", triangle));
  folder_.write("parts/all.xml", within("cycles", R"(<include src="deep\mesh.xml"/>)" +
                                                      world_with_image("filename='sky.exr'")));
  util::write_image(folder_ / "parts/sky.exr", "exr",
                    make_raster(1, 3, util::ChannelType::Float, std::vector<float>{1, 2, 3}));
  const Scene scene = read(within("transform translate='0 0 5'", "<include src='parts/all.xml'/>"));
  EXPECT_EQ(scene.objects.at(0).transform.apply({}).z, 5);
  EXPECT_TRUE(is_near(world_value(Compiled(scene), {1, 0, 0}), {1, 2, 3}));
}

TEST_F(CyclesXml, AnImageOfWholeNumbersIsSrgbUnlessItIsTagged) {
  util::write_image(folder_ / "grey.png", "png",
                    make_raster(1, 1, util::ChannelType::Byte, std::vector<std::uint8_t>{128}));
  const auto value = [&](const std::string &attributes) {
    return world_value(Compiled(read(world_with_image(attributes))), {1, 0, 0}).x;
  };
  EXPECT_NEAR(value("filename='grey.png'"), 0.21586, 1e-5);
  EXPECT_NEAR(value("filename='grey.png' colorspace='sRGB'"), 0.21586, 1e-5);
  EXPECT_NEAR(value("filename='grey.png' colorspace='linear'"), 128.0 / 255, 1e-5);
  EXPECT_NEAR(value("filename='grey.png' colorspace='data'"), 128.0 / 255, 1e-5);
}

TEST_F(CyclesXml, TheBackgroundMayNameAShader) {
  const auto glow = [](const std::string &tag, const char *color) {
    return within(tag, std::string("<emission name='a' strength='1' color='") + color +
                           "'/><connect from='a emission' to='output surface'/>");
  };
  const auto sky_of = [&](const std::string &body) {
    return world_value(Compiled(read(glow("shader name='sky'", "1 2 3") + body)), {});
  };
  const std::string named = "<background shader='sky'/>";
  EXPECT_TRUE(is_near(sky_of(named), {1, 2, 3}));
  EXPECT_TRUE(is_near(sky_of(named + "<background transparent='false'/>"), {1, 2, 3}));
  EXPECT_TRUE(is_near(sky_of("<background use_shader='false'/>" + named), {}));
  EXPECT_THAT(warnings_.lines, IsEmpty());
  EXPECT_TRUE(is_near(sky_of(glow("background shader='sky'", "4 5 6")), {1, 2, 3}));
  EXPECT_THAT(warnings_.lines, ElementsAre(says(2, "give way to the shader 'sky'")));
  EXPECT_THAT(error_of(named), says(2, "no shader named 'sky'"));
}

TEST_F(CyclesXml, AHugeFileOfAnotherKindIsRefusedByItsStart) {
  const std::vector<std::pair<const char *, const char *>> cases = {
      {"", "this is not XML"},
      {"PK\3\4", "this is not XML"},
      {"<\1\2", "this is not XML"},
      {"<?xml version='1.0'?>\n<!-- A map. -->\n<osm version='0.6'><node/>",
       "root element is <osm>"}};
  for (const auto &[start, cause] : cases) {
    const std::filesystem::path path = folder_.write_huge("huge.xml", start);
    ASSERT_GT(util::FileStamp::of(path).size, 1e12);
    EXPECT_THAT(input_error_of([&] { read_cycles_xml(path, warnings_.log); }), HasSubstr(cause));
    EXPECT_THAT(error_of("<include src='huge.xml'/>"), HasSubstr(cause));
  }
}

TEST_F(CyclesXml, ALongFileMayStartWithAnyProlog) {
  const std::string scene = within("cycles", triangle + std::string(1 << 17, ' '));
  // The start that is looked at ends at each letter of the root's tag in turn.
  for (std::size_t length = (1 << 16) - 20; length < (1 << 16) + 2; length++) {
    EXPECT_EQ(read_bytes("<!--" + std::string(length, 'a') + "-->" + scene).objects.size(), 1);
  }
  std::string wide = "\xff\xfe";
  for (const char letter : "<?xml version='1.0'?>\n<!DOCTYPE cycles>\n" + scene) {
    wide += {letter, '\0'};
  }
  EXPECT_EQ(read_bytes(wide).objects.size(), 1);
  EXPECT_EQ(read_bytes("\xef\xbb\xbf\n" + scene).objects.size(), 1);
}

TEST_F(CyclesXml, ABadElementGivesFileLineAndCause) {
  const std::vector<std::pair<const char *, const char *>> cases = {
      {"<camera width=3/>", "not well-formed"},
      {"<camera width='wide'/>", "'wide', which is not a 32-bit whole number"},
      {"<camera width='99999999999'/>", "not a 32-bit whole number"},
      {"<camera width='0'/>", "must be at least 1"},
      {"<camera width='1' width='2'/>", "given twice"},
      {"<camera fov='45'/>", "in radians"},
      {"<camera fov='0,5'/>", "needs 1 number, but has 2"},
      {"<camera fov='nan'/>", "not a finite number"},
      {"<camera fov='1e39'/>", "not a finite number"},
      {"<camera fov='+-1'/>", "'+-1', which is not"},
      {"<camera nearclip='2' farclip='1'/>", "near clip"},
      {"<camera camera_type='ortho'/>", "must be one of: perspective, orthograph"},
      {"<camera aperturesize='1' focaldistance='0'/>", "the focal distance is 0"},
      {"<camera aperturesize='1' aperture_ratio='-1'/>", "the aperture's ratio is -1"},
      {"<camera shift_x='1e30'/>", "the lens's shift"},
      {"<camera camera_type='panorama' latitude_min='1' latitude_max='1'/>", "starts and ends"},
      {"<camera camera_type='panorama' panorama_type='fisheye_equidistant' fisheye_fov='180'/>",
       "in radians"},
      {"<film filter_type='tent'/>", "must be one of: box, gaussian"},
      {"<transform scale='0 1 1'><camera/></transform>", "cannot be inverted"},
      {"<transform translate='1 2'/>", "needs 3 numbers, but has 2"},
      {"<transform rotate='90 0 0 0'/>", "has no axis"},
      {"<light light_type='torch'/>", "must be one of: point, spot"},
      {"<light use_mis='maybe'/>", "true or false"},
      {"<light size='-1'/>", "at least 0"},
      {"<state shader='later'/><shader name='later'/>", "no shader named 'later'"},
      {"<shader/>", "needs the attribute 'name'"},
      {"<mesh P='0 0'/>", "not a multiple of 3"},
      {"<mesh P='0 0 0' nverts='3' verts='0 0 1'/>", "index 1, which is out of range"},
      {"<mesh P='0 0 0' nverts='3' verts='0 0 -1'/>", "index -1"},
      {"<mesh P='0 0 0' nverts='2' verts='0 0'/>", "polygon of 2 corners"},
      {"<mesh P='0 0 0' nverts='4' verts='0 0 0'/>", "adds up to 4 corners"},
      {"<mesh P='0 0 0' nverts='3' verts='0 0 0' UV='0 0'/>", "2 for each of the 3 corners"},
      {"<mesh P='0 0 0' N=''/>", "has 0 normals"},
      {"<mesh subdivision='loop'/>", "must be one of: catmull-clark"},
      {"<mesh P='0 0 0' nverts='3' verts='0 0 0' subdivision='linear' subdivision_level='9999'/>",
       "level 9999 would make"},
      {"<mesh P='0 0 0'><attribute name='a' values='1 2 3 4 5'/></mesh>", "1 to 4 for each"},
      {"<mesh><attribute name='a' domain='face' values='1'/></mesh>", "each of the 0 polygons"},
      {"<mesh><attribute name='a'/><attribute name='a'/></mesh>", "already has an attribute"},
      {"<include src='nowhere.xml'/>", "no such file"},
      {"<include src='scene.xml'/>", "cycle"},
      {"<include src='.'/>", "cannot include"},
  };
  for (const auto &[body, cause] : cases) {
    EXPECT_THAT(error_of(body), says(2, cause));
  }
}

TEST_F(CyclesXml, ABadGraphGivesFileLineAndCause) {
  const std::vector<std::pair<const char *, const char *>> cases = {
      {"<emission name='glow'/>", "already a node named 'glow'"},
      {"<glossy_bsdf distribution='phong'/>", "must be one of: ggx"},
      {"<connect from='glow' to='output surface'/>", "a node and a socket"},
      {"<connect from='gloom emission' to='output surface'/>", "the node 'gloom'"},
      {"<connect from='glow light' to='output surface'/>", "no output 'light'; it has: emission"},
      {"<connect from='glow emission' to='glow color'/>", "cannot be linked"},
      {"<connect from='glow emission'/>", "needs the attribute 'to'"},
  };
  for (const auto &[body, cause] : cases) {
    EXPECT_THAT(error_of(within("background", std::string("<emission name='glow'/>\n") + body)),
                says(3, cause));
  }
}

TEST_F(CyclesXml, AnErrorNamesTheLineWithinALongAttributeAndTheIncludedFile) {
  folder_.write("part.xml", "<cycles>\n<mesh P='0 0 0\n1 1 1\n2 x 2'/></cycles>");
  EXPECT_THAT(error_of("<include src='part.xml'/>"), says(4, "'x'", "part.xml"));
}

TEST_F(CyclesXml, RefusesWhatIsNotACyclesScene) {
  EXPECT_THAT(input_error_of([&] { read_bytes(""); }), says(1, "not well-formed"));
  EXPECT_THAT(input_error_of([&] { read_bytes("<scene/>"); }), says(1, "root element is <scene>"));
  EXPECT_THAT(input_error_of([&] { read_bytes("<cycles>\n<mesh P='0"); }), says(2, "well-formed"));
  EXPECT_THAT(input_error_of([&] { read_cycles_xml(folder_ / "absent.xml", warnings_.log); }),
              HasSubstr("absent.xml: cannot read"));
}

TEST_F(CyclesXml, RefusesNestingThatWouldOverflowTheStack) {
  std::string body;
  for (int i = 0; i < 1000; i++) {
    body = within("state", body);
  }
  EXPECT_THAT(error_of(body), says(2, "nest more than"));
}

TEST_F(CyclesXml, FindsFilesAsPeopleNameThem) {
  folder_.write("My Parts/Mesh.XML", within("cycles", triangle));
  for (const std::string name :
       {R"(my parts\mesh.xml)", "My%20Parts/Mesh.XML", R"(C:\Users\me\My Parts\Mesh.XML)"}) {
    EXPECT_EQ(read("<include src='" + name + "'/>").objects.size(), 1U) << name;
  }
  folder_.write("Maps/Sky.1002.PNG", "");
  const auto file_of = [&](const std::string &name) {
    const Scene scene = read(world_with_image("filename='" + name + "'"));
    const Node &node = scene.shaders[world_shader].graph.nodes().back();
    return std::get<std::string>(node.values[*find_socket(node.type->inputs, "filename")]);
  };
  EXPECT_EQ(file_of(R"(maps\sky.1002.png)"), folder_ / "Maps/Sky.1002.PNG");
  EXPECT_EQ(file_of(R"(D:\maps\sky.&lt;UDIM>.png)"), folder_ / "Maps/Sky.<UDIM>.PNG");
  EXPECT_THAT(warnings_.lines, IsEmpty());
}

TEST_F(CyclesXml, CleansNumbersThatAreNotFiniteInAMesh) {
  const std::string start =
      "<mesh P='0 0 0  1 0 0  0 1 0  5 5 5  6 5 5  nan 1e40 -inf' nverts='3 3' "
      "verts='3 4 5  0 1 2' UV='0 0 0 0 0 0  1 NaN 2 3 4 5' ";
  const Mesh mesh = read(start + "N='0 0 1  0 nan 1  0 0 1  0 0 1  0 0 1  0 0 1'/>").meshes.at(0);
  EXPECT_THAT(mesh.triangles, ElementsAre(std::array<Index, 3>{0, 1, 2}));
  EXPECT_THAT(mesh.attributes.at(0).values, ElementsAre(1, 0, 2, 3, 4, 5));
  EXPECT_TRUE(is_near(mesh.normals.at(1), {0, 0, 0}));
  EXPECT_THAT(warnings_.lines, ElementsAre(says(2, "vertices are NaN"), says(2, "normals are NaN"),
                                           says(2, "UVMap")));
  const Scene fine = read(start + "subdivision='catmull-clark' subdivision_level='2'/>");
  EXPECT_GE(fine.meshes.at(0).triangles.size(), 24U);
  EXPECT_LT(fine.meshes.at(0).triangles.size(), 48U);
}

std::string repeated(const std::string &text, int times) {
  std::string all;
  for (int i = 0; i < times; i++) {
    all += text;
  }
  return all;
}

TEST_F(CyclesXml, RefusesACycleOfIncludesHoweverItIsSpelled) {
  folder_.write("parts/a.xml", "<cycles><include src='b.xml'/></cycles>");
  folder_.write("parts/b.xml", "<cycles><include src='../parts/./A.xml'/></cycles>");
  EXPECT_THAT(error_of("<include src='parts/a.xml'/>"), says(1, "cycle", "parts/b.xml"));
  std::error_code error;
  std::filesystem::create_directory_symlink(".", folder_ / "again", error);
  if (error == std::errc::function_not_supported) {
    GTEST_SKIP() << "this system makes no links";
  }
  EXPECT_THAT(error_of("<include src='again/scene.xml'/>"), says(2, "cycle"));
}

TEST_F(CyclesXml, RefusesIncludesThatMultiply) {
  folder_.write("0.xml",
                within("cycles", "<state dicing_rate='1." + std::string(1 << 20, '1') + "'/>"));
  for (int i = 1; i <= 12; i++) {
    const std::string include = "<include src='" + std::to_string(i - 1) + ".xml'/>";
    folder_.write(std::to_string(i) + ".xml", within("cycles", repeated(include, 10)));
  }
  EXPECT_EQ(error_of("<include src='2.xml'/>"), "(nothing was thrown)");
  EXPECT_THAT(error_of("<include src='12.xml'/>"), HasSubstr("the includes multiply"));
}

TEST_F(CyclesXml, AShaderThatIsIncludedAgainCostsNothing) {
  folder_.write("part.xml", "<cycles><shader name='paint'><image_texture name='map' colorspace='" +
                                std::string(1 << 20, 'x') + "'/></shader></cycles>");
  const Scene scene = read(repeated("<include src='part.xml'/>", 1000));
  ASSERT_EQ(scene.shaders.size(), 3U);
  EXPECT_EQ(scene.shaders[2].graph.nodes().size(), 2U);
}

TEST_F(CyclesXml, ManyIncludesOfAMeshBecomeInstancesThatKeepTheirShaders) {
  folder_.write("part.xml", "<cycles><mesh P='" + repeated("0 0 0 ", 20000) +
                                "' nverts='3' verts='0 1 2'/></cycles>");
  const std::string includes = repeated("<include src='part.xml'/>", 500);
  const Scene scene =
      read("<shader name='paint'/>" + includes + within("state shader='paint'", includes));
  ASSERT_EQ(scene.objects.size(), 1000U);
  EXPECT_LT(scene.meshes.size(), 100U);
  EXPECT_EQ(scene.meshes[scene.objects[499].mesh].slots[0].shader, default_shader);
  EXPECT_EQ(scene.meshes[scene.objects[999].mesh].slots[0].shader, 2U);
  EXPECT_EQ(scene.meshes[scene.objects[999].mesh].positions.size(), 20000U);
}

TEST_F(CyclesXml, AnEmissiveMeshBecomesInstancesSooner) {
  folder_.write("part.xml", "<cycles><mesh P='" + repeated("0 0 0 ", 20000) +
                                "' nverts='3' verts='0 1 2'/></cycles>");
  const auto meshes_with = [&](const std::string &node) {
    return read("<shader name='paint'><" + node + " name='node'/></shader>" +
                within("state shader='paint'", repeated("<include src='part.xml'/>", 10)))
        .meshes.size();
  };
  EXPECT_EQ(meshes_with("emission"), 1U);
  EXPECT_EQ(meshes_with("principled_bsdf emission_strength='1'"), 1U);
  EXPECT_EQ(meshes_with("principled_bsdf"), 10U);
}

TEST_F(CyclesXml, RefusesMuchSubdivisionBeforeDoingAny) {
  const std::string mesh = "<mesh P='0 0 0 1 0 0 0 1 0' nverts='3' verts='0 1 2' "
                           "subdivision='linear' subdivision_level='11'/>";
  EXPECT_THAT(error_of(repeated(mesh, 100)), says(2, "more than 2 GiB"));
}

TEST_F(CyclesXml, WarnsOfWhatItIgnores) {
  const std::vector<std::pair<const char *, const char *>> cases = {
      {"<teapot/>", "no element <teapot>"},
      {"<film grain='1'/>", "no attribute 'grain'"},
      {"<light type='area'/>", "did you mean 'light_type'?"},
      {"<integrator use_glossy='false'/>", "not supported"},
      {"<camera><lens/></camera>", "<lens> inside <camera>"},
      {"<camera camera_type='custom'/>", "is a perspective one"},
      {"<camera stereo_eye='left'/>", "not supported"},
      {"<camera matrix='1 0 0 0 0 1 0 0 0 0 1 0'/>", "put it in a <transform>"},
      {"<mesh P='0 0 0' nverts='3' verts='0 0 0' subdivision='linear' dicing_rate='2' "
       "subdivision_level='1'/>",
       "ignored beside 'subdivision_level'"},
      {"stray", "text inside <cycles>"},
      {"<shader name='a'/><shader name='a'/>", "already a shader named 'a'"},
      {"<shader name='a'><velvet/></shader>", "<velvet> is not supported"},
      {"<shader name='a'><emission colour='1 1 1'/></shader>", "no attribute 'colour'"},
  };
  for (const auto &[body, cause] : cases) {
    warnings_.lines.clear();
    read(body);
    EXPECT_THAT(warnings_.lines, ElementsAre(says(2, cause)));
  }
}

TEST_F(CyclesXml, AnUnsupportedSettingAtItsHarmlessValueIsQuiet) {
  read("<integrator ao_factor='0.0' use_denoise='False' caustics_reflective='1'/>");
  EXPECT_THAT(warnings_.lines, IsEmpty());
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto low = static_cast<char>(unit & 0xff);
    const auto high = static_cast<char>(unit >> 8);
    bytes += {big_endian ? high : low, big_endian ? low : high};
  }
  return bytes;
}

TEST_F(CyclesXml, EncodingsAndLineEndsChangeNeitherNamesNorLineNumbers) {
  const std::u16string_view wide = u"\ufeff<cycles>\r\n\r\n<shader name='caf\u00e9'/></cycles>";
  for (const std::string &bytes :
       std::vector<std::string>{"\xef\xbb\xbf<cycles>\n\n<shader name='caf\xc3\xa9'/></cycles>",
                                "<cycles>\r\n\r\n<shader name='caf\xc3\xa9'/></cycles>\r\n",
                                "<cycles>\r\r<shader name='caf&#233;'/></cycles>",
                                utf16(wide, false), utf16(wide, true)}) {
    const Shader shader = read_bytes(bytes).shaders.back();
    EXPECT_EQ(shader.name, "caf\xc3\xa9");
    EXPECT_EQ(shader.graph.place().line, 3);
  }
  EXPECT_THAT(input_error_of([&] { read_bytes(utf16(wide, false) + "x"); }),
              HasSubstr("starts as UTF-16, but is cut short"));
}

} // namespace
} // namespace tandem::test
