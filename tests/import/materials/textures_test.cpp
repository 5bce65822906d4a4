#include "import/materials/swatch.h"
#include "support/rasters.h"

#include <webp/encode.h>

namespace tandem::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Red and green over blue and white.
const Octets quarters = {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255};
constexpr Vector3 red = {1, 0, 0};
constexpr Vector3 green = {0, 1, 0};
constexpr Vector3 blue = {0, 0, 1};
constexpr Vector3 white = {1, 1, 1};
constexpr float light_of_188 = 0.5029f;

std::string transformed(const std::string &members) {
  return unlit_with("{'index':0,'extensions':{'KHR_texture_transform':{" + members + "}}}");
}

TEST(GltfTextures, AreUpright) {
  Swatch swatch;
  swatch.texture(2, 3, quarters).wear(unlit_with());
  EXPECT_TRUE(is_near(swatch.glow(0.25f, 0.25f), red));
  EXPECT_TRUE(is_near(swatch.glow(0.75f, 0.25f), green));
  EXPECT_TRUE(is_near(swatch.glow(0.25f, 0.75f), blue));
  EXPECT_THAT(swatch.warnings, IsEmpty());
}

TEST(GltfTextures, AreBlendedAsLightUnlessNearest) {
  EXPECT_NEAR(Swatch().texture(2, 1, {0, 255}).wear(unlit_with()).glow(0.55f).x, 0.6f, 1e-3f);
  EXPECT_EQ(Swatch().texture(2, 1, {0, 255}, "{'magFilter':9728}").wear(unlit_with()).glow(0.55f).x,
            1);
}

TEST(GltfTextures, WrapEachAxisInItsOwnWay) {
  // Whether 1.25 and 1.75 are in the image's second half.
  const std::map<int, std::array<bool, 2>> modes = {
      {10497, {false, true}}, {33071, {true, true}}, {33648, {true, false}}};
  for (const auto &[across, right] : modes) {
    for (const auto &[down, low] : modes) {
      Swatch swatch;
      swatch.texture(2, 3, quarters, fmt::format("{{'wrapS':{},'wrapT':{}}}", across, down))
          .wear(transformed("'offset':[1,1]"));
      for (const std::size_t i : {0, 1}) {
        const float place = i == 0 ? 0.25f : 0.75f;
        const Vector3 expected = low[i] ? (right[i] ? white : blue) : (right[i] ? green : red);
        EXPECT_TRUE(is_near(swatch.glow(place, place), expected)) << across << " " << down;
      }
    }
  }
}

TEST(GltfTextures, BlendTheirEdgesOnlyAlongAnAxisThatRepeats) {
  for (const int other : {33071, 33648}) {
    for (const std::string axis : {"wrapS", "wrapT"}) {
      Swatch swatch;
      swatch.texture(2, 3, quarters, fmt::format("{{'{}':{}}}", axis, other)).wear(unlit_with());
      EXPECT_TRUE(is_near(swatch.glow(0.05f, 0.05f),
                          0.6f * red + 0.4f * (axis == "wrapS" ? blue : green), 1e-3f))
          << axis << " " << other;
    }
  }
}

TEST(GltfTextures, AreScaledThenTurnedThenMoved) {
  // Between its texels' middles, red tells u and green tells v.
  Swatch swatch;
  swatch.texture(2, 3, {0, 0, 0, 255, 0, 0, 0, 255, 0, 255, 255, 0})
      .wear(transformed("'offset':[0.3,0.5],'rotation':0.6,'scale':[0.2,0.4]"));
  const float u = 0.3f + std::cos(0.6f) * 0.2f * 0.7f + std::sin(0.6f) * 0.4f * 0.1f;
  const float v = 0.5f - std::sin(0.6f) * 0.2f * 0.7f + std::cos(0.6f) * 0.4f * 0.1f;
  EXPECT_TRUE(is_near(swatch.glow(0.7f, 0.1f), {2 * u - 0.5f, 2 * v - 0.5f, 0}, 1e-3f));
}

