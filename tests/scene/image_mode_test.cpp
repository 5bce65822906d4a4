#include "scene/shader/nodes/image/tiles.h"
#include "shading.h"
#include "support/rasters.h"
#include "support/temporary_folder.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

Compiled compile_image(const Recipe &node, const std::vector<float> &row) {
  Scene scene = scene_with_world(node.with("filename", "image").with("vector", position()));
  scene.images["image"] =
      make_raster(static_cast<int>(row.size()), 1, util::ChannelType::Float, row);
  return Compiled(scene);
}

TEST(CubicFilter, IsTheBSpline) {
  const Compiled compiled =
      compile_image(Recipe("image_texture").with("interpolation", "cubic"), {48, 0, 0, 0, 0});
  for (const auto &[texels, expected] : {std::pair{0.5f, 32.0f},
                                         {1.0f, 23.0f},
                                         {1.5f, 8.0f},
                                         {2.0f, 1.0f},
                                         {2.5f, 0.0f},
                                         {4.5f, 8.0f},
                                         {-9.0f, 23.0f}}) {
    EXPECT_NEAR(world_value(compiled, {texels / 5, 0.3f, 0}).x, expected, 1e-3f) << texels;
  }
}

TEST(ImageModes, KeepAFlatImageFlatWhereverItIsRead) {
  for (const char *projection : {"flat", "box", "sphere", "tube"}) {
    for (const char *extension : {"periodic", "clamp", "mirror"}) {
      const Compiled compiled = compile_image(Recipe("image_texture")
                                                  .with("interpolation", "smart")
                                                  .with("projection", projection)
                                                  .with("projection_blend", 0.6)
                                                  .with("extension", extension),
                                              {3});
      for (const Vector3 place : {Vector3{0.5f, 0.5f, 0.5f}, Vector3{0, 0, 0}, Vector3{-7, 3, 0.1f},
                                  Vector3{1e17f, -1e17f, 1}}) {
        EXPECT_TRUE(is_near(world_value(compiled, place), splat3(3))) << projection << extension;
      }
    }
  }
}

// Blender has no such setting to compare with.
TEST(TextureMapping, LimitsTheCoordinatesLast) {
  Scene scene = scene_with_world(Recipe("image_texture")
                                     .with("filename", "image")
                                     .with("vector", position())
                                     .with("interpolation", "closest")
                                     .with("tex_mapping.scale", splat3(4))
                                     .with("tex_mapping.min", splat3(0.3f))
                                     .with("tex_mapping.max", splat3(0.7f)));
  scene.images["image"] =
      make_raster(4, 1, util::ChannelType::Float, std::vector<float>{1, 2, 3, 4});
  EXPECT_EQ(world_value(Compiled(scene), {0.5f, 0, 0}).x, 1);
  ShaderGraph &graph = scene.shaders[world_shader].graph;
  graph.set(graph.nodes()[ShaderGraph::output].links[0].value().node, "tex_mapping.use_minmax",
            true);
  EXPECT_EQ(world_value(Compiled(scene), {0.5f, 0, 0}).x, 2);
  EXPECT_EQ(world_value(Compiled(scene), {3.5f, 0, 0}).x, 3);
}

TEST(Tiles, AreNamedFromThePattern) {
  EXPECT_THAT(tile_files("a.<UVTILE>.png", {1012, 1001}, {}),
              ElementsAre(Pair(1001, "a.u1_v1.png"), Pair(1012, "a.u2_v2.png")));
  EXPECT_THAT(tile_files("<UDIM>/a.<UDIM>.png", {2000}, {}),
              ElementsAre(Pair(2000, "2000/a.2000.png")));
  EXPECT_TRUE(tile_files("a.1001.png", {}, {}).empty());
}

TEST(Tiles, AreFoundOnDiskIfNotListed) {
  TemporaryFolder folder;
  EXPECT_THAT(tile_files(folder / "a.<UDIM>.png", {}, {}),
              ElementsAre(Pair(1001, folder / "a.1001.png")));
  const std::string second = folder.write("a.1002.png", "");
  const std::string far = folder.write("a.1375.png", "");
  folder.write("b.1003.png", "");
  EXPECT_THAT(tile_files(folder / "a.<UDIM>.png", {}, {}),
              ElementsAre(Pair(1002, second), Pair(1375, far)));
}

} // namespace
} // namespace tandem::test
