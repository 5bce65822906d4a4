// Each mode of the converters and procedural textures, against the values that Blender gave.
#include "util/text.h"
#include "varying.h"

#include <set>

namespace tandem::test {
namespace {

constexpr const char *stored_cases =
#include "blender/node_values.inc"
    ;

using Pairs = std::vector<std::pair<std::string, std::string>>;

// A line of the file: "node input=value... -> output=value...".
struct Case {
  std::string line;
  const NodeType *type;
  Pairs inputs;
  Pairs outputs;
};

std::vector<Case> read_cases() {
  std::vector<Case> cases;
  for (const std::string &line : util::split(stored_cases, "\n")) {
    const std::vector<std::string> words = util::split(line, " ");
    Case &next = cases.emplace_back(Case{line, find_node_type(words.at(0))});
    Pairs *side = &next.inputs;
    for (std::size_t i = 1; i < words.size(); i++) {
      if (words[i] == "->") {
        side = &next.outputs;
      } else {
        const std::vector<std::string> pair = util::split(words[i], "=");
        side->emplace_back(pair.at(0), pair.at(1));
      }
    }
  }
  return cases;
}

std::vector<float> parse_numbers(const std::string &text) {
  std::vector<float> numbers;
  for (const std::string &word : util::split(text, ",")) {
    numbers.push_back(std::stof(word));
  }
  return numbers;
}

Vector3 parse_vector(const std::string &text) {
  const std::vector<float> numbers = parse_numbers(text);
  return numbers.size() == 1 ? splat3(numbers[0]) : Vector3{numbers[0], numbers[1], numbers[2]};
}

Recipe with_input(const Recipe &recipe, const Socket &socket, const std::string &text,
                  bool varies) {
  const std::string &name = socket.name;
  switch (socket.type) {
  case SocketType::Float:
    return varies && socket.linkable ? recipe.with(name, varying(std::stof(text)))
                                     : recipe.with(name, std::stof(text));
  case SocketType::Color:
  case SocketType::Vector:
    if (!socket.linkable) {
      return recipe.with(name, parse_vector(text));
    }
    // Always linked, since a texture would else use the generated coordinates.
    return recipe.with(name, varies ? varying(parse_vector(text))
                                    : Recipe("color").with("value", parse_vector(text)));
  case SocketType::Boolean:
    return recipe.with_value(name, text == "1");
  case SocketType::Integer:
    return recipe.with_value(name, std::stoi(text));
  case SocketType::Numbers:
    return recipe.with_value(name, parse_numbers(text));
  default:
    return recipe.with(name, text);
  }
}

Scene scene_of(const Case &given, const std::string &output, bool varies) {
  Recipe recipe(given.type->name, output);
  for (const auto &[name, text] : given.inputs) {
    const std::vector<Socket> &sockets = given.type->inputs;
    recipe = with_input(recipe, sockets[find_socket(sockets, name).value()], text, varies);
  }
  return scene_with_world(recipe);
}

bool is_close(const std::string &node, Vector3 actual, Vector3 expected) {
  // Other fits than Cycles', as docs/nodes.md says.
  if (node == "blackbody") {
    return agrees(actual, expected, 0.005f);
  }
  if (node == "wavelength") {
    return agrees(actual, expected, 0.04f, 0.04f);
  }
  // Blender samples a curve anew, and has its own luminance weights in place of Cycles'.
  if (node.find("_curve") != std::string::npos || node == "rgb_to_bw") {
    return agrees(actual, expected, 1e-4f);
  }
  // Noise is looked up some hundreds of cells from the origin, where floats are 1e-5 apart.
  return agrees(actual, expected, node.ends_with("_texture") ? 5e-4f : 2e-5f);
}

void expect_blenders_values(bool varies, bool optimises) {
  const std::vector<Case> cases = read_cases();
  ASSERT_GT(cases.size(), 1000U);
  for (const Case &each : cases) {
    for (const auto &[output, expected] : each.outputs) {
      const Scene scene = scene_of(each, output, varies);
      const Compiled compiled(optimises ? scene : unoptimised(scene));
      const Vector3 value = world_value(compiled, {});
      EXPECT_TRUE(is_close(each.type->name, value, parse_vector(expected)))
          << each.line << "\nbut " << output << " is " << value.x << "," << value.y << ","
          << value.z;
      EXPECT_TRUE(compiled.warnings.lines.empty()) << each.line;
      const bool is_folded = compiled.flat.shaders[world_shader].surface_program == NO_INDEX;
      EXPECT_TRUE(is_folded || varies || !optimises) << each.line;
    }
  }
}

TEST(NodeValues, AreBlendersWhenFoldedToNoProgram) {
  expect_blenders_values(false, true);
}

TEST(NodeValues, AreBlendersWhenEachInputVaries) {
  expect_blenders_values(true, true);
}

TEST(NodeValues, AreBlendersWithoutOptimisation) {
  expect_blenders_values(false, false);
}

TEST(NodeValues, CoverEveryChoiceOfTheirNodes) {
  std::set<const NodeType *> types;
  std::set<std::string> covered;
  for (const Case &each : read_cases()) {
    types.insert(each.type);
    for (const auto &[name, text] : each.inputs) {
      covered.insert(util::join({each.type->name, name, text}, " "));
    }
  }
  for (const NodeType *type : types) {
    for (const Socket &socket : type->inputs) {
      for (const std::string &choice : socket.choices) {
        const std::string key = util::join({type->name, socket.name, choice}, " ");
        const bool is_initial = choice == std::get<std::string>(socket.initial);
        // The sockets that map a texture's coordinates are not the node's own.
        EXPECT_TRUE(covered.contains(key) || is_initial || socket.name.starts_with("tex_mapping"))
            << key;
      }
    }
  }
}

} // namespace
} // namespace tandem::test
