// Bytes to and from another program: over the standard streams, or over a local socket.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace tandem::os {

class Stream {
public:
  static constexpr std::size_t max_read_bytes = 1 << 18; // At a time.

  Stream() = default;
  Stream(const Stream &) = delete;
  Stream &operator=(const Stream &) = delete;
  virtual ~Stream() = default;

  // Waits for more bytes, and appends them. Returns false once the other end has closed.
  virtual bool read_more(std::string &bytes) = 0;
  // Whether read_more() would return at once.
  [[nodiscard]] virtual bool has_input() const = 0;
  // What a program that has gone would have got is dropped.
  virtual void write(std::string_view bytes) = 0;
  // Whether the other end could still read.
  [[nodiscard]] virtual bool is_heard() const = 0;
};

std::unique_ptr<Stream> standard_streams();

// Calls `welcome` with each program that connects at this path, which only this user's can. Ends
// only by throwing: a UsageError or a FileError.
[[noreturn]] void accept_clients(const std::string &path,
                                 const std::function<void(std::unique_ptr<Stream>)> &welcome);

} // namespace tandem::os
