#include "connection.h"

#include <nlohmann/json.hpp>
#include <tandem/error.h>

#include <utility>

namespace tandem::cli {
namespace {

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

std::optional<Value> Connection::receive() {
  for (std::size_t searched = 0; received_.find('\n', searched) == std::string::npos;) {
    searched = received_.size();
    if (!stream_->read_more(received_)) {
      return std::nullopt;
    }
  }
  const std::string line = received_.substr(0, received_.find('\n') + 1);
  const std::size_t size = payload_size_of(line);
  received_.erase(0, line.size());
  // Growing by steps would hold a large payload twice. A size is not believed without limit.
  constexpr std::size_t max_reserved = std::size_t{1} << 32;
  if (size > received_.size()) {
    received_.reserve(std::min(size, max_reserved) + os::Stream::max_read_bytes);
  }
  while (received_.size() < size) {
    if (!stream_->read_more(received_)) {
      return std::nullopt;
    }
  }
  // The rest is copied first, so that the large buffer is freed with the payload.
  std::string payload = received_.substr(size);
  payload.swap(received_);
  return Value::from_json(line, std::string_view(payload).substr(0, size));
}

void Connection::send(const Record &message, std::string_view payload) {
  std::string arrays;
  std::string line = Value(message).to_json(payload.empty() ? &arrays : nullptr);
  payload = payload.empty() ? arrays : payload;
  if (!payload.empty()) {
    line.insert(1, "\"bytes\":" + std::to_string(payload.size()) + ",");
  }
  const std::scoped_lock lock(sending_);
  stream_->write(line + '\n');
  stream_->write(payload);
}

} // namespace tandem::cli
