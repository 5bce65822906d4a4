// Talking to another process: a byte stream, and shared memory that travels along it.
// Failures are util::Error.
#pragma once

#include "util/os/handle.h"

#include <memory>
#include <span>
#include <string>

namespace tandem::util {

// Starts as zeros. Its size is sealed, so the other process cannot make a read fault.
class SharedMemory {
public:
  explicit SharedMemory(std::size_t size);

  [[nodiscard]] std::span<std::byte> bytes() const {
    return {mapping_.get(), mapping_.get_deleter().size};
  }

private:
  friend class Channel;
  struct Unmap {
    std::size_t size;
    void operator()(std::byte *start) const;
  };
  SharedMemory(Handle received, std::size_t size) : file_(std::move(received)) { map(size); }
  void map(std::size_t size);

  Handle file_;
  std::unique_ptr<std::byte, Unmap> mapping_{nullptr, Unmap{0}};
};

// A byte stream to another process that never blocks, and never raises a signal.
class Channel {
public:
  struct End; // Each system has its own.

  Channel() = default;
  explicit Channel(std::shared_ptr<End> end) : end_(std::move(end)) {}
  Channel(Channel &&) = default;
  Channel &operator=(Channel &&) = default;

  // Returns how many bytes were taken. If any were, `attachment` went with them. If none were, the
  // next call must offer the same.
  std::size_t send_some(std::string_view bytes, const SharedMemory *attachment);
  // Appends what has arrived.
  void receive_some(std::string &bytes);
  // The oldest that came with the bytes received so far.
  SharedMemory take_attachment();
  // Until there is something to receive, or room to send if that is wanted.
  void wait(bool for_room, double seconds) const;
  [[nodiscard]] bool is_closed() const { return closed_; }

private:
  std::shared_ptr<End> end_;
  bool closed_ = false;
};

} // namespace tandem::util
