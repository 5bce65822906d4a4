// 'serve': where clients come from.
#include "../commands.h"
#include "requests.h"

#include <thread>

namespace tandem::cli {

void serve(const Arguments &arguments) {
  arguments.session.check();
  SessionOptions defaults = arguments.session;
  defaults.standby.emplace();
  const auto serve_stream = [defaults](std::unique_ptr<os::Stream> stream) {
    Connection connection(std::move(stream));
    serve_client(connection, defaults);
  };
  if (arguments.socket.empty()) {
    return serve_stream(os::standard_streams());
  }
  os::accept_clients(arguments.socket, [&](std::unique_ptr<os::Stream> stream) {
    std::thread(serve_stream, std::move(stream)).detach();
  });
}

} // namespace tandem::cli
