// Points, curves and what deforms, as each tracer sees them.
#include "kernel/geometry/spawn.h"
#include "support/random.h"
#include "traced.h"

#include <cmath>

namespace tandem::test {
namespace {

Mesh scattered(Random &random, MeshKind kind, bool deforms) {
  Mesh mesh;
  mesh.kind = kind;
  mesh.ribbon_subdivisions = max_ribbon_subdivisions;
  const Index size = mesh.has_curves() ? 4 : 1;
  for (Index i = 0; i < (mesh.has_curves() ? 12U : 150U); i++) {
    Vector3 place = random.point();
    Vector3 heading = random.direction();
    for (Index j = 0; j < size; j++) {
      mesh.positions.push_back(place);
      mesh.radii.push_back(0.04f + 0.03f * random.number());
      heading = normalize(heading + random.direction() * 0.4f);
      place += heading * 0.4f;
    }
    mesh.curve_sizes.resize(mesh.has_curves() ? i + 1 : 0, size);
  }
  for (int step = 0; step < 4 && deforms; step++) {
    MotionStep &moved = mesh.motion.emplace_back(MotionStep{mesh.positions, {}, mesh.radii});
    const Matrix turn = Matrix::rotation(0.2 * step * step, {1, 2, 3});
    std::ranges::for_each(moved.positions, [&](Vector3 &place) { place = turn.apply(place); });
    std::ranges::for_each(moved.radii, [&](float &radius) { radius *= step == 1 ? 1.3f : 1.0f; });
  }
  return mesh;
}

Mesh frozen_at(Mesh mesh, float time) {
  if (!mesh.motion.empty()) {
    const float place = time * static_cast<float>(mesh.motion.size() - 1);
    const MotionStep &from = mesh.motion[static_cast<std::size_t>(place)];
    const MotionStep &to = mesh.motion[static_cast<std::size_t>(place) + 1];
    const float along = place - std::floor(place);
    for (std::size_t i = 0; i < mesh.positions.size(); i++) {
      mesh.positions[i] = from.positions[i] * (1 - along) + to.positions[i] * along;
    }
    for (std::size_t i = 0; i < mesh.radii.size(); i++) {
      mesh.radii[i] = std::lerp(from.radii[i], to.radii[i], along);
    }
  }
  mesh.motion.clear();
  return mesh;
}

// Many spheres along each curve, by the textbook's matrix for a Catmull-Rom spline.
class Beads {
public:
  explicit Beads(const Mesh &mesh) {
    const auto vertex = [&](int i) { return with_w(mesh.positions.at(i), mesh.radii.at(i)); };
    for (int i = 0; i < std::ssize(mesh.positions) && !mesh.has_curves(); i++) {
      spheres_.push_back(vertex(i));
    }
    int first = 0;
    for (const Index size : mesh.curve_sizes) {
      const int last = first + static_cast<int>(size) - 1;
      for (int i = first; i < last; i++) {
        add_segment({vertex(std::max(i - 1, first)), vertex(i), vertex(i + 1),
                     vertex(std::min(i + 2, last))},
                    mesh.kind == MeshKind::LinearCurves);
      }
      if (mesh.kind != MeshKind::LinearCurves) {
        open_ends_.insert(open_ends_.end(), {vertex(first), vertex(last)});
      }
      first = last + 1;
    }
  }

  // Nothing if the ray grazes one, starts near one, or passes an open end.
  [[nodiscard]] std::optional<float> trace(const Ray &ray) const {
    const float thin = nearest(spheres_, ray, 0.9f);
    const float thick = nearest(spheres_, ray, 1.1f);
    const bool starts_near = std::ranges::any_of(
        spheres_, [&](float4 sphere) { return length(xyz(sphere) - ray.origin) < 3 * sphere.w; });
    if (starts_near || thin - thick > 0.04f || nearest(open_ends_, ray, 1.5f) < FAR_AWAY) {
      return std::nullopt;
    }
    return nearest(spheres_, ray, 1);
  }

private:
  void add_segment(const std::array<float4, 4> &p, bool is_linear) {
    constexpr int count = 60;
    for (int i = 0; i <= count; i++) {
      const float u = static_cast<float>(i) / count;
      const float4 spline = (p[1] * 2.0f + (p[2] - p[0]) * u +
                             (p[0] * 2.0f - p[1] * 5.0f + p[2] * 4.0f - p[3]) * (u * u) +
                             (p[1] * 3.0f - p[0] - p[2] * 3.0f + p[3]) * (u * u * u)) *
                            0.5f;
      spheres_.push_back(is_linear ? p[1] * (1 - u) + p[2] * u : spline);
    }
  }

  static float nearest(const std::vector<float4> &spheres, const Ray &ray, float scale) {
    float least = FAR_AWAY;
    for (const float4 sphere : spheres) {
      const float along = dot(xyz(sphere) - ray.origin, ray.direction);
      const float depth =
          square(sphere.w * scale) - length_squared(cross(xyz(sphere) - ray.origin, ray.direction));
      least = depth > 0 && along > 0 ? std::min(least, along - std::sqrt(depth)) : least;
    }
    return least;
  }

