// Writes docs/nodes.md from the nodes' declarations, or checks that it is current.
#include "scene/shader/nodes/coordinates.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace tandem::scene {
namespace {

constexpr const char *introduction = R"(# Shader nodes

Names and defaults are those of Cycles 5.1's XML. This page is made from the declarations in
`scene/shader/nodes/` by the build target `node-docs`.

Each input is shown with its default. *Italic* ones cannot be linked. Of a list of choices, the
**bold** one is the default. What is ~~struck out~~ is not supported: using it gives a warning, and
the default takes its place.
)";

std::string struck_if(bool condition, const std::string &text) {
  return condition ? "~~" + text + "~~" : text;
}

std::string describe_choices(const Socket &socket) {
  std::vector<std::string> choices;
  choices.reserve(socket.choices.size());
  for (const std::string &choice : socket.choices) {
    choices.push_back(choice == std::get<std::string>(socket.initial) ? "**" + choice + "**"
                                                                      : choice);
  }
  for (const std::string &choice : socket.unsupported_choices) {
    choices.push_back(struck_if(true, choice));
  }
  return "(" + util::join(choices, ", ") + ")";
}

std::string describe_default(const Socket &socket) {
  switch (socket.type) {
  case SocketType::Float:
    return fmt::format("{:g}", std::get<float>(socket.initial));
  case SocketType::Color:
  case SocketType::Vector: {
    const auto value = std::get<kernel::float3>(socket.initial);
    return fmt::format("({:g} {:g} {:g})", value.x, value.y, value.z);
  }
  case SocketType::Boolean:
    return std::get<bool>(socket.initial) ? "true" : "false";
  case SocketType::Integer:
    return std::to_string(std::get<int>(socket.initial));
  case SocketType::Choice:
    return describe_choices(socket);
  case SocketType::Closure:
    return "(closure)";
  case SocketType::Numbers:
    return "(numbers)";
  case SocketType::File:
    return "(file)";
  default:
    return "\"" + std::get<std::string>(socket.initial) + "\"";
  }
}

std::string describe_inputs(const std::vector<Socket> &sockets) {
  std::vector<std::string> inputs;
  for (const Socket &socket : sockets) {
    const std::string name = fmt::format("{0}`{1}`{0}", socket.linkable ? "" : "*", socket.name);
    inputs.push_back(socket.support == Support::Full ? name + " " + describe_default(socket)
                                                     : struck_if(true, name));
  }
  return util::join(inputs, ", ");
}

std::string describe_node(const NodeType &type) {
  // The inputs that all textures share are listed once.
  const std::vector<Socket> shared = texture_inputs({});
  std::vector<Socket> own = type.inputs;
  const bool is_texture = std::erase_if(own, [&](const Socket &socket) {
                            return find_socket(shared, socket.name).has_value();
                          }) > 0;
  std::vector<std::string> outputs;
  outputs.reserve(type.outputs.size());
  for (const Socket &socket : type.outputs) {
    outputs.push_back(struck_if(socket.support != Support::Full, "`" + socket.name + "`"));
  }
  return fmt::format("| `{}`{} | {} | {} |\n", type.name, is_texture ? " †" : "",
                     describe_inputs(own), util::join(outputs, ", "));
}

std::string make_page() {
  std::vector<NodeType> types = node_types();
  std::sort(types.begin(), types.end(),
            [](const NodeType &a, const NodeType &b) { return a.name < b.name; });
  std::string table;
  std::string differences;
  for (const NodeType &type : types) {
    table += describe_node(type);
    if (!type.differences.empty()) {
      differences += fmt::format("- `{}`: {}\n", type.name, type.differences);
    }
  }
  const std::string shared = describe_inputs(texture_inputs({}));
  return fmt::format("{}\n## What differs from Cycles\n\n{}\n"
                     "## Sockets\n\n| Node | Inputs | Outputs |\n| --- | --- | --- |\n{}{}",
                     introduction, differences, table,
                     shared.empty() ? "" : "\n† These also take " + shared + ".\n");
}

int write_page(const char *path) {
  if (!(std::ofstream(path) << make_page() << std::flush)) {
    fmt::print(stderr, "cannot write {}\n", path);
    return 1;
  }
  return 0;
}

int check_page(const char *path) {
  std::ostringstream stored;
  stored << std::ifstream(path).rdbuf();
  if (stored.str() != make_page()) {
    fmt::print(stderr, "{} is stale. Make it again with: cmake --build build --target node-docs\n",
               path);
    return 1;
  }
  return 0;
}

} // namespace
} // namespace tandem::scene

int main(int count, char **arguments) try {
  const std::string_view action = count == 3 ? arguments[1] : "";
  if (action != "write" && action != "check") {
    fmt::print(stderr, "usage: make-node-docs write|check FILE\n");
    return 2;
  }
  return action == "write" ? tandem::scene::write_page(arguments[2])
                           : tandem::scene::check_page(arguments[2]);
} catch (const std::exception &error) {
  std::fprintf(stderr, "make-node-docs: %s\n", error.what());
  return 1;
}
