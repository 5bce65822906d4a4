// Grids of voxels: their lookups against the definition, their bounds, and what edits cost.
#include "edited_scene.h"
#include "kernel/volume/medium.h"
#include "scene/compile/volumes/medium_ranges.h"

#include <gmock/gmock.h>

#include <random>

namespace tandem::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Dice {
public:
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24f;
  }
  int whole(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  Vector3 point(float reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }

private:
  std::mt19937 engine_{7}; // NOLINT(cert-*,bugprone-random-generator-seed): tests must repeat.
};

// Tiles and blocks that overlap, in no alignment, and some across the edges of nodes.
VoxelGrid random_grid(Dice &dice, Index width) {
  VoxelGrid grid = {.name = "g",
                    .transform =
                        Matrix::rotation(0.4, {1, 2, 3}) * Matrix::scale({0.1f, -0.2f, 0.1f}),
                    .width = width,
                    .block_size = {dice.whole(1, 20), dice.whole(1, 20), dice.whole(1, 20)}};
  const auto add_values = [&](std::vector<float> &values, int count) {
    for (int i = 0; i < count; i++) {
      const float alpha = width == 4 ? dice.between(0.5f, 1) : 1;
      for (Index channel = 0; channel < width; channel++) {
        values.push_back(channel == 3 ? alpha : alpha * dice.between(0, 2));
      }
    }
  };
  const auto index = [&] {
    return VoxelIndex{dice.whole(-90, 60), dice.whole(-20, 0), dice.whole(-20, 0)};
  };
  add_values(grid.background, dice.whole(0, 1));
  for (int i = 0; i < 3; i++) {
    const VoxelIndex low = index();
    grid.tiles.push_back({{low, {low[0] + dice.whole(0, 40), low[1] + 20, low[2] + 20}}});
    add_values(grid.tile_values, 1);
  }
  for (int i = 0; i < 12; i++) {
    grid.block_origins.push_back(index());
    add_values(grid.values, grid.block_size[0] * grid.block_size[1] * grid.block_size[2]);
  }
  return grid;
}

float voxel_of(const VoxelGrid &grid, const VoxelIndex &index, Index channel) {
  const VoxelBox one = {index, index};
  for (std::size_t i = grid.block_count(); i-- > 0;) {
    if (const VoxelBox box = grid.block(i); has_voxels(overlap_of(box, one))) {
      std::size_t number = i;
      for (std::size_t axis = 0; axis < 3; axis++) {
        number = number * grid.block_size[axis] + (index[axis] - box[0][axis]);
      }
      return grid.values[number * grid.width + channel];
    }
  }
  for (std::size_t i = grid.tiles.size(); i-- > 0;) {
    if (has_voxels(overlap_of(grid.tiles[i], one))) {
      return grid.tile_values[i * grid.width + channel];
    }
  }
  return grid.background.empty() ? 0 : grid.background[channel];
}

float spline(float distance, bool is_cubic) {
  const float x = std::abs(distance);
  if (!is_cubic) {
    return std::max(1 - x, 0.0f);
  }
  return x < 1 ? 2.0f / 3 - x * x + x * x * x / 2 : std::pow(std::max(2 - x, 0.0f), 3.0f) / 6;
}

Vector3 color_by_definition(const VoxelGrid &grid, Vector3 index, bool is_cubic) {
  std::array<float, 4> sums = {0, 0, 0, grid.width == 4 ? 0.0f : 1.0f};
  for (int i = 0; i < 64; i++) {
    const VoxelIndex step = {i % 4 - 1, i / 4 % 4 - 1, i / 16 - 1};
    VoxelIndex voxel{};
    float weight = 1;
    for (uint axis = 0; axis < 3; axis++) {
      voxel[axis] = static_cast<int>(std::floor(component(index, axis))) + step[axis];
      weight *= spline(component(index, axis) - static_cast<float>(voxel[axis]), is_cubic);
    }
    for (Index channel = 0; channel < grid.width; channel++) {
      sums[channel] += weight * voxel_of(grid, voxel, channel);
    }
  }
  return grid.width == 1 ? splat3(sums[0])
                         : Vector3{sums[0], sums[1], sums[2]} / (sums[3] > 0 ? sums[3] : 1);
}

