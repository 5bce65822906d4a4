// Processes, sockets and shared memory: all that a port to another system has to replace.
// Failures are util::Error.
#pragma once

#include "util/descriptor.h"

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace tandem::util {

// Starts as zeros. Its size is sealed, so the other process cannot make a read fault.
class SharedMemory {
public:
  explicit SharedMemory(std::size_t size);
  explicit SharedMemory(Descriptor received);

  [[nodiscard]] std::span<std::byte> bytes() const {
    return {mapping_.get(), mapping_.get_deleter().size};
  }

private:
  friend class Channel;
  struct Unmap {
    std::size_t size;
    void operator()(std::byte *start) const;
  };
  void map();

  Descriptor file_;
  std::unique_ptr<std::byte, Unmap> mapping_{nullptr, Unmap{0}};
};

// A byte stream to another process that never blocks, and never raises a signal.
class Channel {
public:
  Channel() = default;
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  // Returns how many bytes were taken. If any were, `attachment` went with them.
  std::size_t send_some(std::string_view bytes, const SharedMemory *attachment);
  // Appends what has arrived.
  void receive_some(std::string &bytes);
  // The oldest that came with the bytes received so far.
  SharedMemory take_attachment();
  // Until there is something to receive, or room to send if that is wanted.
  void wait(bool for_room, double seconds) const;
  [[nodiscard]] bool is_closed() const { return closed_; }

private:
  Descriptor socket_;
  std::deque<Descriptor> attachments_;
  bool closed_ = false;
};

struct ProcessUsage {
  double resident_bytes = 0; // With its children.
  std::uint64_t page_faults = 0;
};

// A child, started by exec in the C locale. Destroying this kills it and all that it started.
class ChildProcess {
public:
  ChildProcess(const std::filesystem::path &program,
               const std::map<std::string, std::string> &environment_changes);
  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;
  ~ChildProcess();

  Channel &channel() { return channel_; }
  [[nodiscard]] int id() const { return id_; }
  // "died with SIGSEGV" or "exited with status 1"; nothing while it runs.
  [[nodiscard]] std::optional<std::string> ending() const;
  [[nodiscard]] ProcessUsage usage() const;
  // The end of what it has printed. Call often enough that its pipe does not fill.
  const std::string &output();
  void kill();

private:
  int id_ = 0;
  Channel channel_;
  Descriptor output_pipe_;
  std::string output_;
};

// In a ChildProcess: the other end of channel(). From then on, the process ends with its parent.
Channel connect_to_parent();

// What this process may use: the machine's memory, or its container's limit.
double usable_memory_bytes();

// An exclusive lock on one number, among all threads and processes that use the same file.
// It ends with its holder, however that ends.
class NumberedLock {
public:
  NumberedLock(const std::filesystem::path &file, std::uint32_t number);
  // Also true where locks do not work, as in a folder that cannot be written.
  [[nodiscard]] bool try_lock() const;

private:
  Descriptor file_;
  std::uint32_t number_;
};

} // namespace tandem::util
