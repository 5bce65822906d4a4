// 'serve': where clients come from.
#include "../commands.h"
#include "requests.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <thread>

namespace tandem::cli {
namespace {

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
  if (std::filesystem::is_socket(path) && ::connect(probe, name, sizeof(address)) != 0 &&
      errno == ECONNREFUSED) {
    ::unlink(path.c_str());
  }
  ::close(probe);
  // A client can read and write all that we can, so it must be the same user.
  const int listener = ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const mode_t usual = ::umask(S_IXUSR | S_IRWXG | S_IRWXO);
  const bool is_bound = ::bind(listener, name, sizeof(address)) == 0;
  ::umask(usual);
  if (!is_bound || ::listen(listener, SOMAXCONN) != 0) {
    cannot_listen(path);
  }
  return listener;
}

} // namespace

void serve(const Arguments &arguments) {
  arguments.session.check();
  if (arguments.socket.empty()) {
    Connection connection(STDIN_FILENO, STDOUT_FILENO);
    return serve_client(connection, arguments.session);
  }
  const int listener = listen_on(arguments.socket);
  while (true) {
    const int socket = ::accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
    if (socket >= 0) {
      std::thread([socket, defaults = arguments.session] {
        Connection connection(socket, socket);
        serve_client(connection, defaults);
        ::close(socket);
      }).detach();
    } else if (errno != EINTR && errno != ECONNABORTED) {
      cannot_listen(arguments.socket);
    }
  }
}

} // namespace tandem::cli
