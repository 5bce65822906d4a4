// A shader graph as an archive holds it: by names, so that nodes may gain and reorder sockets.
#pragma once

#include "scene/archive/values.h"
#include "scene/shader/graph.h"
#include "util/log.h"

#include <map>

namespace tandem::scene::archive {

struct StoredLink {
  std::uint32_t node = 0;
  std::string output; // Empty: no link.
};

struct StoredNode {
  std::string type;
  // From a file come only text, one integer, and lists of numbers.
  std::map<std::string, SocketValue> inputs;
  std::map<std::string, StoredLink> links; // By the input's name.
};

// Unless `is_complete`, inputs that have their initial value are left out.
std::vector<StoredNode> store_graph(const ShaderGraph &graph, bool is_complete = false);

// Nodes and sockets that this release lacks give a warning.
ShaderGraph restore_graph(const std::vector<StoredNode> &nodes, Source &source, util::Log &log);

} // namespace tandem::scene::archive
