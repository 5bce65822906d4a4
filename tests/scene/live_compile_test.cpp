#include "scene/archive/access.h"
#include "scene/archive/stream.h"
#include "scene/compile/compile.h"
#include "support/scenes.h"

namespace tandem::test {
namespace {

class LiveCompiler : public testing::Test {
protected:
  void SetUp() override {
    for (int i = 0; i < 3; i++) {
      add_object(scene, sphere_mesh(4), diffuse(0.5f),
                 placed({3.0f * static_cast<float>(i), 0, 0}));
    }
    trees_built({});
  }

  std::size_t trees_built(const Changes &changes) {
    std::set<uint> before;
    for (const KernelTree &tree : flat.trees) {
      before.insert(tree.revision);
    }
    compiler.compile(scene, {}, changes, flat, log);
    return std::ranges::count_if(
        flat.trees, [&](const KernelTree &tree) { return !before.contains(tree.revision); });
  }

  Scene scene = probe_scene();
  Compiler compiler{{}, true};
  FlatScene flat;
  util::Log log;
};

TEST_F(LiveCompiler, TheCameraLeavesEvenTheTopLevelAlone) {
  const uint placement = flat.placement;
  scene.camera.width = 7;
  EXPECT_EQ(trees_built({}), 0);
  EXPECT_EQ(flat.placement, placement);
  EXPECT_EQ(flat.constants.camera.width, 7);
}

TEST_F(LiveCompiler, AMaterialBuildsNoTree) {
  scene.shaders.back().graph.set(1, "color", Vector3{1, 0, 0});
  add_shader(scene, glass(0));
  EXPECT_EQ(trees_built({.shaders = true, .more_than_camera = true}), 0);
}

TEST_F(LiveCompiler, OnlyTheFirstMoveBuildsTrees) {
  for (Index i = 0; i < 3; i++) {
    scene.objects[i].transform = placed({0, 0, 9.0f + static_cast<float>(i)});
    EXPECT_EQ(trees_built({.more_than_camera = true}) > 0, i == 0);
  }
}

TEST_F(LiveCompiler, AnObjectsPlaceOnItsInstancerIsPartOfItsMesh) {
  archive::Output value;
  value.write_head({archive::Kind::Float, 3});
  value.write_bytes(std::array{0.0f, 0.7f, 0.0f}.data(), 3 * sizeof(float));
  Changes changes;
  const std::string bytes = value.take();
  archive::Input source(bytes, {});
  assign_at(scene, std::array<std::string, 3>{"objects", "1", "instancer_uv"}, source, changes);
  EXPECT_EQ(changes.meshes, std::vector<Index>{1});
}

TEST_F(LiveCompiler, AMeshThatKeepsChangingBuildsOnlyItsOwnTree) {
  for (Index i = 0; i < 3; i++) {
    scene.meshes[0] = sphere_mesh(5 + i);
    const std::size_t built = trees_built({.meshes = {0}, .more_than_camera = true});
    EXPECT_TRUE(i == 0 || built == 1) << built;
  }
}

} // namespace
} // namespace tandem::test
