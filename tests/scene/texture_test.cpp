#include "shading.h"
#include "support/rasters.h"
#include "support/temporary_folder.h"

#include <gmock/gmock.h>

#include <cmath>

namespace tandem::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using util::ChannelType;
using Bytes = std::vector<std::uint8_t>;
using Shorts = std::vector<std::uint16_t>;
using Floats = std::vector<float>;

constexpr Vector3 middle = {0.5f, 0.5f, 0};

Recipe image_node(const std::string &output = "color") {
  return Recipe("image_texture", output).with("filename", "image").with("vector", position());
}

Recipe stored_color() {
  return image_node().with("colorspace", "linear");
}

Scene textured(const util::Raster &image, const Recipe &node = stored_color()) {
  Scene scene = scene_with_world(node);
  scene.images["image"] = image;
  return scene;
}

Vector3 look_up(const util::Raster &image, const Recipe &node, Vector3 place = middle) {
  return world_value(Compiled(textured(image, node)), place);
}

// The image is 4 by 4 copies of `texel`.
template <class Channel>
void expect_kept(ChannelType type, const std::vector<Channel> &texel, Vector3 expected) {
  std::vector<Channel> values;
  for (int i = 0; i < 16; i++) {
    values.insert(values.end(), texel.begin(), texel.end());
  }
  const Compiled compiled(textured(make_raster(4, static_cast<int>(texel.size()), type, values)));
  EXPECT_TRUE(is_near(world_value(compiled, middle), expected, 1e-7f));
  EXPECT_EQ(compiled.flat.texture_words.size() * sizeof(uint),
            sizeof(Channel) * 16 * (texel.size() == 1 ? 1 : 4));
}

TEST(Texture, KeepsItsBitDepth) {
  expect_kept(ChannelType::Byte, Bytes{1, 51, 255}, {1 / 255.0f, 0.2f, 1});
  expect_kept(ChannelType::Short, Shorts{1, 13107, 65535}, {1 / 65535.0f, 0.2f, 1});
  expect_kept(ChannelType::Half, Shorts{0x0003, 0xc100, 0x7bff}, {0x3p-24f, -2.5f, 65504});
  expect_kept(ChannelType::Float, Floats{0.123456f, -3, 1e9f}, {0.123456f, -3, 1e9f});
}

TEST(Texture, GreyStaysOneChannel) {
  expect_kept(ChannelType::Byte, Bytes{51}, splat3(0.2f));
  expect_kept(ChannelType::Short, Shorts{13107}, splat3(0.2f));
  expect_kept(ChannelType::Half, Shorts{0x4100}, splat3(2.5f));
  expect_kept(ChannelType::Float, Floats{7}, splat3(7));
}

TEST(Texture, WhatIsNotFiniteBecomesZero) {
  expect_kept(ChannelType::Float, Floats{std::nanf(""), HUGE_VALF, 1}, {0, 0, 1});
  expect_kept(ChannelType::Half, Shorts{0x7e00, 0xfc00, 0x3c00}, {0, 0, 1});
}

TEST(Texture, IntegersAreSrgbUnlessToldOtherwiseAndFloatsAreLinear) {
  const util::Raster bytes = make_raster(1, 3, ChannelType::Byte, Bytes{5, 128, 255});
  const util::Raster floats = make_raster(1, 1, ChannelType::Float, Floats{0.5f});
  EXPECT_TRUE(is_near(look_up(bytes, image_node()), {0.0015176f, 0.2158605f, 1}));
  EXPECT_TRUE(is_near(look_up(bytes, image_node().with("colorspace", "Non-Color")),
                      Vector3{5, 128, 255} / 255.0f));
  EXPECT_TRUE(is_near(look_up(floats, image_node()), splat3(0.5f)));
  EXPECT_TRUE(is_near(look_up(floats, image_node().with("colorspace", "sRGB")), splat3(0.214041f)));
}

TEST(Texture, AlphaFollowsItsMode) {
  for (const util::Raster &image : {make_raster(1, 4, ChannelType::Float, Floats{1, 1, 1, 0.2f}),
                                    make_raster(1, 2, ChannelType::Byte, Bytes{255, 51})}) {
    const auto color = [&](const std::string &mode) {
      return look_up(image, stored_color().with("alpha_type", mode));
    };
    EXPECT_TRUE(is_near(color("auto"), splat3(0.2f)));
    EXPECT_TRUE(is_near(color("associated"), splat3(1)));
    EXPECT_TRUE(is_near(color("channel_packed"), splat3(1)));
    EXPECT_TRUE(is_near(look_up(image, image_node("alpha")), splat3(0.2f)));
    EXPECT_TRUE(
        is_near(look_up(image, image_node("alpha").with("alpha_type", "ignore")), splat3(1)));
  }
}

