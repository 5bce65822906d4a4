#include "scene/shader/node_list.h"
#include "util/text.h"

namespace tandem::scene {

std::optional<std::size_t> find_socket(const std::vector<Socket> &sockets, std::string_view name) {
  const std::string wanted = util::lower_case(name);
  for (std::size_t i = 0; i < sockets.size(); i++) {
    if (util::lower_case(sockets[i].name) == wanted) {
      return i;
    }
  }
  return std::nullopt;
}

const std::vector<NodeType> &node_types() {
#define MAKE_NODE(name) name##_node(),
  static const std::vector<NodeType> types = {SHADER_NODE_LIST(MAKE_NODE)};
#undef MAKE_NODE
  return types;
}

const NodeType *find_node_type(std::string_view name) {
  for (const NodeType &type : node_types()) {
    if (type.name == name) {
      return &type;
    }
  }
  return nullptr;
}

namespace socket {

Socket number(const char *name, float initial) {
  return {name, SocketType::Float, initial, true};
}

Socket color(const char *name, float grey) {
  return {name, SocketType::Color, kernel::splat3(grey), true};
}

Socket vector(const char *name, float each) {
  return {name, SocketType::Vector, kernel::splat3(each), true};
}

Socket color(const char *name, kernel::float3 initial) {
  return initially(initial, color(name));
}

Socket vector(const char *name, kernel::float3 initial) {
  return initially(initial, vector(name));
}

Socket integer(const char *name, int initial) {
  return {name, SocketType::Integer, initial};
}

Socket numbers(const char *name) {
  return {name, SocketType::Numbers, std::vector<float>()};
}

Socket closure(const char *name) {
  return {name, SocketType::Closure, {}, true};
}

Socket boolean(const char *name, bool initial) {
  return {name, SocketType::Boolean, initial};
}

Socket text(const char *name) {
  return {name, SocketType::Text, std::string()};
}

Socket file(const char *name) {
  return {name, SocketType::File, std::string()};
}

Socket choice(const char *name, std::vector<std::string> choices,
              std::vector<std::string> unsupported_choices) {
  Socket socket = {name, SocketType::Choice, choices.front()};
  socket.choices = std::move(choices);
  socket.unsupported_choices = std::move(unsupported_choices);
  return socket;
}

Socket initially(SocketValue value, Socket socket) {
  socket.initial = std::move(value);
  return socket;
}

Socket unlinkable(Socket socket) {
  socket.linkable = false;
  return socket;
}

Socket unsupported(Socket socket) {
  socket.support = Support::None;
  return socket;
}

Socket dormant(Socket socket) {
  socket.support = Support::Dormant;
  return socket;
}

} // namespace socket
} // namespace tandem::scene
