#include "shading.h"
#include "support/errors.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Step {
  uint opcode;
  uint place;
};

std::vector<Step> world_program(const Compiled &compiled) {
  std::vector<Step> steps;
  const std::vector<uint> &words = compiled.flat.svm_words;
  uint place = compiled.flat.shaders[world_shader].surface_program;
  while (place != NO_INDEX && words.at(place) != OPCODE_END) {
    const uint opcode = words[place];
    steps.push_back({opcode, place++});
#define PASS_OPERANDS(type, ...) place += opcode == SVM_OPCODE(type) ? SVM_WORDS(type) : 0;
    SVM_VALUE_LIST(PASS_OPERANDS)
    SVM_LOBE_LIST(PASS_OPERANDS)
    PASS_OPERANDS(SvmSkip, )
    PASS_OPERANDS(SvmEmission, )
    PASS_OPERANDS(SvmTransparent, )
#undef PASS_OPERANDS
  }
  return steps;
}

std::vector<uint> opcodes_of(const Recipe &surface) {
  std::vector<uint> opcodes;
  for (const Step step : world_program(Compiled(scene_with_world(surface)))) {
    opcodes.push_back(step.opcode);
  }
  return opcodes;
}

Closures closures_at(const Compiled &compiled, Vector3 direction) {
  const ShadingPoint point = point_in_world(&compiled.view, direction);
  Closures closures;
  shader_closures(&compiled.view, &point, true, &closures);
  return closures;
}

Recipe checker(const std::string &output = "color") {
  return Recipe("checker_texture", output).with("color1", splat3(1)).with("vector", position());
}

Recipe mix_by(const Recipe &factor, const Recipe &first, const Recipe &second) {
  return mixed(0, first, second).with("fac", factor);
}

TEST(ShaderCompiler, FoldsConstantsIntoAnEmissionWithNoProgram) {
  const Recipe moved =
      Recipe("mapping").with("vector", Vector3{1, 2, 3}).with("location", splat3(1));
  const Recipe quarter = Recipe("value").with("value", 0.25);
  const Compiled compiled(
      scene_with_world(mix_by(quarter, emission(4).with("color", moved), emission(4))));
  EXPECT_THAT(world_program(compiled), IsEmpty());
  EXPECT_TRUE(is_near(world_value(compiled, {}), {7, 10, 13}));
}

TEST(ShaderCompiler, FoldsTheRotationOfAMappingThatVaries) {
  EXPECT_THAT(opcodes_of(Recipe("mapping").with("vector", position()).with("rotation", splat3(1))),
              ElementsAre(OPCODE_SvmCoordinate, OPCODE_SvmMapping, OPCODE_SvmEmission));
}

TEST(ShaderCompiler, MergesDuplicateNodes) {
  EXPECT_THAT(
      opcodes_of(added(diffuse(1).with("color", checker()), glossy(1).with("color", checker()))),
      ElementsAre(OPCODE_SvmCoordinate, OPCODE_SvmChecker, OPCODE_SvmDiffuse, OPCODE_SvmGlossy));
}

TEST(ShaderCompiler, LoadsNoTextureForADeadBranch) {
  const Recipe textured = diffuse(1).with("color", Recipe("image_texture").with("filename", "no"));
  for (const Recipe &surface : {mixed(0, glossy(1), textured), mixed(1, textured, glossy(1))}) {
    const Compiled compiled(scene_with_world(surface));
    EXPECT_THAT(compiled.flat.textures, IsEmpty());
    EXPECT_THAT(compiled.warnings.lines, IsEmpty());
    EXPECT_THAT(opcodes_of(surface), ElementsAre(OPCODE_SvmGlossy));
  }
  Scene unused;
  add_shader(unused, textured);
  EXPECT_THAT(Compiled(unused).flat.textures, IsEmpty());
}

TEST(ShaderCompiler, SkipsTheUnselectedBranchWithItsInputs) {
  const Recipe moved = Recipe("mapping").with("vector", position()).with("location", splat3(1));
  const Compiled compiled(scene_with_world(mix_by(checker("fac"), moved, diffuse(1))));
  const std::vector<Step> steps = world_program(compiled);
  const auto skip = std::find_if(steps.begin(), steps.end(),
                                 [](Step step) { return step.opcode == OPCODE_SvmSkip; });
  ASSERT_GE(steps.end() - skip, 4);
  EXPECT_EQ(skip[1].opcode, OPCODE_SvmMapping);
  EXPECT_EQ(skip[2].opcode, OPCODE_SvmEmission);
  EXPECT_EQ(compiled.flat.svm_words[skip->place + 2], skip[3].place - skip[1].place);

  const Closures even = closures_at(compiled, {0.5f, 0.5f, 0.5f});
  EXPECT_TRUE(is_near(even.emission, splat3(1.5f)));
  EXPECT_EQ(even.diffuse_count, 0U);
  const Closures odd = closures_at(compiled, {1.5f, 0.5f, 0.5f});
  EXPECT_TRUE(is_near(odd.emission, {}));
  EXPECT_EQ(odd.diffuse_count, 1U);
}

