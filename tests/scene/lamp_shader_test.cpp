// What the shader of a lamp can read of the lamp.
#include "support/scenes.h"

namespace tandem::test {
namespace {

double lit_by(const Recipe &strength) {
  Scene scene = floor_scene();
  add_lamp(scene, {.transform = placed({0, 0, 1}),
                   .color = splat3(0.25f),
                   .alpha = 0.5f,
                   .pass_index = 3,
                   .attributes = {{"dimmer", Domain::Constant, 1, {0.75f}}}});
  const double plain = brightness(scene, 16);
  scene.lights[0].shader =
      add_shader(scene, Recipe("emission").with("color", splat3(1)).with("strength", strength));
  return brightness(scene, 16) / plain;
}

TEST(LampShader, ReadsObjectInfoAndConstantAttributes) {
  EXPECT_NEAR(lit_by(Recipe("object_info", "color")), 0.25, 1e-4);
  EXPECT_NEAR(lit_by(Recipe("object_info", "alpha")), 0.5, 1e-4);
  EXPECT_NEAR(lit_by(Recipe("object_info", "object_index")), 3, 1e-4);
  EXPECT_NEAR(lit_by(Recipe("attribute", "fac").with("attribute", "dimmer")), 0.75, 1e-4);
  EXPECT_EQ(lit_by(Recipe("attribute", "fac").with("attribute", "other")), 0);
}

} // namespace
} // namespace tandem::test
