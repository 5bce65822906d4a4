#include "import/meshes/model_folder.h"

namespace tandem::test {
namespace {

// It fills the view of probe_scene().
const std::string mtl_floor = "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nvt 0 0\nf 1/1 2/1 3/1\n";

class Mtl : public testing::Test, public ModelFolder {
protected:
  // Reads a model with a material of these statements.
  void load(const std::string &statements) {
    write("a.mtl", "newmtl m\n" + statements);
    load_model("mtllib a.mtl\nusemtl m\n");
  }
  void load_model(const std::string &start) { scene_ = read("model.obj", start + mtl_floor); }

  const ShaderGraph &graph() const {
    return scene_.shaders[scene_.meshes.at(0).slots.at(0).shader].graph;
  }
  const Node *surface() const { return node_of_type(graph(), "principled_bsdf"); }
  float number(const char *input) const { return input_value<float>(surface(), input); }
  Vector3 color(const char *input = "base_color") const {
    return input_value<Vector3>(surface(), input);
  }
  const Node *source(const char *input) const { return node_feeding(graph(), surface(), input); }

  // What the floor sends to a camera in the dark.
  Vector3 glow() const {
    Scene probe = probe_scene();
    probe.shaders = scene_.shaders;
    probe.meshes = scene_.meshes;
    probe.objects = {{}};
    return render(probe, 256).at(0);
  }