TEST(ShaderCompiler, AValueThatBothBranchesNeedIsNotSkipped) {
  const Recipe moved = Recipe("mapping").with("vector", position()).with("location", splat3(1));
  const Compiled compiled(
      scene_with_world(mix_by(checker("fac"), moved, emission(2).with("color", moved))));
  EXPECT_TRUE(is_near(world_value(compiled, {0.5f, 0.5f, 0.5f}), splat3(1.5f)));
  EXPECT_TRUE(is_near(world_value(compiled, {1.5f, 0.5f, 0.5f}), {5, 3, 3}));
}

TEST(ShaderCompiler, AClosureOnManyPathsIsOneLobeWithTheSumOfTheirWeights) {
  Scene scene;
  ShaderGraph &graph = scene.shaders[world_shader].graph;
  NodeId sum = graph.add("add_closure");
  diffuse(0x1p-40f).connect(graph, sum, "closure1");
  for (int i = 0; i < 40; i++) {
    const NodeId doubled = graph.add("add_closure");
    graph.connect(sum, "closure", doubled, "closure1");
    graph.connect(sum, "closure", doubled, "closure2");
    sum = doubled;
  }
  graph.connect(sum, "closure", ShaderGraph::output, "surface");
  const Closures closures = closures_at(Compiled(scene), {0, 0, 1});
  ASSERT_EQ(closures.diffuse_count, 1U);
  EXPECT_TRUE(is_near(closures.diffuse[0].color, splat3(1)));
}

TEST(ShaderCompiler, AMixFactorIsClamped) {
  const Compiled compiled(scene_with_world(mix_by(position(), emission(1), emission(3))));
  EXPECT_TRUE(is_near(world_value(compiled, splat3(-2)), splat3(1)));
  EXPECT_TRUE(is_near(world_value(compiled, splat3(0.25f)), splat3(1.5f)));
  EXPECT_TRUE(is_near(world_value(compiled, splat3(2)), splat3(3)));
}

TEST(ShaderCompiler, AColourBecomesANumberByLuminance) {
  const Recipe green = Recipe("color").with("value", Vector3{0, 1, 0});
  const Compiled compiled(scene_with_world(emission(1).with("strength", green)));
  EXPECT_TRUE(is_near(world_value(compiled, {}), splat3(0.7152f), 1e-4f));
}

TEST(ShaderCompiler, AsksOnlyForTheFeaturesThatItNeeds) {
  const auto features = [](const Recipe &surface) {
    return Compiled(floor_scene(surface)).flat.constants.features;
  };
  EXPECT_EQ(features(Recipe("principled_bsdf")), 0U);
  EXPECT_EQ(features(Recipe("principled_bsdf").with("alpha", 0.5)), FEATURE_TRANSPARENCY);
  EXPECT_EQ(features(added(diffuse(1), glossy(1))), 0U);
  EXPECT_EQ(features(added(glass(1), glossy(1))), FEATURE_MANY_LOBES | FEATURE_RARE_SHADERS);
}

TEST(Shaders, AreRichOrRareByTheirOwnNodesOrByThoseOfAnyEmission) {
  const auto share = [](uint flag, const Recipe &surface) {
    const std::vector<KernelShader> shaders = Compiled(floor_scene(surface)).flat.shaders;
    const auto count = std::ranges::count_if(
        shaders, [&](const KernelShader &shader) { return (shader.flags & flag) != 0; });
    return count == std::ssize(shaders) ? std::string("all") : std::to_string(count);
  };
  const Recipe gabor("gabor_texture");
  EXPECT_EQ(share(SHADER_RARE, Recipe("principled_bsdf")), "0");
  EXPECT_EQ(share(SHADER_RARE, Recipe("principled_bsdf").with("base_color", gabor)), "1");
  EXPECT_EQ(share(SHADER_RARE, Recipe("subsurface_scattering")), "1");
  EXPECT_EQ(share(SHADER_RARE, Recipe("emission").with("color", gabor)), "all");
  const Recipe noise("noise_texture");
  EXPECT_EQ(share(SHADER_RICH, Recipe("principled_bsdf")), "0");
  EXPECT_EQ(share(SHADER_RICH, Recipe("principled_bsdf").with("base_color", noise)), "1");
  EXPECT_EQ(share(SHADER_RARE, Recipe("principled_bsdf").with("base_color", noise)), "0");
  EXPECT_EQ(share(SHADER_RICH, Recipe("emission").with("color", noise)), "all");
}

