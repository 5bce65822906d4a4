// A channel is a Unix socket, and shared memory a sealed memfd that is passed over it.
#include "util/os/channel.h"

#include "util/error.h"
#include "util/os/file.h"
#include "util/os/linux/posix.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

namespace tandem::util {
namespace {

// A message of one piece, with room for one descriptor.
struct SocketMessage {
  SocketMessage(const char *bytes, std::size_t size) : piece{const_cast<char *>(bytes), size} {
    header.msg_iov = &piece;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  iovec piece;
  msghdr header{};
};

} // namespace

SharedMemory::SharedMemory(std::size_t size)
    : file_(::memfd_create("tandem", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
  require_file_size("shared memory", size);
  if (!file_ ||
      ::ftruncate(number_of(file_), static_cast<off_t>(std::max<std::size_t>(size, 1))) != 0 ||
      ::fcntl(number_of(file_), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
    throw_system_error("cannot make shared memory");
  }
  map(std::max<std::size_t>(size, 1));
}

void SharedMemory::map(std::size_t size) {
  void *start = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, number_of(file_), 0);
  if (start == MAP_FAILED) {
    throw_system_error("cannot map shared memory");
  }
  mapping_ = {static_cast<std::byte *>(start), Unmap{size}};
}

void SharedMemory::Unmap::operator()(std::byte *start) const {
  ::munmap(start, size);
}

std::size_t Channel::send_some(std::string_view bytes, const SharedMemory *attachment) {
  SocketMessage message(bytes.data(), bytes.size());
  if (attachment != nullptr) {
    cmsghdr *rights = CMSG_FIRSTHDR(&message.header);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof(int));
    const int number = number_of(attachment->file_);
    std::memcpy(CMSG_DATA(rights), &number, sizeof(number));
  } else {
    message.header.msg_controllen = 0;
  }
  const ssize_t sent =
      ::sendmsg(number_of(end_->socket), &message.header, MSG_NOSIGNAL | MSG_DONTWAIT);
  closed_ = closed_ || (sent < 0 && errno != EAGAIN && errno != EINTR);
  return static_cast<std::size_t>(std::max<ssize_t>(sent, 0));
}

void Channel::receive_some(std::string &bytes) {
  std::array<char, 65536> buffer;
  SocketMessage message(buffer.data(), buffer.size());
  const ssize_t count =
      ::recvmsg(number_of(end_->socket), &message.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
  if (count <= 0) {
    closed_ = closed_ || count == 0 || (errno != EAGAIN && errno != EINTR);
    return;
  }
  bytes.append(buffer.data(), static_cast<std::size_t>(count));
  const cmsghdr *rights = CMSG_FIRSTHDR(&message.header);
  if (rights != nullptr && rights->cmsg_type == SCM_RIGHTS) {
    for (std::size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
      int number = -1;
      std::memcpy(&number, CMSG_DATA(rights) + at, sizeof(number));
      end_->attachments.emplace_back(number);
    }
  }
}

SharedMemory Channel::take_attachment() {
  if (end_->attachments.empty()) {
    throw Error("a message came without its shared memory");
  }
  struct stat status {};
  ::fstat(number_of(end_->attachments.front()), &status);
  SharedMemory memory(std::move(end_->attachments.front()),
                      static_cast<std::size_t>(status.st_size));
  end_->attachments.pop_front();
  return memory;
}

void Channel::wait(bool for_room, double seconds) const {
  // A closed socket is always ready, so then this only sleeps.
  pollfd wanted = {closed_ ? -1 : number_of(end_->socket),
                   static_cast<short>(for_room ? POLLOUT : POLLIN), 0};
  ::poll(&wanted, 1, static_cast<int>(seconds * 1000));
}

} // namespace tandem::util
