#include "chi_square.h"
#include "kernel/camera/camera.h"
#include "support/random.h"
#include "support/scenes.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace tandem::test {
namespace {

constexpr uint side = 64;

Scene seen_by(CameraType type, PanoramaType panorama = PanoramaType::Equirectangular) {
  Scene scene;
  scene.camera.type = type;
  scene.camera.width = side;
  scene.camera.height = side;
  scene.camera.panorama.type = panorama;
  scene.camera.panorama.sensor_width = 36;
  scene.camera.panorama.sensor_height = 24;
  scene.camera.panorama.polynomial = {0, -0.07f, -1e-3f, 2e-5f, -1e-6f};
  return scene;
}

std::vector<Scene> every_projection() {
  std::vector<Scene> scenes = {seen_by(CameraType::Perspective), seen_by(CameraType::Orthographic)};
  for (int type = 0; type <= static_cast<int>(PanoramaType::CentralCylindrical); type++) {
    scenes.push_back(seen_by(CameraType::Panorama, static_cast<PanoramaType>(type)));
  }
  return scenes;
}

// Through the window coordinates u and v of a square frame.
std::optional<Ray> ray_through(const Compiled &compiled, float u, float v, float3 on_lens = {}) {
  const float x = u * side;
  const float y = (1 - v) * side;
  const uint column = std::min(static_cast<uint>(x), side - 1);
  const uint row = std::min(static_cast<uint>(y), side - 1);
  const float3 in_pixel = {x - static_cast<float>(column), y - static_cast<float>(row), 0};
  Ray ray;
  const bool sees = camera_ray(&compiled.view, row * side + column, in_pixel, on_lens, &ray);
  EXPECT_NEAR(length(ray.direction), 1, 1e-5);
  return sees ? std::optional(ray) : std::nullopt;
}

TEST(Camera, PanoramasLookWhereCyclesDoes) {
  struct Case {
    PanoramaType type;
    float u, v;
    float3 direction;
  };
  for (const Case &known : std::vector<Case>{
           {PanoramaType::Equirectangular, 0.75f, 0.75f, {0, -1, 1}},
           {PanoramaType::CubemapFace, 1, 1, {1, -1, 1}},
           {PanoramaType::CentralCylindrical, 0.25f, 0.75f, {0, 1, 0.5f}},
           {PanoramaType::FisheyeEquidistant, 0.75f, 0.5f, {1, -1, 0}},
           {PanoramaType::FisheyeEquisolid, 0.5f, 0.5f + 10.5f / 24, {1, 0, std::sqrt(3.0f)}},
           {PanoramaType::MirrorBall, 0.5f, 0.5f, {0, -1, 0}},
           {PanoramaType::MirrorBall, 0.5f + std::sqrt(0.125f), 0.5f, {1, 0, 0}}}) {
    const Compiled compiled(seen_by(CameraType::Panorama, known.type));
    EXPECT_TRUE(is_near(ray_through(compiled, known.u, known.v).value().direction,
                        normalize(known.direction)));
  }
}

TEST(Camera, AnEyeCirclesThePanoramaAndMergesAtItsPoles) {
  Scene scene = seen_by(CameraType::Panorama);
  scene.camera.stereo = {0.1f, 2, PI / 8, 3 * PI / 8};
  const Compiled compiled(scene);
  const Ray level = ray_through(compiled, 0.75f, 0.5f).value();
  EXPECT_TRUE(is_near(level.origin, {-0.1f, 0, 0}));
  EXPECT_TRUE(is_near(level.direction, normalize(float3{0.1f, -2, 0})));
  EXPECT_TRUE(
      is_near(ray_through(compiled, 0.5f, 0.25f).value().origin, {0, -0.1f * std::sqrt(0.5f), 0}));
  EXPECT_TRUE(is_near(ray_through(compiled, 0.5f, 0.9f).value().origin, {}));
}

TEST(Camera, WindowCoordinatesUndoEachProjection) {
  Random random;
  for (Scene &scene : every_projection()) {
    scene.camera.shift_x = scene.camera.type == CameraType::Panorama ? 0 : 0.3f;
    const Compiled compiled(scene);
    int seen = 0;
    for (int i = 0; i < 200; i++) {
      const float3 window = {0.02f + 0.96f * random.number(), 0.02f + 0.96f * random.number(), 0};
      if (const auto ray = ray_through(compiled, window.x, window.y)) {
        const float3 point = ray->origin + ray->direction * 3.0f;
        EXPECT_TRUE(is_near(camera_to_window(&compiled.view, point), window, 2e-4f));
        seen++;
      }
    }
    EXPECT_GT(seen, 100);
  }
}

TEST(Camera, AFisheyeSeesNothingOutsideItsCircle) {
  Scene scene = seen_by(CameraType::Panorama, PanoramaType::FisheyeEquidistant);
  set_world(scene, emission(1));
  const std::vector<Vector3> pixels = render(scene, 4);
  EXPECT_TRUE(is_zero(pixels.front()));
  EXPECT_GT(pixels[side * side / 2 + side / 2].x, 0);
}

TEST(Camera, OnlyAPinholeWithABoxFilterNeedsNoFeature) {
  const auto needs_feature = [](const auto &change) {
    Scene scene;
    change(scene);
    return (Compiled(scene).flat.constants.features & FEATURE_CAMERAS) != 0;
  };
  EXPECT_FALSE(needs_feature([](Scene &scene) { scene.film.filter_width = 2; }));
  EXPECT_TRUE(needs_feature([](Scene &scene) { scene.film.filter = Filter::Gaussian; }));
  EXPECT_TRUE(needs_feature([](Scene &scene) { scene.camera.shift_y = 0.1f; }));
  EXPECT_TRUE(needs_feature([](Scene &scene) { scene.camera.aperture.radius = 0.1f; }));
}

TEST(Camera, TheFeatureChangesNothingForAPinhole) {
  Scene scene = seen_by(CameraType::Perspective);
  scene.camera.near_clip = 0.5f;
  Compiled compiled(scene);
  const Ray plain = ray_through(compiled, 0.1f, 0.8f).value();
  compiled.flat.constants.features |= FEATURE_CAMERAS;
  const Ray general = ray_through(compiled, 0.1f, 0.8f).value();
  EXPECT_TRUE(is_near(general.direction, plain.direction));
  EXPECT_NEAR(general.t_min, plain.t_min, 1e-6);
}

TEST(Camera, AShiftIsInLengthsOfTheLongerSide) {
  Scene scene = seen_by(CameraType::Orthographic);
  scene.camera.width = 2 * side;
  scene.camera.shift_y = 0.25f;
  const Compiled compiled(scene);
  EXPECT_TRUE(is_near(camera_to_window(&compiled.view, {2, 1, 7}), {1, 0.5f, 0}));
}

TEST(Camera, RaysThroughTheLensMeetAtTheFocalDistance) {
  Random random;
  for (Scene &scene : every_projection()) {
    const Ray chief = ray_through(Compiled(scene), 0.7f, 0.4f).value();
    const float slant = scene.camera.type == CameraType::Panorama ? 1 : chief.direction.z;
    const float3 focus = chief.origin + chief.direction * (4 / slant);
    scene.camera.aperture = {.radius = 0.5f, .focus_distance = 4};
    const Ray ray = ray_through(Compiled(scene), 0.7f, 0.4f, random.numbers()).value();
    EXPECT_GT(length(ray.origin - chief.origin), 0.01f);
    EXPECT_TRUE(is_near(ray.direction, normalize(focus - ray.origin)));
  }
}

TEST(Camera, ABeamIsAsWideAsThePixelsAreApart) {
  for (Scene &scene : every_projection()) {
    scene.camera.transform = Matrix::scale({2, 2, 2});
    const Compiled compiled(scene);
    const auto point = [&](float x, float y) {
      const Ray ray = ray_through(compiled, x, y).value();
      return ray.origin + ray.direction * 5.0f;
    };
    constexpr uint column = 44;
    constexpr uint row = 20;
    constexpr float u = (column + 0.5f) / side;
    constexpr float v = 1 - (row + 0.5f) / side;
    constexpr float reach = 0.5f / side;
    const float across = length(point(u + reach, v) - point(u - reach, v));
    const float up = length(point(u, v + reach) - point(u, v - reach));
    EXPECT_NEAR(width_at_camera(&compiled.view) +
                    5 * pixel_angle(&compiled.view, row * side + column),
                (across + up) / 2, 0.015f * up);
  }
}

TEST(Camera, SamplesTheApertureUniformly) {
  constexpr float rotation = 0.4f;
  constexpr float ratio = 1.25f;
  for (const int blades : {0, 3, 6}) {
    Scene scene;
    scene.camera.aperture = {.radius = 1, .blades = blades, .rotation = rotation, .ratio = ratio};
    const Compiled compiled(scene);
    const auto sample = [&](float3 random) {
      return sample_aperture(&compiled.flat.constants.camera.optics, random.x, random.y);
    };
    const auto density = [&](float2 point) -> double {
      const float radius = std::hypot(point.x * ratio, point.y);
      if (blades == 0) {
        return radius < 1 ? ratio / PI : 0;
      }
      const float sector = TWO_PI / static_cast<float>(blades);
      const float angle = std::remainder(std::atan2(point.y, point.x * ratio) - rotation, sector);
      const bool inside = radius * std::cos(angle) < std::cos(sector / 2);
      return inside ? ratio * sector / (PI * std::sin(sector)) : 0;
    };
    EXPECT_TRUE(points_follow(sample, density)) << blades << " blades";
  }
}

testing::AssertionResult offsets_follow(Filter filter, float width, double (*density)(double)) {
  Scene scene;
  scene.film.filter = filter;
  scene.film.filter_width = width;
  const Compiled compiled(scene);
  // Offsets beyond -1 and 1 count with the outermost bins, since the table has no detail there.
  constexpr int bins = 20;
  const auto bin = [](double x) {
    return static_cast<std::size_t>(std::clamp((x + 1) / 2 * bins, 0.0, bins - 1.0));
  };
  constexpr double step = 1e-3;
  std::vector<double> probabilities(bins);
  for (int i = -3000; i < 3000; i++) {
    probabilities[bin((i + 0.5) * step)] += density((i + 0.5) * step) * step;
  }
  return outcomes_follow(
      [&](float3 random) { return bin(sample_filter(&compiled.view, random.x)); }, probabilities);
}

double normal_density(double x) {
  return std::exp(-2 * x * x) / std::sqrt(PI / 2);
}

double window_density(double x) {
  const double phase = TWO_PI * (x / 3 + 0.5);
  const double height = 0.35875 - 0.48829 * std::cos(phase) + 0.14128 * std::cos(2 * phase) -
                        0.01168 * std::cos(3 * phase);
  return std::abs(x) < 1.5 ? height / (3 * 0.35875) : 0;
}

TEST(Camera, SamplesEachFilterAtCyclesWidth) {
  EXPECT_TRUE(offsets_follow(Filter::Box, 2, [](double x) { return std::abs(x) < 1 ? 0.5 : 0; }));
  EXPECT_TRUE(offsets_follow(Filter::Gaussian, 2, normal_density));
  EXPECT_TRUE(offsets_follow(Filter::BlackmanHarris, 1.5f, window_density));
  EXPECT_FALSE(offsets_follow(Filter::Gaussian, 2.2f, normal_density));
}

} // namespace
} // namespace tandem::test
