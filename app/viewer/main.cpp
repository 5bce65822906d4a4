// tandem-view, which 'tandem view' starts with its own arguments.
#include "../os/paths.h"
#include "os/signals.h"
#include "viewer.h"

#include <iostream>

namespace tandem::viewer {
namespace {

[[noreturn]] void view(const cli::Arguments &arguments, cli::Console &console) {
  arguments.session.check();
  arguments.load.check();
  static_cast<void>(Image{1, 1, {0, 0, 0, 1}}.to_display(arguments.image));
  if (!arguments.scenes.empty() && !os::file_exists(arguments.scenes[0])) {
    throw FileError(arguments.scenes[0] + ": there is no such file");
  }
  if (arguments.denoise) {
    Picture::check_denoiser();
  }
  Window window;
  Viewer viewer(arguments, console, window);
  viewer.run();
  // A scene that is still loading cannot be stopped, and need not be waited for. Workers end with
  // us.
  std::_Exit(0);
}

} // namespace
} // namespace tandem::viewer

int main(int count, char **words) {
  using namespace tandem;
  os::survive_failed_writes();
  try {
    const auto parsed = cli::parse_arguments(count, words);
    if (const int *status = std::get_if<int>(&parsed)) {
      return *status;
    }
    const auto &arguments = std::get<cli::Arguments>(parsed);
    if (arguments.command != cli::Command::View) {
      throw UsageError("run this program as 'tandem view'");
    }
    cli::Console console(arguments.min_level, false);
    viewer::view(arguments, console);
  } catch (const std::exception &error) {
    std::cerr << "tandem: error: " << error.what() << '\n';
    return dynamic_cast<const UsageError *>(&error) != nullptr ? cli::exit_usage
                                                               : cli::exit_failure;
  }
}
