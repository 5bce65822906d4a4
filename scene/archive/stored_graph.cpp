#include "scene/archive/stored_graph.h"

#include <fmt/format.h>

#include <cstring>

namespace tandem::scene::archive {
namespace {

bool are_same(const SocketValue &first, const SocketValue &second) {
  return std::visit(
      [&]<class Value>(const Value &value) {
        const auto &other = std::get<Value>(second);
        if constexpr (std::is_same_v<Value, float> || std::is_same_v<Value, kernel::float3>) {
          return std::memcmp(&value, &other, sizeof(Value)) == 0;
        } else {
          return value == other;
        }
      },
      first);
}

// What does not fit is passed on, for the graph to refuse.
SocketValue fit_to_socket(SocketValue value, SocketType type) {
  if (const int *integer = std::get_if<int>(&value)) {
    if (type == SocketType::Integer) {
      return value;
    }
    if (type == SocketType::Boolean) {
      return *integer != 0;
    }
    value = std::vector{static_cast<float>(*integer)};
  }
  if (const auto *numbers = std::get_if<std::vector<float>>(&value)) {
    if (type == SocketType::Float && numbers->size() == 1) {
      return numbers->front();
    }
    if ((type == SocketType::Color || type == SocketType::Vector) && numbers->size() == 3) {
      return kernel::float3{(*numbers)[0], (*numbers)[1], (*numbers)[2]};
    }
  }
  return value;
}

class GraphRestorer {
public:
  GraphRestorer(Source &source, util::Log &log)
      : source_(source), log_(log), graph_(source.place()) {}

  ShaderGraph restore(const std::vector<StoredNode> &nodes) {
    for (const auto pass : {&GraphRestorer::add_node, &GraphRestorer::add_links}) {
      for (std::size_t i = 0; i < nodes.size(); i++) {
        const Source::Step step(source_, i);
        try {
          (this->*pass)(nodes[i], i);
        } catch (const util::InputError &) {
          throw;
        } catch (const util::Error &error) {
          source_.fail(error.what());
        }
      }
    }
    return std::move(graph_);
  }

private:
  NodeId add(const NodeType &type) {
    constexpr std::size_t socket_bytes = sizeof(SocketValue) + sizeof(std::optional<Link>);
    source_.claim_memory(1, sizeof(Node) + source_.place().file.size() +
                                type.inputs.size() * socket_bytes);
    return graph_.add(type.name, source_.place());
  }

  void add_node(const StoredNode &node, std::size_t index) {
    if ((index == 0) != (node.type == "output")) {
      source_.fail("the first node must be 'output', and no other may be");
    }
    const NodeType *type = find_node_type(node.type);
    if (type == nullptr) {
      log_.warn_once(source_.place(),
                     fmt::format("the shader node '{}' is not known; what it feeds "
                                 "keeps its own value, or is plain diffuse",
                                 printable(node.type)));
      ids_.emplace_back();
      return;
    }
    const NodeId id = index == 0 ? ShaderGraph::output : add(*type);
    ids_.emplace_back(id);
    for (const auto &[name, value] : node.inputs) {
      if (const Socket *socket = find(*type, type->inputs, name)) {
        graph_.set(id, name, fit_to_socket(value, socket->type));
      }
    }
  }

  void add_links(const StoredNode &node, std::size_t index) {
    for (const auto &[name, link] : node.links) {
      if (link.node >= ids_.size()) {
        source_.fail(fmt::format("'{}' is linked to node {}, but the shader has {} nodes",
                                 printable(name), link.node, ids_.size()));
      }
      if (const std::optional<NodeId> id = ids_[index]; id && !link.output.empty()) {
        add_link(ids_[link.node], link.output, *id, name);
      }
    }
  }

  void add_link(std::optional<NodeId> from, const std::string &output, NodeId to,
                const std::string &name) {
    const Socket *socket = find(type_of(to), type_of(to).inputs, name);
    if (socket == nullptr) {
      return;
    }
    if (from && find(type_of(*from), type_of(*from).outputs, output) != nullptr) {
      graph_.connect(*from, output, to, name);
    } else if (socket->type == SocketType::Closure) {
      graph_.connect(add(*find_node_type("diffuse_bsdf")), "BSDF", to, name);
    }
  }

  [[nodiscard]] const NodeType &type_of(NodeId id) const { return *graph_.nodes()[id].type; }

  const Socket *find(const NodeType &type, const std::vector<Socket> &sockets,
                     const std::string &name) {
    const std::optional<std::size_t> index = find_socket(sockets, name);
    if (!index) {
      log_.warn_once(source_.place(),
                     fmt::format("the socket '{}' of {} is not known; it is ignored",
                                 printable(name), type.name));
    }
    return index ? &sockets[*index] : nullptr;
  }

  Source &source_;
  util::Log &log_;
  ShaderGraph graph_;
  std::vector<std::optional<NodeId>> ids_; // Nothing for a node that is not known.
};

} // namespace

std::vector<StoredNode> store_graph(const ShaderGraph &graph, bool is_complete) {
  std::vector<StoredNode> nodes;
  for (const Node &node : graph.nodes()) {
    StoredNode &stored = nodes.emplace_back();
    stored.type = node.type->name;
    for (std::size_t i = 0; i < node.values.size(); i++) {
      const Socket &socket = node.type->inputs[i];
      if (is_complete ? socket.type != SocketType::Closure
                      : !are_same(node.values[i], socket.initial)) {
        stored.inputs[socket.name] = node.values[i];
      }
      if (const std::optional<Link> &link = node.links[i]) {
        stored.links[socket.name] = {static_cast<std::uint32_t>(link->node),
                                     graph.nodes()[link->node].type->outputs[link->output].name};
      }
    }
  }
  return nodes;
}

ShaderGraph restore_graph(const std::vector<StoredNode> &nodes, Source &source, util::Log &log) {
  return GraphRestorer(source, log).restore(nodes);
}

} // namespace tandem::scene::archive
