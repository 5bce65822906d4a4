// The nodes that trace rays of their own, or send the path elsewhere.
#include "support/scenes.h"

namespace tandem::test {
namespace {

Vector3 shown(const Scene &scene) {
  return render(scene, 1024)[0];
}

Recipe showing(const Recipe &value) {
  return emission(1).with("color", value);
}

Recipe along(Vector3 direction) {
  return Recipe("color").with("value", direction);
}

// A floor that ends at `edge`, and there bends down.
Scene ledge(float edge, const Recipe &surface) {
  Mesh mesh;
  mesh.positions = {{-9, -9, 0}, {edge, -9, 0},  {edge, 9, 0},
                    {-9, 9, 0},  {edge, -9, -9}, {edge, 9, -9}};
  mesh.triangles = {{0, 1, 2}, {0, 2, 3}, {1, 4, 5}, {1, 5, 2}};
  Scene scene = probe_scene();
  add_object(scene, mesh, surface);
  return scene;
}

TEST(Bevel, TurnsTheNormalHalfwayAtAnEdgeAndNotAtAllBeyondItsRadius) {
  const Recipe bevel = showing(Recipe("bevel").with("radius", 0.5).with_value("samples", 128));
  EXPECT_TRUE(is_near(shown(ledge(1e-3f, bevel)), normalize(Vector3{1, 0, 1}), 0.01f));
  EXPECT_TRUE(is_near(shown(ledge(0.51f, bevel)), {0, 0, 1}, 1e-4f));
}

TEST(Bevel, IgnoresOtherObjects) {
  Scene scene = floor_scene(showing(Recipe("bevel").with("radius", 0.5)));
  add_object(scene, sphere_mesh(6), diffuse(1), placed({0.3f, 0, 0}, 0.2f));
  EXPECT_TRUE(is_near(shown(scene), {0, 0, 1}, 1e-4f));
}

Scene casting_at_a_roof(const Recipe &cast) {
  Scene scene = floor_scene(showing(cast));
  add_object(scene, square_mesh(), diffuse(1), placed({0, 0, 2}, 5));
  return scene;
}

TEST(Raycast, MeasuresInUnitsOfItsDirection) {
  const auto cast = [](const char *output) {
    return Recipe("raycast", output).with("direction", along({1, 0, 4})).with("length", 0.6);
  };
  EXPECT_TRUE(is_near(shown(casting_at_a_roof(cast("hit_distance"))), splat3(0.5f), 1e-4f));
  EXPECT_TRUE(is_near(shown(casting_at_a_roof(cast("hit_position"))), {0.5f, 0, 2}, 1e-3f));
  EXPECT_TRUE(is_near(shown(casting_at_a_roof(cast("is_self_hit"))), splat3(0)));
}

TEST(Raycast, MissesWhatIsTooFarOrHiddenFromIt) {
  const Recipe cast = Recipe("raycast", "is_hit").with("length", 2.1);
  Scene scene = casting_at_a_roof(cast);
  EXPECT_EQ(shown(scene).x, 1);
  scene.objects[1].hidden_from = RAY_RAYCAST;
  EXPECT_EQ(shown(scene).x, 0);
  EXPECT_EQ(shown(casting_at_a_roof(cast.with("length", 1.9))).x, 0);
  EXPECT_EQ(shown(casting_at_a_roof(cast.with_value("only_local", true))).x, 0);
}

TEST(RayPortal, SendsTheRayOnFromAnotherPlaceAndIsCounted) {
  Scene scene = floor_scene(Recipe("ray_portal_bsdf")
                                .with("color", Vector3{0.2f, 0.5f, 1})
                                .with("position", along({50, 0, 0}))
                                .with("direction", Vector3{0, 0, 3}));
  add_object(scene, square_mesh(), showing(Recipe("light_path", "portal_depth")),
             placed({50, 0, 1}));
  EXPECT_TRUE(is_near(shown(scene), {0.2f, 0.5f, 1}, 1e-4f));
}

TEST(RayPortal, ALoopEndsAtTheLimitOfTransparentBounces) {
  const Recipe back_up = Recipe("ray_portal_bsdf").with("position", along({0, 0, 1}));
  Scene scene = floor_scene(added(back_up, emission(1)));
  scene.integrator.max_transparent_bounces = 5;
  EXPECT_NEAR(brightness(scene), 6, 1e-3);
}

} // namespace
} // namespace tandem::test
