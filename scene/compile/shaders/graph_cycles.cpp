#include "scene/compile/shaders/graph_cycles.h"

#include <fmt/format.h>

#include <string>
#include <vector>

namespace tandem::scene {
namespace {

struct Visit {
  NodeId node;
  std::size_t next_input = 0;
};

// Each node of `path` reads from the next, and the last reads from `start`.
[[noreturn]] void report(const ShaderGraph &graph, const std::vector<Visit> &path, NodeId start) {
  constexpr int max_named = 8;
  const auto name = [&](NodeId id) {
    const Node &node = graph.nodes()[id];
    return node.type->name +
           (node.place.line > 0 ? fmt::format(" (line {})", node.place.line) : "");
  };
  std::string names = name(start);
  int named = 1;
  for (auto visit = path.rbegin(); visit->node != start && named <= max_named; ++visit) {
    names += ", " + (named++ < max_named ? name(visit->node) : "and more");
  }
  throw util::Error("its links form a cycle through " + names);
}

} // namespace

// A depth-first search with its own stack, since a chain of nodes may be of any length.
void refuse_cycles(const ShaderGraph &graph) {
  enum class State { New, OnPath, Done };
  std::vector<State> states(graph.nodes().size(), State::New);
  std::vector<Visit> path = {{ShaderGraph::output}};
  while (!path.empty()) {
    Visit &visit = path.back();
    const auto &links = graph.nodes()[visit.node].links;
    if (visit.next_input == links.size()) {
      states[visit.node] = State::Done;
      path.pop_back();
    } else if (const std::optional<Link> &link = links[visit.next_input++]) {
      if (states[link->node] == State::OnPath) {
        report(graph, path, link->node);
      }
      if (states[link->node] == State::New) {
        states[link->node] = State::OnPath;
        path.push_back({link->node});
      }
    }
  }
}

} // namespace tandem::scene
