// A local socket is a Unix socket that only its owner may open.
#include "../stream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <tandem/error.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>

namespace tandem::os {
namespace {

class DescriptorStream final : public Stream {
public:
  DescriptorStream(int input, int output) : input_(input), output_(output) {}
  explicit DescriptorStream(int socket) : input_(socket), output_(socket), is_owner_(true) {}
  DescriptorStream(const DescriptorStream &) = delete;
  DescriptorStream &operator=(const DescriptorStream &) = delete;
  ~DescriptorStream() override {
    if (is_owner_) {
      ::close(input_);
    }
  }

  bool read_more(std::string &bytes) override {
    std::array<char, max_read_bytes> buffer;
    const ssize_t count = ::read(input_, buffer.data(), buffer.size());
    bytes.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    return count > 0 || (count < 0 && errno == EINTR);
  }

  [[nodiscard]] bool has_input() const override {
    pollfd input = {input_, POLLIN, 0};
    return ::poll(&input, 1, 0) > 0;
  }

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      const ssize_t count = ::write(output_, bytes.data(), bytes.size());
      if (count < 0 && errno != EINTR) {
        return;
      }
      bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
  }

  [[nodiscard]] bool is_heard() const override {
    pollfd other_end = {output_, 0, 0};
    return ::poll(&other_end, 1, 0) <= 0;
  }

private:
  int input_;
  int output_;
  bool is_owner_ = false;
};

[[noreturn]] void cannot_listen(const std::string &path) {
  throw FileError(path + ": cannot listen there: " + std::system_category().message(errno));
}

int listen_on(const std::string &path) {
  sockaddr_un address = {.sun_family = AF_UNIX};
  if (path.size() >= sizeof(address.sun_path)) {
    throw UsageError(path + ": the name is too long for a socket");
  }
  path.copy(address.sun_path, path.size());
  const auto *name = reinterpret_cast<const sockaddr *>(&address);
  const int probe = ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  // One that an earlier server left.
  if (probe >= 0 && std::filesystem::is_socket(path) &&
      ::connect(probe, name, sizeof(address)) != 0 && errno == ECONNREFUSED) {
    ::unlink(path.c_str());
  }
  ::close(probe);
  // A client can read and write all that we can, so it must be the same user.
  const int listener = ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const mode_t usual = ::umask(S_IXUSR | S_IRWXG | S_IRWXO);
  const bool is_bound = listener >= 0 && ::bind(listener, name, sizeof(address)) == 0;
  ::umask(usual);
  if (!is_bound || ::listen(listener, SOMAXCONN) != 0) {
    cannot_listen(path);
  }
  return listener;
}

} // namespace

std::unique_ptr<Stream> standard_streams() {
  // A pipe holds 64 KiB unless it is told otherwise, and pictures and meshes are far larger.
  constexpr int pipe_bytes = 1 << 20;
  ::fcntl(STDIN_FILENO, F_SETPIPE_SZ, pipe_bytes);
  ::fcntl(STDOUT_FILENO, F_SETPIPE_SZ, pipe_bytes);
  return std::make_unique<DescriptorStream>(STDIN_FILENO, STDOUT_FILENO);
}

void accept_clients(const std::string &path,
                    const std::function<void(std::unique_ptr<Stream>)> &welcome) {
  const int listener = listen_on(path);
  while (true) {
    const int socket = ::accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
    if (socket >= 0) {
      welcome(std::make_unique<DescriptorStream>(socket));
    } else if (errno != EINTR && errno != ECONNABORTED) {
      cannot_listen(path);
    }
  }
}

} // namespace tandem::os
