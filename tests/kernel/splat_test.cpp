// Gaussian splats, as each tracer sees them, and their colours.
#include "kernel/geometry/shading_point.h"
#include "support/random.h"
#include "traced.h"

#include <cmath>

namespace tandem::test {
namespace {

constexpr int rays_at_a_splat = 20000;

// Each is turned a quarter about Z, so that its first axis lies along Y.
Scene splats_at(const std::vector<Vector3> &places, Vector3 scale, float opacity) {
  Mesh mesh;
  mesh.kind = MeshKind::Points;
  mesh.positions = places;
  mesh.radii.assign(places.size(), 3 * max_component(scale));
  mesh.splats = {std::vector(places.size(), scale),
                 std::vector(places.size(), std::array{0.0f, 0.0f, 2.0f, 2.0f}),
                 std::vector(places.size(), opacity), std::vector(places.size(), Vector3{})};
  Scene scene;
  add_object(scene, mesh, diffuse(1));
  return scene;
}

class GaussianSplats : public testing::TestWithParam<TracerKind> {
protected:
  // Of rays straight down, near one place.
  double share_stopped(const Traced &traced, float x, float y, float time = MID_SHUTTER) {
    int stopped = 0;
    for (int i = 0; i < rays_at_a_splat; i++) {
      Ray ray = test_ray(float3{x, y, 5} + random_.direction() * 1e-3f, {0, 0, -1});
      ray.time = time;
      const bool is_hit = is_primitive(traced.tracer->closest(ray).primitive);
      EXPECT_EQ(traced.tracer->shadow(ray), is_hit ? SHADOW_BLOCKED : SHADOW_CLEAR);
      stopped += is_hit ? 1 : 0;
    }
    return static_cast<double>(stopped) / rays_at_a_splat;
  }

  Random random_;
};

TEST_P(GaussianSplats, StopRaysAsOftenAsTheyAreDenseHoweverFlat) {
  for (const float thickness : {0.2f, 1e-9f}) {
    const Traced traced(splats_at({{0, 0, 0}}, {1, 0.5f, thickness}, 0.8f), GetParam());
    EXPECT_NEAR(share_stopped(traced, 0, 0), 0.8, 0.015);
    EXPECT_NEAR(share_stopped(traced, 0, 1), 0.8 * std::exp(-0.5), 0.015);
    EXPECT_NEAR(share_stopped(traced, 1, 0), 0.8 * std::exp(-2), 0.015);
    EXPECT_EQ(share_stopped(traced, 0, 3.01f), 0);
  }
}

TEST_P(GaussianSplats, TurnGrowAndFadeWhileTheShutterIsOpen) {
  Scene scene = splats_at({{0, 0, 0}}, {1, 0.5f, 0.2f}, 0.8f);
  Mesh &mesh = scene.meshes[0];
  mesh.motion.resize(3);
  mesh.splats.value().motion = {
      {.rotations = {{0, 0, 0, 1}}}, {}, {.scales = {{2, 0.5f, 0.2f}}, .opacities = {0.4f}}};
  const Traced traced(scene, GetParam());
  EXPECT_NEAR(share_stopped(traced, 1, 0, 0), 0.8 * std::exp(-0.5), 0.015);
  EXPECT_NEAR(share_stopped(traced, 0.7071f, 0.7071f, 0.25f), 0.8 * std::exp(-0.5), 0.015);
  EXPECT_NEAR(share_stopped(traced, 0, 1, 0.5f), 0.8 * std::exp(-0.5), 0.015);
  EXPECT_NEAR(share_stopped(traced, 0, 1.5f, 0.75f), 0.6 * std::exp(-0.5), 0.015);
}

TEST_P(GaussianSplats, EachHasALuckOfItsOwn) {
  const Traced traced(splats_at({{0, 0, 0}, {0, 0, 0}, {0, 0, 1}}, {1, 1, 1}, 0.5f), GetParam());
  EXPECT_NEAR(share_stopped(traced, 0, 0), 1 - 0.125, 0.015);
}

TEST_P(GaussianSplats, AreMetWhereTheyAreDensestAndFaceTheRay) {
  const Traced traced(splats_at({{0, 0, 0}}, {1, 1e-3f, 0.5f}, 100), GetParam());
  for (const float facing : {-1.0f, 1.0f}) {
    const Ray ray = test_ray({3 * facing, 4.5f, 0}, {-0.6f * facing, -0.8f, 0});
    const Hit hit = traced.tracer->closest(ray);
    ASSERT_NEAR(hit.t, 5, 1e-3);
    EXPECT_NEAR(point_at_hit(&traced.view, &ray, &hit).normal.x, facing, 1e-5);
  }
}

INSTANTIATE_TEST_SUITE_P(Tracers, GaussianSplats,
                         testing::Values(TracerKind::Ours, TracerKind::Embree, TracerKind::Quick));

// The standard library's are complex, and have the same phase.
double real_harmonic(unsigned band, int order, float3 direction) {
  const double angle = std::abs(order) * std::atan2(direction.y, direction.x);
  const double turn =
      order == 0 ? 1 : std::sqrt(2) * (order > 0 ? std::cos(angle) : std::sin(angle));
  return std::sph_legendre(band, std::abs(order), std::acos(direction.z)) * turn;
}

TEST(SplatColor, IsTheSumOfSphericalHarmonics) {
  Random random;
  for (int trial = 0; trial < 200; trial++) {
    const float3 direction = random.direction();
    std::vector<float> values = {1, 0, 0};
    double sum = 0.5 + real_harmonic(0, 0, direction);
    for (int band = 1; band < 4; band++) {
      for (int order = -band; order <= band; order++) {
        values.push_back(std::floor(110 + 36 * random.number()));
        sum += (values.back() / 127.5 - 1) * real_harmonic(band, order, direction);
      }
    }
    EXPECT_NEAR(linear_to_srgb(splat_color(values.data(), 15, {}, direction).x), sum, 1e-4);
  }
}

} // namespace
} // namespace tandem::test