TEST(Shaders, AreAllRichIfAnEmissionHasItsNormalReplaced) {
  const Recipe reflection("texture_coordinate", "reflection");
  Scene scene = floor_scene(Recipe("emission").with("color", reflection));
  EXPECT_EQ(Compiled(scene).flat.shaders[world_shader].flags & SHADER_RICH, 0U);
  Recipe("set_normal")
      .with("direction", Vector3{1, 0, 0})
      .connect(scene.shaders.back().graph, ShaderGraph::output, "normal");
  EXPECT_NE(Compiled(scene).flat.shaders[world_shader].flags & SHADER_RICH, 0U);
}

std::string compile_error(const Scene &scene) {
  return input_error_of([&] { const Compiled compiled(scene); });
}

TEST(ShaderCompiler, RefusesACycle) {
  Scene scene;
  ShaderGraph &graph = scene.shaders[world_shader].graph = ShaderGraph({"sky.xml", 7});
  const NodeId first = graph.add("mapping");
  const NodeId second = graph.add("mapping");
  graph.connect(first, "vector", second, "vector");
  graph.connect(second, "vector", first, "vector");
  graph.connect(first, "vector", ShaderGraph::output, "surface");
  EXPECT_THAT(compile_error(scene),
              HasSubstr("sky.xml:7: shader 'default_background': its links form a cycle"));
}

TEST(ShaderCompiler, RefusesACycleInABranchThatFoldsAwayAndNamesItsNodes) {
  Scene scene;
  ShaderGraph &graph = scene.shaders[world_shader].graph;
  const NodeId mix = graph.add("mix_float");
  const NodeId math = graph.add("math", {"sky.xml", 3});
  const NodeId clamp = graph.add("clamp", {"sky.xml", 4});
  graph.set(mix, "fac", 0.0f);
  graph.connect(math, "value", clamp, "value");
  graph.connect(clamp, "result", math, "value3");
  graph.connect(math, "value", mix, "b");
  graph.connect(mix, "result", ShaderGraph::output, "surface");
  EXPECT_THAT(compile_error(scene), HasSubstr("a cycle through math (line 3), clamp (line 4)"));
}

// Each link of the chain moves the position by one. With `keep_all`, each also feeds a second
// chain that runs backwards, so that all are alive at once.
Scene chain_of_mappings(int length, bool keep_all) {
  Scene scene;
  ShaderGraph &graph = scene.shaders[world_shader].graph;
  std::vector<NodeId> chain = {graph.add("mapping")};
  position().connect(graph, chain[0], "vector");
  const auto extend = [&](NodeId end) {
    const NodeId next = graph.add("mapping");
    graph.set(next, "location", splat3(1));
    graph.connect(end, "vector", next, "vector");
    return next;
  };
  for (int i = 0; i < length; i++) {
    chain.push_back(extend(chain.back()));
  }
  NodeId end = chain.back();
  for (; keep_all && !chain.empty(); chain.pop_back()) {
    end = extend(end);
    graph.connect(chain.back(), "vector", end, "location");
  }
  graph.connect(end, "vector", ShaderGraph::output, "surface");
  return scene;
}

TEST(ShaderCompiler, ReusesStackSlots) {
  EXPECT_TRUE(is_near(world_value(Compiled(chain_of_mappings(300, false)), {}), splat3(300)));
  EXPECT_TRUE(is_near(world_value(Compiled(chain_of_mappings(80, true)), {}), splat3(80 + 3240)));
}

TEST(ShaderCompiler, RefusesWhatWouldOverflowAStack) {
  EXPECT_THAT(compile_error(chain_of_mappings(90, true)), HasSubstr("values at once"));
  EXPECT_THAT(compile_error(chain_of_mappings(5000, false)), HasSubstr("a chain of more than"));
}

TEST(ShaderCompiler, WarnsOfTooManyLobesAndKeepsWhatFits) {
  Recipe sum = diffuse(1);
  for (int i = 0; i < MAX_LOBES; i++) {
    sum = added(sum, diffuse(static_cast<float>(i + 2)));
  }
  const Compiled compiled(scene_with_world(sum));
  EXPECT_THAT(compiled.warnings.lines, ElementsAre(HasSubstr("the rest are dropped")));
  EXPECT_EQ(closures_at(compiled, {0, 0, 1}).diffuse_count, uint{MAX_LOBES});
}