Index add_voxels(Scene &scene, std::vector<VoxelGrid> grids, const Recipe &volume,
                 const Matrix &transform = {}) {
  volume.connect(scene.shaders.emplace_back().graph, ShaderGraph::output, "volume");
  scene.objects.push_back({static_cast<Index>(scene.meshes.size()), transform});
  Mesh &mesh = scene.meshes.emplace_back();
  mesh.slots[0].shader = static_cast<Index>(scene.shaders.size() - 1);
  mesh.volume.emplace().grids = std::move(grids);
  return static_cast<Index>(scene.meshes.size() - 1);
}

Recipe showing_grid() {
  return emission(1).with("color", Recipe("attribute", "color").with("attribute", "g"));
}

Vector3 glow_at(const SceneView &view, uint volume, Vector3 position, float time = MID_SHUTTER) {
  const VolumeSegment segment = {
      .origin = position, .direction = {0, 0, 1}, .time = time, .count = 1, .volumes = {volume}};
  Medium medium;
  medium_at(&view, &segment, 0, &medium);
  return medium.emission;
}

TEST(Grids, AreInterpolatedAsDefined) {
  Dice dice;
  for (int round = 0; round < 12; round++) {
    const VoxelGrid grid = random_grid(dice, std::array{1U, 3U, 4U}[round % 3]);
    const bool is_cubic = round % 2 == 1;
    Scene scene = probe_scene();
    add_voxels(scene, {grid}, showing_grid());
    scene.shaders.back().cubic_grids = is_cubic;
    const Compiled compiled(scene);
    for (int i = 0; i < 150; i++) {
      const Vector3 index = dice.point(1) * Vector3{105, 24, 24};
      // Dividing by a faint alpha magnifies its rounding.
      ASSERT_TRUE(is_near(glow_at(compiled.view, 0, grid.transform.apply(index)),
                          color_by_definition(grid, index, is_cubic),
                          grid.width == 4 ? 0.02f : 2e-4f))
          << "round " << round;
    }
  }
}

TEST(Grids, GiveSingleVoxelsByTheirWeightsIfJittered) {
  Dice dice;
  for (const bool is_cubic : {false, true}) {
    const VoxelGrid grid = {.name = "g", .block_size = {1, 1, 1}, .values = {1}};
    Scene scene = probe_scene();
    scene.meshes[add_voxels(scene, {grid}, showing_grid())].volume->aliases["g"] = "jittered.g";
    scene.shaders.back().cubic_grids = is_cubic;
    const Compiled compiled(scene);
    const Vector3 middle = {0.4f, -0.2f, 0.1f};
    int hits = 0;
    for (int i = 0; i < 20000; i++) {
      const float value = glow_at(compiled.view, 0, middle + dice.point(1e-3f)).x;
      ASSERT_NEAR(value, std::round(value), 1e-5);
      hits += value > 0.5f ? 1 : 0;
    }
    EXPECT_NEAR(hits / 20000.0, color_by_definition(grid, middle, is_cubic).x, 0.012);
  }
}

TEST(Grids, KeepWithinTheirRanges) {
  Dice dice;
  int narrow = 0;
  for (int round = 0; round < 12; round++) {
    const VoxelGrid grid = random_grid(dice, std::array{1U, 3U, 4U}[round % 3]);
    VoxelGrid wind = random_grid(dice, 3);
    wind.name = "wind";
    Scene scene = probe_scene();
    const Matrix placement = placed({1, 2, 3}, 2) * Matrix::rotation(1, {0, 1, 1});
    const Index mesh = add_voxels(scene, {grid, wind}, showing_grid(), placement);
    scene.shaders.back().cubic_grids = round % 2 == 1;
    if (round >= 6) {
      scene.meshes[mesh].volume->velocity = {"wind"};
      scene.objects[0].motion = {placed({0, 0, 0.4f}) * placement, placement};
    }
    const Compiled compiled(scene);
    const MediumRanges ranges(compiled.view);
    for (int i = 0; i < 100; i++) {
      const Vector3 low = (placement * grid.transform).apply(dice.point(1) * Vector3{105, 24, 24});
      const Vector3 size = fabs(dice.point(1)) * std::exp2(dice.between(-5, 5));
      const Range range = ranges.over(0, Bounds{low, low + size}.padded()).emission[1];
      narrow += range.width() < 0.5f ? 1 : 0;
      for (int sample = 0; sample < 16; sample++) {
        const Vector3 place = low + size * saturate3(dice.point(1) + 0.5f);
        const float value = glow_at(compiled.view, 0, place, dice.between(0, 1)).y;
        ASSERT_TRUE(range.widened(1e-5f).contains(value))
            << value << " in " << range.low << " to " << range.high << ", round " << round;
      }
    }
  }
  EXPECT_GT(narrow, 300);
}

