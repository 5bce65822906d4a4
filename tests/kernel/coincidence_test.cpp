#include "device/cpu/tracers.h"
#include "scene/compile/geometry/coincidence.h"
#include "support/scenes.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<ObjectPair> coincidences_in(const Scene &scene) {
  const Compiled compiled(scene);
  return find_coincidences(compiled.flat, *device::make_embree_tracer(compiled.flat));
}

Matrix overhead() {
  return placed({0, 0, 2});
}

TEST(Coincidence, IsFoundOnlyWhereFacesLieOnOneAnother) {
  Scene scene = floor_scene();
  add_object(scene, square_mesh(), diffuse(0.5f), placed({0, 0, -0.001f}));
  EXPECT_THAT(coincidences_in(scene), IsEmpty());
  scene.objects[1].transform = placed({0.3f, 0, 0});
  EXPECT_THAT(coincidences_in(scene), ElementsAre(ObjectPair{0, 1}));
}

TEST(Coincidence, IsNotFoundWhereNoPathGoes) {
  Scene scene = floor_scene();
  for (int i = 0; i < 2; i++) {
    add_object(scene, square_mesh(), diffuse(0.5f), placed({0, 0, -1}));
  }
  EXPECT_THAT(coincidences_in(scene), IsEmpty());
}

TEST(Coincidence, OfALampAndItsCeilingIsFound) {
  Scene scene = floor_scene();
  add_object(scene, square_mesh(), diffuse(0.5f), overhead());
  add_lamp(scene,
           {.type = LightType::Area, .transform = placed({0, 0, 1.99f}), .width = 1, .height = 1});
  EXPECT_THAT(coincidences_in(scene), IsEmpty());
  scene.lights[0].transform = overhead();
  EXPECT_THAT(coincidences_in(scene), ElementsAre(ObjectPair{1, 2}));
}

TEST(Coincidence, OfAPointLampJustBehindASurfaceIsFoundIfItsLightGetsThrough) {
  Scene scene = floor_scene();
  add_object(scene, square_mesh(), diffuse(0.5f), overhead());
  add_lamp(scene, {.type = LightType::Point, .transform = placed({0, 0, 2.000002f})});
  scene.integrator.max_bounces = 0;
  ASSERT_GT(brightness(scene), 0);
  EXPECT_THAT(coincidences_in(scene), ElementsAre(ObjectPair{1, 2}));
}

TEST(Coincidence, TwoEmittersInOnePlaceGiveTwiceTheLight) {
  Scene scene = floor_scene();
  scene.integrator.max_bounces = 0;
  add_object(scene, square_mesh(), emission(1), overhead());
  const double once = brightness(scene);
  add_object(scene, square_mesh(), emission(1), overhead());
  EXPECT_NEAR(brightness(scene) / once, 2, 0.02);
}

} // namespace
} // namespace tandem::test
