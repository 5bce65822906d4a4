#include "import/fbx/binary_fbx.h"
#include "import/fbx/fbx_builder.h"
#include "import/meshes/model_folder.h"

namespace tandem::test {
namespace {

// Inches with Z up. Two instances of a triangle whose texture is an embedded pixel, a camera and a
// spot.
const std::string fbx_text = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXVersion: 7400
 Creator: "Blender - 4.2"
}
GlobalSettings: {
 Properties70: {
  P: "UpAxis", "int", "", "",2
  P: "FrontAxis", "int", "", "",1
  P: "FrontAxisSign", "int", "", "",-1
  P: "UnitScaleFactor", "double", "", "",2.54
 }
}
Objects: {
 Geometry: 1, "Geometry::", "Mesh" {
  Vertices: *9 {
   a: 0,0,0,2,0,0,0,1,0
  }
  PolygonVertexIndex: *3 {
   a: 0,1,-3
  }
  LayerElementMaterial: 0 {
   MappingInformationType: "AllSame"
   ReferenceInformationType: "IndexToDirect"
   Materials: *1 {
    a: 0
   }
  }
  Layer: 0 {
   LayerElement: {
    Type: "LayerElementMaterial"
    TypedIndex: 0
   }
  }
 }
 Model: 2, "Model::first", "Mesh" {
  Properties70: {
  }
 }
 Model: 3, "Model::second", "Mesh" {
  Properties70: {
   P: "Lcl Translation", "Lcl Translation", "", "A",0,0,100
  }
 }
 Material: 4, "Material::paint", "" {
  ShadingModel: "phong"
  Properties70: {
   P: "ShininessExponent", "Number", "", "A",36
   P: "ReflectionFactor", "Number", "", "A",0.75
   P: "Opacity", "Number", "", "A",0.5
  }
 }
 Texture: 5, "Texture::t", "" {
  RelativeFilename: "gone\red.tga"
  Properties70: {
  }
 }
 Video: 6, "Video::t", "Clip" {
  RelativeFilename: "gone\red.tga"
  Content: "AAACAAAAAAAAAAAAAQABABgAAAD/"
  Properties70: {
  }
 }
 Model: 7, "Model::eye", "Camera" {
  Properties70: {
  }
 }
 NodeAttribute: 8, "NodeAttribute::", "Camera" {
  Properties70: {
   P: "FieldOfView", "FieldOfView", "", "A",90
   P: "AspectWidth", "double", "", "",200
   P: "AspectHeight", "double", "", "",100
  }
 }
 Model: 9, "Model::spot", "Light" {
  Properties70: {
  }
 }
 NodeAttribute: 10, "NodeAttribute::", "Light" {
  Properties70: {
   P: "LightType", "enum", "", "",2
   P: "Intensity", "Number", "", "A",6000
   P: "OuterAngle", "Number", "", "A",60
  }
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",3,2
 C: "OO",1,2
 C: "OO",1,3
 C: "OO",4,2
 C: "OO",4,3
 C: "OP",5,4, "DiffuseColor"
 C: "OO",6,5
 C: "OO",7,0
 C: "OO",8,7
 C: "OO",9,0
 C: "OO",10,9
}
)";

TEST(Fbx, KeepsInstancesUnitsAndAxes) {
  ModelFolder folder;
  const Scene scene = folder.read("A.FBX", "\xef\xbb\xbf" + replace_all(fbx_text, "\n", "\r\n"));
  ASSERT_EQ(scene.meshes.size(), 1U);
  ASSERT_EQ(scene.objects.size(), 2U);
  EXPECT_THAT(corner_numbers(scene.meshes[0]), ElementsAre(0, 0, 0, 2, 0, 0, 0, 1, 0));
  EXPECT_TRUE(is_near(scene.objects[1].transform.apply({100, 200, 0}), {2.54f, 5.08f, 2.54f}));
  EXPECT_THAT(folder.warnings.lines, IsEmpty());
}

TEST(Fbx, OnlyBlenderMeansMetalByReflection) {
  for (const auto &[maker, metallic, roughness] : {std::tuple{"Blender - 2.80", 0.75f, 0.4f},
                                                   {"Blender - 2.79", 0.0f, 0.479f},
                                                   {"FBX SDK 2020", 0.0f, 0.479f}}) {
    const Scene scene = ModelFolder().read("a.fbx", replace_all(fbx_text, "Blender - 4.2", maker));
    const ShaderGraph &graph = scene.shaders[scene.meshes.at(0).slots[0].shader].graph;
    const Node *surface = node_of_type(graph, "principled_bsdf");
    EXPECT_EQ(input_value<float>(surface, "metallic"), metallic);
    EXPECT_NEAR(input_value<float>(surface, "roughness"), roughness, 1e-3);
    EXPECT_EQ(input_value<float>(surface, "alpha"), 0.5f);
    EXPECT_EQ(node_feeding(graph, surface, "alpha"), nullptr);
    const Node *image = node_feeding(graph, surface, "base_color");
    EXPECT_EQ(scene.files.at(input_value<std::string>(image, "filename")).size(), 21U);
  }
}

TEST(Fbx, CamerasLookAlongXAndLampsAlongMinusY) {
  const Scene scene = ModelFolder().read("a.fbx", fbx_text);
  const NamedCamera &eye = scene.cameras.at(0);
  EXPECT_TRUE(is_near(eye.camera.transform.apply({1, 2, 3}), {3, 2, 1}));
  EXPECT_NEAR(std::tan(eye.camera.field_of_view / 2), 0.5, 1e-5);
  const Light &spot = scene.lights.at(0);
  EXPECT_TRUE(is_near(spot.transform.apply({0, 0, -1}), {0, -1, 0}));
  EXPECT_TRUE(is_near(spot.strength, {60, 60, 60}));
  EXPECT_NEAR(spot.spot_angle, PI / 3, 1e-5);
}

TEST(Fbx, ReadsTheSameHoweverItIsSaved) {
  ModelFolder folder;
  std::vector<std::string> forms = {BinaryFbx(7400).bytes(), BinaryFbx(7500).bytes()};
  FbxBuilder builder;
  builder.place(builder.triangle());
  for (const std::string &form : saved_forms(builder.text())) {
    forms.push_back(form);
  }
  for (const std::string &form : forms) {
    EXPECT_THAT(corner_numbers(folder.mesh("a.fbx", form)), ElementsAre(0, 0, 0, 2, 0, 0, 0, 1, 0));
  }
  EXPECT_EQ(folder.read("a.fbx", forms[0]).objects.at(0).name, "a::b");
  EXPECT_THAT(folder.warnings.lines, IsEmpty());
}

TEST(Fbx, NormalsMayBeIndexedByVertex) {
  FbxBuilder builder;
  builder.place(
      builder.triangle(FbxBuilder::layer("Normal", "ByVertice",
                                         FbxBuilder::array("Normals", {0, 0, 1, 0, 0.6, 0.8}) +
                                             FbxBuilder::array("NormalsIndex", {0, 0, 1}))));
  const Mesh mesh = ModelFolder().mesh("a.fbx", builder.text());
  EXPECT_TRUE(mesh.slots.at(0).smooth);
  EXPECT_TRUE(is_near(mesh.normals.at(1), {0, 0, 1}));
  EXPECT_TRUE(is_near(mesh.normals.at(2), {0, 0.6f, 0.8f}));
}

TEST(Fbx, ATextureHasItsOwnUvsAndRotation) {
  const auto uvs = [](const std::string &name, double u) {
    return FbxBuilder::layer("UV", "AllSame",
                             "Name: \"" + name + "\"\n" + FbxBuilder::array("UV", {u, 0}));
  };
  FbxBuilder builder;
  const int material = builder.add_part(
      builder.place(builder.triangle(uvs("first", 1) + uvs("second", 2))), "Material", "");
  builder.connect(builder.add("Texture", "", {{"UVSet", "\"second\""}, {"Rotation", "0,0,90"}},
                              "FileName: \"a.tga\"\n"),
                  material, "DiffuseColor");
  ModelFolder folder;
  folder.write_pixel("a.tga", {255, 0, 0, 255});
  const Scene scene = folder.read("a.fbx", builder.text());
  EXPECT_EQ(scene.meshes.at(0).attributes.at(0).values.at(0), 2);
  const Node *image = node_of_type(scene.shaders.back().graph, "image_texture");
  EXPECT_TRUE(is_near(input_value<Vector3>(image, "tex_mapping.rotation"), {0, 0, PI / 2}));
}

TEST(Fbx, AMissingTextureWarns) {
  ModelFolder folder;
  folder.read("a.fbx", replace_all(fbx_text, " C: \"OO\",6,5\n", ""));
  EXPECT_THAT(folder.warnings.lines, ElementsAre(HasSubstr("a.fbx: the texture 'gone\\red.tga'")));
}

TEST(Fbx, BrokenFilesNameTheCause) {
  ModelFolder folder;
  for (const auto &[text, cause] :
       {std::pair{fbx_text.substr(0, 400), "a.fbx:19: the file is cut short"},
        {fbx_text.substr(0, fbx_text.find("Connections")), "a.fbx: the file is cut short"},
        {replace_all(fbx_text, "0,1,-3", "0,1,-9"), "a.fbx: vertex index 8 is out of range"},
        {replace_all(fbx_text, "0,1,-3", "0,x,-3"), "'x' in 'PolygonVertexIndex' is not a number"},
        {replace_all(fbx_text, "7400", "6100"), "a.fbx: only FBX of 2011 or later"},
        {replace_all(fbx_text, "\"OO\",7,0", "\"OO\",2,3"), "a.fbx: the models form a cycle"}}) {
    EXPECT_THAT(folder.error("a.fbx", text), HasSubstr(cause));
  }
  const std::string binary = BinaryFbx(7400).bytes();
  for (std::size_t size = 20; size < binary.size(); size += 7) {
    EXPECT_THAT(folder.error("a.fbx", binary.substr(0, size)), HasSubstr("cut short"));
  }
}

} // namespace
} // namespace tandem::test
