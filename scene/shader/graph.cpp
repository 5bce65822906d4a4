#include "scene/shader/graph.h"

#include "util/text.h"

#include <fmt/format.h>

namespace tandem::scene {
namespace {

std::size_t socket_index(const NodeType &type, bool is_input, std::string_view name) {
  const std::vector<Socket> &sockets = is_input ? type.inputs : type.outputs;
  if (const auto index = find_socket(sockets, name)) {
    return *index;
  }
  std::vector<std::string> names;
  for (const Socket &socket : sockets) {
    if (socket.linkable) {
      names.push_back(socket.name);
    }
  }
  throw util::Error(fmt::format("{} has no {} '{}'; it has: {}", type.name,
                                is_input ? "input" : "output", name,
                                names.empty() ? "none" : util::join(names, ", ")));
}

// As the socket spells it. Letter case is ignored.
std::string find_choice(const Socket &socket, const std::string &value) {
  std::vector<std::string> all = socket.choices;
  all.insert(all.end(), socket.unsupported_choices.begin(), socket.unsupported_choices.end());
  for (const std::string &choice : all) {
    if (util::lower_case(choice) == util::lower_case(value)) {
      return choice;
    }
  }
  throw util::Error(fmt::format("'{}' is '{}', but must be one of: {}", socket.name, value,
                                util::join(all, ", ")));
}

} // namespace

ShaderGraph::ShaderGraph(util::Place place) {
  add("output", std::move(place));
}

NodeId ShaderGraph::add(std::string_view type, util::Place place) {
  Node node = {find_node_type(type), std::move(place)};
  if (node.type == nullptr) {
    throw util::Error(fmt::format("there is no shader node '{}'", type));
  }
  for (const Socket &socket : node.type->inputs) {
    node.values.push_back(socket.initial);
  }
  node.links.resize(node.values.size());
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

const Socket &ShaderGraph::input_socket(NodeId node, std::string_view input) const {
  const NodeType &type = *nodes_.at(node).type;
  return type.inputs[socket_index(type, true, input)];
}

void ShaderGraph::set(NodeId node, std::string_view input, SocketValue value) {
  const NodeType &type = *nodes_.at(node).type;
  const std::size_t index = socket_index(type, true, input);
  const Socket &socket = type.inputs[index];
  if (value.index() != socket.initial.index()) {
    throw util::Error(fmt::format("'{}' of {} takes another type of value", input, type.name));
  }
  if (socket.type == SocketType::Choice) {
    value = find_choice(socket, std::get<std::string>(value));
  }
  nodes_[node].values[index] = std::move(value);
}

void ShaderGraph::connect(NodeId from, std::string_view from_output, NodeId to,
                          std::string_view to_input) {
  const NodeType &source = *nodes_.at(from).type;
  const NodeType &target = *nodes_.at(to).type;
  const std::size_t output_index = socket_index(source, false, from_output);
  const std::size_t input_index = socket_index(target, true, to_input);
  const Socket &input = target.inputs[input_index];
  if (!input.linkable) {
    throw util::Error(fmt::format("'{}' of {} cannot be linked", input.name, target.name));
  }
  if (source.outputs[output_index].type == SocketType::Closure &&
      input.type != SocketType::Closure) {
    throw util::Error(fmt::format("the closure of {} cannot be linked to '{}' of {}, a value",
                                  source.name, input.name, target.name));
  }
  nodes_[to].links[input_index] = Link{from, output_index};
}

} // namespace tandem::scene
