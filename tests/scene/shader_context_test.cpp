// What one shader takes from the rest of the scene: the working space, and attributes to sample.
#include "edited_scene.h"
#include "varying.h"

namespace tandem::test {
namespace {

Vector3 color_in(WorkingSpace space, const Recipe &color) {
  Scene scene = scene_with_world(color);
  scene.film.working_space = space;
  return world_value(Compiled(scene), {});
}

// The expected values are from Cycles 5.3. Both colours are outside Rec. 709.
TEST(WorkingSpaces, GiveSpectraAndLuminanceAsCyclesDoes) {
  const Recipe ember = Recipe("blackbody").with("temperature", varying(1500.0f));
  EXPECT_TRUE(is_near(color_in(WorkingSpace::AcesCg, ember), {2.1457f, 0.626f, 0.059f}, 0.005f));
  const Recipe cyan = Recipe("wavelength").with("wavelength", 500);
  EXPECT_TRUE(is_near(color_in(WorkingSpace::Rec2020, cyan), {0, 0.2076f, 0.0962f}, 0.005f));
  const Recipe red = Recipe("rgb_to_bw").with("color", Vector3{1, 0, 0});
  EXPECT_NEAR(color_in(WorkingSpace::Rec2020, red).x, 0.2627f, 2e-4f);
  EXPECT_NEAR(color_in(WorkingSpace::AcesCg, red).x, 0.2677f, 2e-4f);
}

TEST(SampledAttributes, ReachAMeshWhoseOwnShaderWasNotEdited) {
  Scene scene = floor_scene();
  Mesh roof = square_mesh();
  roof.attributes = {{"paint", Domain::Constant, 3, {0.1f, 0.2f, 0.6f}}};
  add_object(scene, roof, diffuse(1), placed({0, 0, 2}, 5));
  const Index floor = scene.meshes[0].slots[0].shader;
  EditedScene edited(scene, false);
  edited.change(&Scene::shaders, floor, [](Shader &shader) {
    shader.graph = {};
    Recipe("raycast", "attribute_color")
        .with("attribute", "paint")
        .with("length", 3)
        .connect(shader.graph, ShaderGraph::output, "surface");
  });
  edited.update();
  EXPECT_TRUE(is_near(render(edited.authored.scene(), 1).at(0), {0.1f, 0.2f, 0.6f}));
  const SceneView view = view_of(edited.flat);
  ShadingPoint on_roof;
  point_on_triangle(&view, {2, NO_INDEX}, 0.3f, 0.3f, MID_SHUTTER, &on_roof);
  ASSERT_NEAR(on_roof.position.z, 2, 1e-5);
  EXPECT_TRUE(is_near(xyz(attribute_value(&view, &on_roof, 0)), {0.1f, 0.2f, 0.6f}));
}

} // namespace
} // namespace tandem::test
