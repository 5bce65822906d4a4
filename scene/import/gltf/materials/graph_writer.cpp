#include "scene/import/gltf/materials/graph_writer.h"

#include <array>

namespace tandem::scene::gltf {

std::optional<Vector3> Term::known() const {
  if (const float *number = std::get_if<float>(&constant)) {
    return kernel::splat3(*number);
  }
  const Vector3 *vector = std::get_if<Vector3>(&constant);
  return vector != nullptr ? std::optional(*vector) : std::nullopt;
}

bool Term::is(float value) const {
  const std::optional<Vector3> own = known();
  return own && is_zero(*own - value);
}

bool GraphWriter::is_number(const Term &term) const {
  if (!term.node) {
    return std::holds_alternative<float>(term.constant);
  }
  const std::vector<Socket> &outputs = graph_.nodes()[*term.node].type->outputs;
  return outputs[find_socket(outputs, term.output).value()].type == SocketType::Float;
}

Term GraphWriter::add(std::string_view type, const NodeInputs &inputs) {
  const NodeId node = graph_.add(type, graph_.place());
  for (const auto &[input, term] : inputs) {
    set(node, input, term);
  }
  return {node, graph_.nodes()[node].type->outputs.front().name};
}

void GraphWriter::set(NodeId node, std::string_view input, const Term &term) {
  if (term.node) {
    graph_.connect(*term.node, term.output, node, input);
  } else if (std::holds_alternative<Vector3>(graph_.input_socket(node, input).initial)) {
    graph_.set(node, input, term.known().value());
  } else {
    graph_.set(node, input, term.constant);
  }
}

Term GraphWriter::multiply_add(const Term &a, const Term &b, const Term &c) {
  if (a.is(0) || b.is(0)) {
    return c;
  }
  if (c.is(0) && (a.is(1) || b.is(1))) {
    return a.is(1) ? b : a;
  }
  const Term result = a.known() && b.known() && c.known()
                          ? Term(*a.known() * *b.known() + *c.known())
                          : add("mapping", {{"vector", a}, {"scale", b}, {"location", c}});
  return is_number(a) && is_number(b) && is_number(c) ? channel(result, 0) : result;
}

Term GraphWriter::mix(const Term &a, const Term &b, const Term &share) {
  if (a.known() && b.known() && is_zero(*a.known() - *b.known())) {
    return a;
  }
  return multiply_add(a, one_minus(share), times(b, share));
}

Term GraphWriter::channel(const Term &vector, std::size_t index) {
  if (const std::optional<Vector3> known = vector.known()) {
    return std::array{known->x, known->y, known->z}.at(index);
  }
  return add("separate_xyz", {{"vector", vector}})
      .other_output(std::array{"x", "y", "z"}.at(index));
}

Term GraphWriter::math(const char *operation, const Term &a, const Term &b) {
  return add("math", {{"math_type", operation}, {"value1", a}, {"value2", b}});
}

Term GraphWriter::mix_closures(const Term &first, const Term &second, const Term &share) {
  if (share.is(0) || share.is(1)) {
    return share.is(0) ? first : second;
  }
  return add("mix_closure", {{"fac", share}, {"closure1", first}, {"closure2", second}});
}

Term GraphWriter::reaches(const Term &value, float threshold) {
  if (const std::optional<Vector3> known = value.known()) {
    return known->x >= threshold ? 1.0f : 0.0f;
  }
  // A ramp that ends just short of the threshold, and is narrower than a step of 16 bits.
  constexpr float width = 0x1p-18f;
  return multiply_add(value, 1 / width, 2 - threshold / width);
}

} // namespace tandem::scene::gltf
