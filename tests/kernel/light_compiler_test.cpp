#include "device/cpu/tracers.h"
#include "scene/compile/compile.h"
#include "scene/compile/film/camera.h"
#include "scene/compile/lights/lights.h"
#include "support/scenes.h"

#include <algorithm>

namespace tandem::test {
namespace {

// Runs the light compiler alone on a scene whose other parts are compiled, and counts its
// pre-passes.
struct LightBench {
  LightBench(Scene given, bool is_live)
      : scene(std::move(given)), lights(
                                     [this](const FlatScene &compiled) {
                                       surveys++;
                                       return device::make_quick_tracer(compiled);
                                     },
                                     [this](const FlatScene &, float) {
                                       probes++;
                                       return clamped_share;
                                     },
                                     is_live) {
    Scene unlit = scene;
    unlit.lights.clear();
    flat = compile(unlit, warnings.log);
    features = flat.constants.features & ~(FEATURE_MESH_LIGHTS | FEATURE_WORLD_LIGHT);
    facts.resize(scene.shaders.size(), {.nominal_emission = splat3(1)});
    update();
  }

  bool update() {
    flat.constants.features = features;
    compile_camera(scene.camera, scene.film, NO_INDEX, flat);
    return lights.update(scene, facts, inputs, flat, warnings.log);
  }

  bool turn_camera() {
    scene.camera.transform = Matrix::rotation(0.01, {1, 0, 0}) * scene.camera.transform;
    inputs.view++;
    return update();
  }

  Scene scene;
  Warnings warnings;
  FlatScene flat;
  Features features = 0;
  std::vector<ShaderFacts> facts;
  LightInputs inputs;
  int surveys = 0;
  int probes = 0;
  double clamped_share = 0;
  LightCompiler lights;
};

Scene lit_yard(int samples,
               const Recipe &sky = Recipe("checker_texture").with("color1", splat3(1))) {
  Scene scene = floor_scene();
  scene.integrator.samples = samples;
  scene.integrator.clamp_indirect = 10;
  scene.world = {.importance_sampled = true, .map_width = 64};
  set_world(scene, sky);
  add_object(scene, square_mesh(), emission(2), placed({0, 3, 1}));
  add_lamp(scene, {.type = LightType::Sun});
  add_lamp(scene, {.transform = placed({0, 0, 5})});
  return scene;
}

testing::AssertionResult is_as_if_fresh(const LightBench &edited) {
  const LightBench fresh(edited.scene, false);
  const auto ours = buffers_of(edited.flat, {});
  const auto theirs = buffers_of(fresh.flat, {});
  for (std::size_t i = 0; i < ours.size(); i++) {
    if (!std::ranges::equal(ours[i], theirs[i])) {
      return testing::AssertionFailure() << "buffer " << i << " differs";
    }
  }
  return testing::AssertionSuccess();
}

TEST(LightCompiler, ASmallFrameHasNoPrePassAndKeepsItsLightsWhenTheCameraMoves) {
  LightBench bench(lit_yard(1), false);
  EXPECT_FALSE(bench.turn_camera());
  bench.inputs.surroundings++;
  EXPECT_FALSE(bench.update());
  EXPECT_EQ(bench.surveys + bench.probes, 0);
  EXPECT_TRUE(is_as_if_fresh(bench));
}

TEST(LightCompiler, ALargeFrameHasBothForEachView) {
  LightBench bench(lit_yard(max_samples), false);
  EXPECT_FALSE(bench.update());
  bench.turn_camera();
  EXPECT_EQ(bench.surveys, 2);
  EXPECT_EQ(bench.probes, 2);
  EXPECT_TRUE(is_as_if_fresh(bench));

  bench.clamped_share = 1;
  bench.turn_camera();
  EXPECT_NE(bench.lights.features() & FEATURE_CAUTIOUS_TREE, 0U);
  bench.scene.integrator.samples = 1;
  bench.turn_camera();
  EXPECT_TRUE(is_as_if_fresh(bench));
}

TEST(LightCompiler, AnEditToALampLeavesTheWorldsMapAlone) {
  LightBench bench(lit_yard(1), false);
  ASSERT_EQ(bench.flat.constants.lights.world_map_width, 64U);
  const Revision seen = next_revision();
  bench.scene.lights[1].strength = splat3(7);
  bench.inputs.emitters++;
  EXPECT_TRUE(bench.update());
  const FlatScene &flat = bench.flat;
  for (const IndexRange range : flat.written.distributions.since(seen, flat.distributions.size())) {
    EXPECT_LE(range.end, flat.constants.lights.world_map);
  }
  EXPECT_TRUE(is_as_if_fresh(bench));

  bench.scene.lights.resize(20, bench.scene.lights[1]);
  bench.inputs.emitters++;
  bench.update();
  EXPECT_TRUE(is_as_if_fresh(bench));
}

TEST(LightCompiler, PutsBackWhatItWithdrew) {
  LightBench bench(lit_yard(1), false);
  bench.lights.withdraw(bench.flat);
  EXPECT_EQ(bench.flat.objects.size(), 2U);
  EXPECT_TRUE(bench.update());
  EXPECT_TRUE(is_as_if_fresh(bench));
}

TEST(LightCompiler, AWorldThatReadsTheCameraFollowsIt) {
  LightBench bench(lit_yard(1, Recipe("texture_coordinate", "camera")), false);
  EXPECT_TRUE(bench.turn_camera());
  EXPECT_TRUE(is_as_if_fresh(bench));
}

TEST(LightCompiler, ARetiredTriangleIsNoLight) {
  LightBench bench(lit_yard(1), false);
  KernelTriangle &retired = bench.flat.triangles[bench.flat.mesh_lights.at(0).triangle];
  retired.b = retired.c = retired.a;
  bench.inputs.emitters++;
  bench.update();
  EXPECT_EQ(bench.flat.mesh_lights.size(), 1U);
}

TEST(LightCompiler, ALiveOneKeepsItsPlanAndProbesNowAndThen) {
  LightBench bench(lit_yard(1), true);
  bench.clamped_share = 1;
  for (int i = 0; i < ClampWatch::max_unprobed_changes; i++) {
    EXPECT_FALSE(bench.turn_camera());
  }
  EXPECT_EQ(bench.surveys, 1);
  EXPECT_EQ(bench.probes, 1);
  EXPECT_TRUE(bench.turn_camera());
  EXPECT_NE(bench.lights.features() & FEATURE_CAUTIOUS_TREE, 0U);
}

} // namespace
} // namespace tandem::test
