#include "import/gltf/gltf_fixture.h"

#include <limits>

namespace tandem::test {
namespace {

TEST_F(Gltf, TurnsYUpIntoZUp) {
  place_triangle();
  const Scene scene = load();
  EXPECT_TRUE(is_near(scene.objects.at(0).transform.apply({1, 2, 3}), {1, -3, 2}));
  EXPECT_TRUE(are_near(corners(scene), unit_triangle));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Gltf, ReadsIndicesOfEachSize) {
  triangle_positions();
  for (const int indices :
       {accessor<std::uint8_t>("SCALAR", {1, 2, 0}), accessor<std::uint16_t>("SCALAR", {1, 2, 0}),
        accessor<std::uint32_t>("SCALAR", {1, 2, 0})}) {
    place(fmt::format("{{'attributes':{{'POSITION':0}},'indices':{}}}", indices));
  }
  EXPECT_TRUE(are_near(corners(load()), {1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1,
                                         0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0}));
}

TEST_F(Gltf, StripsAndFansKeepTheirWinding) {
  accessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
  accessor<std::uint8_t>("SCALAR", {0, 1, 3, 2});
  place("{'attributes':{'POSITION':0},'mode':5},"
        "{'attributes':{'POSITION':0},'mode':6,'indices':1}");
  EXPECT_TRUE(are_near(corners(load()), {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0,
                                         1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0}));
}

TEST_F(Gltf, WarnsOfPointsAndLines) {
  triangle_positions();
  place("{'attributes':{'POSITION':0},'mode':0},{'attributes':{'POSITION':0}},"
        "{'attributes':{'POSITION':0},'mode':3}");
  EXPECT_TRUE(are_near(corners(load()), unit_triangle));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("points have"), HasSubstr("lines have")));
}

TEST_F(Gltf, ReadsInterleavedAttributes) {
  view(bytes_of<float>({0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0}), ",'byteStride':24");
  add("accessors", "{'bufferView':0,'type':'VEC3','componentType':5126,'count':3}");
  add("accessors", "{'bufferView':0,'byteOffset':12,'type':'VEC3','componentType':5126,'count':3}");
  place("{'attributes':{'POSITION':0,'NORMAL':1}}");
  const Scene scene = load();
  EXPECT_TRUE(are_near(corners(scene), unit_triangle));
  EXPECT_TRUE(is_near(scene.meshes[0].normals.at(1), {0, 1, 0}));
}

TEST_F(Gltf, SparseAccessorsReplaceDataOrZeros) {
  view(bytes_of<std::uint8_t>({1, 2}));
  view(bytes_of<float>({5, 0, 0, 0, 6, 0}));
  const std::string sparse = ",'sparse':{'count':2,'indices':{'bufferView':0,'componentType':5121},"
                             "'values':{'bufferView':1}}";
  accessor("VEC3", {7, 7, 7, 8, 8, 8, 9, 9, 9}, sparse);
  add("accessors", "{'type':'VEC3','componentType':5126,'count':3" + sparse + "}");
  place("{'attributes':{'POSITION':0}},{'attributes':{'POSITION':1}}");
  EXPECT_TRUE(are_near(corners(load()), {7, 7, 7, 5, 0, 0, 0, 6, 0, 0, 0, 0, 5, 0, 0, 0, 6, 0}));
}

TEST_F(Gltf, ReadsQuantisedAttributes) {
  set("extensionsRequired", "['KHR_mesh_quantization']");
  accessor<std::int16_t>("VEC3", {0, 0, 0, 1000, 0, 0, 0, -2000, 0});
  accessor<std::int8_t>("VEC3", {0, 0, 127, 0, 0, -127, -128, 0, 0}, ",'normalized':true");
  accessor<std::uint16_t>("VEC2", {0, 0, 65535, 0, 13107, 65535}, ",'normalized':true");
  place("{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2}}", ",'scale':[0.001,0.001,0.001]");
  const Scene scene = load();
  EXPECT_TRUE(are_near(corners(scene), {0, 0, 0, 1, 0, 0, 0, -2, 0}));
  EXPECT_TRUE(is_near(scene.meshes[0].normals.at(2), {-1, 0, 0}));
  EXPECT_TRUE(are_near(values_of(scene.meshes[0], "UVMap"), {0, 1, 1, 1, 0.2f, 0}));
}

TEST_F(Gltf, JoinsPrimitivesWithDifferentAttributes) {
  triangle_positions();
  accessor("VEC2", {0, 0, 0.5f, 0.25f, 1, 1});
  accessor<std::uint8_t>("VEC3", {255, 0, 0, 0, 51, 0, 0, 0, 255}, ",'normalized':true");
  accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
  place("{'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':1,'NORMAL':3}},"
        "{'attributes':{'POSITION':0,'COLOR_0':2}}");
  const Mesh mesh = load().meshes.at(0);
  EXPECT_TRUE(are_near(values_of(mesh, "UVMap.001"), {0, 1, 0.5f, 0.75f, 1, 0, 0, 1, 0, 1, 0, 1}));
  EXPECT_TRUE(are_near(values_of(mesh, "Color"), {1, 1, 1, 1, 1, 1,    1, 1, 1, 1, 1, 1,
                                                  1, 0, 0, 1, 0, 0.2f, 0, 1, 0, 0, 1, 1}));
  EXPECT_TRUE(mesh.slots.at(mesh.triangle_slots.at(0)).smooth);
  EXPECT_FALSE(mesh.slots.at(mesh.triangle_slots.at(1)).smooth);
}

TEST_F(Gltf, KeepsTangentsAndComputesThoseThatAPrimitiveLacks) {
  triangle_positions();
  accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
  accessor("VEC2", {0, 1, 1, 1, 0, 0});
  accessor("VEC4", {0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1});
  add("materials", "{'extensions':{'KHR_materials_anisotropy':{'anisotropyStrength':1}}}");
  place("{'material':0,'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'TANGENT':3}},"
        "{'material':0,'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2}}");
  EXPECT_TRUE(
      are_near(values_of(load().meshes.at(0), "UVMap.tangent"),
               {0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1}));
}

TEST_F(Gltf, TakesOnlyTheVerticesThatAreUsed) {
  accessor("VEC3", Numbers(300, 1));
  accessor<std::uint8_t>("SCALAR", {7, 50, 99, 99, 50, 8});
  place("{'attributes':{'POSITION':0},'indices':1}");
  EXPECT_EQ(load().meshes.at(0).positions.size(), 4U);
}

TEST_F(Gltf, CleansVerticesThatAreNotNumbers) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  accessor("VEC3", {nan, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0},
           ",'min':[null,null,0],'max':[null,null,0]");
  accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, nan, 0, 1, 0, 0, 1});
  add("scenes", "{'name':'\\' NaN','nodes':[0]}");
  place("{'attributes':{'POSITION':0,'NORMAL':1}}");
  const Imported imported = load_file("model.glb", glb());
  EXPECT_TRUE(are_near(corners(imported.scene), unit_triangle));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("vertices are NaN"), HasSubstr("normals are NaN")));
  EXPECT_EQ(imported.scenes.at(0), "\" NaN");
}

} // namespace
} // namespace tandem::test
