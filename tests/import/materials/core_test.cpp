// Materials with no extension.
#include "import/materials/swatch.h"

namespace tandem::test {
namespace {

TEST(GltfMaterials, MultiplyFactorTextureAndVertexColour) {
  Swatch swatch;
  const int colors = swatch.accessor(
      "VEC4", {1, 0.5f, 1, 0.5f, 1, 0.5f, 1, 0.5f, 1, 0.5f, 1, 0.5f, 1, 0.5f, 1, 0.5f});
  swatch.texture(1, 4, {255, 255, 188, 204})
      .wear("'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorTexture':{'index':0},"
            "'baseColorFactor':[0.25,1,1,0.5],'metallicFactor':0}," +
                extended("specular", "'specularFactor':0"),
            fmt::format(",'COLOR_0':{}", colors));
  EXPECT_NEAR(swatch.opacity(), 0.2f, 1e-5f);
  EXPECT_TRUE(is_near(swatch.closures().diffuse[0].color / 0.2f, {0.25f, 0.5f, 0.5029f}, 1e-3f));
}

TEST(GltfMaterials, TakeRoughnessFromGreenAndMetalFromBlue) {
  const Closures closures =
      Swatch()
          .texture(1, 3, {0, 204, 153})
          .wear("'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':0},"
                "'roughnessFactor':0.5,'metallicFactor':0.25}," +
                extended("specular", "'specularFactor':0"))
          .closures();
  EXPECT_NEAR(closures.microfacet[0].alpha, 0.4f * 0.4f, 1e-5f);
  EXPECT_NEAR(closures.diffuse[0].color.x, 1 - 0.15f, 1e-5f);
}

TEST(GltfMaterials, AreRoughMetalUnlessTheySayOtherwise) {
  const Closures closures = Swatch().wear("").closures();
  EXPECT_EQ(closures.diffuse_count, 0);
  EXPECT_EQ(closures.microfacet[0].alpha, 1);
}

TEST(GltfMaterials, MayBeAbsentBesideVertexColours) {
  Swatch swatch;
  const int colors = swatch.accessor("VEC3", {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0});
  swatch.square("", fmt::format(",'COLOR_0':{}", colors));
  EXPECT_TRUE(is_near(swatch.closures().diffuse[0].color, {0, 1, 0}, 0.05f));
}

TEST(GltfMaterials, Shine) {
  Swatch swatch;
  swatch.texture(1, 3, {255, 188, 0})
      .wear("'emissiveTexture':{'index':0},'emissiveFactor':[0.5,1,1]," +
            extended("emissive_strength", "'emissiveStrength':4"));
  EXPECT_TRUE(is_near(swatch.glow(), {2, 4 * 0.5029f, 0}, 1e-3f));
}

TEST(GltfMaterials, UseAlphaAsTheirModeSays) {
  const auto opacity = [](std::uint8_t alpha, const std::string &mode) {
    return Swatch().texture(1, 4, {9, 9, 9, alpha}).wear(unlit_with() + mode).opacity();
  };
  EXPECT_EQ(opacity(51, ""), 1);
  EXPECT_NEAR(opacity(51, ",'alphaMode':'BLEND'"), 0.2f, 1e-5f);
  EXPECT_EQ(opacity(127, ",'alphaMode':'MASK'"), 0);
  EXPECT_EQ(opacity(128, ",'alphaMode':'MASK'"), 1);
  EXPECT_EQ(opacity(51, ",'alphaMode':'MASK','alphaCutoff':0.2"), 1);
  EXPECT_EQ(opacity(255, ",'alphaMode':'MASK','alphaCutoff':1"), 1);
  EXPECT_EQ(opacity(0, ",'alphaMode':'MASK','alphaCutoff':0"), 1);
  EXPECT_THAT(Swatch().wear("'alphaMode':'CUT'").error(), testing::HasSubstr("alphaMode: 'CUT'"));
}

TEST(GltfMaterials, KeepTheColourOfClearTexelsWhenOpaque) {
  EXPECT_TRUE(is_near(Swatch().texture(1, 4, {255, 0, 0, 0}).wear(unlit_with()).glow(), {1, 0, 0}));
}

TEST(GltfMaterials, ThatArePlainNeedNoFeature) {
  const std::string textured =
      "'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0.5,0.9],"
      "'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'rotation':1}}},"
      "'metallicRoughnessTexture':{'index':0},'roughnessFactor':0.5,'metallicFactor':0.5}";
  EXPECT_EQ(Swatch().texture(1, 3, {1, 2, 3}).wear(textured).features(), 0);
  EXPECT_EQ(Swatch().texture(1, 4, {1, 2, 3, 4}).wear(textured).features(), FEATURE_TRANSPARENCY);
  EXPECT_EQ(Swatch().wear("'alphaMode':'BLEND'").features(), 0);
  EXPECT_EQ(Swatch().wear(extended("unlit", "")).features(), 0);
}

TEST(GltfMaterials, HideTheirBacksUnlessDoubleSided) {
  const std::string grey =
      extended("unlit", "") + ",'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.5,0.5,1]}";
  Swatch single;
  ASSERT_EQ(single.wear(grey).features() & FEATURE_TRANSPARENCY, 0);
  EXPECT_NEAR(seen_from(single.load(), swatch_front, 4).x, 0.5f, 1e-5f);
  EXPECT_NEAR(seen_from(single.load(), -swatch_front, 4).x, 1, 1e-5f);
  EXPECT_NEAR(seen_from(Swatch().wear(grey + ",'doubleSided':true").load(), -swatch_front, 4).x,
              0.5f, 1e-5f);
}

TEST(GltfMaterials, FollowTheVariant) {
  Swatch swatch;
  swatch.set("extensions", "{'KHR_materials_variants':{'variants':[{'name':'lit'}]}}");
  swatch.add("materials", "{" + extended("unlit", "") + "}");
  swatch.add("materials",
             "{'emissiveFactor':[0,0.5,0],'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]}}");
  swatch.square(",'material':0,'extensions':{'KHR_materials_variants':"
                "{'mappings':[{'material':1,'variants':[0]}]}}");
  EXPECT_TRUE(is_near(seen_from(swatch.load(), swatch_front), {1, 1, 1}));
  EXPECT_TRUE(
      is_near(seen_from(swatch.load({.variant = "lit"}), swatch_front), {0, 0.5f, 0}, 0.01f));
}

// The map leans to its right by 0.2 and to its top by 0.6, before the scale.
Vector3 mapped_normal(Swatch &swatch, const std::string &info, const std::string &attributes = "") {
  swatch.texture(1, 3, {153, 204, 255})
      .wear(white_plastic + "'normalTexture':{'index':0" + info + "}", attributes);
  return swatch.closures().diffuse[0].normal;
}

TEST(GltfNormalMaps, AreScaledAlongTheSurfaceOnly) {
  Swatch swatch;
  EXPECT_TRUE(is_near(mapped_normal(swatch, ",'scale':0.5"), normalize(Vector3{0.1f, -1, 0.3f})));
}

TEST(GltfNormalMaps, FollowMirroredUvs) {
  Swatch swatch;
  const int uvs = swatch.accessor("VEC2", {1, 1, 0, 1, 0, 0, 1, 0});
  EXPECT_TRUE(is_near(mapped_normal(swatch, ",'texCoord':1", fmt::format(",'TEXCOORD_1':{}", uvs)),
                      normalize(Vector3{-0.2f, -1, 0.6f})));
}

TEST(GltfNormalMaps, PreferTheFilesTangents) {
  Swatch swatch;
  const int up = swatch.accessor("VEC4", {0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1});
  EXPECT_TRUE(is_near(mapped_normal(swatch, "", fmt::format(",'TANGENT':{}", up)),
                      normalize(Vector3{0.6f, -1, 0.2f})));
}

// A white square within a black tetrahedron, whose faces look in or out.
Scene square_in_shell(const std::vector<std::uint16_t> &corners) {
  Swatch swatch;
  swatch.wear(white_plastic + "'doubleSided':true");
  const int positions = swatch.accessor("VEC3", {9, 9, 9, 9, -9, -9, -9, 9, -9, -9, -9, 9});
  const int indices = swatch.accessor("SCALAR", corners);
  swatch.add("materials", "{'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]}}");
  swatch.add("meshes", fmt::format("{{'primitives':[{{'attributes':{{'POSITION':{}}},"
                                   "'indices':{},'material':1}}]}}",
                                   positions, indices));
  swatch.add("nodes", "{'mesh':1}");
  return swatch.load();
}

TEST(GltfOutlines, AreSeenButLetLightIn) {
  Scene outlined = square_in_shell({0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3});
  EXPECT_NEAR(seen_from(outlined, swatch_front * 30.0f).x, 1, 0.03f);
  outlined.objects.erase(outlined.objects.begin());
  EXPECT_LT(seen_from(outlined, {1, -30, 2}).x, 0.05f);
  const Scene boxed = square_in_shell({0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2});
  EXPECT_LT(seen_from(boxed, swatch_front).x, 0.01f);
}

} // namespace
} // namespace tandem::test
