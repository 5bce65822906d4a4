#include "chi_square.h"
#include "device/cpu/tracers.h"
#include "kernel/integrator/shade_surface.h"
#include "lights.h"
#include "support/random.h"
#include "support/rasters.h"
#include "support/scenes.h"

#include <cmath>

namespace tandem::test {
namespace {

constexpr float3 lit_place = {0, 0, 0};
constexpr float3 zenith = {0, 0, 1};

Ray ray_towards(float3 direction) {
  return {lit_place, direction, 0, FAR_AWAY, no_primitive()};
}

// Light sampling from the origin must follow `density`, and must report it too.
testing::AssertionResult sampling_follows(const SceneView &view, const DensityOf<float3> &density,
                                          Cap cap) {
  int disagreements = 0;
  const auto sample = [&](float3 random) -> std::optional<float3> {
    const LightSample light = sample_light(&view, {lit_place}, 0, random);
    if (!(light.pdf > 0)) {
      return std::nullopt;
    }
    disagreements += std::abs(density(light.direction) / light.pdf - 1) < 1e-3 ? 0 : 1;
    return light.direction;
  };
  const testing::AssertionResult result = directions_follow(sample, density, cap);
  // Rounding may put one sample in a thousand over an edge.
  if (disagreements > 100) {
    return testing::AssertionFailure() << disagreements << " samples report another density";
  }
  return result;
}

// The density is the one that bounce rays find, through the tree of lamps.
testing::AssertionResult lamps_follow_density(const std::vector<Light> &lights, Cap cap = {}) {
  Scene scene;
  for (const Light &light : lights) {
    add_lamp(scene, light);
  }
  const Compiled compiled(scene);
  const auto density = [&](float3 direction) {
    const Ray ray = ray_towards(direction);
    double sum = 0;
    uint cursor = 0;
    for (uint index = next_lamp(&compiled.view, &ray, FAR_AWAY, &cursor); index != NO_INDEX;
         index = next_lamp(&compiled.view, &ray, FAR_AWAY, &cursor)) {
      const KernelLamp &lamp = compiled.flat.lamps[index];
      sum += lamp_intersect(&compiled.view, &lamp, &ray).pdf * lamp.probability;
    }
    return sum;
  };
  return sampling_follows(compiled.view, density, cap);
}

Light point_lamp(Vector3 position, float radius, bool is_sphere = true) {
  return {.transform = placed(position), .radius = radius, .is_sphere = is_sphere};
}

Light spot_lamp(Vector3 position, float radius, float smooth) {
  return {.type = LightType::Spot,
          .transform = placed(position),
          .radius = radius,
          .spot_angle = PI / 2,
          .spot_smooth = smooth};
}

Light area_lamp(Vector3 position, bool is_ellipse, float spread = PI) {
  return {.type = LightType::Area,
          .transform = placed(position) * Matrix::rotation(0.4, zenith),
          .width = 2,
          .height = 1,
          .is_ellipse = is_ellipse,
          .spread = spread};
}

Light sun(float angle, double from_zenith = 0) {
  return {.type = LightType::Sun,
          .transform = Matrix::rotation(from_zenith, {1, 2, 0}),
          .sun_angle = angle};
}

TEST(LampSampling, SphereAndDisc) {
  const Vector3 position = {1, 2, 2};
  for (const bool is_sphere : {true, false}) {
    SCOPED_TRACE(is_sphere);
    EXPECT_TRUE(
        lamps_follow_density({point_lamp(position, 0.003f, is_sphere)}, {position, 0.0012f}));
    EXPECT_TRUE(lamps_follow_density({point_lamp(position, 2, is_sphere)}, {position, 1}));
    EXPECT_TRUE(lamps_follow_density({point_lamp(position, 4, is_sphere)}, {position}));
  }
}

TEST(LampSampling, Spot) {
  EXPECT_TRUE(lamps_follow_density({spot_lamp({1, 0, 1}, 0.5f, 0.3f)}, {{1, 0, 1}, 0.4f}));
}

TEST(LampSampling, Area) {
  for (const bool is_ellipse : {false, true}) {
    SCOPED_TRACE(is_ellipse);
    EXPECT_TRUE(
        lamps_follow_density({area_lamp({0.3f, 0.1f, 0.3f}, is_ellipse)}, {zenith, PI / 2}));
    EXPECT_TRUE(lamps_follow_density({area_lamp({2, 1, 2}, is_ellipse)}, {{2, 1, 2}, 0.5f}));
    EXPECT_TRUE(lamps_follow_density({area_lamp({0, 30, 40}, is_ellipse)}, {{0, 3, 4}, 0.025f}));
  }
}

TEST(LampSampling, AreaWithSpread) {
  for (const bool is_ellipse : {false, true}) {
    SCOPED_TRACE(is_ellipse);
    EXPECT_TRUE(lamps_follow_density({area_lamp({0.8f, 0.2f, 1}, is_ellipse, 1)}, {zenith, 0.8f}));
    EXPECT_TRUE(lamps_follow_density({area_lamp({0.3f, 0, 4}, is_ellipse, 0.1f)}, {zenith, 0.08f}));
  }
}

TEST(LampSampling, Sun) {
  for (const float angle : {0.002f, 0.0093f, 1.0f, PI}) {
    const Light light = sun(angle, 0.7);
    EXPECT_TRUE(lamps_follow_density({light}, {light.transform.column(2), 0.6f * angle})) << angle;
  }
}

TEST(LampSampling, SunIsHitJustInsideItsEdgeAndNotJustOutside) {
  for (const float angle : {0.001f, 0.0093f, 1.0f}) {
    Scene scene;
    add_lamp(scene, sun(angle, 0.7));
    const KernelLamp lamp = Compiled(scene).flat.lamps.at(0);
    const float3 axis = -unpack3(lamp.direction);
    Random random;
    for (int i = 0; i < 100; i++) {
      const float3 inside = sun_sample(&lamp, 0.999f, 0.01f + 0.98f * random.number()).direction;
      const float3 outside = normalize(inside + (inside - axis) * 0.005f);
      ASSERT_GT(sun_intersect(&lamp, inside).pdf, 0) << angle;
      ASSERT_EQ(sun_intersect(&lamp, outside).pdf, 0) << angle;
    }
  }
}

TEST(LampSampling, SeveralLampsThatDoNotOverlap) {
  Light strong = point_lamp({-2, 0, 1}, 1);
  strong.strength = {9, 3, 1};
  EXPECT_TRUE(lamps_follow_density(
      {strong, area_lamp({2, 0, 1.5f}, false), point_lamp({0, 2, -1}, 1, false), sun(0.5f)}));
}

TEST(LightSelection, NearLightsGoByPowerAndShareEquallyWithDistantOnes) {
  Scene scene;
  Light strong = point_lamp({1, 0, 0}, 0);
  strong.strength = splat3(3);
  add_lamp(scene, strong);
  add_lamp(scene, point_lamp({0, 1, 0}, 0));
  add_lamp(scene, sun(0));
  const Compiled compiled(scene);
  const auto axis = [&](float3 random) {
    const float3 direction = sample_light(&compiled.view, {lit_place}, 0, random).direction;
    return static_cast<std::size_t>(std::lround(direction.y + 2 * direction.z));
  };
  EXPECT_TRUE(outcomes_follow(axis, {0.375, 0.125, 0.5}));
}

TEST(MeshLightSampling, MergedInstancedAndOfUnequalStrength) {
  Scene scene;
  add_object(scene, square_mesh(), emission(5), placed({0.3f, 0, 1}));
  const Index shared = add_object(scene, square_mesh(), emission(1), placed({2, 0, -2}, 1.5f));
  scene.objects.push_back({shared, placed({-2, 0, -1}) * Matrix::scale({-1, 2, 1})});
  const Compiled compiled(scene);
  const auto tracer = device::make_embree_tracer(compiled.flat);
  const auto density = [&](float3 direction) {
    const Ray ray = ray_towards(direction);
    const Hit hit = tracer->closest(ray);
    if (!is_primitive(hit.primitive)) {
      return 0.0f;
    }
    const ShadingPoint point = point_at_hit(&compiled.view, &ray, &hit);
    return mesh_light_pdf(&compiled.view, &point, hit.t);
  };
  // Seen around the Y axis, none of the lights falls where the bins are coarsest.
  EXPECT_TRUE(sampling_follows(compiled.view, density, {{0, 1, 0}}));
}

Scene world_scene(int width, const std::vector<float> &texels,
                  const std::string &interpolation = "linear") {
  Scene scene = floor_scene();
  scene.images["sky"] = make_raster(width, 1, util::ChannelType::Float, texels);
  scene.world.importance_sampled = true;
  set_world(
      scene,
      Recipe("environment_texture").with("filename", "sky").with("interpolation", interpolation));
  return scene;
}

testing::AssertionResult world_follows_density(int width, const std::vector<float> &texels) {
  Scene scene = world_scene(width, texels);
  scene.world.map_width = 32;
  const Compiled compiled(scene);
  return sampling_follows(compiled.view,
                          [&](float3 direction) { return world_pdf(&compiled.view, direction); },
                          {{1, 0.2f, 0.1f}});
}

TEST(WorldSampling, VariedMap) {
  EXPECT_TRUE(world_follows_density(4, {1, 5, 0, 2, 0, 0, 9, 1}));
}

TEST(WorldSampling, ConstantMap) {
  EXPECT_TRUE(world_follows_density(2, {3, 3}));
}

TEST(WorldSampling, SingleBrightTexel) {
  std::vector<float> texels(128);
  texels[3 * 16 + 7] = 1e4f;
  EXPECT_TRUE(world_follows_density(16, texels));
}

TEST(WorldSampling, BlackMapIsNeverPickedAndDoesNoHarm) {
  Scene scene = world_scene(2, {0, 0});
  EXPECT_EQ(Compiled(scene).flat.constants.lights.count, 0U);
  add_lamp(scene, sun(0));
  EXPECT_NEAR(brightness(scene) * PI, 1, 1e-3);
}

TEST(WorldSampling, FindsASingleTexelWhereverItIs) {
  constexpr int width = 300;
  for (const char *interpolation : {"linear", "closest"}) {
    for (int place = 0; place < 12; place++) {
      std::vector<float> texels(width * width / 2, 0.01f);
      texels[(20 + 9 * place) * width + 23 * place] = 1e6f;
      const Compiled compiled(world_scene(width, texels, interpolation));
      Random random;
      int found = 0;
      for (int i = 0; i < 200; i++) {
        const LightSample light = sample_light(&compiled.view, {lit_place}, 0, random.numbers());
        found += shader_emission(&compiled.view, &light.point).x > 1 ? 1 : 0;
      }
      EXPECT_GT(found, 30) << interpolation << " " << place;
    }
  }
}

double irradiance(const Light &light) {
  Scene scene = floor_scene();
  add_lamp(scene, light);
  return PI * brightness(scene, 16384);
}

TEST(Irradiance, PointFollowsTheInverseSquareAndCosineLaws) {
  const double expected = (2.0 / 3) / (4 * PI * 9);
  EXPECT_NEAR(irradiance(point_lamp({1, 2, 2}, 0)) / expected, 1, 1e-3);
  EXPECT_NEAR(irradiance(point_lamp({1, 2, 2}, 1.5f)) / expected, 1, 3e-3);
}

TEST(Irradiance, DiscOverhead) {
  EXPECT_NEAR(irradiance(point_lamp({0, 0, 2}, 1, false)) * 4 * PI * (4 + 1), 1, 3e-3);
}

TEST(Irradiance, InsideASphereTheLampIsAUniformSky) {
  EXPECT_NEAR(irradiance(point_lamp({0.5f, 0, 1}, 2)) * 4 * PI * 4, 1, 3e-3);
}

TEST(Irradiance, SpotIsAPointWithinItsConeAndFadesAtTheEdge) {
  EXPECT_NEAR(irradiance(spot_lamp({0, 0, 2}, 0, 0.2f)) * 4 * PI * 4, 1, 1e-3);
  EXPECT_EQ(irradiance(spot_lamp({2.1f, 0, 2}, 0, 0.2f)), 0);
  const Vector3 half_way = {std::sqrt(1 - 0.8535534f * 0.8535534f), 0, 0.8535534f};
  EXPECT_NEAR(irradiance(spot_lamp(half_way, 0, 1)) / irradiance(point_lamp(half_way, 0)), 0.5,
              1e-3);
}

TEST(Irradiance, RectangleOverheadShinesFromOneSideOnly) {
  const auto edge = [](double along, double across) {
    const double reach = std::hypot(across, 1);
    return across / reach * std::atan(along / reach);
  };
  const double form_factor = 2 / PI * (edge(1, 0.5) + edge(0.5, 1));
  Light light = area_lamp(zenith, false);
  EXPECT_NEAR(irradiance(light) / (form_factor / 2), 1, 3e-3);
  light.transform = light.transform * Matrix::rotation(PI, {1, 0, 0});
  EXPECT_EQ(irradiance(light), 0);
}

TEST(Irradiance, RoundAreaOverhead) {
  Light light = area_lamp(zenith, true);
  light.height = 2;
  EXPECT_NEAR(irradiance(light) * 2 * PI, 1, 3e-3);
}

TEST(Irradiance, ANarrowSpreadSendsAllThePowerStraightDown) {
  EXPECT_NEAR(irradiance(area_lamp(zenith, false, 0.5f)) * 2, 1, 3e-3);
}

TEST(Irradiance, SunOfAnySize) {
  for (const float angle : {0.0f, 1e-4f, 0.0093f, 1.0f}) {
    EXPECT_NEAR(irradiance(sun(angle, 0.7)), std::cos(0.7), 2e-3) << angle;
  }
}

// Together they give rough glass more than either, as in Cycles, where light comes from behind it
// at a slant: see microfacet_evaluate().
void expect_strategies_agree(Scene scene, double glass_excess = 0) {
  scene.camera.width = 2;
  scene.camera.height = 2;
  const auto with = [&](const Recipe &floor, LightStrategy strategy, uint samples = 1 << 14) {
    scene.meshes[0].slots[0].shader = add_shader(scene, floor);
    scene.integrator.strategy = strategy;
    return brightness(scene, samples);
  };
  for (const Recipe &floor : {diffuse(0.8f), Recipe("principled_bsdf")}) {
    const double both = with(floor, LightStrategy::MultipleImportance);
    EXPECT_NEAR(with(floor, LightStrategy::LightOnly) / both, 1, 0.02);
    EXPECT_NEAR(with(floor, LightStrategy::BsdfOnly) / both, 1, 0.02);
  }
  const double by_light = with(glass(0.7), LightStrategy::LightOnly);
  // Few of its bounces are reflected, so with fewer samples the noise is as large as the limit.
  EXPECT_NEAR(with(glass(0.7), LightStrategy::BsdfOnly, 1 << 17) / by_light, 1, 0.02);
  EXPECT_NEAR(with(glass(0.7), LightStrategy::MultipleImportance) / by_light, 1 + glass_excess,
              0.02);
}

TEST(Strategies, AgreeOnEachKindOfLamp) {
  const Vector3 position = {0.4f, 0.2f, 1};
  int index = 0;
  for (const Light &light : {point_lamp(position, 0.7f), point_lamp(position, 0.7f, false),
                             point_lamp(position, 2), spot_lamp(position, 0.7f, 0.5f),
                             area_lamp(position, false), area_lamp(position, true, 1.5f), sun(1)}) {
    SCOPED_TRACE(index++);
    Scene scene = floor_scene();
    add_lamp(scene, light);
    expect_strategies_agree(scene, light.radius > position.z ? 0.04 : 0);
  }
}

TEST(Strategies, AgreeOnAFaintMeshLightThatAFarLampDoesNotStarve) {
  Scene scene = floor_scene();
  add_object(scene, square_mesh(), emission(1), placed({1, 0, 1}));
  Light lamp = point_lamp({0, 0, 100}, 0);
  lamp.strength = splat3(1e4f);
  add_lamp(scene, lamp);
  const float of_lamp = Compiled(scene).flat.lamps.at(0).probability;
  EXPECT_GT(of_lamp, 0.7f);
  EXPECT_LT(of_lamp, 0.9f);
  const double both = brightness(scene, 16384);
  scene.integrator.strategy = LightStrategy::LightOnly;
  EXPECT_NEAR(brightness(scene, 16384) / both, 1, 0.01);
}

TEST(Strategies, AgreeOnTheWorld) {
  expect_strategies_agree(world_scene(4, {1, 5, 0, 2, 0, 0, 9, 1}), 0.04);
}

TEST(Strategies, AgreeOnTexturedMeshLightsBehindAVeil) {
  Scene scene = floor_scene();
  const Recipe pattern = Recipe("checker_texture").with("color1", splat3(2)).with("scale", 2);
  const Index shared = add_object(scene, square_mesh(), pattern, placed({1, 0, 1}));
  scene.objects.push_back({shared, placed({-1, 0, 2}) * Matrix::scale({-2, 1, 1})});
  add_object(scene, square_mesh(), added(transparent(0.5f), emission(0.2)), placed({0, 0, 0.5f}));
  add_lamp(scene, sun(1, 0.5));
  expect_strategies_agree(scene);
}

} // namespace
} // namespace tandem::test
