#include "device/cpu/cpu_device.h"
#include "kernel/camera/camera.h"
#include "support/scenes.h"

#include <cmath>
#include <numeric>

namespace tandem::test {
namespace {

// Inside a closed, glowing surface that reflects half, bounce n adds 2^-n.
Scene glowing_room(const Recipe &reflector) {
  Scene scene = probe_scene();
  add_object(scene, sphere_mesh(6), added(emission(1), reflector));
  return scene;
}

double room_brightness(int bounces) {
  // Direct light is one reflection, and a path over the limit still collects emission.
  return 2 - std::pow(0.5, bounces + 1);
}

TEST(BounceLimits, EachBounceAddsOneTermOfTheSeries) {
  Scene scene = glowing_room(diffuse(0.5f));
  for (const int bounces : {0, 1, 2, 6}) {
    scene.integrator.max_bounces = bounces;
    EXPECT_NEAR(brightness(scene, 16384), room_brightness(bounces), 0.01) << bounces;
  }
}

TEST(BounceLimits, EachKindCountsAgainstItsOwnLimit) {
  Scene matte = glowing_room(diffuse(0.5f));
  matte.integrator.max_diffuse_bounces = 1;
  matte.integrator.max_glossy_bounces = 0;
  EXPECT_NEAR(brightness(matte, 16384), room_brightness(1), 0.01);

  Scene mirrored = glowing_room(glossy(0).with("color", splat3(0.5f)));
  mirrored.integrator.max_diffuse_bounces = 0;
  mirrored.integrator.max_glossy_bounces = 2;
  EXPECT_NEAR(brightness(mirrored, 16384), room_brightness(2), 0.01);
}

void add_sheets(Scene &scene, const Recipe &surface, int count, float spacing) {
  for (int i = 1; i <= count; i++) {
    add_object(scene, square_mesh(), surface, placed({0.3f, 0, spacing * static_cast<float>(i)}));
  }
}

TEST(BounceLimits, Transmission) {
  Scene scene = probe_scene();
  set_world(scene, emission(1));
  add_sheets(scene, glass(0).with("IOR", 1), 3, -1);
  scene.integrator.max_transmission_bounces = 2;
  EXPECT_NEAR(brightness(scene), 1, 1e-4);
  scene.integrator.max_transmission_bounces = 1;
  EXPECT_NEAR(brightness(scene), 0, 1e-4);
}

TEST(BounceLimits, TransparentSurfacesHaveALimitOfTheirOwn) {
  Scene scene = probe_scene();
  set_world(scene, emission(1));
  add_sheets(scene, transparent(0.5f), 3, -1);
  scene.integrator.max_bounces = 0;
  scene.integrator.max_transparent_bounces = 3;
  EXPECT_NEAR(brightness(scene), 0.125, 0.005);
  scene.integrator.max_transparent_bounces = 2;
  EXPECT_EQ(brightness(scene), 0);
}

Scene sunlit_floor() {
  Scene scene = floor_scene();
  add_lamp(scene, {.type = LightType::Sun, .strength = splat3(PI)});
  return scene;
}

TEST(Shadows, TransparentSurfacesFilterLightUpToTheLimit) {
  Scene scene = sunlit_floor();
  add_sheets(scene, Recipe("transparent_bsdf").with("color", Vector3{1, 0.5f, 0}), 3, 1);
  scene.integrator.max_transparent_bounces = 3;
  EXPECT_TRUE(is_near(render(scene, 16)[0], {1, 0.125f, 0}));
  scene.integrator.max_transparent_bounces = 2;
  EXPECT_EQ(brightness(scene, 16), 0);
}

TEST(Shadows, AnOpaqueSurfaceBehindATransparentOneBlocks) {
  Scene scene = sunlit_floor();
  add_sheets(scene, transparent(1), 1, 1);
  add_sheets(scene, diffuse(0), 1, 2);
  EXPECT_EQ(brightness(scene, 16), 0);
  scene.lights[0].casts_shadow = false;
  EXPECT_NEAR(brightness(scene, 16), 1, 1e-5);
}

TEST(Shadows, NoSunGetsIntoASmoothGlossyShell) {
  Scene scene;
  scene.camera = {
      .transform = placed({0.3f, 0.2f, -0.1f}), .width = 16, .height = 16, .field_of_view = 2.5f};
  add_object(scene, sphere_mesh(2, true),
             Recipe("principled_bsdf").with("metallic", 1.0).with("roughness", 0.5));
  add_lamp(scene, {.type = LightType::Sun, .transform = Matrix::rotation(1, {1, 2, 0})});
  EXPECT_EQ(brightness(scene, 64), 0);
}

TEST(Shadows, AShaderCanRefuseTransparentShadows) {
  Scene scene = sunlit_floor();
  add_sheets(scene, transparent(1), 1, 1);
  scene.shaders.back().transparent_shadows = false;
  EXPECT_EQ(brightness(scene, 16), 0);
}

TEST(Clamping, DirectLightKeepsItsHueAndIgnoresTheOtherClamp) {
  Scene scene = sunlit_floor();
  scene.lights[0].strength = Vector3{30, 20, 10} * PI;
  scene.integrator.clamp_indirect = 1;
  EXPECT_TRUE(is_near(render(scene, 16)[0], {30, 20, 10}, 1e-3f));
  scene.integrator.clamp_direct = 2;
  EXPECT_TRUE(is_near(render(scene, 16)[0], {3, 2, 1}));
}

TEST(Clamping, LightIsIndirectFromTheSecondBounce) {
  for (const int bounces : {1, 2}) {
    Scene scene = probe_scene();
    set_world(scene, emission(100));
    add_sheets(scene, glass(0).with("IOR", 1), bounces, -1);
    scene.integrator.clamp_direct = 5;
    scene.integrator.clamp_indirect = 2;
    EXPECT_NEAR(brightness(scene, 16), bounces == 1 ? 5 : 2, 1e-4);
  }
}

TEST(Lamps, AMirrorShowsOnlyThoseVisibleToBounces) {
  Scene scene = floor_scene(glossy(0));
  add_lamp(scene,
           {.type = LightType::Area, .transform = placed({0, 0, 1}), .width = 1, .height = 1});
  EXPECT_NEAR(brightness(scene, 16), 1 / PI, 1e-5);
  scene.lights[0].visible_to_bounces = false;
  EXPECT_EQ(brightness(scene, 16), 0);
}

TEST(Camera, TheFieldOfViewSpansTheShorterSideFromTheTopLeft) {
  Scene scene;
  scene.camera = {.width = 4, .height = 2, .field_of_view = PI / 2};
  const Compiled compiled(scene);
  Ray ray;
  ASSERT_TRUE(camera_ray(&compiled.view, 0, {0, 0, 0}, {}, &ray));
  EXPECT_TRUE(is_near(ray.direction, normalize({-2, 1, 1})));
  ASSERT_TRUE(camera_ray(&compiled.view, 7, {1, 1, 0}, {}, &ray));
  EXPECT_TRUE(is_near(ray.direction, normalize({2, -1, 1})));
}

TEST(Camera, SeesOnlyBetweenItsClippingPlanes) {
  Scene scene = probe_scene();
  add_sheets(scene, emission(1), 1, -1);
  add_sheets(scene, emission(2), 1, -2);
  scene.camera.near_clip = 1.5f;
  EXPECT_EQ(brightness(scene, 4), 2);
  scene.camera.far_clip = 1.9f;
  EXPECT_EQ(brightness(scene, 4), 0);
}

// Each ball is placed three times: plainly, turned and scaled, and mirrored. No facet is upright,
// where rounding would pick between two tangent frames and so change the noise.
Scene instanced_still_life(bool smooth, Vector3 scale) {
  Scene scene = floor_scene(Recipe("principled_bsdf"));
  scene.camera.transform = placed({0, 0, 8}) * Matrix::scale({1, 1, -1});
  scene.camera.width = 16;
  scene.camera.height = 16;
  scene.camera.field_of_view = 0.9f;
  const Recipe pattern = Recipe("checker_texture")
                             .with("color1", Vector3{0.9f, 0.5f, 0.1f})
                             .with("vector", Recipe("texture_coordinate", "object"));
  const Recipe outside_only = emission(3).with("color", Recipe("geometry", "backfacing"));
  float row = -2.5f;
  for (const Recipe &surface : {diffuse(1).with("color", pattern), added(glass(0.3), outside_only),
                                emission(2).with("color", pattern)}) {
    const Index mesh =
        add_object(scene, sphere_mesh(6, smooth), surface, placed({-2.5f, row, 1.1f}));
    const Matrix stretch = Matrix::rotation(1, {1, 1, 0}) * Matrix::scale(scale);
    scene.objects.push_back({mesh, placed({0, row, 1.1f}) * stretch});
    scene.objects.push_back({mesh, placed({2.5f, row, 1.1f}) * Matrix::scale({-1, 1, 1})});
    row += 2.5f;
  }
  return scene;
}

double relative_difference(const std::vector<Vector3> &first, const std::vector<Vector3> &second) {
  double difference = 0;
  double total = 0;
  for (std::size_t i = 0; i < first.size(); i++) {
    difference += average(fabs(first[i] - second[i]));
    total += average(first[i]);
  }
  return difference / total;
}

void expect_picture_of_merged_copies(Scene instanced) {
  // Rounding gives the two scenes different trees, and so different noise.
  instanced.integrator.use_light_tree = false;
  Scene merged = instanced;
  merged.meshes.clear();
  for (Object &object : merged.objects) {
    merged.meshes.push_back(instanced.meshes[object.mesh]);
    object.mesh = static_cast<Index>(merged.meshes.size() - 1);
  }
  ASSERT_EQ(Compiled(instanced).flat.trees.size(), 4U);
  ASSERT_EQ(Compiled(merged).flat.trees.size(), 1U);
  EXPECT_LT(relative_difference(render(instanced, 128), render(merged, 128)), 0.005);
}

// Smooth normals are blended before an instance's transform but after a merged mesh's, so the two
// agree only if the scale is uniform.
TEST(Instances, GiveThePictureOfMergedCopies) {
  expect_picture_of_merged_copies(instanced_still_life(true, splat3(0.7f)));
  expect_picture_of_merged_copies(instanced_still_life(false, {0.5f, 1, 0.8f}));
}

TEST(InstructionSets, GiveTheSamePicture) {
  if (device::best_instruction_set() != device::InstructionSet::Avx2) {
    GTEST_SKIP() << "this processor lacks AVX2";
  }
  const Compiled compiled(instanced_still_life(true, {0.5f, 1, 0.8f}));
  std::vector<uint> pixels(256);
  std::iota(pixels.begin(), pixels.end(), 0);
  const auto render_with = [&](device::InstructionSet set) {
    const device::CpuDevice cpu(compiled.flat, device::make_embree_tracer(compiled.flat), set);
    return light_in(cpu.render_pixels(pixels, 0, 64), compiled.flat);
  };
  EXPECT_LT(relative_difference(render_with(device::InstructionSet::Baseline),
                                render_with(device::InstructionSet::Avx2)),
            0.002);
}

} // namespace
} // namespace tandem::test