TEST(ShaderCompiler, WarnsOfUnsupportedSockets) {
  const auto warnings = [](const Recipe &surface) {
    return Compiled(scene_with_world(surface)).warnings.lines;
  };
  EXPECT_THAT(warnings(Recipe("bump").with("sample_x", 1)), ElementsAre(HasSubstr("'sample_x'")));
}

Vector3 mapped(const std::string &mode, Vector3 vector) {
  const Recipe mapping = Recipe("mapping")
                             .with("mapping_type", mode)
                             .with("vector", position())
                             .with("location", Vector3{10, 20, 30})
                             .with("rotation", Vector3{PI / 2, 0, PI / 2})
                             .with("scale", Vector3{1, 2, 4});
  return world_value(Compiled(scene_with_world(mapping)), vector);
}

TEST(MappingNode, ScalesThenRotatesThenMoves) {
  EXPECT_TRUE(is_near(mapped("point", {1, 1, 1}), {14, 21, 32}));
  EXPECT_TRUE(is_near(mapped("vector", {1, 1, 1}), {4, 1, 2}));
  EXPECT_TRUE(is_near(mapped("texture", {14, 21, 32}), {1, 1, 1}));
  EXPECT_TRUE(is_near(mapped("normal", {1, 1, 1}), normalize({0.25f, 1, 0.5f})));
}

TEST(MappingNode, RotatesAboutXThenYThenZ) {
  const Recipe mapping =
      Recipe("mapping").with("vector", position()).with("rotation", Vector3{0.3f, -1.1f, 2});
  const Matrix expected = Matrix::rotation(2, {0, 0, 1}) * Matrix::rotation(-1.1, {0, 1, 0}) *
                          Matrix::rotation(0.3, {1, 0, 0});
  EXPECT_TRUE(is_near(world_value(Compiled(scene_with_world(mapping)), {1, 2, 3}),
                      expected.apply({1, 2, 3})));
}

TEST(CheckerNode, AlternatesAlongEachAxisAndAcrossZero) {
  const Compiled compiled(scene_with_world(checker().with("scale", 2)));
  EXPECT_EQ(world_value(compiled, {0.1f, 0.1f, 0.1f}).x, 0);
  for (const Vector3 step : {Vector3{0.5f, 0, 0}, {0, 0.5f, 0}, {0, 0, 0.5f}, {-0.5f, 0, 0}}) {
    EXPECT_EQ(world_value(compiled, step + 0.1f).x, 1);
    EXPECT_EQ(world_value(compiled, step * 2.0f + 0.1f).x, 0);
  }
}

// At the point (0.5, -0.5) of a square that is doubled, stood up to face -Y, and moved.
Vector3 coordinate_of(const Recipe &source, bool is_instance) {
  Scene scene;
  scene.camera = {
      .transform = placed({0, 0, -5}), .width = 2, .height = 1, .field_of_view = PI / 2};
  add_object(scene, square_mesh(), source,
             placed({1, 2, 4}, 2) * Matrix::rotation(PI / 2, {1, 0, 0}));
  if (is_instance) {
    scene.objects.push_back({0, {}});
  }
  return value_at(Compiled(scene), {0, is_instance ? 0 : NO_INDEX}, 0.5f, 0.25f);
}

TEST(CoordinateNodes, GiveEachSpace) {
  const std::vector<std::tuple<const char *, const char *, Vector3>> cases = {
      {"geometry", "position", {2, 2, 3}},
      {"geometry", "normal", {0, -1, 0}},
      {"geometry", "true_normal", {0, -1, 0}},
      {"geometry", "incoming", {0, -1, 0}},
      {"geometry", "parametric", {0.25f, 0.5f, 0}},
      {"geometry", "backfacing", {0, 0, 0}},
      {"texture_coordinate", "generated", {0.5f, -0.5f, 0}},
      {"texture_coordinate", "object", {0.5f, -0.5f, 0}},
      {"texture_coordinate", "normal", {0, 0, 1}},
      {"texture_coordinate", "camera", {2, 2, 8}},
      {"texture_coordinate", "window", {0.5625f, 0.625f, 0}},
      {"texture_coordinate", "reflection", {0, -1, 0}},
      {"texture_coordinate", "UV", {0, 0, 0}},
  };
  for (const auto &[node, output, expected] : cases) {
    EXPECT_TRUE(is_near(coordinate_of(Recipe(node, output), false), expected)) << output;
    EXPECT_TRUE(is_near(coordinate_of(Recipe(node, output), true), expected)) << output;
  }
}

} // namespace
} // namespace tandem::test
