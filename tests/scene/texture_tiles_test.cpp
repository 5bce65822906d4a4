#include "kernel/texture/filter.h"
#include "scene/compile/textures/mip_levels.h"
#include "scene/compile/textures/tile_plan.h"
#include "support/scenes.h"

#include <map>
#include <random>

namespace tandem::test {
namespace {

Texels noise_texels(ImageSize size, uint format, std::mt19937 &random) {
  Texels texels = {.size = size, .format = format};
  texels.words.resize((size.texels() * texel_bytes(format) + 15) / 16 * 4);
  std::ranges::generate(texels.words, random);
  return texels;
}

// A scene's arrays with one texture.
struct OneTexture {
  explicit OneTexture(const Texels &texels) {
    flat.constants.features = FEATURE_TEXTURE_TILES;
    flat.textures = {{0, static_cast<uint>(texels.size.width),
                      static_cast<uint>(texels.size.height), texels.format}};
    flat.texture_words = texels.words;
  }

  [[nodiscard]] float4 at(float u, float v, uint interpolation = INTERPOLATION_CLOSEST,
                          uint extension = EXTENSION_REPEAT, bool unpremultiply = false) const {
    const SceneView view = view_of(flat);
    if (interpolation != INTERPOLATION_CUBIC) {
      return texture_lookup(&view, 0, u, v, interpolation, extension, unpremultiply);
    }
    return texture_filter(&view, texture_near(&view, 0, u, v, extension), u, v, interpolation,
                          extension);
  }

