// What an edit costs: which parts run again, and which ranges go to a device.
#include "edited_scene.h"
#include "support/rasters.h"
#include "support/temporary_folder.h"

namespace tandem::test {
namespace {

Scene three_balls() {
  Scene scene = probe_scene();
  for (int i = 0; i < 3; i++) {
    add_object(scene, sphere_mesh(16), diffuse(0.5f), placed({3.0f * static_cast<float>(i), 0, 0}));
  }
  return scene;
}

Recipe textured(const std::string &name) {
  return Recipe("diffuse_bsdf").with("color", Recipe("image_texture").with("filename", name));
}

util::Raster grey_image(int side, std::uint8_t grey) {
  return make_raster(side, 4, util::ChannelType::Byte,
                     std::vector<std::uint8_t>(std::size_t{4} * side * side, grey));
}

class LiveCompiler : public testing::Test, protected EditedScene {
protected:
  explicit LiveCompiler(Scene scene = three_balls()) : EditedScene(std::move(scene), true) {}

  // Compiles, and counts the triangles whose trees must be built.
  std::size_t triangles_built() {
    const Revision before = seen = next_revision();
    update();
    std::size_t count = 0;
    for (const KernelTree &tree : flat.trees) {
      count += tree.revision > before ? tree.triangle_count : 0;
    }
    return count;
  }

  template <class Item>
  [[nodiscard]] std::size_t written(const WriteLog &log, const std::vector<Item> &array) const {
    std::size_t count = 0;
    for (const auto &[first, end] : log.since(seen, array.size())) {
      count += end - first;
    }
    return count;
  }

  const std::size_t ball = sphere_mesh(16).triangles.size();
  Revision seen = 0;
};

TEST_F(LiveCompiler, TheCameraLeavesEvenTheTopLevelAlone) {
  const Revision placement = flat.placement;
  authored.set_size(7, 7);
  EXPECT_EQ(triangles_built(), 0);
  EXPECT_EQ(flat.placement, placement);
  EXPECT_EQ(flat.constants.camera.width, 7);
  EXPECT_EQ(written(flat.written.shaders, flat.shaders), 0);
}

TEST_F(LiveCompiler, AMaterialTouchesNoObjectAndNoOtherShader) {
  const Revision placement = flat.placement;
  change(&Scene::shaders, 2, [](Shader &shader) {
    shader.graph.set(1, "color", Vector3{1, 0, 0});
  });
  EXPECT_EQ(triangles_built(), 0);
  EXPECT_EQ(flat.placement, placement);
  EXPECT_EQ(written(flat.written.shaders, flat.shaders), 1);
  EXPECT_EQ(written(flat.written.objects, flat.objects), 0);
}

TEST_F(LiveCompiler, TheFirstMoveOfAnObjectBuildsItsOwnTreeAndLaterOnesNone) {
  for (int step = 0; step < 3; step++) {
    change(&Scene::objects, 1, [&](Object &object) {
      object.transform = placed({0, 0, 9.0f + static_cast<float>(step)});
    });
    EXPECT_EQ(triangles_built(), step == 0 ? ball : 0);
    EXPECT_EQ(written(flat.written.objects, flat.objects), 1);
  }
}

TEST_F(LiveCompiler, AMeshThatKeepsChangingBuildsOnlyItsOwnTree) {
  for (Index rings = 5; rings < 8; rings++) {
    authored.set(&Scene::meshes, 0, sphere_mesh(rings));
    EXPECT_EQ(triangles_built(), sphere_mesh(rings).triangles.size());
  }
}

TEST_F(LiveCompiler, RemovingAnObjectBuildsNothing) {
  authored.remove_object(0);
  EXPECT_EQ(triangles_built(), 0);
  EXPECT_EQ(written(flat.written.vertices, flat.vertices), 0);
}

Scene textured_and_lit() {
  Scene scene = three_balls();
  for (const char *name : {"a", "b", "c"}) {
    scene.images[name] = grey_image(64, 9);
    add_object(scene, square_mesh(), textured(name));
  }
  add_object(scene, sphere_mesh(8), emission(3), placed({0, 5, 0}));
  scene.objects[0].is_loose = true;
  return scene;
}

struct LitLiveCompiler : LiveCompiler {
  LitLiveCompiler() : LiveCompiler(textured_and_lit()) {}
};

TEST_F(LitLiveCompiler, AnImageWritesOnlyItself) {
  authored.set(&Scene::images, "c", grey_image(8, 200));
  triangles_built();
  EXPECT_EQ(written(flat.written.texture_words, flat.texture_words), 64);
  EXPECT_EQ(written(flat.written.light_nodes, flat.light_nodes), 0);
}

TEST_F(LitLiveCompiler, MovingWhatDoesNotShineLeavesTheLightTreeAlone) {
  ASSERT_FALSE(flat.light_nodes.empty());
  for (const std::size_t index : {0, 6}) {
    change(&Scene::objects, index, [](Object &object) { object.transform = placed({0, 0, 9}); });
    triangles_built();
    EXPECT_EQ(written(flat.written.light_nodes, flat.light_nodes) > 0, index == 6);
  }
}

TEST(Textures, OneFileIsLoadedOnceHoweverItsPathIsSpelled) {
  const TemporaryFolder folder;
  std::filesystem::create_directory(folder / "other");
  std::filesystem::copy(TESTS_FOLDER "/blender/scenes/assets/patches.png", folder / "a.png");
  Scene scene = probe_scene();
  add_object(scene, square_mesh(), textured(folder / "a.png"));
  const std::size_t once = Compiled(scene).flat.texture_words.size();
  add_object(scene, square_mesh(), textured(folder / "other/../a.png"));
  const Compiled twice(scene);
  EXPECT_EQ(twice.flat.texture_words.size(), once);
  EXPECT_EQ(twice.flat.textures.at(1).width, 5);
}

} // namespace
} // namespace tandem::test