TEST(GltfTextures, ChooseTheirUvSet) {
  for (const std::string &material :
       {unlit_with("{'index':0,'texCoord':1}"), transformed("'texCoord':1")}) {
    Swatch swatch;
    const int uvs = swatch.accessor("VEC2", {1, 1, 0, 1, 0, 0, 1, 0});
    swatch.texture(2, 3, quarters).wear(material, fmt::format(",'TEXCOORD_1':{}", uvs));
    EXPECT_TRUE(is_near(swatch.glow(0.25f, 0.25f), green));
  }
}

TEST(GltfTextures, ReportAUvSetThatIsAbsent) {
  Swatch swatch;
  swatch.texture(1, 1, {9}).wear(unlit_with("{'index':0,'texCoord':2}")).load();
  EXPECT_THAT(swatch.warnings, ElementsAre(HasSubstr("needs TEXCOORD_2")));
}

TEST(GltfTextures, MayBeGreyOrDeepOrMisnamed) {
  Swatch grey;
  grey.texture(1, 2, {188, 51}).wear(unlit_with() + ",'alphaMode':'BLEND'");
  EXPECT_TRUE(is_near(grey.glow(), splat3(light_of_188 * 0.2f), 1e-3f));

  Swatch deep;
  const std::vector<std::uint16_t> texel = {188 * 257, 0, 65535};
  deep.folder.write("a b.jpg", deep.image_file(make_raster(1, 3, util::ChannelType::Short, texel)));
  EXPECT_TRUE(is_near(deep.linked_texture("a%20b.jpg").wear(unlit_with()).glow(),
                      {light_of_188, 0, 1}, 1e-3f));
  EXPECT_THAT(deep.warnings, IsEmpty());
}

TEST(GltfTextures, PreferWebP) {
  std::uint8_t *bytes = nullptr;
  const std::size_t size = WebPEncodeLosslessRGB(quarters.data(), 1, 1, 3, &bytes);
  const std::string uri = "data:image/webp;base64," + to_base64(std::string(bytes, bytes + size));
  WebPFree(bytes);
  Swatch swatch;
  swatch.set("extensionsRequired", "['EXT_texture_webp']");
  swatch.add("images", "{'uri':'absent.png'}");
  swatch.add("images", "{'uri':'" + uri + "'}");
  swatch.add("textures", "{'source':0,'extensions':{'EXT_texture_webp':{'source':1}}}");
  EXPECT_TRUE(is_near(swatch.wear(unlit_with()).glow(), red));
  EXPECT_THAT(swatch.warnings, IsEmpty());
}

TEST(GltfTextures, ThatAreMissingAreLeftOut) {
  for (const std::string name : {"absent.png", "text.png"}) {
    Swatch swatch;
    swatch.folder.write("text.png", "This is not an image.");
    swatch.linked_texture(name).wear(
        "'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'baseColorFactor':[1,0,0,1],"
        "'metallicRoughnessTexture':{'index':0}},'normalTexture':{'index':0},"
        "'emissiveTexture':{'index':0},'emissiveFactor':[1,1,1]");
    const Closures closures = swatch.closures();
    EXPECT_THAT(swatch.warnings, ElementsAre(AllOf(HasSubstr(name), HasSubstr("left out"))));
    EXPECT_TRUE(is_zero(closures.emission));
    ASSERT_EQ(closures.diffuse_count, 1);
    EXPECT_TRUE(is_near(closures.diffuse[0].color, red, 0.05f));
    EXPECT_TRUE(is_near(closures.diffuse[0].normal, swatch_front));
  }
}

TEST(GltfTextures, ThatAreCutShortAreMagenta) {
  Swatch swatch;
  const std::string file = swatch.image_file(make_raster(2, 3, util::ChannelType::Byte, quarters));
  EXPECT_TRUE(is_near(swatch.embed(file.substr(0, 40)).wear(unlit_with()).glow(), {1, 0, 1}));
  EXPECT_THAT(swatch.warnings, ElementsAre(HasSubstr("model.glb#images[0]")));
}

TEST(GltfTextures, ThatAreWronglyDescribedAreErrors) {
  EXPECT_THAT(Swatch().wear(unlit_with()).error(), HasSubstr("baseColorTexture.index"));
  EXPECT_THAT(Swatch().texture(1, 1, {0}, "{'wrapT':7}").wear(unlit_with()).error(),
              HasSubstr("samplers[0].wrapT: 7 is not a wrapping mode"));
}

} // namespace
} // namespace tandem::test
