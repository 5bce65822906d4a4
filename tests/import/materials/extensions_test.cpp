#include "import/materials/swatch.h"

namespace tandem::test {
namespace {

const std::string black_gloss =
    "'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1],'metallicFactor':0,'roughnessFactor':0},";

Vector3 head_on(Swatch &swatch) {
  return seen_from(swatch.load(), swatch_front);
}

TEST(GltfExtensions, IorSetsTheReflectance) {
  EXPECT_NEAR(head_on(Swatch().wear(black_gloss + extended("ior", "'ior':2"))).x, 1.0f / 9, 1e-3f);
  EXPECT_NEAR(head_on(Swatch().wear(black_gloss + extended("ior", "'ior':0"))).x, 1, 0.01f);
}

TEST(GltfExtensions, SpecularScalesAndTintsIt) {
  Swatch swatch;
  swatch.texture(1, 4, {255, 255, 0, 204})
      .wear(black_gloss + extended("specular", "'specularFactor':0.5,'specularTexture':{'index':0},"
                                               "'specularColorFactor':[10,5,1],"
                                               "'specularColorTexture':{'index':0}"));
  EXPECT_TRUE(is_near(head_on(swatch), {0.16f, 0.08f, 0}, 1e-3f));
}

TEST(GltfExtensions, ATintedReflectanceStopsAtOneBeforeItIsScaled) {
  Swatch swatch;
  swatch.wear(black_gloss +
              extended("specular", "'specularFactor':0.5,'specularColorFactor':[100,25,5]"));
  EXPECT_TRUE(is_near(head_on(swatch), {0.5f, 0.5f, 0.1f}, 1e-3f));
}

TEST(GltfExtensions, SpecularLeavesMetalAlone) {
  const std::string mirror = "'pbrMetallicRoughness':{'roughnessFactor':0},";
  Swatch swatch;
  swatch.wear(mirror + extended("specular", "'specularColorFactor':[1,0,0]"));
  EXPECT_TRUE(is_near(seen_from(swatch.load(), {7, -1, 0}), splat3(1), 1e-3f));
}

TEST(GltfExtensions, SpecularGlossinessReplacesTheCore) {
  Swatch swatch;
  swatch.texture(1, 4, {255, 188, 0, 204})
      .wear(extended("pbrSpecularGlossiness", "'diffuseFactor':[0,0,1,1],'glossinessFactor':1,"
                                              "'specularFactor':[0.6,0.6,0.6],"
                                              "'specularGlossinessTexture':{'index':0}"));
  EXPECT_NEAR(swatch.closures().microfacet[0].alpha, 0.2f * 0.2f, 1e-5f);
  EXPECT_TRUE(is_near(head_on(swatch), {0.6f, 0.3f, 0.4f}, 0.01f));
}

TEST(GltfExtensions, ClearcoatHasItsOwnRoughnessAndNormal) {
  const auto coat = [](const std::string &more) {
    return Swatch()
        .texture(1, 3, {153, 204, 255})
        .wear("'normalTexture':{'index':0,'scale':-1}," +
              extended("clearcoat", "'clearcoatFactor':1,'clearcoatRoughnessFactor':0.25" + more))
        .closures()
        .microfacet[0];
  };
  EXPECT_TRUE(is_near(coat("").normal, swatch_front));
  EXPECT_TRUE(is_near(coat(",'clearcoatNormalTexture':{'index':0}").normal,
                      normalize(Vector3{0.2f, -1, 0.6f})));
  EXPECT_NEAR(coat(",'clearcoatRoughnessTexture':{'index':0}").alpha, 0.2f * 0.2f, 1e-5f);
  EXPECT_NEAR(coat(",'clearcoatTexture':{'index':0}").albedo, 0.6f * coat("").albedo, 1e-5f);
}

TEST(GltfExtensions, SheenIsCyclesOwn) {
  Swatch swatch;
  swatch.texture(1, 4, {255, 0, 255, 153})
      .wear(black_gloss + extended("sheen", "'sheenColorFactor':[1,1,0.5],'sheenRoughnessFactor':1,"
                                            "'sheenColorTexture':{'index':0},"
                                            "'sheenRoughnessTexture':{'index':0}"));
  Scene by_hand = swatch.load();
  by_hand.meshes[0].slots[0].shader =
      add_shader(by_hand, Recipe("principled_bsdf")
                              .with("base_color", splat3(0))
                              .with("roughness", 0.0)
                              .with("sheen_weight", 1)
                              .with("sheen_tint", Vector3{1, 0, 0.5f})
                              .with("sheen_roughness", 0.6));
  EXPECT_TRUE(is_near(head_on(swatch), seen_from(by_hand, swatch_front), 1e-4f));
}

TEST(GltfExtensions, AnisotropyWidensTheHighlightAlongItsDirection) {
  const auto shape = [](const std::string &more, const std::vector<float> &uvs) {
    Swatch swatch;
    const std::string set = fmt::format(",'TEXCOORD_1':{}", swatch.accessor("VEC2", uvs));
    swatch.texture(1, 3, {255, 255, 153})
        .wear("'pbrMetallicRoughness':{'roughnessFactor':0.4}," + extended("anisotropy", more),
              set);
    return swatch.closures().microfacet[0].shape;
  };
  const std::vector<float> mirrored = {1, 1, 0, 1, 0, 0, 1, 0};
  const FacetShape turned = shape("'anisotropyStrength':0.5,'anisotropyRotation':0.5", mirrored);
  EXPECT_NEAR(turned.alpha_x, 0.16f + 0.84f * 0.25f, 1e-4f);
  EXPECT_NEAR(turned.alpha_y, 0.16f, 1e-4f);
  EXPECT_TRUE(is_near(turned.tangent, {std::cos(0.5f), 0, std::sin(0.5f)}, 1e-4f));
  const FacetShape mapped =
      shape("'anisotropyStrength':1,'anisotropyTexture':{'index':0,'texCoord':1}", mirrored);
  EXPECT_NEAR(mapped.alpha_x, 0.16f + 0.84f * 0.36f, 1e-4f);
  EXPECT_TRUE(is_near(mapped.tangent, normalize(Vector3{-1, 0, 1}), 1e-4f));
}

TEST(GltfExtensions, IridescenceHasAThicknessAndAStrength) {
  const auto film = [](const std::string &members) {
    return black_gloss + extended("iridescence", "'iridescenceIor':1.8," + members);
  };
  const ThinFilm mapped =
      Swatch()
          .texture(1, 3, {0, 51, 0})
          .wear(film("'iridescenceFactor':1,'iridescenceThicknessTexture':{'index':0}"))
          .closures()
          .microfacet[0]
          .optics.film;
  EXPECT_NEAR(mapped.thickness, 160, 1e-3f);
  EXPECT_EQ(mapped.ior, 1.8f);
  const Vector3 full = head_on(Swatch().wear(film("'iridescenceFactor':1")));
  EXPECT_GT(max_component(fabs(full - 0.04f)), 0.03f);
  EXPECT_TRUE(is_near(head_on(Swatch().wear(film("'iridescenceFactor':0.25"))),
                      0.25f * full + 0.75f * 0.04f, 3e-3f));
}

std::string green_glass(float roughness, const std::string &more_extensions = "") {
  return fmt::format("'doubleSided':true,'pbrMetallicRoughness':{{'baseColorFactor':[0,0.5,0,1],"
                     "'metallicFactor':0,'roughnessFactor':{}}},'extensions':{{"
                     "'KHR_materials_transmission':{{'transmissionFactor':1}}{}}}",
                     roughness, more_extensions);
}

// A small black square, in line with the eye and the origin.
void add_target(Scene &scene, Vector3 eye) {
  const Matrix facing = Matrix::rotation(PI / 2, {1, 0, 0});
  add_object(scene, square_mesh(), diffuse(0), placed(-5.0f * eye, 0.7f) * facing);
}

TEST(GltfTransmission, ThinWallsTintLightAndDoNotBendIt) {
  for (const float roughness : {0.0f, 0.1f}) {
    for (const Vector3 eye : {Vector3{0.6f, -0.8f, 0}, Vector3{0.6f, 0.8f, 0}}) {
      Scene scene = Swatch().wear(green_glass(roughness)).load();
      EXPECT_TRUE(is_near(seen_from(scene, eye), {0.044f, 0.522f, 0.044f}, 0.01f));
      add_target(scene, eye);
      EXPECT_NEAR(seen_from(scene, eye).y, 0.044f, 0.01f);
    }
  }
}

TEST(GltfTransmission, TheMetalInAThinWallKeepsItsColour) {
  Swatch swatch;
  swatch.wear("'pbrMetallicRoughness':{'metallicFactor':0.5,'roughnessFactor':0}," +
              extended("transmission", "'transmissionFactor':1"));
  const Closures closures = swatch.closures();
  EXPECT_EQ(closures.diffuse_count, 0);
  EXPECT_NEAR(closures.transparency.x, 0.5f * 0.96f, 1e-4f);
  EXPECT_NEAR(head_on(swatch).x, 1, 3e-3f);
}

TEST(GltfTransmission, RoughThinWallsBlur) {
  Scene scene = Swatch().wear(green_glass(0.6f)).load();
  EXPECT_NEAR(seen_from(scene, swatch_front).y, 0.52f, 0.02f);
  add_target(scene, swatch_front);
  EXPECT_GT(seen_from(scene, swatch_front).y, 0.3f);
}

TEST(GltfTransmission, ClearThinWallsLetShadowRaysThrough) {
  EXPECT_NEAR(Swatch().wear(green_glass(0)).closures().transparency.y, 0.5f * 0.96f, 1e-4f);
}

TEST(GltfTransmission, ThinWallsPassWhatATintedLayerDoesNotReflect) {
  for (const float tint : {0.0f, 10.0f}) {
    const std::string specular =
        fmt::format(",'KHR_materials_specular':{{'specularColorFactor':[{0},{0},{0}]}}", tint);
    EXPECT_NEAR(Swatch().wear(green_glass(0, specular)).closures().transparency.y,
                0.5f * (1 - 0.04f * tint), 1e-4f);
  }
}

TEST(GltfTransmission, IridescentThinWallsAddNoLight) {
  for (const float ior : {1.3f, 2.0f}) {
    for (const int nanometres : {20, 70, 140, 250, 400}) {
      const Scene scene =
          Swatch()
              .wear(fmt::format(
                  "'pbrMetallicRoughness':{{'metallicFactor':0,'roughnessFactor':0}},'extensions':{"
                  "{"
                  "'KHR_materials_transmission':{{'transmissionFactor':1}},'KHR_materials_"
                  "iridescence':{{"
                  "'iridescenceFactor':1,'iridescenceIor':{},'iridescenceThicknessMaximum':{}}}}}",
                  ior, nanometres))
              .load();
      for (const Vector3 eye : {swatch_front, Vector3{0.6f, -0.8f, 0}}) {
        EXPECT_NEAR(max_component(seen_from(scene, eye)), 1, 0.03f) << ior << " " << nanometres;
      }
    }
  }
}

TEST(GltfTransmission, SpecularScalesWhatASolidReflects) {
  Swatch swatch;
  swatch.wear(green_glass(0, ",'KHR_materials_volume':{'thicknessFactor':1},"
                             "'KHR_materials_specular':{'specularFactor':0.25}"));
  EXPECT_NEAR(head_on(swatch).x, 0.01f, 2e-3f);
}

TEST(GltfTransmission, SolidsBendLight) {
  const Vector3 eye = {0.6f, -0.8f, 0};
  Scene scene =
      Swatch().wear(green_glass(0, ",'KHR_materials_volume':{'thicknessFactor':1}")).load();
  add_target(scene, eye);
  EXPECT_GT(seen_from(scene, eye).y, 0.3f);
}

TEST(GltfTransmission, SolidsAbsorbByBeersLaw) {
  Swatch swatch;
  swatch.wear("'pbrMetallicRoughness':{'metallicFactor':0,'roughnessFactor':0},'extensions':{"
              "'KHR_materials_transmission':{'transmissionFactor':1},'KHR_materials_ior':{'ior':1},"
              "'KHR_materials_volume':{'thicknessFactor':7,'attenuationDistance':0.25,"
              "'attenuationColor':[0.9,0.5,0]}}");
  swatch.square(",'material':0", "", ",'translation':[0,0,-0.5],'rotation':[0,1,0,0]");
  EXPECT_TRUE(is_near(head_on(swatch), {0.81f, 0.25f, 0}, 0.01f));
}

TEST(GltfTransmission, MayBeDiffuse) {
  Swatch swatch;
  swatch.wear("'pbrMetallicRoughness':{'metallicFactor':0,'baseColorFactor':[1,0,0,1]}," +
              extended("diffuse_transmission", "'diffuseTransmissionFactor':0.25,"
                                               "'diffuseTransmissionColorFactor':[0,1,0]"));
  const Closures closures = swatch.closures();
  ASSERT_EQ(closures.diffuse_count, 2);
  const bool is_first = closures.diffuse[0].kind != LOBE_LAMBERT;
  EXPECT_NE(closures.diffuse[0].kind, closures.diffuse[1].kind);
  EXPECT_TRUE(is_near(closures.diffuse[is_first ? 0 : 1].color, {0, 0.24f, 0}, 1e-4f));
  EXPECT_TRUE(is_near(closures.diffuse[is_first ? 1 : 0].color, {0.73f, 0, 0}, 0.015f));
}

TEST(GltfExtensions, AllFitInOneShader) {
  Swatch swatch;
  const std::string map = "{'index':0}";
  swatch.texture(1, 4, {99, 99, 200, 99})
      .wear(fmt::format(
          "'alphaMode':'BLEND','normalTexture':{0},'emissiveTexture':{0},'emissiveFactor':[1,1,1],"
          "'pbrMetallicRoughness':{{'baseColorTexture':{0},'metallicRoughnessTexture':{0}}},"
          "'extensions':{{'KHR_materials_transmission':{{'transmissionFactor':0.5}},"
          "'KHR_materials_diffuse_transmission':{{'diffuseTransmissionFactor':0.5}},"
          "'KHR_materials_clearcoat':{{'clearcoatFactor':1,'clearcoatNormalTexture':{0}}},"
          "'KHR_materials_sheen':{{'sheenColorFactor':[1,1,1],'sheenColorTexture':{0}}},"
          "'KHR_materials_specular':{{'specularTexture':{0},'specularColorTexture':{0}}},"
          "'KHR_materials_anisotropy':{{'anisotropyStrength':1,'anisotropyTexture':{0}}},"
          "'KHR_materials_iridescence':{{'iridescenceFactor':1,'iridescenceTexture':{0}}}}}",
          map));
  EXPECT_GT(swatch.glow().z, 0.1f);
  EXPECT_THAT(swatch.warnings, testing::IsEmpty());
}

TEST(GltfExtensions, ThatAreUnknownAreReportedOnce) {
  for (const char *listed : {"[]", "['KHR_materials_dispersion']"}) {
    Swatch swatch;
    swatch.set("extensionsUsed", listed);
    swatch.wear(extended("dispersion", "'dispersion':1")).load();
    EXPECT_THAT(swatch.warnings,
                testing::ElementsAre(testing::HasSubstr("KHR_materials_dispersion is not")));
  }
}

} // namespace
} // namespace tandem::test
