// A shader as a graph of nodes.
#pragma once

#include "scene/shader/node_type.h"
#include "util/error.h"

namespace tandem::scene {

using NodeId = std::size_t;

struct Link {
  NodeId node;
  std::size_t output;
};

struct Node {
  const NodeType *type;
  util::Place place;
  // Both are in the order of the type's inputs.
  std::vector<SocketValue> values;
  std::vector<std::optional<Link>> links;
};

// Whatever goes against a node's declaration throws util::Error. Cycles are found on compiling.
class ShaderGraph {
public:
  // The node that every graph has.
  static constexpr NodeId output = 0;

  ShaderGraph() : ShaderGraph(util::Place{}) {}
  explicit ShaderGraph(util::Place place);

  NodeId add(std::string_view type, util::Place place = {});
  void set(NodeId node, std::string_view input, SocketValue value);
  // Replaces any link that the input had.
  void connect(NodeId from, std::string_view from_output, NodeId to, std::string_view to_input);

  [[nodiscard]] const std::vector<Node> &nodes() const { return nodes_; }
  [[nodiscard]] const util::Place &place() const { return nodes_[output].place; }
  [[nodiscard]] const Socket &input_socket(NodeId node, std::string_view input) const;

private:
  std::vector<Node> nodes_;
};

} // namespace tandem::scene
