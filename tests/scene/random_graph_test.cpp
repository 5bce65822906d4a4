// Seeded graphs, compiled with and without optimisation.
#include "graph_maker.h"
#include "varying.h"

namespace tandem::test {
namespace {

Vector3 transparency_at(const Compiled &compiled, Vector3 position) {
  const ShadingPoint point = point_in_world(&compiled.view, position);
  return shader_transparency(&compiled.view, &point);
}

TEST(RandomGraphs, GiveTheSameWithAndWithoutOptimisation) {
  constexpr int graphs = 600;
  Random random;
  int shortened = 0;
  int varied = 0;
  for (int i = 0; i < graphs; i++) {
    const Scene scene = GraphMaker(random, false).make();
    const Compiled optimised(scene);
    const Compiled plain(unoptimised(scene));
    const Vector3 points[] = {random.point() * 2.0f, random.point() * 2.0f, random.point() * 2.0f};
    for (const Vector3 point : points) {
      EXPECT_TRUE(agrees(world_value(optimised, point), world_value(plain, point), 1e-4f)) << i;
      EXPECT_TRUE(agrees(transparency_at(optimised, point), transparency_at(plain, point), 1e-4f))
          << i;
    }
    shortened += optimised.flat.svm_words.size() < plain.flat.svm_words.size() ? 1 : 0;
    varied += is_zero(world_value(plain, points[0]) - world_value(plain, points[1])) ? 0 : 1;
  }
  // The graphs are not trivial.
  EXPECT_GT(shortened, graphs * 3 / 4);
  EXPECT_GT(varied, graphs / 3);
}

// Under the sanitizers, this also finds casts and reads that are out of range.
TEST(RandomGraphs, WithExtremeNumbersNoNodeGivesNaNOrInfinity) {
  Random random;
  for (int i = 0; i < 150; i++) {
    Scene scene = unoptimised(GraphMaker(random, true).make());
    ShaderGraph &graph = scene.shaders[world_shader].graph;
    for (NodeId node = 1; node < graph.nodes().size(); node++) {
      const NodeType &type = *graph.nodes()[node].type;
      if (type.outputs[0].type == SocketType::Closure || type.name == "geometry") {
        continue;
      }
      const std::string &output =
          type.outputs[static_cast<std::size_t>(i) % type.outputs.size()].name;
      graph.connect(node, output, ShaderGraph::output, "surface");
      EXPECT_TRUE(all_finite(world_value(Compiled(scene), random.point())))
          << i << " " << type.name;
    }
  }
}

} // namespace
} // namespace tandem::test
