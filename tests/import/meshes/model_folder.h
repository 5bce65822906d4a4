// Models that a test writes, and what there is to ask about them.
#pragma once

#include "scene/import/import.h"
#include "support/errors.h"
#include "support/scenes.h"
#include "support/temporary_folder.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>

namespace tandem::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct ModelFolder : TemporaryFolder {
  Scene read(const std::string &name, std::string_view bytes) {
    return import_scene(write(name, bytes), {}, warnings.log).scene;
  }
  Mesh mesh(const std::string &name, std::string_view bytes) {
    return read(name, bytes).meshes.at(0);
  }
  std::string error(const std::string &name, std::string_view bytes) {
    return input_error_of([&] { read(name, bytes); });
  }
  // A Targa file of one pixel, which unlike PNG is a few bytes to write.
  void write_pixel(const std::string &name, std::array<int, 4> rgba) {
    std::string bytes("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08", 18);
    for (const int channel : {2, 1, 0, 3}) {
      bytes += static_cast<char>(rgba[channel]);
    }
    write(name, bytes);
  }

  Warnings warnings;
};

template <class Number> std::string bytes_of_number(Number number, bool is_big_endian = false) {
  const auto bytes = std::bit_cast<std::array<char, sizeof(Number)>>(number);
  return is_big_endian ? std::string(bytes.rbegin(), bytes.rend())
                       : std::string(bytes.begin(), bytes.end());
}

inline std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// The same ASCII text, as various editors and systems save it.
inline std::vector<std::string> saved_forms(const std::string &text) {
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char letter : replace_all(text, "\n", "\r\n")) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  return {"\xef\xbb\xbf" + text,
          replace_all(text, "\n", "\r\n"),
          replace_all(text, "\n", "\r"),
          replace_all(text, " ", "\t"),
          replace_all(text, " ", "   "),
          replace_all(text, "\n", " \n\n  "),
          text.substr(0, text.size() - 1),
          little,
          big};
}

// The coordinates of each triangle's corners.
inline std::vector<float> corner_numbers(const Mesh &mesh) {
  std::vector<float> numbers;
  for (const auto &triangle : mesh.triangles) {
    for (const Index vertex : triangle) {
      const Vector3 point = mesh.positions[vertex];
      numbers.insert(numbers.end(), {point.x, point.y, point.z});
    }
  }
  return numbers;
}

inline const Node *node_of_type(const ShaderGraph &graph, std::string_view type) {
  const auto found = std::ranges::find_if(
      graph.nodes(), [&](const Node &node) { return node.type->name == type; });
  return found != graph.nodes().end() ? &*found : nullptr;
}

template <class Value> Value input_value(const Node *node, std::string_view input) {
  if (node == nullptr) {
    throw std::runtime_error("there is no such node");
  }
  return std::get<Value>(node->values[find_socket(node->type->inputs, input).value()]);
}

// Null if nothing is connected.
inline const Node *node_feeding(const ShaderGraph &graph, const Node *node,
                                std::string_view input) {
  const auto &link = node->links[find_socket(node->type->inputs, input).value()];
  return link ? &graph.nodes()[link->node] : nullptr;
}

} // namespace tandem::test
