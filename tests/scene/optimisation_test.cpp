// What the shader compiler leaves out. shader_test.cpp has folding, merging and skipping.
#include "support/errors.h"
#include "varying.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<uint> words_of(const Recipe &surface) {
  return Compiled(scene_with_world(surface)).flat.svm_words;
}

Features node_features(const Scene &scene) {
  return Compiled(scene).flat.constants.features &
         (FEATURE_MATH_NODES | FEATURE_PATTERNS | FEATURE_RARE_PATTERNS);
}

Recipe math(const std::string &mode) {
  return Recipe("math").with("math_type", mode);
}

Recipe coordinate() {
  return Recipe("separate_xyz", "y").with("vector", position());
}

Recipe missing_image() {
  return Recipe("image_texture").with("filename", "missing.png");
}

// Each compiles to the program of `simple`, and has its value even when not optimised.
void expect_all_become(const Recipe &simple, const std::vector<Recipe> &recipes) {
  const Vector3 point = {0.3f, -1.7f, 2.1f};
  const Vector3 expected = world_value(Compiled(scene_with_world(simple)), point);
  for (std::size_t i = 0; i < recipes.size(); i++) {
    SCOPED_TRACE(i);
    const Compiled optimised(scene_with_world(recipes[i]));
    const Compiled plain(unoptimised(scene_with_world(recipes[i])));
    EXPECT_EQ(optimised.flat.svm_words, words_of(simple));
    EXPECT_GT(plain.flat.svm_words.size(), optimised.flat.svm_words.size());
    EXPECT_TRUE(is_near(world_value(optimised, point), expected));
    EXPECT_TRUE(is_near(world_value(plain, point), expected));
  }
}

TEST(Optimisation, DropsArithmeticThatChangesNothing) {
  const Recipe y = coordinate();
  expect_all_become(y,
                    {math("add").with("value1", y).with("value2", 0),
                     math("add").with("value1", 0).with("value2", y),
                     math("subtract").with("value1", y).with("value2", 0),
                     math("multiply").with("value1", y).with("value2", 1),
                     math("multiply").with("value1", 1).with("value2", y),
                     math("divide").with("value1", y).with("value2", 1),
                     math("power").with("value1", y).with("value2", 1),
                     math("multiply_add").with("value1", y).with("value2", 1),
                     math("multiply_add").with("value1", y).with("value2", 0).with("value3", y)});
  expect_all_become(position(), {varying(splat3(0)), Recipe("gamma").with("color", position()),
                                 Recipe("mapping").with("vector", position())});
}

TEST(Optimisation, KnowsWhatAZeroOperandGives) {
  const Recipe y = coordinate();
  expect_all_become(Recipe("value"), {math("multiply").with("value1", y).with("value2", 0),
                                      math("divide").with("value1", y).with("value2", 0),
                                      math("divide").with("value1", 0).with("value2", y)});
  expect_all_become(Recipe("value").with("value", 1),
                    {math("power").with("value1", y).with("value2", 0)});
}

TEST(Optimisation, AMixAtOneEndIsThatSide) {
  const Recipe other = varying(splat3(2));
  const Recipe first = Recipe("mix_color").with("a", position()).with("b", other);
  const Recipe second = Recipe("mix_vector").with("a", other).with("b", position());
  expect_all_become(position(),
                    {first.with("fac", 0), first.with("fac", -3), second.with("fac", 1),
                     second.with("fac", 2), first.with("fac", 0).with("blend_type", "overlay"),
                     Recipe("invert").with("color", position()).with("fac", 0)});
  const Recipe numbers = Recipe("mix_float").with("a", varying(2)).with("b", varying(2));
  expect_all_become(coordinate(), {numbers.with("a", coordinate()).with("fac", 0),
                                   numbers.with("b", coordinate()).with("fac", 1)});
}

TEST(Optimisation, CompilesNoInputThatTheModeDoesNotRead) {
  const Recipe image = missing_image();
  for (const Recipe &surface :
       {math("sine").with("value2", image), math("add").with("value3", image),
        Recipe("vector_math").with("math_type", "length").with("vector2", image),
        Recipe("mix").with("fac", 0).with("color2", image),
        Recipe("mix_float").with("fac", 1).with("a", image),
        Recipe("map_range").with("steps", image),
        Recipe("noise_texture").with("w", image).with("gain", image),
        Recipe("voronoi_texture").with("dimensions", "1D").with("vector", image),
        Recipe("wave_texture").with("detail", image),
        Recipe("brick_texture", "fac").with("mortar", image)}) {
    EXPECT_THAT(Compiled(scene_with_world(surface)).flat.textures, IsEmpty());
  }
}

