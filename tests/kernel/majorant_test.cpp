// Volumes whose dense parts are too small for samples to find.
#include "device/cpu/cpu_device.h"
#include "support/rasters.h"
#include "volumes.h"

#include <cmath>

namespace tandem::test {
namespace {

Recipe math_of(const char *type, const Recipe &a, double b, double c = 0) {
  return Recipe("math")
      .with("math_type", type)
      .with("value1", a)
      .with("value2", b)
      .with("value3", c);
}

Recipe measured(const char *type, Vector3 other,
                const Recipe &place = Recipe("geometry", "position")) {
  return Recipe("vector_math", "value")
      .with("math_type", type)
      .with("vector1", place)
      .with("vector2", other);
}

// `inside` where the value is within half the width of the middle, plus `haze`.
Recipe band(const Recipe &value, double middle, double width, double inside, double haze = 0) {
  return math_of("multiply_add", math_of("compare", value, middle, width / 2), inside, haze);
}

// A millimetre thick, through a point on the camera's ray.
Recipe layer(Vector3 normal, double inside, double haze = 0) {
  return band(measured("dot_product", normal), -3.02 * normal.z, 0.001, inside, haze);
}

Scene along_one_ray(const Recipe &volume) {
  Scene scene = furnace();
  scene.camera.field_of_view = 1e-5f;
  add_volume(scene, volume, 3);
  return scene;
}

// Few samples are enough only under true majorants.
double transmittance(const Recipe &density) {
  return brightness(along_one_ray(ink(1).with("density", density)), 4096);
}

constexpr Vector3 oblique_normal = {0.48f, 0.36f, 0.8f};

TEST(Majorants, CoverThinLayersInHaze) {
  EXPECT_NEAR(transmittance(layer({0, 0, 1}, 2000, 0.01)), std::exp(-2.02), 0.015);
  EXPECT_NEAR(transmittance(layer(oblique_normal, 1000, 0.01)), std::exp(-1.27), 0.02);
}

TEST(Majorants, CoverSmallBallsAndThinShells) {
  const Recipe from_middle = measured("distance", {0, 0, -3.03f});
  EXPECT_NEAR(transmittance(band(from_middle, 0, 0.002, 500, 0.1)), std::exp(-1.2), 0.02);
  EXPECT_NEAR(transmittance(band(from_middle, 0.3, 0.001, 500, 0.1)), std::exp(-1.2), 0.02);
}

TEST(Majorants, TooHighToFollowStillFindTheMedium) {
  const Recipe ball = band(measured("distance", {0, 0, -3.03f}), 0, 0.5, 1e9);
  EXPECT_NEAR(brightness(along_one_ray(ink(1).with("density", ball)), 32), 0, 1e-3);
}

TEST(Majorants, CoverOneBrightTexel) {
  std::vector<float> texels(2000);
  texels[987] = 1000;
  const Recipe across = Recipe("combine_xyz").with("x", math_of("multiply", minus_height(), 0.5));
  Scene scene = along_one_ray(ink(1).with(
      "density",
      math_of("add", Recipe("image_texture").with("filename", "strip").with("vector", across),
              0.1)));
  scene.images["strip"] = make_raster(2000, 1, util::ChannelType::Float, texels);
  EXPECT_NEAR(brightness(scene), std::exp(-1.2), 0.02);
}

TEST(Majorants, FollowEachInstance) {
  const Recipe height = measured("dot_product", {0, 0, 1}, Recipe("texture_coordinate", "object"));
  Scene scene = along_one_ray(ink(1).with("density", band(height, 0.11, 0.001, 300, 0.01)));
  scene.objects.push_back({0, placed({0, 0, -7}, 2) * Matrix::rotation(PI / 3, {1, 0, 0})});
  EXPECT_NEAR(brightness(scene), std::exp(-0.32 - 1.24), 0.02);
}

TEST(Majorants, CoverALayerInTheWorld) {
  for (const Vector3 normal : {Vector3{0, 0, 1}, oblique_normal}) {
    Scene scene = furnace();
    scene.camera.field_of_view = 1e-5f;
    ink(1)
        .with("density", layer(normal, 1000, 0.01))
        .connect(scene.shaders[world_shader].graph, ShaderGraph::output, "volume");
    add_object(scene, square_mesh(), emission(1), placed({0, 0, -9}));
    EXPECT_NEAR(brightness(scene), std::exp(-0.09 - 1 / normal.z), 0.02);
  }
}

TEST(Majorants, ServeShadowRays) {
  Scene scene = floor_scene();
  scene.camera.field_of_view = 1e-5f;
  scene.integrator.max_bounces = 0;
  add_lamp(scene, {.type = LightType::Sun, .strength = splat3(PI)});
  add_volume(scene, ink(1).with("density", band(minus_height(), -3.02, 0.001, 1000, 0.1)), -3);
  EXPECT_NEAR(brightness(scene), std::exp(-1.2), 0.02);
}

TEST(Majorants, FindAThinGlow) {
  for (const Vector3 normal : {Vector3{0, 0, 1}, oblique_normal}) {
    const Scene scene = along_one_ray(emission(1).with("strength", layer(normal, 2000, 0.01)));
    EXPECT_NEAR(brightness(scene), 1.02 + 2 / normal.z, 0.1);
  }
}

TEST(Majorants, LetALampLightAThinLayerWithLittleNoise) {
  Scene scene = along_one_ray(milk(1).with("density", layer({0, 0, 1}, 1000, 1e-4)));
  set_world(scene, emission(0));
  scene.integrator.max_volume_bounces = 0;
  add_lamp(scene, {.transform = placed({0.6f, 0, -2.22f}), .strength = splat3(4 * PI * 4 * PI)});
  // Single scattering in a slab of depth one, lit at a cosine of 0.8 from a metre away.
  const double depth = 1 + 1 / 0.8;
  const double expected = (1 - std::exp(-depth)) / depth;
  for (scene.integrator.seed = 0; scene.integrator.seed < 4; scene.integrator.seed++) {
    EXPECT_NEAR(brightness(scene, 4096) / expected, 1, 0.1);
  }
}

TEST(Majorants, AreEstimatedWhereTheShaderHasNoBound) {
  // A number less its magnitude is zero, but interval arithmetic cannot tell.
  const Recipe rough =
      math_of("multiply",
              Recipe("white_noise_texture").with("vector", Recipe("geometry", "position")), 1e3);
  const Recipe nothing =
      math_of("subtract", rough, 0).with("value2", math_of("absolute", rough, 0));
  for (const double power : {2, 40}) {
    EXPECT_NEAR(transmittance(math_of("add", math_of("power", nothing, power), 0.6)),
                std::exp(-1.2), 0.01);
  }
}

TEST(Majorants, ThatAreFarTooLowLeaveNoBias) {
  // A layer of depth 0.2, at ten times the majorant.
  const Scene scene = along_one_ray(ink(1).with("density", band(minus_height(), 3, 0.02, 10)));
  FlatScene flat = Compiled(scene).flat;
  const auto planes = 3 * (static_cast<std::ptrdiff_t>(flat.tables[flat.volumes[0].grid]) - 1);
  std::fill(flat.tables.begin() + flat.volumes[0].grid + 1 + planes, flat.tables.end(), 1.0f);
  constexpr uint samples = 1 << 18;
  const std::vector<uint> pixels = {0};
  const float sum = device::CpuDevice(flat, device::make_embree_tracer(flat))
                        .render_pixels(pixels, 0, samples)[0];
  EXPECT_NEAR(sum / samples, std::exp(-0.2), 0.01);
}

} // namespace
} // namespace tandem::test
