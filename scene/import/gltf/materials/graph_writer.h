// Writes a shader graph as expressions.
#pragma once

#include "scene/model/matrix.h"
#include "scene/shader/graph.h"

namespace tandem::scene::gltf {

// What can stand at a node's input: a constant, or another node's output.
struct Term {
  Term(float number) : constant(number) {}
  Term(Vector3 vector) : constant(vector) {}
  Term(std::vector<float> numbers) : constant(std::move(numbers)) {}
  Term(std::string text) : constant(std::move(text)) {}
  Term(const char *text) : constant(std::string(text)) {}
  Term(NodeId source, std::string source_output) : node(source), output(std::move(source_output)) {}

  // Whether it is known to be this, in every channel.
  [[nodiscard]] bool is(float value) const;
  // If it is a constant number or vector.
  [[nodiscard]] std::optional<Vector3> known() const;
  [[nodiscard]] Term other_output(std::string name) const { return {*node, std::move(name)}; }

  SocketValue constant;
  std::optional<NodeId> node;
  std::string output;
};

using NodeInputs = std::vector<std::pair<std::string_view, Term>>;

// Its arithmetic takes numbers and vectors alike, and folds what is constant. All but math() is
// done by mapping nodes, which every kernel has, so that a plain material needs no feature.
class GraphWriter {
public:
  explicit GraphWriter(ShaderGraph &graph) : graph_(graph) {}

  // Returns the node's first output.
  Term add(std::string_view type, const NodeInputs &inputs = {});
  void set(NodeId node, std::string_view input, const Term &term);

  Term multiply_add(const Term &a, const Term &b, const Term &c);
  Term times(const Term &a, const Term &b) { return multiply_add(a, b, 0.0f); }
  Term one_minus(const Term &a) { return multiply_add(a, -1.0f, 1.0f); }
  Term mix(const Term &a, const Term &b, const Term &share);
  Term channel(const Term &vector, std::size_t index);
  Term math(const char *operation, const Term &a, const Term &b = 0.0f);

  // The second closure where `share` is one or more, and the first where it is zero or less.
  Term mix_closures(const Term &first, const Term &second, const Term &share);
  // A share for that: whether the value reaches the threshold.
  Term reaches(const Term &value, float threshold);

private:
  [[nodiscard]] bool is_number(const Term &term) const;

  ShaderGraph &graph_;
};

} // namespace tandem::scene::gltf
