// True displacement and adaptive subdivision, as they come out of the compiler.
#include "edited_scene.h"
#include "scene/model/polygon_mesh.h"
#include "shading.h"
#include "support/errors.h"
#include "support/random.h"

#include <gmock/gmock.h>

#include <map>

namespace tandem::test {
namespace {

// Closed, with a triangle, quads and pentagons among its faces, and with UVs.
Mesh house() {
  PolygonMesh polygons = {.positions = {{-1, -1, 0},
                                        {1, -1, 0},
                                        {1, 1, 0},
                                        {-1, 1, 0},
                                        {-1, -1, 1},
                                        {1, -1, 1},
                                        {1, 1, 1},
                                        {-1, 1, 1},
                                        {0, -1, 2},
                                        {0, 1, 2}},
                          .sizes = {4, 5, 4, 3, 4, 4, 4, 4},
                          .vertices = {3, 2, 1, 0, 0, 1, 5, 8, 4, 2, 3, 7, 6, 6, 7, 9,
                                       1, 2, 6, 5, 3, 0, 4, 7, 5, 6, 9, 8, 7, 4, 8, 9}};
  return triangulate(std::move(polygons));
}

Scene diced(Mesh mesh, const Dicing &dicing, float distance = 4) {
  Scene scene;
  scene.camera = {.transform = placed({0, 0, -distance}), .width = 64, .height = 64};
  mesh.dicing = dicing;
  add_object(scene, std::move(mesh), diffuse(1));
  return scene;
}

Mesh quad() {
  Mesh mesh = square_mesh();
  mesh.continues_polygon = {false, true};
  return mesh;
}

void displace_by(Scene &scene, const Recipe &offset,
                 DisplacementMethod method = DisplacementMethod::True) {
  offset.connect(scene.shaders.back().graph, ShaderGraph::output, "displacement");
  scene.shaders.back().displacement = method;
}

Recipe lift(double height) {
  return Recipe("displacement").with("height", height).with("midlevel", 0.0);
}

Vector3 place_of_vertex(const FlatScene &flat, uint vertex) {
  return unpack3(flat.vertices[vertex].position);
}

// Each edge is then used as often one way as the other, between the very same numbers.
testing::AssertionResult is_watertight(const FlatScene &flat) {
  using Place = std::array<float, 3>;
  std::map<std::pair<Place, Place>, int> balance;
  for (const KernelTriangle &face : flat.triangles) {
    for (const auto &[from, to] : {std::pair(face.a, face.b), {face.b, face.c}, {face.c, face.a}}) {
      const auto start = std::bit_cast<Place>(flat.vertices[from].position);
      const auto end = std::bit_cast<Place>(flat.vertices[to].position);
      balance[std::minmax(start, end)] += start < end ? 1 : end < start ? -1 : 0;
    }
  }
  const auto open =
      std::ranges::count_if(balance, [](const auto &edge) { return edge.second != 0; });
  return open == 0 ? testing::AssertionSuccess()
                   : testing::AssertionFailure() << open << " open edges";
}

TEST(Dicing, LeavesNoCracksAtAnyRateOrView) {
  Random random;
  for (int i = 0; i < 24; i++) {
    Scene scene =
        diced(house(), {.scheme = i % 2 == 0 ? Subdivision::Linear : Subdivision::CatmullClark,
                        .pixel_size = 2 + 60 * square(random.number()),
                        .offscreen_scale = 1 + 20 * random.number(),
                        .max_level = i % 3 == 0 ? i / 6 : 8});
    scene.camera.transform =
        placed({random.number(), random.number(), -0.3f - 3 * random.number()});
    scene.objects[0].transform = Matrix::scale({1, 0.05f + random.number(), 1});
    displace_by(scene, Recipe("displacement").with("height", Recipe("noise_texture", "fac")));
    EXPECT_TRUE(is_watertight(Compiled(scene).flat)) << i;
  }
}

TEST(Dicing, CoversAFaceOnceWithEdgesOfAboutAPixel) {
  for (const float distance : {3.0f, 12.0f}) {
    const Compiled compiled(diced(quad(), {.scheme = Subdivision::Linear}, distance));
    double area = 0;
    for (const KernelTriangle &face : compiled.flat.triangles) {
      const Vector3 a = place_of_vertex(compiled.flat, face.a);
      const float own = cross(place_of_vertex(compiled.flat, face.b) - a,
                              place_of_vertex(compiled.flat, face.c) - a)
                            .z /
                        2;
      ASSERT_GT(own, 0);
      area += own;
    }
    EXPECT_NEAR(area, 4, 1e-4);
    const double pixel = distance * 2 * std::tan(PI / 8) / 64;
    EXPECT_NEAR(static_cast<double>(compiled.flat.triangles.size()) * pixel * pixel / 8, 1.15,
                0.15);
  }
}

TEST(Dicing, GoesByTheLengthTheLevelOrAnotherCameraIfToldTo) {
  const auto count = [](const Dicing &dicing) {
    return Compiled(diced(quad(), dicing)).flat.triangles.size();
  };
  EXPECT_EQ(count({.edge_length = 0.21f}), 200U);
  EXPECT_EQ(count({.max_level = 2}), 32U);
  EXPECT_EQ(count({.camera = Camera{.transform = placed({0, 0, -1e4f})}}), 2U);
}

TEST(Dicing, CreasesKeepWhatWouldBeRounded) {
  const auto top_of = [](const Dicing &dicing) {
    const Compiled compiled(diced(house(), dicing));
    return std::ranges::max(compiled.flat.vertices, {},
                            [](const KernelVertex &v) { return v.position.z; })
        .position.z;
  };
  EXPECT_LT(top_of({.max_level = 3}), 1.7f);
  Dicing creased = {.max_level = 3, .crease_edges = {{9, 8}, {0, 9}}, .edge_sharpness = {10, 10}};
  creased.vertex_sharpness = {0, 0, 0, 0, 0, 0, 0, 0, 10, 10};
  EXPECT_NEAR(top_of(creased), 2, 1e-4);
}

TEST(Dicing, CarriesAttributesOfEveryDomain) {
  for (const Domain domain : {Domain::Vertex, Domain::Corner}) {
    Mesh mesh = quad();
    mesh.attributes = {{"x", domain, 1,
                        domain == Domain::Vertex ? std::vector<float>{-1, 1, 1, -1}
                                                 : std::vector<float>{-1, 1, 1, -1, 1, -1}},
                       {"face", Domain::Triangle, 1, {5, 5}}};
    Scene scene = diced(mesh, {.edge_length = 0.3f});
    scene.meshes[0].slots[0].shader =
        add_shader(scene, Recipe("combine_xyz")
                              .with("x", Recipe("attribute", "fac").with("attribute", "x"))
                              .with("y", Recipe("attribute", "fac").with("attribute", "face")));
    const Compiled compiled(scene);
    for (uint face = 0; face < compiled.flat.triangles.size(); face++) {
      const float x = point_on(compiled, {face, NO_INDEX}, 0.2f, 0.3f).position.x;
      ASSERT_TRUE(is_near(value_at(compiled, {face, NO_INDEX}, 0.2f, 0.3f), {x, 5, 0}, 1e-4f));
    }
  }
}

TEST(Dicing, RefusesWhatWouldNotFitInMemory) {
  const Scene scene =
      diced(quad(), {.scheme = Subdivision::Linear, .edge_length = 1e-6f, .max_level = 16});
  EXPECT_THAT(input_error_of([&] { const Compiled compiled(scene); }),
              testing::HasSubstr("raise the dicing rate"));
}

TEST(TrueDisplacement, MovesVerticesInTheSpaceThatItNames) {
  for (const auto &[space, height] : {std::pair("object", 0.75f), {"world", 0.25f}}) {
    Scene scene;
    add_object(scene, square_mesh(), diffuse(1), placed({0, 0, 0}, 3));
    displace_by(scene, lift(0.25).with("space", space));
    const Compiled compiled(scene);
    EXPECT_THAT(compiled.warnings.lines, testing::IsEmpty());
    EXPECT_TRUE(is_near(place_of_vertex(compiled.flat, 2), {3, 3, height}));
  }
}

TEST(TrueDisplacement, IsAsOnTheFirstInstanceThatHasASize) {
  Scene scene;
  add_object(scene, square_mesh(), diffuse(1));
  displace_by(scene, lift(0).with("height", Recipe("attribute", "fac").with("attribute", "h")));
  scene.objects[0].instances = 0;
  Instances &instances = scene.instances.emplace_back();
  instances.transforms = {{}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
  instances.attributes = {{"h", Domain::Instance, 1, {3, 0.5f}}};
  EXPECT_TRUE(is_near(place_of_vertex(Compiled(scene).flat, 2), {1, 1, 0.5f}));
}

TEST(TrueDisplacement, LeavesGeneratedCoordinatesWhereTheyWere) {
  Scene scene;
  add_object(scene, square_mesh(), Recipe("texture_coordinate", "generated"));
  displace_by(scene, lift(2), DisplacementMethod::Both);
  const Compiled compiled(scene);
  EXPECT_NEAR(point_on(compiled, {0, NO_INDEX}, 0.2f, 0.2f).position.z, 2, 1e-5);
  EXPECT_NEAR(value_at(compiled, {0, NO_INDEX}, 0.2f, 0.2f).z, 0, 1e-5);
}

TEST(TrueDisplacement, OpensNoCrackWhereVerticesAreSplit) {
  const Mesh whole = house();
  Mesh split;
  for (const auto &[a, b, c] : whole.triangles) {
    const auto first = static_cast<Index>(split.positions.size());
    split.positions.insert(split.positions.end(),
                           {whole.positions[a], whole.positions[b], whole.positions[c]});
    split.triangles.push_back({first, first + 1, first + 2});
  }
  Scene scene;
  add_object(scene, split, diffuse(1));
  displace_by(scene, lift(0.3));
  EXPECT_TRUE(is_watertight(Compiled(scene).flat));
}

TEST(Dicing, FollowsTheCameraFromFrameToFrameButNotInALiveSession) {
  for (const bool is_live : {false, true}) {
    EditedScene edited(diced(quad(), {}), is_live);
    const std::size_t before = edited.flat.triangles.size();
    Camera camera = edited.authored.scene().camera;
    camera.transform = placed({0, 0, -16});
    edited.authored.set(&Scene::camera, camera);
    edited.update();
    EXPECT_EQ(edited.flat.triangles.size() == before, is_live);
  }
}

} // namespace
} // namespace tandem::test
