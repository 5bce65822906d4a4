#include "chi_square.h"
#include "kernel/light/beam.h"
#include "kernel/sampling/distance.h"
#include "kernel/volume/phase.h"
#include "support/random.h"
#include "volumes.h"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <numeric>

namespace tandem::test {
namespace {

std::vector<Phase> phases() {
  return {{PHASE_DRAINE, 0, 0},
          {PHASE_DRAINE, 0.8f, 0},
          {PHASE_DRAINE, -0.5f, 0},
          {PHASE_DRAINE, 0, 1},
          {PHASE_DRAINE, 0.3f, -0.7f},
          {PHASE_DRAINE, 0.56f, 22},
          {PHASE_FOURNIER_FORAND, 1.33f, 0.1f},
          {PHASE_FOURNIER_FORAND, 1.1f, 0.02f}};
}

// Of the haversine, in bins that narrow towards the forward peak. The first holds what is left.
std::vector<double> bin_probabilities(Phase phase) {
  constexpr int bins = 40;
  constexpr int steps = 200;
  std::vector<double> probabilities(bins);
  for (int i = 0; i < bins * steps; i++) {
    const double haversine = std::exp2(-(i + 0.5) / steps);
    probabilities[i / steps] += 4 * PI * phase_value(phase, static_cast<float>(haversine)) *
                                haversine * std::log(2.0) / steps;
  }
  return probabilities;
}

TEST(Phase, EachLosesNothingAndFollowsItsDensity) {
  for (const Phase phase : phases()) {
    SCOPED_TRACE(testing::Message() << phase.kind << " " << phase.first << " " << phase.second);
    const std::vector<double> probabilities = bin_probabilities(phase);
    EXPECT_NEAR(std::accumulate(probabilities.begin(), probabilities.end(), 0.0), 1, 0.005);
    const auto sample = [&](float3 random) {
      const auto bin = static_cast<std::size_t>(
          -std::log2(phase_sample(phase, random.x, as_uint(random.y)) + 1e-20f));
      return bin < 20 ? std::optional(bin) : std::nullopt;
    };
    EXPECT_TRUE(outcomes_follow(sample, {probabilities.begin(), probabilities.begin() + 20}));
  }
}

TEST(Phase, WaterScattersBackWhatItIsTold) {
  EXPECT_NEAR(bin_probabilities({PHASE_FOURNIER_FORAND, 1.33f, 0.1f})[0], 0.1, 1e-3);
}

TEST(Distances, FollowTheirDensities) {
  constexpr float length = 3;
  constexpr int bins = 30;
  const Equiangular view = equiangular_towards({}, {1, 0, 0}, length, {1, 0.4f, 0});
  std::vector<double> angular(bins);
  std::vector<double> decaying(bins);
  for (int i = 0; i < 100 * bins; i++) {
    const float t = (static_cast<float>(i) + 0.5f) * 0.001f;
    angular[i / 100] += 0.001 * equiangular_pdf(view, t);
    decaying[i / 100] += 0.001 * std::exp(-0.7f * t) / decay_integral(0.7f, length);
  }
  const auto bin = [](float t) {
    return std::optional(std::min<std::size_t>(static_cast<std::size_t>(10 * t), bins - 1));
  };
  EXPECT_TRUE(outcomes_follow([&](float3 u) { return bin(equiangular_sample(view, length, u.x)); },
                              angular));
  EXPECT_TRUE(
      outcomes_follow([&](float3 u) { return bin(sample_decay(0.7f, length, u.x)); }, decaying));
}

TEST(Volume, AbsorbsAsBeerAndLambertSay) {
  EXPECT_NEAR(seen_through(ink(0.7), 16), std::exp(-1.4), 1e-3);
  // From 0.4 to 0.8 over two metres.
  const Recipe ramp = Recipe("math")
                          .with("math_type", "multiply")
                          .with("value1", minus_height())
                          .with("value2", 0.2);
  EXPECT_NEAR(seen_through(ink(1).with("density", ramp), 1 << 15), std::exp(-1.2), 0.008);
}

TEST(Volume, MayBeDenserForSomeRaysThanForTheCameras) {
  const Recipe in_mirror = Recipe("math")
                               .with("math_type", "multiply")
                               .with("value1", Recipe("light_path", "is_glossy_ray"));
  for (const Recipe &density :
       {in_mirror.with("value2", 20.0), in_mirror.with("value2", as_texture(20))}) {
    Scene scene = furnace();
    add_object(scene, square_mesh(), glossy(0));
    add_volume(scene, ink(1).with("density", density), -3);
    EXPECT_NEAR(brightness(scene), 0, 1e-3);
  }
}

TEST(Volume, ASmallCloudInALargeBoxIsFound) {
  const Recipe from_middle = Recipe("vector_math", "value")
                                 .with("math_type", "distance")
                                 .with("vector1", Recipe("geometry", "position"))
                                 .with("vector2", Vector3{0, 0, -50});
  Scene scene = furnace();
  scene.camera.field_of_view = 1e-5f;
  add_volume(scene,
             ink(1).with("density", Recipe("math")
                                        .with("math_type", "less_than")
                                        .with("value1", from_middle)
                                        .with("value2", 1.0)),
             47, 40);
  EXPECT_NEAR(brightness(scene, 1 << 14), std::exp(-2.0), 0.01);
}

TEST(Volume, ThatIsSwitchedOffOrUnderADarkEmitterLeavesNoSurface) {
  EXPECT_NEAR(seen_through(Recipe("mix_closure").with("fac", 0.0).with("closure2", ink(1)), 16), 1,
              1e-5);
  Scene scene = furnace();
  add_volume(scene, ink(0.5), 3);
  emission(0).connect(scene.shaders.back().graph, ShaderGraph::output, "surface");
  EXPECT_NEAR(brightness(scene, 16), std::exp(-1.0), 1e-3);
}

TEST(Volume, AlwaysCastsTransparentShadows) {
  Scene scene = floor_scene();
  scene.integrator.max_bounces = 0;
  add_lamp(scene, {.type = LightType::Sun, .strength = splat3(PI)});
  add_volume(scene, ink(0.5), -3);
  transparent(1).connect(scene.shaders.back().graph, ShaderGraph::output, "surface");
  scene.shaders.back().transparent_shadows = false;
  EXPECT_NEAR(brightness(scene, 16), std::exp(-1.0), 1e-3);
}

TEST(Volume, ShinesAlongItsDepth) {
  const Recipe glow = Recipe("volume_coefficients")
                          .with("scatter_coeffs", splat3(0))
                          .with("absorption_coeffs", splat3(0.5f));
  const double expected = 6 * (1 - std::exp(-1.0)) + std::exp(-1.0);
  EXPECT_NEAR(seen_through(glow.with("emission_coeffs", splat3(3)), 16), expected, 0.005);
  EXPECT_NEAR(seen_through(glow.with("emission_coeffs", as_texture(3)), 1 << 15), expected, 0.03);
  EXPECT_NEAR(seen_through(emission(2), 16), 5, 0.01);
}

TEST(Volume, AWhiteOneCannotBeSeen) {
  for (const char *phase : {"Henyey-Greenstein", "Fournier-Forand", "Draine", "Rayleigh", "Mie"}) {
    EXPECT_NEAR(seen_through(milk(2).with("phase", phase).with("anisotropy", 0.4), 256), 1, 1e-3)
        << phase;
  }
  EXPECT_NEAR(seen_through(milk(1).with("color", Vector3{1, 0.5f, 0.2f}), 1 << 14), 1, 0.01);
  EXPECT_NEAR(seen_through(
                  milk(1).with("color", Recipe("checker_texture").with("color1", Vector3{2, 1, 0})),
                  1 << 14),
              1, 0.01);
}

// The same paths through isotropic fog cancel all but the phase function.
double droplets_over_isotropic(const Recipe &droplets, double degrees) {
  const auto sunlit = [&](const Recipe &fog) {
    Scene scene = probe_scene();
    scene.integrator.max_volume_bounces = 0;
    add_lamp(scene, {.type = LightType::Sun,
                     .transform = Matrix::rotation(PI * (1 - degrees / 180), {1, 0, 0})});
    add_volume(scene, fog, 3);
    return brightness(scene, 256);
  };
  return sunlit(droplets.with("phase", "Mie")) / sunlit(milk(1));
}

TEST(Volume, DropletsScatterAsCyclesRendersThem) {
  // The diameter, and what Cycles 5.3 gives at 10, 90 and 150 degrees.
  for (const auto [diameter, ahead, aside, behind] : {std::array{0.3, 12.27, 0.2794, 0.1408},
                                                      {1.0, 22.88, 0.08577, 0.1185},
                                                      {3.0, 14.61, 0.05769, 0.1963},
                                                      {20.0, 7.875, 0.01442, 0.1149}}) {
    SCOPED_TRACE(diameter);
    const Recipe fog = milk(1).with("diameter", diameter);
    EXPECT_NEAR(droplets_over_isotropic(fog, 10) / ahead, 1, 0.03);
    EXPECT_NEAR(droplets_over_isotropic(fog, 90) / aside, 1, 0.03);
    EXPECT_NEAR(droplets_over_isotropic(fog, 150) / behind, 1, 0.03);
  }
}

TEST(Volume, ReadsItsObjectsConstantAttributes) {
  Scene scene = furnace();
  add_volume(scene, ink(0).with("density", Recipe("attribute", "fac").with("attribute", "soot")),
             3);
  EXPECT_NEAR(brightness(scene), 1, 1e-4);
  scene.meshes[0].attributes = {{"soot", Domain::Constant, 1, {0.5f}}};
  EXPECT_NEAR(brightness(scene), std::exp(-1), 0.02);
}

TEST(Volume, GeneratedCoordinatesFollowTheTextureSpace) {
  Scene scene = furnace();
  const Recipe height =
      Recipe("separate_xyz", "z").with("vector", Recipe("texture_coordinate", "generated"));
  add_volume(scene, ink(0).with("density", height), 3);
  scene.meshes[0].attributes = {{generated_scale_attribute, Domain::Constant, 3, {1, 1, 0.25f}},
                                {generated_offset_attribute, Domain::Constant, 3, {0, 0, 0.3f}}};
  EXPECT_NEAR(brightness(scene), std::exp(-0.6), 0.02);
}

TEST(Volume, NestedAndOverlappingOnesAddUp) {
  Scene scene = furnace();
  add_volume(scene, ink(0.2), 4, 2);
  add_volume(scene, ink(0.3), 4, 0.5f);
  add_volume(scene, ink(0.1), 6);
  EXPECT_NEAR(brightness(scene, 16), std::exp(-0.8 - 0.3 - 0.2), 2e-3);
}

TEST(Volume, SurroundsTheCameraOrOnlyItsNearPlane) {
  Scene scene = furnace();
  add_volume(scene, ink(0.5), -0.01f, 2);
  EXPECT_NEAR(brightness(scene, 16), std::exp(-1.0), 2e-3);
  scene.camera.near_clip = 3;
  EXPECT_NEAR(brightness(scene, 16), 1, 1e-5);
  scene.objects.back().transform = placed({0, 0, -2.99f}, 2);
  EXPECT_NEAR(brightness(scene, 16), std::exp(-1.0), 2e-3);
}

TEST(Volume, FillsTheWorldBeyondTheFarClip) {
  for (const Recipe &volume : {ink(0.1), ink(1).with("density", as_texture(0.1f))}) {
    Scene scene = furnace();
    volume.connect(scene.shaders[world_shader].graph, ShaderGraph::output, "volume");
    scene.camera.far_clip = 10;
    EXPECT_NEAR(brightness(scene, 1 << 10), 0, 1e-3);
    add_object(scene, square_mesh(), emission(1), placed({0, 0, -9}));
    EXPECT_NEAR(brightness(scene, 1 << 15), std::exp(-0.9), 0.008);
  }
}

TEST(Volume, IsLitTheSameByEveryStrategyEvenOrTextured) {
  const auto lit = [](const Recipe &volume, LightStrategy strategy) {
    Scene scene = probe_scene();
    scene.integrator.strategy = strategy;
    add_volume(scene, volume.with("anisotropy", 0.3), 3, 2);
    add_lamp(scene, {.transform = placed({1, 0, -3}),
                     .strength = splat3(100),
                     .radius = 0.6f,
                     .is_sphere = false});
    return brightness(scene, 1 << 16);
  };
  const double expected = lit(milk(0.4), LightStrategy::BsdfOnly);
  for (const LightStrategy strategy :
       {LightStrategy::MultipleImportance, LightStrategy::LightOnly}) {
    EXPECT_NEAR(lit(milk(0.4), strategy) / expected, 1, 0.03);
    EXPECT_NEAR(lit(milk(1).with("density", as_texture(0.4f)), strategy) / expected, 1, 0.03);
  }
}

TEST(Volume, InABeamIsLitAsBounceRaysFindIt) {
  const auto lit = [](const Recipe &volume, LightType type, LightStrategy strategy) {
    Scene scene = probe_scene();
    scene.integrator.strategy = strategy;
    add_volume(scene, volume, 3, 2);
    add_lamp(scene, {.type = type,
                     .transform = placed({1, 0, -3}) * Matrix::rotation(1.3f, {0, 1, 0}),
                     .strength = splat3(100),
                     .radius = 0.3f,
                     .is_sphere = false,
                     .spot_angle = 0.8f,
                     .width = 0.5f,
                     .height = 0.5f,
                     .spread = 0.8f});
    return brightness(scene, 1 << (strategy == LightStrategy::BsdfOnly ? 22 : 16));
  };
  for (const LightType type : {LightType::Spot, LightType::Area}) {
    const double expected = lit(milk(0.4), type, LightStrategy::BsdfOnly);
    for (const Recipe &volume : {milk(0.4), milk(1).with("density", as_texture(0.4f))}) {
      EXPECT_NEAR(lit(volume, type, LightStrategy::MultipleImportance) / expected, 1, 0.03);
    }
  }
}

TEST(Volume, ARayIsClippedToWhatLiesInACone) {
  Random random;
  for (int i = 0; i < 2000; i++) {
    const float3 origin = random.point() * 3.0f;
    const float3 direction = random.direction() * (0.2f + random.number());
    const float3 axis = random.direction();
    const float cosine = 0.1f + 0.89f * random.number();
    const Interval inside = clip_to_cone({0, 10}, origin, direction, axis, cosine);
    const float t = 10 * random.number();
    const float margin = dot(normalize(origin + direction * t), axis) - cosine;
    if (std::abs(margin) > 1e-3f) {
      EXPECT_EQ(t >= inside.start && t <= inside.end, margin > 0) << i;
    }
  }
}

TEST(Volume, InTheWrongSocketGivesAWarning) {
  EXPECT_THAT(Compiled(floor_scene(milk(1))).warnings.lines,
              testing::ElementsAre(testing::HasSubstr("volume linked to its surface")));
}

double subsurface_ball(const char *method, float color, double scale, double anisotropy = 0) {
  Scene scene = furnace();
  const Recipe wax = Recipe("subsurface_scattering")
                         .with("method", method)
                         .with("color", splat3(color))
                         .with("radius", splat3(1))
                         .with("scale", scale)
                         .with("subsurface_anisotropy", anisotropy);
  add_object(scene, sphere_mesh(16), wax, placed({0.1f, 0.05f, -3}));
  return brightness(scene, 1 << 13);
}

TEST(Subsurface, AWhiteBallCannotBeSeen) {
  EXPECT_NEAR(subsurface_ball("random_walk", 1, 4), 1, 0.01);
  EXPECT_NEAR(subsurface_ball("random_walk_van_de_hulst", 1, 0.4), 1, 0.01);
  EXPECT_NEAR(subsurface_ball("burley", 1, 0.1), 1, 0.05);
}

TEST(Subsurface, AThickBallHasAboutItsColor) {
  for (const char *method : {"random_walk", "random_walk_skin", "burley"}) {
    EXPECT_NEAR(subsurface_ball(method, 0.5f, 0.02), 0.5, 0.06) << method;
    EXPECT_NEAR(subsurface_ball(method, 0.5f, 0), 0.5, 1e-4) << method;
  }
}

TEST(Subsurface, EachMethodHasItsLimitsOnAnisotropy) {
  const auto tells_apart = [](const char *method, double first, double second) {
    return subsurface_ball(method, 0.5f, 1, first) != subsurface_ball(method, 0.5f, 1, second);
  };
  EXPECT_FALSE(tells_apart("random_walk", -0.5, 0));
  for (const char *method :
       {"random_walk_legacy", "random_walk_skin", "random_walk_van_de_hulst"}) {
    EXPECT_TRUE(tells_apart(method, -0.99, -0.9)) << method;
    EXPECT_FALSE(tells_apart(method, -0.99, -2)) << method;
    EXPECT_FALSE(tells_apart(method, 0.99, 2)) << method;
    EXPECT_EQ(tells_apart(method, 0.9, 0.99), std::string_view(method).ends_with("hulst"))
        << method;
  }
}

TEST(Subsurface, TheLegacyWalkHasTwoNames) {
  EXPECT_EQ(subsurface_ball("random_walk", 0.5f, 1, 0.5),
            subsurface_ball("random_walk_legacy", 0.5f, 1, 0.5));
}

TEST(Subsurface, MoreLobesThanFitAreDiffuseWhateverTheirRadius) {
  const Recipe endless =
      Recipe("subsurface_scattering").with("radius", splat3(1e30f)).with("scale", 1e30);
  Recipe all = endless.with("color", splat3(0.05f));
  for (int i = 1; i < 3 * MAX_SUBSURFACE_LOBES; i++) {
    all = added(all, endless.with("color", splat3(0.05f)).with("subsurface_ior", 2 + 0.1 * i));
  }
  Scene scene = furnace();
  add_object(scene, square_mesh(), all);
  // The others go down through the floor, and are lost.
  EXPECT_NEAR(brightness(scene), 0.05 * 2 * MAX_SUBSURFACE_LOBES, 0.01);
}

} // namespace
} // namespace tandem::test
