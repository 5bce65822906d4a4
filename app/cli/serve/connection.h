// Messages to and from a client: each a line of JSON, and then as many bytes as its "bytes" says.
#pragma once

#include <tandem/value.h>

#include <mutex>
#include <optional>

namespace tandem::cli {

class Connection {
public:
  Connection(int input, int output) : input_(input), output_(output) {}

  // Nothing once the client has gone. Throws UsageError for a malformed message, after which the
  // next can be read.
  std::optional<Value> receive();
  // Thread-safe. What a client that has gone would have got is dropped.
  void send(const Record &message);
  // Whether the client could still read an answer.
  [[nodiscard]] bool is_heard() const;

private:
  bool read_more();

  int input_;
  int output_;
  std::string received_;
  std::mutex sending_;
};

} // namespace tandem::cli
