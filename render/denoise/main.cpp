// tandem-denoise: does the host's jobs with Open Image Denoise, until one fails.
#include "render/denoise/oidn.h"
#include "util/os/process.h"
#include "util/stopwatch.h"

#include <iostream>

namespace tandem::render {
namespace {

// Long enough for the next frame of a quick sequence, or the next picture of a viewport.
constexpr double keeps_filter_seconds = 10;

void serve_jobs(util::Channel &channel) {
  Oidn oidn;
  std::optional<util::SharedMemory> memory;
  while (true) {
    std::string request;
    for (const util::Stopwatch idle; request.empty(); channel.receive_some(request)) {
      channel.wait(false, 1);
      if (idle.seconds() > keeps_filter_seconds) {
        oidn.free_filter();
      }
    }
    if (request[0] == static_cast<char>(DenoiseRequest::NewMemory)) {
      memory = channel.take_attachment();
    }
    const std::span<std::byte> bytes = memory.value().bytes();
    const DenoiseOutcome outcome = oidn.denoise(*reinterpret_cast<DenoiseJob *>(bytes.data()),
                                                bytes.subspan(sizeof(DenoiseJob)));
    channel.send_some(std::string{static_cast<char>(outcome), '\n'}, nullptr);
  }
}

} // namespace
} // namespace tandem::render

int main() try {
  tandem::util::Channel channel = tandem::util::connect_to_parent();
  try {
    tandem::render::serve_jobs(channel);
  } catch (const tandem::util::Error &error) {
    constexpr auto failed = static_cast<char>(tandem::render::DenoiseOutcome::Failed);
    channel.send_some(failed + std::string(error.what()) + '\n', nullptr);
  }
  // The host ends this process. A driver's exit handlers are one more place to hang, and a socket
  // that is closed with a request unread would lose the answer.
  while (true) {
    std::string ignored;
    channel.wait(false, 1);
    channel.receive_some(ignored);
  }
} catch (const std::exception &error) {
  std::cerr << "tandem-denoise: " << error.what() << '\n';
  return 1;
}