// The image's alpha is linked to the strength of an emission, which may be left dangling.
Vector3 color_when_alpha_is_linked(bool reaches_output) {
  Scene scene;
  scene.images["image"] = make_raster(1, 4, ChannelType::Float, Floats{1, 1, 1, 0.5f});
  ShaderGraph &graph = scene.shaders[world_shader].graph;
  const NodeId image = graph.add("image_texture");
  const NodeId glow = graph.add("emission");
  graph.set(image, "filename", "image");
  graph.connect(image, "color", glow, "color");
  graph.connect(image, "alpha", glow, "strength");
  graph.connect(reaches_output ? glow : image, reaches_output ? "emission" : "color",
                ShaderGraph::output, "surface");
  return world_value(Compiled(scene), middle);
}

TEST(Texture, AlphaIsAppliedOnceWhetherOrNotTheGraphUsesIt) {
  EXPECT_TRUE(is_near(color_when_alpha_is_linked(true), splat3(0.5f)));
  EXPECT_TRUE(is_near(color_when_alpha_is_linked(false), splat3(0.5f)));
}

util::Raster two_by_two() {
  return make_raster(2, 1, ChannelType::Float, Floats{4, 8, 1, 2});
}

TEST(Texture, VRunsUpwardsAndTexelsAreBlendedBetweenTheirCentres) {
  const Compiled compiled(textured(two_by_two()));
  EXPECT_EQ(world_value(compiled, {0.25f, 0.25f, 0}).x, 1);
  EXPECT_EQ(world_value(compiled, {0.75f, 0.75f, 0}).x, 8);
  EXPECT_EQ(world_value(compiled, {0.375f, 0.5f, 0}).x, 3.125f);
  EXPECT_EQ(look_up(two_by_two(), image_node().with("interpolation", "closest"), {0.49f, 0.51f}).x,
            4);
}

TEST(Texture, Extensions) {
  const auto along_bottom_row = [](const std::string &extension) {
    const Compiled compiled(textured(two_by_two(), image_node().with("extension", extension)));
    Floats values;
    for (const float u : {-0.75f, -0.25f, 0.0f, 1.0f, 1.25f, 1.75f}) {
      values.push_back(world_value(compiled, {u, 0.25f, 0}).x);
    }
    return values;
  };
  EXPECT_EQ(along_bottom_row("periodic"), Floats({1, 2, 1.5f, 1.5f, 1, 2}));
  EXPECT_EQ(along_bottom_row("clamp"), Floats({1, 1, 1, 2, 2, 2}));
  EXPECT_EQ(along_bottom_row("black"), Floats({0, 0, 0.5f, 1, 0, 0}));
  EXPECT_EQ(along_bottom_row("mirror"), Floats({2, 1, 1, 2, 2, 1}));
}

TEST(Texture, WildCoordinatesStayWithinTheImage) {
  for (const char *extension : {"periodic", "clamp", "black", "mirror"}) {
    const Compiled compiled(textured(two_by_two(), image_node().with("extension", extension)));
    for (const float wild : {std::nanf(""), HUGE_VALF, -1e30f, -1e-30f}) {
      EXPECT_TRUE(is_near(world_value(compiled, splat3(wild)), splat3(4), 4)) << extension;
    }
  }
}

TEST(Texture, AnEnvironmentHasPlusXInTheMiddleAndPlusZOnTop) {
  const Recipe sky =
      Recipe("environment_texture").with("filename", "image").with("interpolation", "closest");
  EXPECT_EQ(look_up(two_by_two(), sky, {1, 0.1f, 0.1f}).x, 4);
  EXPECT_EQ(look_up(two_by_two(), sky, {1, -0.1f, -0.1f}).x, 2);
}

TEST(Texture, AFileIsLoadedOnceForAllItsUsers) {
  const TemporaryFolder folder;
  util::write_image(folder / "a.exr", "exr",
                    make_raster(1, 3, ChannelType::Float, Floats{1, 2, 3}));
  const Recipe node = image_node().with("filename", folder / "a.exr");
  Scene scene = scene_with_world(node);
  add_object(scene, square_mesh(), node.with("extension", "clamp"));
  const Compiled compiled(scene);
  EXPECT_EQ(compiled.flat.textures.size(), 1U);
  EXPECT_TRUE(is_near(world_value(compiled, middle), {1, 2, 3}));
}

TEST(Texture, AMissingOrDamagedFileWarnsAndIsMagenta) {
  TemporaryFolder folder;
  for (const std::string &file : {folder / "missing.png", folder.write("bad.png", "\x89PNG...")}) {
    for (const char *extension : {"periodic", "black"}) {
      const Compiled compiled(
          scene_with_world(image_node().with("filename", file).with("extension", extension)));
      EXPECT_THAT(compiled.warnings.lines, ElementsAre(HasSubstr(file)));
      EXPECT_TRUE(is_near(world_value(compiled, middle), {1, 0, 1}));
    }
  }
}

} // namespace
} // namespace tandem::test