  Scene scene_;
};

TEST_F(Mtl, PhongValuesBecomePrincipled) {
  load("Kd 0.1 0.2 0.3\nKs 0.25\nNs 250\nNi 1.33\nd 0.75\nillum 2\nKa 1 1 1\n");
  EXPECT_TRUE(is_near(color(), {0.1f, 0.2f, 0.3f}));
  EXPECT_EQ(number("specular_ior_level"), 0.25f);
  EXPECT_EQ(number("roughness"), 0.5f);
  EXPECT_EQ(number("ior"), 1.33f);
  EXPECT_EQ(number("alpha"), 0.75f);
  EXPECT_EQ(number("metallic"), 0);
  EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Mtl, PhysicalFieldsCountForMore) {
  load("Ns 900\nPr 0.7\nPm 0.6\nPs 0.5\nPc 0.4\nPcr 0.3\naniso 0.2\nanisor 0.1\nTf 0.9 0.9 0.9\n");
  for (const auto &[input, value] : {std::pair{"roughness", 0.7f},
                                     {"metallic", 0.6f},
                                     {"sheen_weight", 0.5f},
                                     {"coat_weight", 0.4f},
                                     {"coat_roughness", 0.3f},
                                     {"anisotropic", 0.2f},
                                     {"anisotropic_rotation", 0.1f},
                                     {"transmission_weight", 0.9f}}) {
    EXPECT_FLOAT_EQ(number(input), value) << input;
  }
}

TEST_F(Mtl, IlluminationModelsMakeGlassAndMirrors) {
  load("illum 7\nKd 0 0 0\nTf 1 0.5 1\nNi 1.4\n");
  EXPECT_EQ(number("transmission_weight"), 1);
  EXPECT_TRUE(is_near(color(), {1, 0.5f, 1}));
  load("illum 5\nKd 0 0 0\nKs 0.9 0.8 0.7\n");
  EXPECT_EQ(number("metallic"), 1);
  EXPECT_TRUE(is_near(color(), {0.9f, 0.8f, 0.7f}));
}

TEST_F(Mtl, TransparencyNeverHidesAModel) {
  load("Tr 0.25\n");
  EXPECT_EQ(number("alpha"), 0.75f);
  load("Tr 1\n");
  EXPECT_EQ(number("alpha"), 1);
}

TEST_F(Mtl, ReadsTheSameHoweverItIsSaved) {
  for (const std::string &form : saved_forms("newmtl Old Red\nKD 1 0 0 # red\n")) {
    write("My Colours.MTL", form);
    load_model("mtllib my colours.mtl\nusemtl Old Red \n");
    EXPECT_TRUE(is_near(color(), {1, 0, 0})) << form;
  }
  EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Mtl, FacesGetTheirOwnMaterialsFromSeveralFiles) {
  write("a.mtl", "newmtl Material #1\n");
  write("b.mtl", "newmtl Material #2\n");
  load_model("mtllib a.mtl b.mtl\nusemtl Material #2\nf 1 2 3\nusemtl Material #1\n");
  const Mesh &mesh = scene_.meshes.at(0);
  EXPECT_EQ(scene_.shaders[mesh.slots[mesh.triangle_slots.at(0)].shader].name, "Material #2");
  EXPECT_EQ(scene_.shaders[mesh.slots[mesh.triangle_slots.at(1)].shader].name, "Material #1");
}

TEST_F(Mtl, TexturesAreFoundAsPeopleNameThem) {
  write_pixel("maps/old wood.tga", {255, 128, 0, 255});
  for (const std::string name :
       {"maps/old wood.tga", ".\\Maps\\OLD WOOD.TGA", "maps/old%20wood.tga",
        "\"maps/old wood.tga\"", "C:\\Users\\me\\maps\\old wood.tga", "maps/old wood.tga # oak",
        "-s 2 2 -blendu on -o 0.5 maps/old wood.tga"}) {
    load("map_Ke " + name + "\n");
    EXPECT_TRUE(is_near(glow(), {1, 0.2159f, 0}, 1e-3f)) << name;
  }
  EXPECT_THAT(warnings.lines, IsEmpty());
  const Node *image = source("emission_color");
  EXPECT_TRUE(is_near(input_value<Vector3>(image, "tex_mapping.scale"), {2, 2, 1}));
  EXPECT_TRUE(is_near(input_value<Vector3>(image, "tex_mapping.translation"), {0.5f, 0, 0}));
}

TEST_F(Mtl, ANameInLatin1FindsItsFile) {
  write_pixel("café.tga", {255, 0, 0, 255});
  load("map_Ke caf\xe9.tga\n");
  EXPECT_TRUE(is_near(glow(), {1, 0, 0}, 1e-3f));
}

TEST_F(Mtl, AnOpacityMapIsItsAlphaOrElseItsGrey) {
  write_pixel("grey.tga", {64, 64, 64, 255});
  write_pixel("alpha.tga", {255, 255, 255, 192});
  load("Ke 2 2 2\nmap_d grey.tga\n");
  EXPECT_NEAR(glow().x, 0.5, 0.02);
  load("Ke 2 2 2\nmap_d alpha.tga\n");
  EXPECT_NEAR(glow().x, 1.5, 0.02);
}

TEST_F(Mtl, ABumpMapIsToldFromANormalMapByItsPixels) {
  write_pixel("heights.tga", {200, 200, 200, 255});
  write_pixel("normals.tga", {128, 128, 255, 255});
  load("map_Bump -bm 2 heights.tga\nmap_Pr heights.tga\n");
  EXPECT_FLOAT_EQ(input_value<float>(source("normal"), "distance"), 2 * 0.018f);
  EXPECT_EQ(input_value<std::string>(source("roughness"), "colorspace"), "data");
  load("bump normals.tga -bm 0.5\n");
  EXPECT_EQ(source("normal")->type->name, "normal_map");
  EXPECT_EQ(input_value<float>(source("normal"), "strength"), 0.5f);
}

TEST_F(Mtl, WhatIsMissingOrUnreadableWarns) {
  load("Kd 0 1 0\nmap_Kd gone.png\nNs many\nKs nan\ndisp a.png\n");
  EXPECT_TRUE(is_near(color(), {0, 1, 0}));
  EXPECT_EQ(source("base_color"), nullptr);
  load_model("mtllib gone.mtl\nusemtl m\n");
  load_model("mtllib a.mtl\nusemtl other\n");
  for (const char *warning :
       {"a.mtl:3: the texture 'gone.png' is missing", "a.mtl:4: 'many' is not a number",
        "a.mtl:5: values of materials that are NaN", "a.mtl:6: the statement 'disp'",
        "model.obj:1: the MTL file 'gone.mtl' is missing",
        "model.obj:2: no MTL file has the material 'other'"}) {
    EXPECT_THAT(warnings.lines, testing::Contains(HasSubstr(warning)));
  }
}

TEST_F(Mtl, AMapOfAbsurdSizeIsRefused) {
  write("huge.tga", std::string("\0\0\2\0\0\0\0\0\0\0\0\0\0\x70\0\x70\x20\x08pixel", 23));
  EXPECT_THAT(input_error_of([&] { load("bump huge.tga\n"); }),
              HasSubstr("huge.tga: the image claims to be 28672 by 28672"));
}

TEST_F(Mtl, AFileRenamedWithItsModelIsFound) {
  write("model.mtl", "newmtl m\nKd 0 0 1\n");
  load_model("mtllib untitled.mtl\nusemtl m\n");
  EXPECT_TRUE(is_near(color(), {0, 0, 1}));
}

} // namespace
} // namespace tandem::test
