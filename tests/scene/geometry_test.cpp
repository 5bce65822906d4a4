#include "shading.h"
#include "support/errors.h"
#include "support/rasters.h"

#include <gmock/gmock.h>

#include <cmath>

namespace tandem::test {
namespace {

using testing::HasSubstr;

Recipe attribute(const std::string &name, const std::string &output = "color") {
  return Recipe("attribute", output).with("attribute", name);
}

// The square comes after another mesh, so that its elements are not the first of the scene.
Scene square_with_attributes(const Recipe &first, const Recipe &second) {
  Scene scene;
  add_object(scene, sphere_mesh(2), attribute(generated_attribute));
  Mesh mesh = square_mesh();
  mesh.attributes = {{"heat", Domain::Vertex, 1, {0, 4, 8, 16}},
                     {uv_attribute, Domain::Corner, 2, {0, 0, 1, 0, 1, 1, 8, 8, 4, 0, 0, 8}},
                     {"paint", Domain::Triangle, 4, {1, 2, 3, 0.5f, 4, 5, 6, 0.25f}}};
  mesh.slots.push_back({add_shader(scene, second)});
  mesh.triangle_slots = {0, 1};
  add_object(scene, mesh, first);
  return scene;
}

void expect_values(const Recipe &first, const Recipe &second, Vector3 on_first, Vector3 on_second) {
  Scene scene = square_with_attributes(first, second);
  const auto start = static_cast<uint>(scene.meshes[0].triangles.size());
  for (const uint instance : {NO_INDEX, 1U}) {
    const Compiled compiled(scene);
    EXPECT_TRUE(is_near(value_at(compiled, {start, instance}, 0.5f, 0.25f), on_first));
    EXPECT_TRUE(is_near(value_at(compiled, {start + 1, instance}, 0.5f, 0.25f), on_second));
    scene.objects.push_back({1, placed({0, 0, 1})});
  }
}

TEST(Attributes, EachDomainIsInterpolated) {
  expect_values(attribute("heat"), attribute("heat"), splat3(4), splat3(8));
  expect_values(Recipe("uvmap"), Recipe("uvmap"), {0.75f, 0.25f, 0}, {4, 4, 0});
  expect_values(attribute("paint"), attribute("paint", "alpha"), {1, 2, 3}, splat3(0.25f));
}

TEST(Attributes, EachMaterialOfAMeshReadsItsOwn) {
  expect_values(added(attribute("heat"), attribute("paint")),
                added(Recipe("uvmap"), attribute("heat")), {5, 6, 7}, {12, 12, 8});
  expect_values(emission(3), attribute("missing"), splat3(3), {});
}

TEST(Attributes, OnlyThoseThatAreReadAreStoredAndOnlyOnce) {
  const auto stored = [](const Recipe &surface) {
    return Compiled(square_with_attributes(surface, surface)).flat.attribute_values.size();
  };
  EXPECT_EQ(stored(attribute("heat")) - stored(diffuse(1)), 4U);
}

TEST(Normals, StayOutwardAndPerpendicularUnderAMirroringStretch) {
  Scene scene;
  Mesh mesh = square_mesh();
  mesh.slots[0].smooth = true;
  add_object(scene, mesh, diffuse(1),
             Matrix::scale({1, -1, 3}) * Matrix::rotation(PI / 4, {0, 1, 0}));
  for (const uint instance : {NO_INDEX, 0U}) {
    const ShadingPoint point = point_on(Compiled(scene), {0, instance}, 0.3f, 0.3f);
    EXPECT_TRUE(is_near(point.geometric_normal, normalize({3, 0, 1})));
    EXPECT_TRUE(is_near(point.normal, normalize({3, 0, 1}), 1e-4f));
    scene.objects.push_back({0, {}});
  }
}

TEST(Normals, GivenOnesAreUsedOnlyBySmoothSlots) {
  Scene scene;
  Mesh mesh = square_mesh();
  mesh.normals.assign(4, {0, 3, 4});
  mesh.slots.push_back({.smooth = true});
  mesh.triangle_slots = {0, 1};
  add_object(scene, mesh, diffuse(1));
  const Compiled compiled(scene);
  EXPECT_TRUE(is_near(point_on(compiled, {0, NO_INDEX}, 0, 0).normal, {0, 0, 1}));
  EXPECT_TRUE(is_near(point_on(compiled, {1, NO_INDEX}, 0, 0).normal, {0, 0.6f, 0.8f}, 1e-4f));
}

void expect_refused(void (*damage)(Scene &), const std::string &cause) {
  Scene scene = floor_scene();
  add_lamp(scene, {});
  scene.images["sky"] = make_raster(1, 1, util::ChannelType::Float, std::vector{1.0f});
  damage(scene);
  EXPECT_THAT(input_error_of([&] { const Compiled compiled(scene); }), HasSubstr(cause));
}

TEST(Validation, RefusesWhatWouldBeReadOutOfBounds) {
  expect_refused([](Scene &scene) { scene.meshes[0].triangles[0][2] = 4; }, "vertex index 4");
  expect_refused([](Scene &scene) { scene.meshes[0].normals.resize(3); }, "3 normals for 4");
  expect_refused([](Scene &scene) { scene.meshes[0].triangle_slots = {0}; }, "one material slot");
  expect_refused([](Scene &scene) { scene.meshes[0].triangle_slots = {0, 1}; }, "mesh lacks");
  expect_refused([](Scene &scene) { scene.meshes[0].attributes = {{"heat"}}; }, "but needs 4");
  expect_refused([](Scene &scene) { scene.meshes[0].slots[0].shader = 99; }, "mesh's shader");
  expect_refused([](Scene &scene) { scene.objects[0].mesh = 1; },
                 "mesh of object 0 does not exist");
  expect_refused([](Scene &scene) { scene.lights[0].shader = 99; }, "light's shader");
  expect_refused([](Scene &scene) { scene.images["sky"].width = 2; }, "image 'sky'");
  expect_refused([](Scene &scene) { scene.images["sky"] = {}; }, "image 'sky'");
}

TEST(Validation, RefusesWhatIsNotFinite) {
  expect_refused([](Scene &scene) { scene.meshes[0].positions[0].x = NAN; }, "not finite");
  expect_refused([](Scene &scene) { scene.objects[0].transform = placed({}, 1e13f); }, "1e12");
  expect_refused([](Scene &scene) { scene.camera.transform = placed({}, 0); }, "inverted");
  expect_refused([](Scene &scene) { scene.lights[0].strength.y = HUGE_VALF; }, "not finite");
  expect_refused([](Scene &scene) { scene.lights[0].spot_angle = NAN; }, "not finite");
}

TEST(Instances, OneThatIsOutOfReachIsRefused) {
  Scene scene = floor_scene();
  scene.objects.push_back({.transform = placed({0, 0, 0}, 1e19f)});
  EXPECT_THROW(Compiled{scene}, util::InputError);
}

TEST(Instances, OneThatWouldCollapseWhileItMovesKeepsStill) {
  Scene scene = floor_scene();
  scene.objects[0].motion = {Matrix{}, Matrix::rotation(PI, {0, 0, 1})};
  EXPECT_TRUE(Compiled(scene).flat.motions.empty());
  scene.objects[0].motion[1] = Matrix::rotation(1, {0, 0, 1});
  EXPECT_EQ(Compiled(scene).flat.motions.size(), 2);
}

} // namespace
} // namespace tandem::test
