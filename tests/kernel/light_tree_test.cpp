#include "chi_square.h"
#include "kernel/light/sample.h"
#include "lights.h"
#include "scene/compile/lights/mesh_lights.h"
#include "support/random.h"
#include "support/scenes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace tandem::test {
namespace {

bool has_tree(const Scene &scene) {
  return (Compiled(scene).flat.constants.features & FEATURE_LIGHT_TREE) != 0;
}

// Of every kind but suns, turned and stretched at random, above the floor.
void add_lamps(Scene &scene, int count) {
  Random random;
  for (int i = 0; i < count; i++) {
    const Matrix transform = placed(random.point() * 3.0f + Vector3{0, 0, 4}) *
                             Matrix::rotation(6 * random.number(), random.direction()) *
                             Matrix::scale(random.numbers() + 0.4f);
    add_lamp(scene, {.type = static_cast<LightType>(i % 3),
                     .transform = transform,
                     .strength = random.numbers() * 10.0f,
                     .radius = i % 2 == 0 ? 0.3f : 0.0f,
                     .spot_angle = 4 * random.number(),
                     .width = 1,
                     .height = 0.5f,
                     .spread = i % 2 == 0 ? PI : 3 * random.number()});
  }
}

// Merged, instanced and mirrored, with triangles that give no light between them.
void add_mesh_lights(Scene &scene) {
  add_object(scene, sphere_mesh(3), diffuse(0.5f), placed({0, 3, 1}, 0.5f));
  add_object(scene, sphere_mesh(3), emission(2), placed({2, 0, 1}, 0.5f));
  add_object(scene, square_mesh(), emission(3), placed({0, -2, 1}, 0.5f));
  scene.shaders.back().emission_sampling = EmissionSampling::Back;
  const Recipe pattern = Recipe("checker_texture").with("color1", splat3(4)).with("scale", 2);
  const Index shared = add_object(scene, sphere_mesh(3), pattern, placed({-2, 0, 1}, 0.5f));
  scene.objects.push_back({shared, placed({0, 1, 3}) * Matrix::scale({-1, 0.5f, 0.5f})});
}

Scene mixed_scene() {
  Scene scene = floor_scene(diffuse(0.5f));
  add_lamps(scene, 30);
  add_mesh_lights(scene);
  add_lamp(scene, {.type = LightType::Sun, .strength = splat3(0.3f), .sun_angle = 0.5f});
  add_lamp(scene, {.type = LightType::Sun, .transform = Matrix::rotation(2, {1, 0, 0})});
  scene.world = {.importance_sampled = true, .map_width = 16};
  set_world(scene, Recipe("checker_texture").with("color1", splat3(0.3f)));
  return scene;
}

std::vector<double> probabilities_at(const Compiled &compiled, Receiver receiver) {
  std::vector<double> probabilities;
  probabilities.reserve(compiled.flat.constants.lights.count);
  for (uint light = 0; light < compiled.flat.constants.lights.count; light++) {
    probabilities.push_back(light_tree_probability(&compiled.view, receiver, light));
  }
  return probabilities;
}

TEST(LightTree, IsBuiltOnlyForManyLightsAndIfAllowed) {
  Scene few;
  add_lamps(few, 4);
  add_object(few, square_mesh(), emission(1));
  EXPECT_FALSE(has_tree(few));
  Scene many = mixed_scene();
  EXPECT_TRUE(has_tree(many));
  many.integrator.use_light_tree = false;
  EXPECT_FALSE(has_tree(many));
}

TEST(LightTree, IsBuiltForTwoLightsIfThereIsAVolumeAndNoBeam) {
  Scene scene;
  Recipe("scatter_volume")
      .connect(scene.shaders[world_shader].graph, ShaderGraph::output, "volume");
  add_lamp(scene, {.type = LightType::Point, .strength = splat3(1)});
  EXPECT_FALSE(has_tree(scene));
  add_lamp(scene, {.type = LightType::Sun, .strength = splat3(1)});
  EXPECT_TRUE(has_tree(scene));
  add_lamp(scene, {.type = LightType::Spot, .strength = splat3(1)});
  EXPECT_FALSE(has_tree(scene));
}

TEST(LightTree, ChoicesFollowTheirProbabilities) {
  const Compiled compiled(mixed_scene());
  for (const Receiver receiver :
       {Receiver{{0, 0, 0}, {0, 0, 1}}, {{2, 0, 1}, {}}, {{40, 9, 3}, {1, 0, 0}}}) {
    const std::vector<double> probabilities = probabilities_at(compiled, receiver);
    int disagreements = 0;
    const auto sample = [&](float3 random) -> std::optional<std::size_t> {
      const LightChoice choice = light_tree_sample(&compiled.view, receiver, random);
      if (choice.probability == 0) {
        return std::nullopt;
      }
      disagreements += std::abs(probabilities.at(choice.light) / choice.probability - 1) > 1e-4;
      return choice.light;
    };
    EXPECT_TRUE(outcomes_follow(sample, probabilities));
    EXPECT_EQ(disagreements, 0);
  }
}

TEST(LightTree, ProbabilitiesSumToOneWhereEveryLightShines) {
  Scene scene;
  Random random;
  for (int i = 0; i < 200; i++) {
    // Some share a place, and they span twenty orders of magnitude.
    add_lamp(scene, {.transform = placed(i % 4 == 0 ? Vector3{} : random.point() * 50.0f),
                     .strength = splat3(std::pow(10.0f, 20 * random.number() - 10))});
  }
  add_lamp(scene, {.type = LightType::Sun});
  const Compiled compiled(scene);
  for (const float reach : {0.0f, 1.0f, 50.0f, 1e6f}) {
    const std::vector<double> all =
        probabilities_at(compiled, {random.point() * reach, random.direction()});
    EXPECT_NEAR(std::accumulate(all.begin(), all.end(), 0.0), 1, 1e-5) << reach;
    EXPECT_EQ(std::count(all.begin(), all.end(), 0.0), 0) << reach;
  }
}

TEST(LightTree, NeverRulesOutALampThatShinesOnTheReceiver) {
  Scene scene;
  add_lamps(scene, 90);
  const Compiled compiled(scene);
  Random random;
  int ruled_out = 0;
  for (int i = 0; i < 1000; i++) {
    const Receiver receiver = {random.point() * 8.0f, random.direction()};
    for (uint light = 0; light < compiled.flat.lamps.size(); light++) {
      const LightConnection connection =
          lamp_connect(&compiled.view, &compiled.flat.lamps[light], receiver.position,
                       random.number(), random.number());
      const float probability = light_tree_probability(&compiled.view, receiver, light);
      ASSERT_TRUE(probability > 0 || connection.pdf * connection.scale == 0) << light;
      ruled_out += probability == 0 ? 1 : 0;
    }
  }
  EXPECT_GT(ruled_out, 20000);
}

TEST(LightTree, ARayFindsTheDensityWithWhichItsTriangleIsSampled) {
  Scene scene;
  add_mesh_lights(scene);
  add_lamps(scene, 2);
  const Compiled compiled(scene);
  const Receiver receiver = {{0.1f, 0.2f, 0}, {0, 0, 1}};
  Random random;
  int instanced = 0;
  for (int i = 0; i < 2000; i++) {
    const LightSample light = sample_light(&compiled.view, receiver, 0, random.numbers());
    if (light.pdf > 0 && is_primitive(light.point.primitive)) {
      const float distance = length(light.point.position - receiver.position);
      ASSERT_NEAR(light_pdf_at(&compiled.view, receiver, &light.point, distance) / light.pdf, 1,
                  1e-4);
      instanced += light.point.primitive.instance != NO_INDEX ? 1 : 0;
    }
  }
  EXPECT_GT(instanced, 200);
}

// A triangle that fills an octant has a solid angle of half pi.
TEST(LightTree, ACautiousOneWeighsANearTriangleByItsSolidAngle) {
  Scene scene;
  const Recipe telling = Recipe("emission").with("strength", Recipe("light_path", "ray_length"));
  add_object(
      scene,
      {.positions = {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}, .triangles = {{0, 1, 2}}, .slots = {{}}},
      telling);
  add_lamps(scene, 2);
  const Compiled compiled(scene);
  ASSERT_NE(compiled.flat.constants.features & FEATURE_CAUTIOUS_TREE, 0U);
  const Receiver receiver = {{0, 0, 0}, {}};
  const float chance = light_tree_probability(&compiled.view, receiver,
                                              static_cast<uint>(compiled.flat.lamps.size()));
  Random random;
  int checked = 0;
  for (int i = 0; i < 200; i++) {
    const LightSample light = sample_light(&compiled.view, receiver, 0, random.numbers());
    if (light.pdf > 0 && is_primitive(light.point.primitive)) {
      const float found =
          light_pdf_at(&compiled.view, receiver, &light.point, length(light.point.position));
      EXPECT_NEAR(found, chance / (PI / 2), 1e-4);
      EXPECT_NEAR(light.pdf * light.mis_scale, found, 1e-4);
      checked++;
    }
  }
  EXPECT_GT(checked, 20);
}

TEST(LightTree, ACautiousOneGivesTheSameMean) {
  Scene scene = mixed_scene();
  scene.integrator.max_bounces = 0;
  const double plain = brightness(scene, 1 << 16);
  EXPECT_EQ(Compiled(scene).flat.constants.features & FEATURE_CAUTIOUS_TREE, 0U);
  add_object(scene, square_mesh(), diffuse(1), placed({0, 0, -50}));
  scene.objects.back().hidden_from = RAY_GLOSSY;
  EXPECT_NE(Compiled(scene).flat.constants.features & FEATURE_CAUTIOUS_TREE, 0U);
  EXPECT_NEAR(brightness(scene, 1 << 16) / plain, 1, 0.01);
}

// There are more lights than values of the number, as a million uneven ones would have of a real
// one. Those between its steps must still be picked.
TEST(LightTree, DoesNotRunOutOfRandomBits) {
  Scene scene;
  add_object(scene, sphere_mesh(96), emission(1));
  const Compiled compiled(scene);
  const Receiver receiver = {{0, 0, 0}, {}};
  Random random;
  std::vector<bool> picked(compiled.flat.mesh_lights.size());
  for (int i = 0; i < 100000; i++) {
    const float3 numbers = {random.number(), random.number(),
                            std::floor(random.number() * 0x1p14f) * 0x1p-14f};
    picked.at(light_tree_sample(&compiled.view, receiver, numbers).light) = true;
  }
  EXPECT_GT(std::count(picked.begin(), picked.end(), true), 0x1p14 * 1.5);
}

TEST(LightTree, GivesTheSameMeanAsTheFlatDistribution) {
  for (const Recipe &floor : {diffuse(0.5f), glass(0.7)}) {
    Scene scene = mixed_scene();
    scene.meshes[0].slots[0].shader = add_shader(scene, floor);
    scene.integrator.max_bounces = 0;
    const double with_tree = brightness(scene, 65536);
    scene.integrator.use_light_tree = false;
    EXPECT_NEAR(with_tree / brightness(scene, 131072), 1, 0.015);
  }
}

TEST(LightTree, AProgramWithFeaturesThatTheSceneLacksSamplesTheSame) {
  for (const bool samples_world : {false, true}) {
    Scene scene = mixed_scene();
    scene.integrator.use_light_tree = false;
    scene.world.importance_sampled = samples_world;
    const Compiled plain(scene);
    KernelConstants constants = plain.flat.constants;
    constants.features = FEATURE_ALL;
    SceneView general = plain.view;
    general.constants = &constants;
    const Receiver receiver = {{0, 0, 0}, {0, 0, 1}};
    Random random;
    for (int i = 0; i < 200; i++) {
      const float3 numbers = random.numbers();
      const LightSample light = sample_light(&plain.view, receiver, 0, numbers);
      EXPECT_NEAR(sample_light(&general, receiver, 0, numbers).pdf, light.pdf, 1e-3f * light.pdf);
      const ShadingPoint point = is_primitive(light.point.primitive)
                                     ? light.point
                                     : point_in_world(&general, random.direction());
      EXPECT_FLOAT_EQ(light_pdf_at(&general, receiver, &point, 1),
                      light_pdf_at(&plain.view, receiver, &point, 1));
    }
    EXPECT_EQ(lamp_probability(&general, receiver, 3), lamp_probability(&plain.view, receiver, 3));
  }
}

TEST(LightTree, PrefersTheLampsThatAreNear) {
  Scene scene;
  for (int i = 0; i < 400; i++) {
    const int row = i / 20;
    add_lamp(scene,
             {.transform = placed({static_cast<float>(i % 20), static_cast<float>(row), 0})});
  }
  const Receiver under_a_lamp = {{7, 11, -0.2f}, {0, 0, 1}};
  const Compiled compiled(scene);
  EXPECT_GT(light_tree_probability(&compiled.view, under_a_lamp, 11 * 20 + 7), 0.1);
}

struct Picking {
  bool has_tree;
  bool follows_cycles;
};
constexpr std::array<Picking, 4> pickings = {
    {{true, false}, {true, true}, {false, false}, {false, true}}};

// Enough balls to share their lights: stretched, sheared, some mirrored and some moving. A third of
// each ball is textured, a third is lit from the front only, and a third gives no light.
Scene instanced_scene(Picking picking) {
  Scene scene = floor_scene(diffuse(0.5f));
  scene.integrator.max_bounces = 0;
  scene.integrator.use_light_tree = picking.has_tree;
  add_lamp(scene, {.transform = placed({0, 0, 5}), .strength = splat3(1), .radius = 0.1f});
  scene.lights.back().casts_shadow = !picking.follows_cycles;
  add_object(scene, square_mesh(), emission(1), placed({0, 3, 1}, 0.2f));
  Mesh ball = sphere_mesh(11);
  const Recipe pattern = Recipe("checker_texture").with("color1", splat3(4)).with("scale", 2);
  ball.slots = {{add_shader(scene, Recipe("emission").with("color", pattern).with("strength", 1))},
                {add_shader(scene, diffuse(0))},
                {add_shader(scene, emission(3))}};
  scene.shaders.back().emission_sampling = EmissionSampling::Front;
  for (std::size_t i = 0; i < ball.triangles.size(); i++) {
    ball.triangle_slots.push_back(static_cast<Index>(i % 3));
  }
  scene.meshes.push_back(std::move(ball));
  Random random;
  for (int i = 0; i < 64; i++) {
    Matrix shape = Matrix::scale((random.numbers() * 0.4f + 0.05f) * (i % 2 == 0 ? 1.0f : -1.0f));
    shape.rows[0][1] = 0.3 * random.number();
    const Matrix transform = placed(random.point() * 3.0f + Vector3{0, 0, 4}) *
                             Matrix::rotation(6 * random.number(), random.direction()) * shape;
    scene.objects.push_back({static_cast<Index>(scene.meshes.size() - 1), transform});
    if (i % 3 == 0) {
      scene.objects.back().motion = {placed({0.3f, 0, 0}) * transform * placed({}, 0.5f), transform,
                                     transform * Matrix::rotation(0.4, {1, 0, 0}) * placed({}, 2)};
    }
  }
  return scene;
}

// Each object gets a mesh of its own.
Scene flattened(Scene scene) {
  for (Object &object : scene.objects) {
    scene.meshes.push_back(scene.meshes[object.mesh]);
    object.mesh = static_cast<Index>(scene.meshes.size() - 1);
  }
  return scene;
}

TEST(InstancedLights, CostOneLightEachOnceThereAreMany) {
  Scene scene = instanced_scene(pickings[0]);
  const Compiled shared(scene);
  const Compiled flat(flattened(scene));
  EXPECT_EQ(shared.flat.mesh_lights.size(), 2U + 64);
  EXPECT_LT(shared.flat.light_nodes.size(), flat.flat.light_nodes.size() / 32);
  EXPECT_EQ(count_emissive_triangles(shared.flat), flat.flat.mesh_lights.size());
  scene.objects.resize(8);
  EXPECT_EQ(Compiled(scene).flat.constants.features & FEATURE_INSTANCED_LIGHTS, 0U);
}

TEST(InstancedLights, PicksFollowProbabilitiesThatSumToOne) {
  for (const Picking picking : pickings) {
    Scene scene = instanced_scene(picking);
    // Otherwise a tree may find that nothing under a node faces the receiver.
    scene.shaders.back().emission_sampling = EmissionSampling::Automatic;
    const Compiled compiled(scene);
    const SceneView *view = &compiled.view;
    const KernelLights &lights = compiled.flat.constants.lights;
    const Receiver receiver = {{0.1f, 0.2f, 0}, {}, 0.8f};
    const uint triangles = shared_mesh_word(view, lights.count - 1, SHARED_MESH_TRIANGLE_COUNT);
    // The first outcome is any other light.
    std::vector<double> probabilities(1 + triangles);
    for (uint light = 0; light < lights.first_instance; light++) {
      probabilities[0] += picking.has_tree ? light_tree_probability(view, receiver, light)
                                           : distribution_probability(view, 0, light);
    }
    for (uint light = lights.first_instance; light < lights.count; light++) {
      for (uint i = 0; i < triangles; i++) {
        probabilities[1 + i] += instance_triangle_probability(view, receiver, light, i);
      }
    }
    EXPECT_NEAR(std::accumulate(probabilities.begin(), probabilities.end(), 0.0), 1, 1e-4);
    const uint first = shared_mesh_word(view, lights.count - 1, SHARED_MESH_FIRST_TRIANGLE);
    const auto sample = [&](float3 random) -> std::optional<std::size_t> {
      const Primitive found = sample_light(view, receiver, 0, random).point.primitive;
      return found.instance == NO_INDEX ? 0 : 1 + found.id - first;
    };
    EXPECT_TRUE(outcomes_follow(sample, probabilities));
  }
}

TEST(InstancedLights, ARayFindsTheDensityWithWhichItsTriangleIsSampled) {
  for (const Picking picking : pickings) {
    const Compiled compiled(instanced_scene(picking));
    Random random;
    int instanced = 0;
    for (int i = 0; i < 2000; i++) {
      const Receiver receiver = {random.point() * 4.0f, random.direction(), random.number()};
      const LightSample light = sample_light(&compiled.view, receiver, 0, random.numbers());
      if (light.pdf > 0 && light.point.primitive.id != NO_INDEX) {
        const float distance = length(light.point.position - receiver.position);
        ASSERT_NEAR(light_pdf_at(&compiled.view, receiver, &light.point, distance) /
                        (light.pdf * light.mis_scale),
                    1, 1e-3);
        instanced += light.point.primitive.instance != NO_INDEX ? 1 : 0;
      }
    }
    EXPECT_GT(instanced, 500);
  }
}

// Light samples alone lose the light of any triangle that a bound wrongly rules out.
TEST(InstancedLights, GiveTheSameMeanAsFlattenedOnes) {
  const double expected = brightness(flattened(instanced_scene(pickings[0])), 1 << 17);
  for (const Picking picking : pickings) {
    for (const auto strategy : {LightStrategy::MultipleImportance, LightStrategy::LightOnly}) {
      Scene scene = instanced_scene(picking);
      scene.integrator.strategy = strategy;
      EXPECT_NEAR(brightness(scene, 1 << 17) / expected, 1, 0.025)
          << picking.has_tree << picking.follows_cycles << static_cast<int>(strategy);
    }
  }
}

TEST(InstancedLights, LightFogAsFlattenedOnesDo) {
  Scene scene = instanced_scene(pickings[0]);
  scene.objects.erase(scene.objects.begin());
  Recipe("scatter_volume")
      .with("density", 0.2)
      .connect(scene.shaders[world_shader].graph, ShaderGraph::output, "volume");
  const double expected = brightness(flattened(scene), 1 << 16);
  ASSERT_GT(expected, 0);
  EXPECT_NEAR(brightness(scene, 1 << 16) / expected, 1, 0.03);
}

TEST(InstancedLights, AreTwinsOfEachOtherAndOfACopy) {
  Scene scene = instanced_scene(pickings[0]);
  scene.objects.push_back(scene.objects[3]);
  scene.objects.push_back(scene.objects[4]);
  scene.meshes.push_back(scene.meshes.back());
  scene.objects.back().mesh++;
  scene.objects.back().is_loose = true;
  const Compiled compiled(scene);
  std::vector<std::size_t> twins;
  for (std::size_t i = 0; i < compiled.flat.objects.size(); i++) {
    if ((compiled.flat.objects[i].flags & OBJECT_TWIN_EMITTER) != 0) {
      twins.push_back(i);
    }
  }
  EXPECT_EQ(twins, (std::vector<std::size_t>{3, 4, 66, 67}));
}

} // namespace
} // namespace tandem::test
