// The ranges of a volume over a box hold what the kernel computes at points in it.
#include "graph_maker.h"
#include "kernel/volume/medium.h"
#include "scene/compile/shaders/shaders.h"
#include "scene/compile/volumes/medium_ranges.h"
#include "shading.h"
#include "support/rasters.h"

namespace tandem::test {
namespace {

// The scene's only volume, without the majorants that a whole compilation would spend time on.
class BoundedVolume {
public:
  explicit BoundedVolume(const Scene &scene) {
    ShaderCompiler().update(scene, {}, {}, flat_, warnings_.log);
    flat_.volumes = {{world_shader, NO_INDEX, NO_INDEX, 0, 0, 1}};
    flat_.constants.features = FEATURE_ALL;
    view_ = view_of(flat_);
    ranges_.emplace(view_).prepare(0);
  }

  [[nodiscard]] MediumRange over(const Bounds &box) const { return ranges_->over(0, box); }

  // In boxes of many sizes. Counts the ranges of emission that are narrow.
  testing::AssertionResult holds_samples(Random &random, int boxes, int &narrow) const {
    for (int i = 0; i < boxes; i++) {
      const Vector3 low = random.point() * 2.0f;
      const Vector3 size = fabs(random.point()) * std::exp2(2 - 9 * random.number());
      const MediumRange range = over(Bounds{low, low + size}.padded());
      narrow += range.emission[0].width() < 0.5f ? 1 : 0;
      for (int sample = 0; sample < 24; sample++) {
        // Half of the coordinates are on a face.
        const Vector3 place = low + size * saturate3(random.point() + 0.5f);
        const VolumeSegment segment = {
            .origin = place, .direction = random.direction(), .count = 1};
        Medium medium;
        medium_at(&view_, &segment, 0, &medium);
        for (uint channel = 0; channel < 6; channel++) {
          const Range bounds = (channel < 3 ? range.emission : range.sigma_t)[channel % 3];
          const float value =
              component(channel < 3 ? medium.emission : medium.sigma_t, channel % 3);
          if (std::isfinite(value) &&
              !bounds.widened(1e-5f * (1 + std::abs(value))).contains(value)) {
            return testing::AssertionFailure()
                   << value << " is not within " << bounds.low << " and " << bounds.high;
          }
        }
      }
    }
    return testing::AssertionSuccess();
  }

private:
  Warnings warnings_;
  FlatScene flat_;
  SceneView view_;
  std::optional<MediumRanges> ranges_;
};

Scene world_of_volume(const Recipe &volume) {
  Scene scene;
  volume.connect(scene.shaders[world_shader].graph, ShaderGraph::output, "volume");
  return scene;
}

Recipe glowing(const Recipe &color) {
  return emission(1).with("color", color);
}

TEST(MediumRanges, HoldTheValuesOfRandomGraphs) {
  constexpr int boxes = 6;
  Random random;
  int narrow = 0;
  int tried = 0;
  for (int i = 0; i < 400; i++) {
    Scene scene = GraphMaker(random, false).make();
    ShaderGraph &graph = scene.shaders[world_shader].graph;
    const auto count = static_cast<NodeId>(graph.nodes().size());
    const NodeId glow = graph.add("volume_coefficients");
    graph.connect(glow, "volume", ShaderGraph::output, "volume");
    for (NodeId node = 1; node < count; node++) {
      const NodeType &type = *graph.nodes()[node].type;
      if (type.outputs[0].type != SocketType::Closure) {
        const std::string &output =
            type.outputs[static_cast<std::size_t>(i) % type.outputs.size()].name;
        graph.connect(node, output, glow, "emission_coeffs");
        EXPECT_TRUE(BoundedVolume(scene).holds_samples(random, boxes, narrow))
            << i << " " << type.name << " " << output;
        tried += boxes;
      }
    }
  }
  // Unbounded ranges would hold anything.
  EXPECT_GT(narrow, tried * 3 / 4);
}

// Random graphs seldom give any one mode operands that vary.
TEST(MediumRanges, HoldTheValuesOfEveryMode) {
  Random random;
  int narrow = 0;
  for (const std::string &name : value_nodes) {
    const NodeType &type = *find_node_type(name);
    for (const Socket &mode : type.inputs) {
      for (std::size_t i = 0; i < 6 * mode.choices.size() && !mode.name.starts_with("tex_mapping");
           i++) {
        const std::string &choice = mode.choices[i / 6];
        Recipe node =
            Recipe(name, type.outputs[i % type.outputs.size()].name).with(mode.name, choice);
        for (const Socket &socket : type.inputs) {
          const Recipe varied =
              Recipe("mapping").with("vector", position()).with("rotation", random.point() * 3.0f);
          if (socket.linkable && (socket.name == "vector" || random.number() < 0.5f)) {
            node = node.with(socket.name, varied);
          }
        }
        EXPECT_TRUE(BoundedVolume(world_of_volume(glowing(node))).holds_samples(random, 30, narrow))
            << name << " " << choice;
      }
    }
  }
}

TEST(MediumRanges, HoldTheCoefficientsOfMixedMedia) {
  const Recipe noise = Recipe("noise_texture", "color").with("vector", position());
  const Recipe x = Recipe("separate_xyz", "x").with("vector", position());
  const Recipe heat =
      Recipe("math").with("math_type", "multiply").with("value1", x).with("value2", 4e3);
  const Recipe fire = Recipe("principled_volume")
                          .with("color", noise)
                          .with("density", x)
                          .with("absorption_color", position())
                          .with("blackbody_intensity", noise)
                          .with("temperature", heat)
                          .with("emission_strength", x);
  const Recipe smoke = added(Recipe("scatter_volume").with("color", position()),
                             Recipe("absorption_volume").with("color", noise));
  const Recipe mix =
      mixed(0, fire, smoke).with("fac", Recipe("separate_xyz", "y").with("vector", position()));
  Random random;
  int narrow = 0;
  EXPECT_TRUE(BoundedVolume(world_of_volume(mix)).holds_samples(random, 500, narrow));
}

TEST(MediumRanges, HoldTheValuesOfImages) {
  Random random;
  std::vector<std::uint8_t> texels(4 * 37 * 21);
  // Mostly dark, so that a range which misses a texel shows.
  std::ranges::generate(
      texels, [&] { return static_cast<std::uint8_t>(255 * std::pow(random.number(), 12)); });
  int narrow = 0;
  for (const char *projection : {"flat", "box", "sphere", "tube"}) {
    for (const char *interpolation : {"closest", "linear", "cubic"}) {
      for (const char *extension : {"periodic", "clamp", "black", "mirror", "periodic_u"}) {
        for (const char *output : {"color", "alpha"}) {
          Scene scene = world_of_volume(glowing(Recipe("image_texture", output)
                                                    .with("filename", "image")
                                                    .with("vector", position())
                                                    .with("alpha_type", "channel_packed")
                                                    .with("projection", projection)
                                                    .with("interpolation", interpolation)
                                                    .with("extension", extension)));
          scene.images["image"] = make_raster(37, 4, util::ChannelType::Byte, texels);
          EXPECT_TRUE(BoundedVolume(scene).holds_samples(random, 80, narrow))
              << projection << " " << interpolation << " " << extension;
        }
      }
    }
  }
}

TEST(MediumRanges, HoldTheValuesOfTilesAndOfStraightColours) {
  Random random;
  const Recipe image = Recipe("image_texture")
                           .with("filename", "tile.<UDIM>")
                           .with_value("tiles", std::vector<float>{1001, 1002, 1011})
                           .with("vector", position());
  Scene scene = world_of_volume(glowing(image));
  // Using its alpha too makes the colour straight.
  ShaderGraph &graph = scene.shaders[world_shader].graph;
  const auto find = [&](const char *type) {
    return static_cast<NodeId>(std::ranges::find(graph.nodes(), find_node_type(type), &Node::type) -
                               graph.nodes().begin());
  };
  graph.connect(find("image_texture"), "alpha", find("emission"), "strength");
  for (const char *name : {"tile.1001", "tile.1002", "tile.1011"}) {
    std::vector<float> texels(4 * 16 * 16);
    std::ranges::generate(texels, [&] { return 0.1f + std::pow(random.number(), 8.0f); });
    scene.images[name] = make_raster(16, 4, util::ChannelType::Float, texels);
  }
  int narrow = 0;
  EXPECT_TRUE(BoundedVolume(scene).holds_samples(random, 1000, narrow));
}

// Under the sanitizers, this finds casts and reads that are out of range.
TEST(MediumRanges, StayInOrderWhereNumbersOverflow) {
  const Recipe far = Recipe("mapping").with("vector", position()).with("scale", splat3(3e38f));
  for (const char *extension : {"periodic", "clamp"}) {
    Scene scene = world_of_volume(glowing(Recipe("image_texture")
                                              .with("filename", "image")
                                              .with("extension", extension)
                                              .with("vector", far)));
    scene.images["image"] = make_raster(20, 1, util::ChannelType::Float, std::vector(400, 0.5f));
    EXPECT_TRUE(BoundedVolume(scene).over({splat3(2), splat3(3)}).emission[0].is(0.5f));
  }
}

TEST(MediumRanges, CloseInOnNoiseAsTheBoxShrinks) {
  for (const char *type : {"noise_texture", "voronoi_texture", "wave_texture"}) {
    const BoundedVolume volume(world_of_volume(glowing(Recipe(type).with("vector", position()))));
    const Vector3 low = {0.31f, -0.72f, 1.43f};
    EXPECT_LT(volume.over({low, low + 1e-4f}).emission[0].width(), 0.02f) << type;
  }
}

TEST(MediumRanges, AreUnboundedAfterAnInstructionThatHasNone) {
  const BoundedVolume volume(world_of_volume(glowing(Recipe("light_falloff", "quadratic"))));
  EXPECT_EQ(volume.over({{}, splat3(1)}).emission[0].high, endless);
}

} // namespace
} // namespace tandem::test
