// What the self-test's scene is made of.
#pragma once

#include "kernel/layout/features.h"
#include "scene/model/scene.h"

namespace tandem::render::test_scene {

using namespace scene;

inline constexpr const char *image_name = "stripes";

// One node, and a way to wire more into it.
class ShaderMaker {
public:
  using Values = std::initializer_list<std::pair<const char *, SocketValue>>;

  ShaderMaker(const char *type, const char *output, const char *target = "surface")
      : node_(graph_.add(type)) {
    graph_.connect(node_, output, ShaderGraph::output, target);
  }

  ShaderMaker &set(const char *input, SocketValue value) {
    graph_.set(node_, input, std::move(value));
    return *this;
  }

  ShaderMaker &feed(const char *input, const char *type, const char *output, Values values = {}) {
    return feed_node(node_, input, type, output, values);
  }

  // Into the node that was fed in last.
  ShaderMaker &from(const char *input, const char *type, const char *output, Values values = {}) {
    return feed_node(graph_.nodes().size() - 1, input, type, output, values);
  }

  ShaderMaker &checkered(const char *input) {
    return feed(input, "checker_texture", "color",
                {{"color1", Vector3{0.8f, 0.7f, 0.3f}},
                 {"color2", Vector3{0.2f, 0.4f, 0.7f}},
                 {"scale", 1.3f}});
  }

  [[nodiscard]] const ShaderGraph &graph() const { return graph_; }

  Index add_to(Scene &scene) const {
    scene.shaders.push_back({"test", graph_});
    return static_cast<Index>(scene.shaders.size() - 1);
  }

private:
  ShaderMaker &feed_node(NodeId target, const char *input, const char *type, const char *output,
                         Values values) {
    const NodeId source = graph_.add(type);
    for (const auto &[name, value] : values) {
      graph_.set(source, name, value);
    }
    graph_.connect(source, output, target, input);
    return *this;
  }

  ShaderGraph graph_;
  NodeId node_;
};

void add_quad(Scene &scene, Vector3 corner, Vector3 u, Vector3 v, const ShaderMaker &shader);
void add_octahedron(Scene &scene, Vector3 center, const ShaderMaker &shader, float size = 1);

// Tiles and solids that between them need just those of `features` that have to do with shaders.
void add_materials(Scene &scene, kernel::Features features);
// Likewise points, curves, voxels, what deforms, and objects with attributes.
void add_rare_geometry(Scene &scene, kernel::Features features);

} // namespace tandem::render::test_scene
