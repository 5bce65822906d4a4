// Messages to and from a client: each a line of JSON, and then as many bytes as its "bytes" says.
#pragma once

#include "../../os/stream.h"

#include <tandem/value.h>

#include <mutex>
#include <optional>

namespace tandem::cli {

class Connection {
public:
  explicit Connection(std::unique_ptr<os::Stream> stream) : stream_(std::move(stream)) {}

  // Nothing once the client has gone. Throws UsageError for a malformed message, after which the
  // next can be read.
  std::optional<Value> receive();
  // Whether the client has begun another message, or gone.
  [[nodiscard]] bool has_input() const { return !received_.empty() || stream_->has_input(); }
  // Thread-safe. What a client that has gone would have got is dropped. A message that comes with
  // a payload points into it already.
  void send(const Record &message, std::string_view payload = {});
  // Whether the client could still read an answer.
  [[nodiscard]] bool is_heard() const { return stream_->is_heard(); }

private:
  std::unique_ptr<os::Stream> stream_;
  std::string received_;
  std::mutex sending_;
};

} // namespace tandem::cli
