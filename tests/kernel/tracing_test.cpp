#include "kernel/geometry/spawn.h"
#include "support/random.h"
#include "traced.h"

#include <cmath>

namespace tandem::test {
namespace {

struct Truth {
  double t = FAR_AWAY;
  uint shadow = SHADOW_CLEAR;
  bool is_close_call = false; // Rounding may decide it either way.
};

// Tests every triangle of the scene as it was described, by Cramer's rule in double precision.
class BruteForce {
public:
  explicit BruteForce(const Scene &scene, Index clear_shader) {
    for (const Object &object : scene.objects) {
      const Mesh &mesh = scene.meshes[object.mesh];
      const auto corner = [&](Index i) { return object.transform.apply(mesh.positions[i]); };
      for (const auto &[a, b, c] : mesh.triangles) {
        triangles_.push_back({corner(a), corner(b) - corner(a), corner(c) - corner(a),
                              mesh.slots[0].shader == clear_shader});
      }
    }
  }

  [[nodiscard]] Truth trace(const Ray &ray) const {
    constexpr double margin = 2e-3;
    Truth truth;
    for (const auto &[corner, first, second, is_clear] : triangles_) {
      const float3 offset = ray.origin - corner;
      const double whole = volume(first, second, -ray.direction);
      const double u = volume(offset, second, -ray.direction) / whole;
      const double v = volume(first, offset, -ray.direction) / whole;
      const double t = volume(first, second, offset) / whole;
      const double depth = std::min({u, v, 1 - u - v, t - ray.t_min, ray.t_max - t});
      truth.is_close_call = truth.is_close_call || std::abs(depth) < margin;
      if (depth > 0) {
        truth.t = std::min(truth.t, t);
        const bool blocked = !is_clear || truth.shadow == SHADOW_BLOCKED;
        truth.shadow = blocked ? SHADOW_BLOCKED : SHADOW_ONLY_TRANSPARENT;
      }
    }
    return truth;
  }

private:
  static double volume(float3 a, float3 b, float3 c) {
    return a.x * (double{b.y} * c.z - double{b.z} * c.y) +
           a.y * (double{b.z} * c.x - double{b.x} * c.z) +
           a.z * (double{b.x} * c.y - double{b.y} * c.x);
  }