VoxelGrid one_voxel(const std::string &name, float value) {
  return {.name = name,
          .transform = Matrix::scale(splat3(0.01f)),
          .block_size = {1, 1, 1},
          .values = {value}};
}

Recipe dark_smoke() {
  return Recipe("principled_volume").with("color", splat3(0)).with("density_attribute", "density");
}

Scene under_white_sky() {
  Scene scene = probe_scene();
  scene.camera.field_of_view = 1e-6f;
  set_world(scene, emission(1));
  return scene;
}

TEST(Grids, OneDenseVoxelInAWideHazeIsFound) {
  VoxelGrid grid = one_voxel("density", 100);
  grid.tiles = {{{{-900, -700, -250}, {800, 600, 249}}}};
  grid.tile_values = {0.1f};
  Scene scene = under_white_sky();
  add_voxels(scene, {grid}, dark_smoke(), placed({0, 0, -5}));
  EXPECT_NEAR(brightness(scene), std::exp(-1.5), 0.015);
  // Only the haze's faces take room.
  EXPECT_LT(Compiled(scene).flat.grid_words.size(), 1700 * 1300 * 500 / 20);
}

TEST(Grids, KeepTheirOpacityOnlyIfAsked) {
  Scene scene = under_white_sky();
  const Index mesh =
      add_voxels(scene, {one_voxel("density", 50)}, dark_smoke(), placed({0, 0, -5}, 3));
  EXPECT_NEAR(brightness(scene), std::exp(-1.5), 0.015);
  scene.meshes[mesh].volume->keeps_opacity = true;
  EXPECT_NEAR(brightness(scene), std::exp(-0.5), 0.015);
}

TEST(Grids, InTheVerySameBoxBothCount) {
  Scene scene = under_white_sky();
  for (const float density : {50.0f, 100.0f}) {
    add_voxels(scene, {one_voxel("density", density)}, dark_smoke(), placed({0, 0, -5}));
  }
  EXPECT_NEAR(brightness(scene), std::exp(-1.5), 0.015);
}

TEST(Grids, OfOneMeshInARowBothCount) {
  Scene scene = under_white_sky();
  add_voxels(scene, {one_voxel("density", 1)}, dark_smoke(), placed({-0.25f, 0, -5}, 100));
  scene.objects.push_back({0, placed({0.5f, 0, -5}, 100)});
  EXPECT_NEAR(brightness(scene), std::exp(-1.25), 0.015);
}

TEST(Grids, MoveWithTheirVelocity) {
  Scene scene = probe_scene();
  const VoxelGrid wind = {.name = "wind", .width = 3, .background = {0.02f, 0, 0}};
  const Index mesh = add_voxels(scene, {one_voxel("g", 1), wind}, showing_grid(), placed({}, 100));
  Volume &volume = *scene.meshes[mesh].volume;
  volume.velocity = {"wind"};
  volume.velocity_scale = 0.5f;
  volume.grid_time = 0.25f;
  const Compiled compiled(scene);
  for (const float time : {0.0f, 0.25f, 0.9f}) {
    EXPECT_NEAR(glow_at(compiled.view, 0, {time - 0.25f, 0, 0}, time).x, 1, 1e-3);
  }
}

TEST(Grids, ATextureMovesWithItsObject) {
  Scene scene = probe_scene();
  const Recipe place = emission(1).with("color", Recipe("texture_coordinate", "object"));
  place.connect(scene.shaders.emplace_back().graph, ShaderGraph::output, "volume");
  scene.meshes = {sphere_mesh(4)};
  scene.meshes[0].slots[0].shader = static_cast<Index>(scene.shaders.size() - 1);
  scene.objects = {{.motion = {placed({-1, 0, 0}), placed({1, 0, 0})}}};
  EXPECT_NEAR(glow_at(Compiled(scene).view, 0, {0.7f, 0, 0}, 0.75f).x, 0.2, 1e-5);
}