  FlatScene flat;
};

TEST(TextureTiles, GiveWhatTheirLevelWouldWithEveryFilterAndExtension) {
  std::mt19937 random(1);
  for (const ImageSize size : {ImageSize{701, 387}, ImageSize{256, 512}, ImageSize{1000, 3},
                               ImageSize{129, 130}, ImageSize{1, 1}}) {
    const Texels whole = noise_texels(
        size, size.width % 2 == 0 ? uint{TEXEL_SHORT} | TEXTURE_GREY : uint{TEXEL_BYTE}, random);
    std::vector<std::uint8_t> levels(size.tiles().texels());
    std::ranges::generate(levels, [&] { return random() % 4; });
    const TileLayout layout(size, levels);
    const OneTexture tiled({.size = size,
                            .format = whole.format | TEXTURE_TILED,
                            .words = tiled_words(whole, layout)});
    std::map<std::pair<uint, uint>, OneTexture> flat;
    for (int level = 0; level < 4; level++) {
      const ImageSize at = size.at_level(level);
      flat.try_emplace({at.width, at.height}, level == 0 ? whole : shrunk(whole, at));
    }
    // Half of them are at the edge of a cell or of the image.
    const auto coordinate = [&](int side) {
      const float anywhere = std::uniform_real_distribution(-2.0f, 3.0f)(random);
      const auto edge =
          static_cast<float>(std::min<std::size_t>(random() % 9 * TEXTURE_TILE_SIZE, side));
      return random() % 2 == 0 ? anywhere : (edge + anywhere) / static_cast<float>(side);
    };
    const SceneView view = view_of(tiled.flat);
    for (uint i = 0; i < 20000; i++) {
      const float u = coordinate(size.width);
      const float v = coordinate(size.height);
      const uint extension = i / 3 % 6;
      const KernelTexture level = texture_near(&view, 0, u, v, extension);
      const float4 expected = flat.at({level.width, level.height}).at(u, v, i % 3, extension);
      // Rounding may differ by one step of a byte.
      ASSERT_TRUE(is_near(xyz(tiled.at(u, v, i % 3, extension)), xyz(expected), 0.004f))
          << size.width << ": " << u << ", " << v << ", case " << i % 18;
    }
  }
}

TEST(TextureTiles, NoCellIsCoarserThanItAsks) {
  std::mt19937 random(2);
  const ImageSize size = {4096, 2048};
  std::vector<std::uint8_t> levels(size.tiles().texels());
  std::ranges::generate(levels, [&] { return random() % 6; });
  const TileLayout layout(size, levels);
  for (std::size_t cell = 0; cell < levels.size(); cell++) {
    EXPECT_GE(layout.tiles[layout.cell_tiles[cell]].level_width, 4096U >> levels[cell]);
  }
}

TEST(MipLevels, KeepTheMeanOfWhatLookUpsGive) {
  std::mt19937 random(3);
  Texels noise = noise_texels({100, 77}, uint{TEXEL_BYTE} | TEXTURE_SRGB, random);
  for (uint &word : noise.words) {
    word |= 0xff000000;
  }
  const OneTexture whole(noise);
  constexpr int count = 200000;
  std::uniform_real_distribution<float> anywhere;
  double sum = 0;
  for (int i = 0; i < count; i++) {
    sum += whole.at(anywhere(random), anywhere(random), INTERPOLATION_LINEAR).x;
  }
  const float4 mean = OneTexture(shrunk(noise, {1, 1})).at(0.5f, 0.5f);
  EXPECT_NEAR(mean.x / (sum / count), 1, 0.015);
  EXPECT_EQ(mean.w, 1);
}

TEST(MipLevels, KeepTheColourOfACutOut) {
  const Texels leaf = {
      {2, 2}, uint{TEXEL_BYTE} | TEXTURE_SRGB, true, false, {0, 0xff808080, 0, 0xff808080}};
  const float4 mean = OneTexture(shrunk(leaf, {1, 1}))
                          .at(0.5f, 0.5f, INTERPOLATION_CLOSEST, EXTENSION_REPEAT, true);
  EXPECT_NEAR(mean.x, srgb_to_linear(128 / 255.0f), 0.005f);
  EXPECT_NEAR(mean.w, 0.5f, 0.005f);
}

TEST(MipLevels, HalveFloatsOnlyWhereThatIsHarmless) {
  const auto type_of = [](float value, bool is_data) {
    const Texels one = {{1, 1},
                        TEXEL_FLOAT,
                        false,
                        is_data,
                        {as_uint(value), as_uint(value), as_uint(value), as_uint(1.0f)}};
    const Texels stored = shrunk(one, {1, 1});
    EXPECT_NEAR(OneTexture(stored).at(0.5f, 0.5f).x, value, is_data ? 1e-5f : 1e-3f * value);
    return stored.format;
  };
  EXPECT_EQ(type_of(123.4f, false), TEXEL_HALF);
  EXPECT_EQ(type_of(1e6f, false), TEXEL_FLOAT);
  EXPECT_EQ(type_of(1e-7f, false), TEXEL_FLOAT);
  EXPECT_EQ(type_of(0.7001f, true), TEXEL_SHORT);
  EXPECT_EQ(type_of(-0.7001f, true), TEXEL_FLOAT);
}

TEST(TilePlan, SpendsItsRoomWhereRaysAreNarrow) {
  const ImageSize size = {8192, 8192};
  TileDemand near(size);
  near.note(0.01f, 0.01f, EXTENSION_REPEAT, -1);
  TileDemand far(size);
  far.note(0.5f, 0.5f, EXTENSION_REPEAT, 5.5f);
  const std::vector<ImageNeeds> images = {{size, 4, near.cell_levels()},
                                          {size, 4, far.cell_levels()},
                                          {size, 4, TileDemand(size).cell_levels()}};
  for (const std::size_t room : {4 << 20, 64 << 20}) {
    const TilePlan plan = plan_tiles(images, room, 0);
    EXPECT_LE(plan.bytes, room);
    EXPECT_EQ(plan.cell_levels[0].front(), 0);
    EXPECT_GE(plan.cell_levels[0].back(), 3);
    EXPECT_LE(plan.cell_levels[1][32 * 64 + 32], 5);
    EXPECT_GE(std::ranges::min(plan.cell_levels[2]), 3);
  }
  EXPECT_GT(plan_tiles(images, 100000, 0).bytes, 100000);
  EXPECT_LE(plan_tiles(images, 100000, 32).bytes, 100000);
}

} // namespace
} // namespace tandem::test