  std::vector<float4> spheres_;
  std::vector<float4> open_ends_;
};

Scene scene_of(const Mesh &mesh, const Matrix &transform = {}) {
  Scene scene;
  add_object(scene, mesh, diffuse(1), transform);
  return scene;
}

class Primitives : public testing::TestWithParam<TracerKind> {
protected:
  // Returns how many rays hit. A ribbon is hit abreast of its axis.
  int compare_with_beads(const Traced &traced, const Mesh &mesh, const Matrix &place, float time) {
    const Beads beads(frozen_at(mesh, time));
    const float scale = length(place.column(0));
    int hits = 0;
    for (int i = 0; i < 700 && !HasFailure(); i++) {
      const Ray local = test_ray(random_.point(), random_.direction());
      const std::optional<float> truth = beads.trace(local);
      Ray ray = test_ray(place.apply(local.origin),
                         transform_direction(place.to_kernel(), local.direction));
      ray.time = time;
      const Hit hit = traced.tracer->closest(ray);
      if (truth) {
        EXPECT_EQ(is_primitive(hit.primitive), *truth < FAR_AWAY);
        EXPECT_EQ(traced.tracer->shadow(ray), *truth < FAR_AWAY ? SHADOW_BLOCKED : SHADOW_CLEAR);
      }
      if (truth && *truth < FAR_AWAY) {
        const bool is_flat = mesh.kind == MeshKind::Ribbons;
        EXPECT_NEAR(hit.t / scale, *truth + (is_flat ? 0.2f : 0), is_flat ? 0.2f : 0.005f);
        hits++;
      }
    }
    return hits;
  }

  Random random_;
};

TEST_P(Primitives, AreWhereBruteForceFindsThem) {
  const Matrix place =
      Matrix::translation({5, 0, 1}) * Matrix::rotation(1, {1, 1, 0}) * Matrix::scale({-3, 3, 3});
  for (const MeshKind kind :
       {MeshKind::Points, MeshKind::Ribbons, MeshKind::RoundCurves, MeshKind::LinearCurves}) {
    for (const bool deforms : {false, true}) {
      SCOPED_TRACE(testing::Message() << static_cast<int>(kind) << " " << deforms);
      const Mesh mesh = scattered(random_, kind, deforms);
      const Traced traced(scene_of(mesh, place), GetParam());
      EXPECT_GT(compare_with_beads(traced, mesh, place, 0.1f) +
                    compare_with_beads(traced, mesh, place, 0.8f),
                25);
    }
  }
}

TEST_P(Primitives, ADeformingMeshIsAtEachTimeLikeOneOfThatShape) {
  Mesh mesh = sphere_mesh(12, true);
  for (int step = 0; step < 3; step++) {
    std::vector<Vector3> &moved = mesh.motion.emplace_back(MotionStep{mesh.positions}).positions;
    std::ranges::for_each(
        moved, [&](Vector3 &at) { at.x += static_cast<float>(step * step) * square(at.z) / 3; });
  }
  const Traced moving(scene_of(mesh), GetParam());
  for (const float time : {0.02f, 0.4f, 0.9f}) {
    const Traced still(scene_of(frozen_at(mesh, time)), GetParam());
    for (int i = 0; i < 500; i++) {
      Ray ray = test_ray(random_.point() * 0.3f, random_.direction());
      ray.time = time;
      const Hit hit = moving.tracer->closest(ray);
      const Hit expected = still.tracer->closest(ray);
      ASSERT_NEAR(hit.t, expected.t, 1e-4);
      const ShadingPoint point = point_at_hit(&moving.view, &ray, &hit);
      ASSERT_TRUE(is_near(point.position, ray.origin + ray.direction * hit.t, 1e-4f));
      ASSERT_TRUE(is_near(point.normal, point_at_hit(&still.view, &ray, &expected).normal, 0.1f));
    }
  }
}

TEST_P(Primitives, ACurveIsShadedAsRoundAndDoesNotShadeItself) {
  for (const MeshKind kind : {MeshKind::Ribbons, MeshKind::RoundCurves, MeshKind::LinearCurves}) {
    Mesh hook;
    hook.kind = kind;
    hook.positions = {{-2, 0, 0}, {-1, 0, 0}, {1, 0, 0}, {2, 0, 0}, {2, 3, 0}, {-2, 3, 0}};
    hook.radii.assign(6, 0.1f);
    hook.curve_sizes = {6};
    const Traced traced(scene_of(hook), GetParam());
    const Ray ray = test_ray({0, 0.06f, 5}, {0, 0, -1});
    const Hit hit = traced.tracer->closest(ray);
    ASSERT_TRUE(is_primitive(hit.primitive));
    const ShadingPoint point = point_at_hit(&traced.view, &ray, &hit);
    EXPECT_TRUE(is_near(point.normal, {0, 0.6f, 0.8f}, 1e-3f));
    EXPECT_NEAR(point.u, 0.5, 1e-3);
    Ray across = spawn_ray(&point, {0, 1, 0});
    across.origin.z = 0;
    across.t_min = 1;
    EXPECT_EQ(traced.tracer->shadow(across), SHADOW_CLEAR);
    across.source = no_primitive();
    EXPECT_EQ(traced.tracer->shadow(across), SHADOW_BLOCKED);
  }
}

TEST_P(Primitives, ASmallFarPointKeepsItsSize) {
  Mesh grain;
  grain.kind = MeshKind::Points;
  grain.positions = {{0, 0, 0}};
  grain.radii = {1e-3f};
  const Traced traced(scene_of(grain), GetParam());
  EXPECT_EQ(traced.tracer->shadow(test_ray({0.9e-3f, 0, 500}, {0, 0, -1})), SHADOW_BLOCKED);
  EXPECT_EQ(traced.tracer->shadow(test_ray({1.1e-3f, 0, 500}, {0, 0, -1})), SHADOW_CLEAR);
  EXPECT_EQ(traced.tracer->shadow(test_ray({0, 0, 0}, {0, 0, -1})), SHADOW_CLEAR);
}

INSTANTIATE_TEST_SUITE_P(Tracers, Primitives,
                         testing::Values(TracerKind::Ours, TracerKind::Embree, TracerKind::Quick));

} // namespace
} // namespace tandem::test
