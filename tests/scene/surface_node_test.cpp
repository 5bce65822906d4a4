// Known answers for the nodes that read the surface. Blender's pictures of them are in
// tests/blender.
#include "scene/import/cycles_xml.h"
#include "shading.h"
#include "support/errors.h"
#include "support/temporary_folder.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Its mean, which is what a number's socket takes from it, is `slope` times X.
Recipe ramp(const Recipe &coordinates, float slope) {
  return Recipe("mapping").with("vector", coordinates).with("scale", Vector3{3 * slope, 0, 0});
}

Recipe bump_of(const Recipe &height) {
  return Recipe("bump").with("height", height).with("distance", 1.0);
}

Vector3 value_in_beam(const Compiled &compiled, uint instance = NO_INDEX, float footprint = 0.1f) {
  Primitive primitive = no_primitive();
  primitive.id = 0;
  primitive.instance = instance;
  ShadingPoint point = point_on(compiled, primitive, 0.3f, 0.2f);
  point.footprint = footprint;
  return shader_emission(&compiled.view, &point);
}

Scene square_with(const Recipe &surface) {
  Scene scene;
  add_object(scene, square_mesh(), surface);
  return scene;
}

Vector3 on_square(const Recipe &surface) {
  return value_in_beam(Compiled(square_with(surface)));
}

TEST(Bump, TiltsTheNormalByTheSlope) {
  for (const Recipe &coordinates : {position(), Recipe("texture_coordinate", "generated"),
                                    Recipe("texture_coordinate", "object")}) {
    EXPECT_TRUE(is_near(on_square(bump_of(ramp(coordinates, 0.75f))), {-0.6f, 0, 0.8f}, 1e-4f));
  }
}

TEST(Bump, FollowsAnInstancesScale) {
  Scene scene = square_with(bump_of(ramp(Recipe("texture_coordinate", "generated"), 1.5f)));
  scene.objects.push_back({0, placed({5, 0, 0}, 2)});
  EXPECT_TRUE(is_near(value_in_beam(Compiled(scene), 1), {-0.6f, 0, 0.8f}, 1e-4f));
}

TEST(Bump, WithNoFootprintOrNoTriangleChangesNothing) {
  const Recipe bump = bump_of(ramp(Recipe("texture_coordinate", "generated"), 1));
  EXPECT_TRUE(is_near(value_in_beam(Compiled(square_with(bump)), NO_INDEX, 0), {0, 0, 1}));
  EXPECT_TRUE(is_near(world_value(Compiled(scene_with_world(bump)), {0, 1, 0}), {0, -1, 0}));
}

TEST(Bump, WithinAHeightStepsOnFromThere) {
  // The inner height is x^2 / 2, so its normal's X is -x / sqrt(1 + x^2), and here x is zero.
  const Recipe half_square = ramp(position(), 0.5f);
  const Recipe inner =
      bump_of(Recipe("mapping").with("vector", half_square).with("scale", position()));
  EXPECT_TRUE(is_near(on_square(bump_of(ramp(inner, 0.75f))), {0.6f, 0, 0.8f}, 0.02f));
}

TEST(Bump, NestedWithoutEndIsRefused) {
  Recipe height = position();
  for (int depth = 0; depth < 30; depth++) {
    height = bump_of(height).with("filter_width", 0.1 + 0.013 * depth);
  }
  EXPECT_THAT(input_error_of([&] { const Compiled compiled(square_with(height)); }),
              HasSubstr("bump nodes need heights at more than"));
}

TEST(Displacement, BumpsTheNormalOfClosures) {
  Scene scene = square_with(diffuse(1));
  Shader &shader = scene.shaders.back();
  Recipe("displacement")
      .with("height", ramp(position(), 0.75f))
      .connect(shader.graph, ShaderGraph::output, "displacement");
  const Compiled compiled(scene);
  ShadingPoint point = point_on(compiled, {0, NO_INDEX}, 0.3f, 0.2f);
  point.footprint = 0.1f;
  Closures closures;
  shader_closures(&compiled.view, &point, true, &closures);
  EXPECT_TRUE(is_near(closures.diffuse[0].normal, {-0.6f, 0, 0.8f}, 1e-4f));
}

TEST(OutputNormal, ReplacesTheShadingNormal) {
  Scene scene = square_with(Recipe("texture_coordinate", "reflection"));
  Recipe("set_normal")
      .with("direction", Vector3{2, 0, 2})
      .connect(scene.shaders.back().graph, ShaderGraph::output, "normal");
  EXPECT_TRUE(is_near(value_in_beam(Compiled(scene)), {1, 0, 0}));
}

TEST(SurfaceNodes, CostNothingWhereTheyDoNothing) {
  const Recipe image = Recipe("image_texture").with("interpolation", "closest");
  const Recipe idle = Recipe("diffuse_bsdf")
                          .with("color", image)
                          .with("normal", bump_of(position()).with("strength", 0.0));
  const auto features = [](const Recipe &surface) {
    return Compiled(square_with(surface)).flat.constants.features &
           (FEATURE_SURFACE_NODES | FEATURE_IMAGE_MODES);
  };
  EXPECT_EQ(features(idle), 0U);
  EXPECT_EQ(features(bump_of(position())), FEATURE_SURFACE_NODES);
  EXPECT_EQ(features(image.with("interpolation", "cubic")), FEATURE_IMAGE_MODES);
}

class ObjectXml : public testing::Test {
protected:
  Vector3 value(const std::string &object, const std::string &node, const std::string &output) {
    const std::string text =
        "<cycles><object name='o' " + object + "/><shader name='s'><" + node +
        " name='n'/><connect from='n " + output +
        "' to='output surface'/></shader>"
        "<state shader='s' object='o'><mesh P='0 0 0 1 0 0 0 1 0' nverts='3' verts='0 1 2'/>"
        "</state></cycles>";
    return value_in_beam(Compiled(read_cycles_xml(folder_.write("a.xml", text), warnings_.log)));
  }

  TemporaryFolder folder_;
  Warnings warnings_;
};

TEST_F(ObjectXml, GivesShadersItsNumbers) {
  EXPECT_TRUE(is_near(value("random_id='3221225472'", "object_info", "random"), splat3(0.75f)));
  EXPECT_TRUE(is_near(value("random_id='-1073741824'", "object_info", "random"), splat3(0.75f)));
  const std::string placed = "dupli_generated='1 2 3' dupli_uv='4 5'";
  EXPECT_TRUE(
      is_near(value(placed, "texture_coordinate from_dupli='true'", "generated"), {1, 2, 3}));
  EXPECT_TRUE(is_near(value(placed, "uvmap from_dupli='true'", "UV"), {4, 5, 0}));
}

TEST_F(ObjectXml, BadValuesAreRefused) {
  EXPECT_THAT(input_error_of([&] { value("random_id='0.5'", "object_info", "random"); }),
              HasSubstr("whole number"));
  const std::string short_matrix = "texture_coordinate use_transform='true' ob_tfm='1 2'";
  EXPECT_THAT(input_error_of([&] { value("", short_matrix, "object"); }), HasSubstr("3 rows of 4"));
  EXPECT_THAT(input_error_of([&] { value("", "image_texture tiles='7'", "color"); }),
              HasSubstr("numbered from 1001"));
}

} // namespace
} // namespace tandem::test
