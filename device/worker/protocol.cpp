// A message is a mark, its length, its kind, and then its fields as they lie in memory. Strings and
// lists have their length in front.
#include "device/worker/protocol.h"

#include <cstring>

namespace tandem::device {
namespace {

constexpr std::string_view mark = "TNDM";
constexpr std::uint32_t longest_message = 1U << 29;

[[noreturn]] void malformed() {
  throw util::Error("a malformed message");
}

template <class Value> void put(std::string &bytes, Value &value) {
  if constexpr (std::is_scalar_v<Value>) {
    bytes.append(reinterpret_cast<const char *>(&value), sizeof(value));
  } else if constexpr (requires { value.fields(); }) {
    std::apply([&](auto &...field) { (put(bytes, field), ...); }, value.fields());
  } else {
    auto count = static_cast<std::uint32_t>(value.size());
    put(bytes, count);
    for (auto &item : value) {
      put(bytes, item);
    }
  }
}

template <class Value> void get(std::string_view &bytes, Value &value) {
  if constexpr (std::is_scalar_v<Value>) {
    if (bytes.size() < sizeof(value)) {
      malformed();
    }
    std::memcpy(&value, bytes.data(), sizeof(value));
    bytes.remove_prefix(sizeof(value));
  } else if constexpr (requires { value.fields(); }) {
    std::apply([&](auto &...field) { (get(bytes, field), ...); }, value.fields());
  } else {
    std::uint32_t count = 0;
    for (get(bytes, count); count > 0; count--) {
      value.push_back({});
      get(bytes, value.back());
    }
  }
}

template <class Message, std::size_t Index = 0> Message message_of_kind(std::uint32_t kind) {
  if constexpr (Index == std::variant_size_v<Message>) {
    malformed();
  } else {
    return kind == Index ? Message(std::in_place_index<Index>)
                         : message_of_kind<Message, Index + 1>(kind);
  }
}

} // namespace

template <class Message> std::string encode(Message message) {
  std::string body;
  auto kind = static_cast<std::uint32_t>(message.index());
  put(body, kind);
  std::visit([&](auto &content) { put(body, content); }, message);
  std::string bytes(mark);
  auto length = static_cast<std::uint32_t>(body.size());
  put(bytes, length);
  return bytes + body;
}

template <class Message> std::optional<Message> take_message(std::string &bytes) {
  std::uint32_t length = 0;
  constexpr std::size_t header_size = mark.size() + sizeof(length);
  if (bytes.size() < header_size) {
    return std::nullopt;
  }
  std::string_view rest = std::string_view(bytes).substr(mark.size());
  get(rest, length);
  if (!bytes.starts_with(mark) || length > longest_message) {
    malformed();
  }
  if (rest.size() < length) {
    return std::nullopt;
  }
  rest = rest.substr(0, length);
  std::uint32_t kind = 0;
  get(rest, kind);
  auto message = message_of_kind<Message>(kind);
  std::visit([&](auto &content) { get(rest, content); }, message);
  if (!rest.empty()) {
    malformed();
  }
  bytes.erase(0, header_size + length);
  return message;
}

template std::string encode(Request);
template std::string encode(Reply);
template std::optional<Request> take_message(std::string &);
template std::optional<Reply> take_message(std::string &);

} // namespace tandem::device
