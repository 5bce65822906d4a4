// A channel is an overlapped pipe that carries packets. Shared memory is a section, whose handle
// the sender copies into the other process and names in a packet's header.
#include "util/os/channel.h"

#include "util/error.h"
#include "util/os/windows/win32.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace tandem::util {
namespace {

constexpr std::size_t max_packet_bytes = 65536;

struct PacketHeader {
  static constexpr std::uint32_t expected_mark = 0x6d646e54;
  std::uint32_t mark = expected_mark;
  std::uint32_t size = 0;
  HANDLE section = nullptr;
  std::uint64_t section_size = 0;
};

bool has_ended(const Handle &process) {
  return ::WaitForSingleObject(handle_of(process), 0) == WAIT_OBJECT_0;
}

Handle new_event() {
  return own(::CreateEventW(nullptr, TRUE, FALSE, nullptr));
}

void cancel(const Handle &pipe, OVERLAPPED &operation) {
  DWORD ignored = 0;
  ::CancelIoEx(handle_of(pipe), &operation);
  ::GetOverlappedResult(handle_of(pipe), &operation, &ignored, TRUE);
}

// Appends what the pipe holds. Returns false if it is broken.
bool read_available(const Handle &pipe, std::string &bytes) {
  DWORD count = 0;
  if (::PeekNamedPipe(handle_of(pipe), nullptr, 0, nullptr, &count, nullptr) == 0) {
    return false;
  }
  if (count == 0) {
    return true;
  }
  const Handle done = new_event();
  OVERLAPPED read{.hEvent = handle_of(done)};
  bytes.resize(bytes.size() + count);
  DWORD got = 0;
  const bool is_started =
      ::ReadFile(handle_of(pipe), &bytes[bytes.size() - count], count, nullptr, &read) != 0 ||
      ::GetLastError() == ERROR_IO_PENDING;
  const bool is_read = is_started && ::GetOverlappedResult(handle_of(pipe), &read, &got, TRUE) != 0;
  bytes.resize(bytes.size() - count + got);
  return is_read;
}

} // namespace

SharedMemory::SharedMemory(std::size_t size) {
  const ULARGE_INTEGER bytes{.QuadPart = std::max<std::size_t>(size, 1)};
  file_ = own(::CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, bytes.HighPart,
                                   bytes.LowPart, nullptr));
  if (!file_) {
    throw_system_error("cannot make shared memory");
  }
  map(bytes.QuadPart);
}

void SharedMemory::map(std::size_t size) {
  void *start = ::MapViewOfFile(handle_of(file_), FILE_MAP_WRITE, 0, 0, size);
  if (start == nullptr) {
    throw_system_error("cannot map shared memory");
  }
  mapping_ = {static_cast<std::byte *>(start), Unmap{size}};
}

void SharedMemory::Unmap::operator()(std::byte *start) const {
  ::UnmapViewOfFile(start);
}

Channel::End::End(Handle overlapped_pipe, Handle peer_process)
    : pipe(std::move(overlapped_pipe)), peer(std::move(peer_process)), written(new_event()) {}

Channel::End::~End() {
  if (!outgoing.empty()) {
    cancel(pipe, write);
  }
}

// Bytes count as taken only once the pipe has them, so a process that then ends loses none.
std::size_t Channel::send_some(std::string_view bytes, const SharedMemory *attachment) {
  End &end = *end_;
  closed_ = closed_ || has_ended(end.peer);
  if (!closed_ && end.outgoing.empty() && !bytes.empty()) {
    PacketHeader header{.size = static_cast<DWORD>(std::min(bytes.size(), max_packet_bytes))};
    if (attachment != nullptr) {
      header.section_size = attachment->bytes().size();
      closed_ = ::DuplicateHandle(::GetCurrentProcess(), handle_of(attachment->file_),
                                  handle_of(end.peer), &header.section, 0, FALSE,
                                  DUPLICATE_SAME_ACCESS) == 0;
    }
    end.outgoing.assign(reinterpret_cast<const char *>(&header), sizeof(header));
    end.outgoing.append(bytes.substr(0, header.size));
    end.write = {.hEvent = handle_of(end.written)};
    if (closed_ || (::WriteFile(handle_of(end.pipe), end.outgoing.data(), end.outgoing.size(),
                                nullptr, &end.write) == 0 &&
                    ::GetLastError() != ERROR_IO_PENDING)) {
      closed_ = true;
      end.outgoing.clear();
    }
  }
  DWORD count = 0;
  if (closed_ || end.outgoing.empty()) {
    return 0;
  }
  if (::GetOverlappedResult(handle_of(end.pipe), &end.write, &count, FALSE) == 0) {
    closed_ = ::GetLastError() != ERROR_IO_INCOMPLETE;
    return 0;
  }
  end.outgoing.clear();
  return count - sizeof(PacketHeader);
}

void Channel::receive_some(std::string &bytes) {
  End &end = *end_;
  // Asked first, so that all that it sent is read.
  const bool is_gone = has_ended(end.peer);
  closed_ = !read_available(end.pipe, end.incoming) || is_gone || closed_;
  std::string_view rest = end.incoming;
  for (PacketHeader header; rest.size() >= sizeof(header);) {
    std::memcpy(&header, rest.data(), sizeof(header));
    if (header.mark != PacketHeader::expected_mark || header.size > max_packet_bytes) {
      throw Error("a damaged message");
    }
    if (rest.size() < sizeof(header) + header.size) {
      break;
    }
    if (header.section != nullptr) {
      end.attachments.emplace_back(own(header.section), header.section_size);
    }
    bytes.append(rest.substr(sizeof(header), header.size));
    rest.remove_prefix(sizeof(header) + header.size);
  }
  end.incoming.erase(0, end.incoming.size() - rest.size());
}

SharedMemory Channel::take_attachment() {
  if (end_->attachments.empty()) {
    throw Error("a message came without its shared memory");
  }
  auto [section, size] = std::move(end_->attachments.front());
  end_->attachments.pop_front();
  return {std::move(section), size};
}

void Channel::wait(bool for_room, double seconds) const {
  End &end = *end_;
  const auto milliseconds = static_cast<DWORD>(std::ceil(seconds * 1000));
  const auto wait_for = [&](const Handle &event) {
    const std::array<HANDLE, 2> either = {handle_of(event), handle_of(end.peer)};
    ::WaitForMultipleObjects(either.size(), either.data(), FALSE, milliseconds);
  };
  if (closed_) {
    ::Sleep(milliseconds);
  } else if (for_room && !end.outgoing.empty()) {
    wait_for(end.written);
  } else if (!for_room) {
    // A read of no bytes ends when there are some, and takes none.
    const Handle readable = new_event();
    OVERLAPPED read{.hEvent = handle_of(readable)};
    if (char none = 0; ::ReadFile(handle_of(end.pipe), &none, 0, nullptr, &read) == 0 &&
                       ::GetLastError() == ERROR_IO_PENDING) {
      wait_for(readable);
      cancel(end.pipe, read);
    }
  }
}

} // namespace tandem::util
