// A node's sockets, declared once as data. Readers, validation and the compiler follow from it.
#pragma once

#include "kernel/math/vector.h"

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tandem::scene {

class NodeCompiler;

enum class SocketType {
  Float,
  Color,
  Vector,
  Closure,
  Boolean,
  Choice,
  Text,
  File,
  Integer,
  Numbers
};

// A float; a colour or vector; a boolean; a choice, text or file; an integer; a list of numbers;
// or, for a closure, nothing.
using SocketValue =
    std::variant<std::monostate, float, kernel::float3, bool, std::string, int, std::vector<float>>;

enum class Support {
  Full,
  // Changing or linking it gives a warning, and has no effect.
  None,
  // It matters only along with a socket that is not supported, which has the warning.
  Dormant,
};

struct Socket {
  std::string name;
  SocketType type = SocketType::Float;
  SocketValue initial;
  bool linkable = false;
  Support support = Support::Full;
  std::vector<std::string> choices;
  std::vector<std::string> unsupported_choices; // These warn, and give the initial choice.
};

struct NodeType {
  std::string name;
  std::vector<Socket> inputs;
  std::vector<Socket> outputs;
  void (*compile)(NodeCompiler &) = nullptr;
  std::string differences; // From Cycles, in a sentence or two for docs/nodes.md.
};

// The socket's position. Letter case is ignored.
std::optional<std::size_t> find_socket(const std::vector<Socket> &sockets, std::string_view name);

const std::vector<NodeType> &node_types();
const NodeType *find_node_type(std::string_view name);

namespace socket {

Socket number(const char *name, float initial = 0);
Socket color(const char *name, float grey = 0);
Socket vector(const char *name, float each = 0);
Socket color(const char *name, kernel::float3 initial);
Socket vector(const char *name, kernel::float3 initial);
Socket integer(const char *name, int initial = 0);
Socket numbers(const char *name);
Socket closure(const char *name);
Socket boolean(const char *name, bool initial = false);
Socket text(const char *name);
Socket file(const char *name);
// The first choice is the initial one.
Socket choice(const char *name, std::vector<std::string> choices,
              std::vector<std::string> unsupported_choices = {});

Socket initially(SocketValue value, Socket socket);
Socket unlinkable(Socket socket);
Socket unsupported(Socket socket);
Socket dormant(Socket socket);

} // namespace socket
} // namespace tandem::scene