TEST(Grids, CostNothingWhereThereAreNone) {
  Scene scene = probe_scene();
  dark_smoke().connect(scene.shaders.emplace_back().graph, ShaderGraph::output, "volume");
  scene.meshes = {sphere_mesh(4)};
  scene.meshes[0].slots[0].shader = static_cast<Index>(scene.shaders.size() - 1);
  scene.objects = {{}};
  const Compiled compiled(scene);
  EXPECT_EQ(compiled.flat.volumes.at(0).grid, NO_INDEX);
  EXPECT_FALSE(FEATURE_IN(compiled.flat.constants.features, GRIDS));
}

TEST(Grids, ThatNoShaderReadsAreNamed) {
  Scene scene = under_white_sky();
  add_voxels(scene, {one_voxel("soot", 1)}, dark_smoke(), placed({0, 0, -5}));
  const Compiled compiled(scene);
  EXPECT_THAT(compiled.warnings.lines, ElementsAre(HasSubstr("reads none of its grids: soot")));
  EXPECT_TRUE(compiled.flat.grid_words.empty());
  EXPECT_EQ(brightness(scene, 4), 1);
  scene.meshes[0].volume->aliases["density"] = "soot";
  EXPECT_LT(brightness(scene), 0.995);
}

TEST(Grids, ThatMakeNoSenseAreRefused) {
  const auto refusal = [](const auto &change) {
    return [change] {
      VoxelGrid grid = one_voxel("density", 1);
      change(grid);
      Scene scene = probe_scene();
      add_voxels(scene, {grid}, dark_smoke());
      const Compiled compiled(scene);
    };
  };
  const auto says = [](const char *cause) {
    return ThrowsMessage<util::InputError>(HasSubstr(cause));
  };
  EXPECT_THAT(refusal([](VoxelGrid &grid) { grid.values[0] = NAN; }), says("not finite"));
  EXPECT_THAT(refusal([](VoxelGrid &grid) { grid.block_size[1] = 2; }), says("blocks need 2"));
  EXPECT_THAT(refusal([](VoxelGrid &grid) { grid.width = 2; }), says("1, 3 or 4"));
  EXPECT_THAT(refusal([](VoxelGrid &grid) {
                grid.transform = Matrix::scale({1, 0, 1});
              }),
              says("of no size"));
  EXPECT_THAT(refusal([](VoxelGrid &grid) {
                grid.block_origins = {{0, 0, 0}, {99999, 99999, 99999}};
                grid.values = {1, 1};
              }),
              says("spans 100000 by 100000 by 100000 voxels"));
}

TEST(Grids, AnEditPacksOnlyWhatItChanges) {
  Scene scene = probe_scene();
  add_voxels(scene, {one_voxel("g", 1)}, showing_grid());
  add_voxels(scene, {one_voxel("g", 2)}, showing_grid());
  EditedScene edited(scene, true);
  const std::size_t size = edited.flat.grid_words.size();
  const Revision seen = next_revision();
  edited.change(&Scene::objects, 0, [](Object &object) { object.transform = placed({1, 0, 0}); });
  edited.change(&Scene::shaders, 2, [](Shader &shader) { shader.pass_index = 3; });
  edited.update();
  EXPECT_THAT(edited.flat.written.grid_words.since(seen, size), testing::IsEmpty());
  EXPECT_NEAR(glow_at(view_of(edited.flat), 0, {1, 0, 0}).x, 1, 1e-3);

  edited.change(&Scene::meshes, 0, [](Mesh &mesh) { mesh.volume->grids[0].values = {5}; });
  edited.update();
  EXPECT_EQ(edited.flat.grid_words.size(), size);
  EXPECT_NEAR(glow_at(view_of(edited.flat), 0, {1, 0, 0}).x, 5, 1e-3);
  EXPECT_NEAR(glow_at(view_of(edited.flat), 1, {}).x, 2, 1e-3);

  edited.change(&Scene::meshes, 1, [](Mesh &mesh) { mesh.volume.reset(); });
  edited.update();
  EXPECT_EQ(edited.flat.grid_words.size(), size / 2);
  EXPECT_NEAR(glow_at(view_of(edited.flat), 0, {1, 0, 0}).x, 5, 1e-3);
}

} // namespace
} // namespace tandem::test
