// Seeded graphs of every node that needs no scene.
#pragma once

#include "scene/shader/nodes/converter/list.h"
#include "scene/shader/nodes/pattern/list.h"
#include "support/random.h"
#include "support/scenes.h"

namespace tandem::test {

#define NAME_OF(name) #name,
inline const std::vector<std::string> value_nodes = {CONVERTER_NODE_LIST(NAME_OF)
                                                         PATTERN_NODE_LIST(NAME_OF)};
#undef NAME_OF

class GraphMaker {
public:
  // With `extreme`, numbers are also huge and tiny.
  GraphMaker(Random &random, bool extreme) : random_(random), extreme_(extreme) {}

  Scene make() {
    values_ = {{graph_.add("geometry"), "position"}};
    for (int i = 0; i < 14; i++) {
      add_value_node();
    }
    for (const char *leaf :
         {"emission", "emission", "emission", "transparent_bsdf", "diffuse_bsdf"}) {
      const NodeId node = graph_.add(leaf);
      link(pick(values_), node, "color");
      closures_.push_back({node, graph_.nodes()[node].type->outputs[0].name});
    }
    for (int i = 0; i < 6; i++) {
      add_closure_mix();
    }
    link(closures_.back(), ShaderGraph::output, "surface");
    Scene scene;
    scene.shaders[world_shader].graph = graph_;
    return scene;
  }

private:
  struct Source {
    NodeId node;
    std::string output;
  };

  bool chance(float probability) { return random_.number() < probability; }

  template <class Item> Item pick(const std::vector<Item> &items) {
    return items[static_cast<std::size_t>(random_.number() * static_cast<float>(items.size()))];
  }

  // White noise tells 0 from -0, which identities do not keep, here as in Cycles. The instructions
  // that every scene has do not guard against overflow, but leave it for the film to drop.
  [[nodiscard]] bool is_left_out(const std::string &name) const {
    return extreme_ ? name == "mapping" || name == "dot_product" : name == "white_noise_texture";
  }

  // Often one that an identity applies to.
  float number() {
    if (extreme_ && chance(0.4f)) {
      return pick<float>({3e38f, -3e38f, 1e20f, -5e9f, 1e-30f, -1e-42f});
    }
    return chance(0.5f) ? pick<float>({0, 0, 1, 1, 0.5f, -1}) : 4 * random_.number() - 1.5f;
  }

  SocketValue value_for(const Socket &socket) {
    switch (socket.type) {
    case SocketType::Float:
      return number();
    case SocketType::Color:
    case SocketType::Vector:
      return chance(0.4f) ? splat3(number()) : Vector3{number(), number(), number()};
    case SocketType::Boolean:
      return chance(0.5f);
    case SocketType::Choice: {
      const std::string choice = pick(socket.choices);
      return is_left_out(choice) ? socket.initial : choice;
    }
    case SocketType::Integer:
      return pick<int>({0, 1, 2, 5, 12});
    case SocketType::Numbers:
      return std::vector<float>{number(), number(), number(), number(), number(), number()};
    default:
      return socket.initial;
    }
  }

  void link(const Source &source, NodeId node, const std::string &input) {
    graph_.connect(source.node, source.output, node, input);
  }

  void add_value_node() {
    std::string name =
        chance(0.3f) ? pick<std::string>({"math", "vector_math", "mix_color"}) : pick(value_nodes);
    name = is_left_out(name) ? "math" : name;
    const NodeType &type = *find_node_type(name);
    // A twin has the same inputs, and so is merged.
    std::vector<NodeId> twins = {graph_.add(name), graph_.add(name)};
    twins.resize(chance(0.2f) ? 2 : 1);
    for (const Socket &socket : type.inputs) {
      const bool is_linked = socket.linkable && chance(0.4f);
      const bool is_set = socket.type == SocketType::Numbers || chance(0.7f);
      const Source source = pick(values_);
      const SocketValue value = value_for(socket);
      for (const NodeId node : twins) {
        is_linked ? link(source, node, socket.name)
                  : graph_.set(node, socket.name, is_set ? value : socket.initial);
      }
    }
    for (const NodeId node : twins) {
      values_.push_back({node, pick(type.outputs).name});
    }
  }

  void add_closure_mix() {
    const bool is_mix = chance(0.7f);
    const NodeId node = graph_.add(is_mix ? "mix_closure" : "add_closure");
    if (is_mix) {
      chance(0.6f) ? link(pick(values_), node, "fac") : graph_.set(node, "fac", number());
    }
    link(closures_.back(), node, "closure1");
    link(pick(closures_), node, "closure2");
    closures_.push_back({node, "closure"});
  }

  Random &random_;
  bool extreme_;
  ShaderGraph graph_;
  std::vector<Source> values_;
  std::vector<Source> closures_;
};

} // namespace tandem::test