TEST(Optimisation, ComputesNoComponentThatIsNotRead) {
  const Recipe sines =
      Recipe("vector_math", "vector").with("math_type", "sine").with("vector1", position());
  EXPECT_EQ(words_of(Recipe("separate_xyz", "y").with("vector", sines)),
            words_of(math("sine").with("value1", coordinate())));
  const Recipe tinted = Recipe("noise_texture", "color").with("vector", position());
  EXPECT_EQ(words_of(Recipe("separate_color", "r").with("color", tinted)),
            words_of(Recipe("noise_texture", "fac").with("vector", position())));
}

TEST(Optimisation, CanBeTurnedOff) {
  const auto size_of = [](const Recipe &surface) {
    return Compiled(unoptimised(scene_with_world(surface))).flat.svm_words.size();
  };
  // Two nodes, against one that is read twice.
  const Recipe twice = math("add").with("value1", coordinate()).with("value2", coordinate());
  EXPECT_GT(size_of(twice), words_of(twice).size());
  EXPECT_GT(size_of(math("sine")), 0U);
  EXPECT_THAT(words_of(math("sine")), IsEmpty());
  const Recipe either = mixed(0, emission(1), emission(2)).with("fac", coordinate());
  EXPECT_LT(size_of(either), words_of(either).size()); // It has no skips.
}

TEST(Optimisation, ASceneGetsOnlyTheFeaturesOfWhatIsLeftToRun) {
  const auto features = [](const Recipe &surface) {
    return node_features(scene_with_world(surface));
  };
  const Recipe noise = Recipe("noise_texture").with("vector", position());
  const Recipe voronoi = Recipe("voronoi_texture").with("vector", position());
  EXPECT_EQ(features(Recipe("blackbody")), 0U);
  EXPECT_EQ(features(Recipe("gabor_texture").with("vector", Recipe("color"))), 0U);
  EXPECT_EQ(features(varying(1)), FEATURE_MATH_NODES);
  EXPECT_EQ(features(noise), FEATURE_PATTERNS);
  EXPECT_EQ(features(voronoi), FEATURE_PATTERNS);
  EXPECT_EQ(features(noise.with("dimensions", "4D")), FEATURE_RARE_PATTERNS);
  EXPECT_EQ(features(voronoi.with("feature", "f2")), FEATURE_RARE_PATTERNS);
}

std::string error_of(const Recipe &surface) {
  return input_error_of([&] { const Compiled compiled(scene_with_world(surface)); });
}

TEST(ConverterNodes, ReportSamplesThatAreCutShortOrMissing) {
  EXPECT_THAT(error_of(Recipe("rgb_ramp").with_value("ramp", std::vector<float>{1, 2, 3, 4})),
              HasSubstr("'ramp' of rgb_ramp has 4 numbers"));
  EXPECT_THAT(error_of(Recipe("brick_texture").with_value("offset_frequency", -2)),
              HasSubstr("'offset_frequency' of brick_texture is -2"));
  const Compiled empty(
      scene_with_world(Recipe("vector_curves").with("value", position()).with("fac", 1)));
  EXPECT_THAT(empty.warnings.lines, ElementsAre(HasSubstr("'curves' of vector_curves is empty")));
  EXPECT_TRUE(is_near(world_value(empty, {1, 2, 3}), {1, 2, 3}));
}

TEST(ConverterNodes, AnOverflowStaysLarge) {
  const Recipe huge = math("exponent").with("value1", varying(500));
  const Recipe limited = math("minimum").with("value1", huge).with("value2", 7);
  EXPECT_TRUE(is_near(world_value(Compiled(scene_with_world(limited)), {}), splat3(7)));
}

TEST(ConverterNodes, MixClosureWeightSplitsAWeight) {
  const auto weight = [](const std::string &output, float factor) {
    const Recipe split =
        Recipe("mix_closure_weight", output).with("weight", 4).with("fac", varying(factor));
    return world_value(Compiled(scene_with_world(split)), {}).x;
  };
  EXPECT_EQ(weight("weight1", 0.25f), 3);
  EXPECT_EQ(weight("weight2", 0.25f), 1);
  EXPECT_EQ(weight("weight2", 5), 4);
}

} // namespace
} // namespace tandem::test
