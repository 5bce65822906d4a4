// What shaders read of curves, points and single instances, and what is refused of them.
#include "shading.h"
#include "support/errors.h"

#include <gmock/gmock.h>

#include <cmath>

namespace tandem::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Mesh two_strands() {
  Mesh mesh;
  mesh.kind = MeshKind::Ribbons;
  mesh.positions = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {1, 2, 0}, {4, 2, 0}};
  mesh.radii = {0.1f, 0.1f, 0.2f, 0.2f, 0.2f};
  mesh.curve_sizes = {2, 3};
  mesh.attributes = {{"each", Domain::Curve, 1, {3, 7}},
                     {"along", Domain::Vertex, 1, {0, 1, 2, 3, 5}}};
  return mesh;
}

Scene scene_after_a_square(const Mesh &mesh, const Recipe &surface) {
  Scene scene;
  add_object(scene, square_mesh(), diffuse(1));
  add_object(scene, mesh, surface, placed({0, 0, 1}, 2));
  return scene;
}

// Halfway along the last segment, or on the last point.
Vector3 at_the_end(const Mesh &mesh, const Recipe &value) {
  const Compiled compiled(scene_after_a_square(mesh, value));
  const KernelGeometry &geometry = compiled.flat.geometries.at(1);
  const Ray ray = ray_from({0, 0, 9}, {0, 0, -1});
  const Hit hit = {1, 0.5f, 0, {primitive_id(&geometry, geometry.count - 1), 1}};
  return emission_at(compiled.view, point_at_hit(&compiled.view, &ray, &hit));
}

TEST(Curves, GiveTheirAttributesAndMeasures) {
  const auto read = [](const Recipe &value) { return at_the_end(two_strands(), value).x; };
  EXPECT_FLOAT_EQ(read(Recipe("attribute", "fac").with("attribute", "each")), 7);
  EXPECT_FLOAT_EQ(read(Recipe("attribute", "fac").with("attribute", "along")), 4);
  EXPECT_FLOAT_EQ(read(Recipe("hair_info", "is_strand")), 1);
  EXPECT_FLOAT_EQ(read(Recipe("hair_info", "intercept")), 0.625f);
  EXPECT_FLOAT_EQ(read(Recipe("hair_info", "size")), 4);
  EXPECT_FLOAT_EQ(read(Recipe("hair_info", "thickness")), 0.8f);
  EXPECT_FLOAT_EQ(read(Recipe("geometry", "tangent")), 1);
  EXPECT_FLOAT_EQ(read(Recipe("point_info", "radius")), 0);
}

TEST(Points, GiveTheirAttributesAndPlaces) {
  Mesh mesh = two_strands();
  mesh.kind = MeshKind::Points;
  mesh.curve_sizes.clear();
  mesh.attributes.erase(mesh.attributes.begin());
  EXPECT_FLOAT_EQ(at_the_end(mesh, Recipe("attribute", "fac").with("attribute", "along")).x, 5);
  EXPECT_TRUE(is_near(at_the_end(mesh, Recipe("point_info", "position")), {8, 4, 1}));
  EXPECT_FLOAT_EQ(at_the_end(mesh, Recipe("point_info", "radius")).x, 0.4f);
  EXPECT_FLOAT_EQ(at_the_end(mesh, Recipe("hair_info", "is_strand")).x, 0);
}

TEST(Curves, ThatCannotBeSeenAreCounted) {
  Mesh mesh = two_strands();
  mesh.attributes.clear();
  mesh.curve_sizes = {2, 1, 2};
  mesh.radii[0] = mesh.radii[1] = 0;
  EXPECT_THAT(Compiled(scene_after_a_square(mesh, diffuse(1))).warnings.lines,
              ElementsAre(HasSubstr("2 of 3 curves have just one point, or a radius of zero")));
  mesh.curve_sizes.assign(5, 1);
  EXPECT_THAT(Compiled(scene_after_a_square(mesh, diffuse(1))).warnings.lines,
              ElementsAre(HasSubstr("5 of 5 curves")));
}

