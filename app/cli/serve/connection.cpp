#include "connection.h"

#include <nlohmann/json.hpp>
#include <poll.h>
#include <tandem/error.h>
#include <unistd.h>

#include <utility>

namespace tandem::cli {
namespace {

constexpr std::size_t read_bytes = 1 << 16;

void write_all(int output, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(output, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) {
      return;
    }
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
}

// Only that field, since the others may point into the payload.
std::size_t payload_size_of(const std::string &line) {
  using Json = nlohmann::json;
  const auto wanted = [](int depth, Json::parse_event_t event, Json &key) {
    return depth < 2 && (event != Json::parse_event_t::key || key == "bytes");
  };
  const Json message = Json::parse(line, wanted, false);
  const auto size = message.find("bytes");
  return size != message.end() && size->is_number_unsigned() ? size->get<std::size_t>() : 0;
}

} // namespace

bool Connection::read_more() {
  std::array<char, read_bytes> buffer;
  const ssize_t count = ::read(input_, buffer.data(), buffer.size());
  received_.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return count > 0 || (count < 0 && errno == EINTR);
}

std::optional<Value> Connection::receive() {
  for (std::size_t searched = 0; received_.find('\n', searched) == std::string::npos;) {
    searched = received_.size();
    if (!read_more()) {
      return std::nullopt;
    }
  }
  const std::string line = received_.substr(0, received_.find('\n') + 1);
  const std::size_t size = payload_size_of(line);
  received_.erase(0, line.size());
  // Growing by steps would hold a large payload twice. A size is not believed without limit.
  constexpr std::size_t max_reserved = std::size_t{1} << 32;
  if (size > received_.size()) {
    received_.reserve(std::min(size, max_reserved) + read_bytes);
  }
  while (received_.size() < size) {
    if (!read_more()) {
      return std::nullopt;
    }
  }
  // The rest is copied first, so that the large buffer is freed with the payload.
  std::string payload = received_.substr(size);
  payload.swap(received_);
  return Value::from_json(line, std::string_view(payload).substr(0, size));
}

bool Connection::is_heard() const {
  pollfd other_end = {output_, 0, 0};
  return ::poll(&other_end, 1, 0) <= 0;
}

void Connection::send(const Record &message) {
  std::string payload;
  std::string line = Value(message).to_json(&payload);
  if (!payload.empty()) {
    line.insert(1, "\"bytes\":" + std::to_string(payload.size()) + ",");
  }
  const std::scoped_lock lock(sending_);
  write_all(output_, line + '\n');
  write_all(output_, payload);
}

} // namespace tandem::cli
