#include "commands.h"
#include "signals.h"

#include <csignal>
#include <iostream>

namespace tandem::cli {
namespace {

int run(const Arguments &arguments) {
  Console console(arguments.least_level, arguments.json_progress);
  try {
    run_command(arguments, console);
    return console.end(0, "");
  } catch (const Interrupted &interruption) {
    return console.end(interruption.exit_status, interruption.what());
  } catch (const UsageError &error) {
    return console.end(exit_usage, error.what());
  } catch (const std::bad_alloc &) {
    return console.end(exit_failure, "out of memory");
  } catch (const std::exception &error) {
    return console.end(exit_failure, error.what());
  }
}

} // namespace
} // namespace tandem::cli

int main(int count, char **words) {
  using namespace tandem::cli;
  // A closed log pipe must not end a render, and a file size limit should be an error with a name.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const auto parsed = parse_arguments(count, words);
    const int *status = std::get_if<int>(&parsed);
    return status != nullptr ? *status : run(std::get<Arguments>(parsed));
  } catch (const std::exception &error) {
    std::cerr << "tandem: error: " << error.what() << '\n';
    return exit_failure;
  }
}
