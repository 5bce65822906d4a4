// Shader graphs in Cycles XML.
#include "scene/import/cycles_elements.h"
#include "util/text.h"

#include <fmt/format.h>

namespace tandem::scene {
namespace {

template <class Value> SocketValue read_as(XmlElement &element, const char *name) {
  Value value{};
  element.read(name, value);
  return value;
}

SocketValue read_value(XmlElement &element, const Socket &socket) {
  const char *name = socket.name.c_str();
  switch (socket.type) {
  case SocketType::Float:
    return read_as<float>(element, name);
  case SocketType::Color:
  case SocketType::Vector:
    return read_as<Vector3>(element, name);
  case SocketType::Boolean:
    return read_as<bool>(element, name);
  case SocketType::Integer:
    return read_as<int>(element, name);
  case SocketType::Numbers:
    return read_as<std::vector<float>>(element, name);
  case SocketType::File: {
    const std::string file = element.require_text(name);
    return file.empty() ? file : element.resolve(file).string();
  }
  default:
    return element.require_text(name);
  }
}

class GraphReader {
public:
  explicit GraphReader(const XmlElement &element) : graph_(element.place()) {
    std::vector<XmlElement> children = element.children();
    // Nodes first, so that a link may come before the nodes it joins.
    std::stable_partition(children.begin(), children.end(),
                          [](const XmlElement &child) { return child.name() != "connect"; });
    for (XmlElement &child : children) {
      try {
        child.name() == "connect" ? read_link(child) : read_node(child);
      } catch (const util::InputError &) {
        throw;
      } catch (const util::Error &error) {
        child.fail(error.what());
      }
    }
  }

  ShaderGraph take() { return std::move(graph_); }

private:
  struct End {
    std::optional<NodeId> node; // Nothing for a node that is not supported.
    std::string socket;
  };

  void read_node(XmlElement &element) {
    const std::string_view kind =
        element.name() == "background" ? "background_shader" : element.name();
    std::string name;
    const bool named = element.read("name", name);
    if (named && nodes_.contains(name)) {
      element.fail(fmt::format("there is already a node named '{}' in this shader", name));
    }
    const NodeType *type = find_node_type(kind);
    std::optional<NodeId> id;
    if (type == nullptr || kind == "output") {
      element.warn(fmt::format("the shader node <{}> is not supported; what it feeds keeps its own "
                               "value, or is plain diffuse",
                               kind));
    } else {
      id = graph_.add(kind, element.place());
      for (const Socket &socket : type->inputs) {
        if (socket.type != SocketType::Closure && element.has(socket.name.c_str())) {
          graph_.set(*id, socket.name, read_value(element, socket));
        }
      }
      element.finish_leaf();
    }
    if (named) {
      nodes_[name] = id;
    }
  }

  End read_end(XmlElement &element, const char *attribute) {
    const std::string text = element.require_text(attribute);
    const std::vector<std::string> words = util::split(text, " \t\r\n");
    if (words.size() != 2) {
      element.fail_at(attribute, fmt::format("is '{}', but must be a node and a socket", text));
    }
    const auto found = nodes_.find(words[0]);
    if (found == nodes_.end()) {
      element.fail_at(attribute,
                      fmt::format("names the node '{}', which this shader lacks", words[0]));
    }
    return {found->second, words[1]};
  }

  void read_link(XmlElement &element) {
    End from = read_end(element, "from");
    const End to = read_end(element, "to");
    element.finish_leaf();
    if (!to.node) {
      return;
    }
    if (!from.node && graph_.input_socket(*to.node, to.socket).type == SocketType::Closure) {
      from = {graph_.add("diffuse_bsdf", element.place()), "BSDF"};
    }
    if (from.node) {
      graph_.connect(*from.node, from.socket, *to.node, to.socket);
    }
  }

  ShaderGraph graph_;
  std::map<std::string, std::optional<NodeId>> nodes_ = {{"output", ShaderGraph::output}};
};

} // namespace

ShaderGraph read_graph(const XmlElement &element) {
  return GraphReader(element).take();
}

} // namespace tandem::scene