  struct Triangle {
    float3 corner, first, second;
    bool is_clear;
  };
  std::vector<Triangle> triangles_;
};

Mesh scattered_triangles(Random &random, Index count, float length, float width) {
  Mesh mesh;
  for (Index i = 0; i < count; i++) {
    const Vector3 middle = random.point();
    const Vector3 along = random.direction() * (length / 2);
    mesh.positions.insert(mesh.positions.end(),
                          {middle - along, middle + along, middle + random.direction() * width});
    mesh.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  return mesh;
}

class Tracing : public testing::TestWithParam<TracerKind> {
protected:
  // Returns how many rays had each of the SHADOW_* results.
  std::array<int, 3> compare_with_brute_force(const Scene &scene, Index clear_shader = NO_INDEX) {
    const Traced traced(scene, GetParam());
    const BruteForce brute_force(scene, clear_shader);
    const std::array<float3, 3> axes = {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}};
    std::array<int, 3> counts = {};
    for (int i = 0; i < 4000 && !HasFailure(); i++) {
      Ray ray = test_ray(random_.point(), i % 8 < 3 ? axes.at(i % 8) : random_.direction());
      ray.t_min = i % 3 == 0 ? 0.3f : 0;
      ray.t_max = i % 5 == 0 ? 0.8f : FAR_AWAY;
      const Truth truth = brute_force.trace(ray);
      if (!truth.is_close_call) {
        expect_truth(traced, ray, truth);
        counts.at(truth.shadow)++;
      }
    }
    return counts;
  }

  Random random_;

private:
  static void expect_truth(const Traced &traced, const Ray &ray, const Truth &truth) {
    EXPECT_EQ(traced.tracer->shadow(ray), truth.shadow);
    const Hit hit = traced.tracer->closest(ray);
    ASSERT_EQ(is_primitive(hit.primitive), truth.shadow != SHADOW_CLEAR);
    if (truth.shadow != SHADOW_CLEAR) {
      EXPECT_NEAR(hit.t, truth.t, 1e-3);
      EXPECT_TRUE(is_near(point_at_hit(&traced.view, &ray, &hit).position,
                          ray.origin + ray.direction * hit.t, 1e-3f));
    }
  }
};

TEST_P(Tracing, EmptyScene) {
  EXPECT_EQ(compare_with_brute_force({})[SHADOW_CLEAR], 4000);
}

TEST_P(Tracing, OneTriangle) {
  Scene scene;
  Mesh mesh = square_mesh();
  mesh.triangles.pop_back();
  add_object(scene, mesh, diffuse(1));
  EXPECT_GT(compare_with_brute_force(scene)[SHADOW_BLOCKED], 200);
}

TEST_P(Tracing, ManyTriangles) {
  Scene scene;
  add_object(scene, scattered_triangles(random_, 1000, 0.3f, 0.2f), diffuse(1));
  EXPECT_GT(compare_with_brute_force(scene)[SHADOW_BLOCKED], 1000);
}

TEST_P(Tracing, LongThinTriangles) {
  Scene scene;
  add_object(scene, scattered_triangles(random_, 1000, 4, 0.01f), diffuse(1));
  EXPECT_GT(compare_with_brute_force(scene)[SHADOW_BLOCKED], 500);
}

TEST_P(Tracing, DegenerateTrianglesHideNothing) {
  Scene scene;
  Mesh mesh = square_mesh();
  mesh.triangles.insert(mesh.triangles.end(), 100, {0, 0, 0});
  add_object(scene, mesh, diffuse(1));
  const Traced traced(scene, GetParam());
  EXPECT_EQ(traced.tracer->closest(test_ray({0.5f, 0, 2}, {0, 0, -1})).primitive.id, 0U);
}

TEST_P(Tracing, InstancesMirroredOrNotWithAndWithoutMergedMeshes) {
  Scene scene;
  const Index shared = add_object(scene, scattered_triangles(random_, 40, 1, 0.5f), diffuse(1));
  for (int i = 0; i < 12; i++) {
    const Matrix turn = Matrix::rotation(i, random_.direction());
    const Matrix stretch = Matrix::scale({i % 2 == 0 ? 0.5f : -0.5f, 0.3f, 0.8f});
    scene.objects.push_back({shared, placed(random_.point()) * turn * stretch});
  }
  EXPECT_GT(compare_with_brute_force(scene)[SHADOW_BLOCKED], 1000);
  add_object(scene, sphere_mesh(6), diffuse(1), placed({0.5f, 0, 0}, -0.5f));
  EXPECT_GT(compare_with_brute_force(scene)[SHADOW_BLOCKED], 1000);
}

TEST_P(Tracing, ShadowsTellTransparentFromOpaque) {
  Scene scene;
  add_object(scene, scattered_triangles(random_, 100, 0.6f, 0.3f), diffuse(1));
  const Index clear = add_object(scene, scattered_triangles(random_, 100, 1, 0.3f), transparent(1));
  scene.objects.push_back({clear, Matrix::scale({-1, 1, 1})});
  for (const int count : compare_with_brute_force(scene, scene.meshes[clear].slots[0].shader)) {
    EXPECT_GT(count, 300);
  }
}

struct Ball {
  Vector3 center;
  float radius;
  bool is_instance;
};

std::ostream &operator<<(std::ostream &stream, const Ball &ball) {
  return stream << (ball.is_instance ? "instance" : "merged ball") << " of radius " << ball.radius
                << " at x = " << ball.center.x;
}

std::vector<Ball> balls_at_all_scales() {
  std::vector<Ball> balls;
  for (const bool is_instance : {false, true}) {
    for (const float radius : {1e-3f, 1.0f, 1e3f}) {
      balls.push_back({{}, radius, is_instance});
    }
    balls.push_back({{5000, -3000, 1000}, 1, is_instance});
  }
  return balls;
}

Scene scene_of(const Ball &ball) {
  Scene scene;
  const Matrix transform = placed(ball.center, ball.radius) * Matrix::rotation(1, {1, 2, 3});
  add_object(scene, sphere_mesh(10), diffuse(1), transform);
  if (ball.is_instance) {
    scene.objects.push_back({0, transform * placed({0, 0, 50})});
  }
  return scene;
}

TEST_P(Tracing, NoRayEscapesAClosedMeshThroughAnEdgeOrVertex) {
  for (const Ball &ball : balls_at_all_scales()) {
    const Scene scene = scene_of(ball);
    const Traced traced(scene, GetParam());
    const auto corner = [&](Index i) {
      return scene.objects[0].transform.apply(scene.meshes[0].positions[i]);
    };
    int escaped = 0;
    for (const auto &triangle : scene.meshes[0].triangles) {
      for (int i = 0; i < 60; i++) {
        const Vector3 start = corner(triangle.at(i % 3));
        const Vector3 edge = corner(triangle.at((i + 1) % 3)) - start;
        const Vector3 target = start + edge * (i % 2 == 0 ? 0 : random_.number());
        const Vector3 origin = ball.center + random_.point() * (0.5f * ball.radius);
        const Ray ray = test_ray(origin, target - origin, 3 * ball.radius);
        escaped += !is_primitive(traced.tracer->closest(ray).primitive) ? 1 : 0;
        escaped += traced.tracer->shadow(ray) == SHADOW_CLEAR ? 1 : 0;
      }
    }
    EXPECT_EQ(escaped, 0) << ball;
  }
}

TEST_P(Tracing, SpawnedRaysDoNotHitTheSurfaceTheyLeave) {
  for (const Ball &ball : balls_at_all_scales()) {
    const Traced traced(scene_of(ball), GetParam());
    int mistakes = 0;
    for (int i = 0; i < 20000; i++) {
      const Ray first = test_ray(ball.center, random_.direction());
      const Hit hit = traced.tracer->closest(first);
      ASSERT_NE(hit.primitive.id, NO_INDEX) << ball;
      const ShadingPoint point = point_at_hit(&traced.view, &first, &hit);
      Ray next = spawn_ray(&point, random_.direction());
      // The offset alone must be enough, as it has to be for a neighbour in the same plane.
      next.source = no_primitive();
      next.t_max = 3 * ball.radius;
      const Hit again = traced.tracer->closest(next);
      mistakes += again.primitive.id == hit.primitive.id ? 1 : 0;
      ASSERT_LT(point.error, 0.01f * ball.radius) << ball;
    }
    EXPECT_EQ(mistakes, 0) << ball;
  }
}

TEST_P(Tracing, ARayIgnoresItsSourceInOneInstanceOnly) {
  Scene scene;
  add_object(scene, square_mesh(), diffuse(1));
  scene.objects.push_back({0, placed({0, 0, -1})});
  const Traced traced(scene, GetParam());
  Ray ray = test_ray({0.5f, 0, 1}, {0, 0, -1});
  ray.source = traced.tracer->closest(ray).primitive;
  const Hit hit = traced.tracer->closest(ray);
  EXPECT_EQ(hit.primitive.id, ray.source.id);
  EXPECT_EQ(hit.primitive.instance, 1U);
}

// Of the points whose smooth normal faces the light, how many are in shadow.
int count_terminator_shadows(TracerKind kind, float terminator_offset) {
  Scene scene;
  add_object(scene, sphere_mesh(6, true), diffuse(1));
  scene.objects[0].terminator_offset = terminator_offset;
  const Traced traced(scene, kind);
  Random random;
  int shadowed = 0;
  for (int i = 0; i < 20000; i++) {
    const float3 outward = random.direction();
    const Ray ray = test_ray(outward * 3.0f, -outward);
    const Hit hit = traced.tracer->closest(ray);
    const ShadingPoint point = point_at_hit(&traced.view, &ray, &hit);
    const float3 light = random.direction();
    const Ray shadow = spawn_shadow_ray(&traced.view, &point, light);
    const bool is_lit = dot(point.normal, light) > 0.05f;
    shadowed += is_lit && traced.tracer->shadow(shadow) != SHADOW_CLEAR ? 1 : 0;
  }
  return shadowed;
}

TEST_P(Tracing, ACoarseSmoothSphereDoesNotShadowItsLitSide) {
  EXPECT_EQ(count_terminator_shadows(GetParam(), Object().terminator_offset), 0);
  EXPECT_GT(count_terminator_shadows(GetParam(), 0), 100);
}

INSTANTIATE_TEST_SUITE_P(Both, Tracing, testing::Values(TracerKind::Ours, TracerKind::Embree),
                         [](const testing::TestParamInfo<TracerKind> &kind) {
                           return kind.param == TracerKind::Ours ? "Ours" : "Embree";
                         });

} // namespace
} // namespace tandem::test