TEST(Curves, ThatAreDamagedAreRefusedWithTheCause) {
  const std::vector<std::pair<void (*)(Mesh &), const char *>> cases = {
      {[](Mesh &mesh) { mesh.radii[3] = NAN; }, "the radius of point 3 is nan"},
      {[](Mesh &mesh) { mesh.radii[1] = -1; }, "the radius of point 1 is -1"},
      {[](Mesh &mesh) { mesh.radii.pop_back(); }, "4 radii for 5 points"},
      {[](Mesh &mesh) {
         mesh.curve_sizes = {2, 4};
       },
       "add up to 6"},
      {[](Mesh &mesh) {
         mesh.curve_sizes = {5, 0};
       },
       "a curve has no points"},
      {[](Mesh &mesh) { mesh.kind = MeshKind::Triangles; }, "its 'kind' is not"},
      {[](Mesh &mesh) { mesh.attributes[0].domain = Domain::Corner; }, "a domain that"},
      {[](Mesh &mesh) { mesh.motion.resize(1); }, "has 1 steps"},
      {[](Mesh &mesh) {
         mesh.motion = {{}, {{{0, 0, 0}}}};
       },
       "a step of the mesh's motion"},
      {[](Mesh &mesh) { mesh.ribbon_subdivisions = 30; }, "'ribbon_subdivisions'"},
      {[](Mesh &mesh) { mesh.dicing.emplace(); }, "no polygons"}};
  for (const auto &[damage, cause] : cases) {
    Mesh mesh = two_strands();
    damage(mesh);
    EXPECT_THAT(input_error_of([&] { validate(scene_after_a_square(mesh, diffuse(1))); }),
                HasSubstr(cause));
  }
}

TEST(Splats, ThatAreDamagedAreRefusedWithTheCause) {
  const std::vector<std::pair<void (*)(Splats &), const char *>> cases = {
      {[](Splats &splats) { splats.scales[1].y = -1; }, "a scale that"},
      {[](Splats &splats) { splats.rotations[0][3] = NAN; }, "a finite rotation"},
      {[](Splats &splats) { splats.opacities.pop_back(); }, "a finite opacity"},
      {[](Splats &splats) { splats.motion.resize(2); }, "as many steps"},
      {[](Splats &splats) { splats.harmonics.resize(3); }, "equally many"},
      {[](Splats &splats) { splats.harmonics.resize(34); }, "from 1 to 16"}};
  for (const auto &[damage, cause] : cases) {
    Mesh mesh = {.positions = {{0, 0, 0}, {1, 0, 0}}, .kind = MeshKind::Points, .radii = {1, 1}};
    mesh.splats = {mesh.positions, {{0, 0, 0, 1}, {0, 0, 0, 1}}, {1, 1}, mesh.positions};
    damage(*mesh.splats);
    EXPECT_THAT(input_error_of([&] { validate(scene_after_a_square(mesh, diffuse(1))); }),
                HasSubstr(cause));
  }
}

TEST(InstanceAttributes, ComeAfterTheMeshsAndBeforeTheObjects) {
  const auto read = [](const char *name, uint object) {
    Scene scene;
    add_object(scene, square_mesh(), Recipe("attribute", "fac").with("attribute", name));
    scene.meshes[0].attributes = {{"a", Domain::Constant, 1, {1}}};
    scene.objects.resize(3);
    scene.objects[0].instances = 0;
    scene.objects[0].attributes = scene.objects[1].attributes = {
        {"b", Domain::Constant, 1, {2}}, {"c", Domain::Constant, 3, {2, 3, 4}}};
    Instances &instances = scene.instances.emplace_back();
    instances.transforms.assign(2, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0});
    instances.attributes = {{"a", Domain::Instance, 1, {8, 9}}, {"b", Domain::Instance, 1, {5, 6}}};
    return value_at(Compiled(scene), {0, object}, 0.2f, 0.2f).x;
  };
  EXPECT_FLOAT_EQ(read("a", 1), 1);
  EXPECT_FLOAT_EQ(read("b", 1), 6);
  EXPECT_FLOAT_EQ(read("c", 1), 3);
  EXPECT_FLOAT_EQ(read("b", 2), 2);
  EXPECT_FLOAT_EQ(read("b", 3), 0);
}

} // namespace
} // namespace tandem::test
