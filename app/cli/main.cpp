#include "../os/desktop.h"
#include "commands.h"
#include "interrupted.h"

#include <cerrno>
#include <cstdio>
#include <iostream>

namespace tandem::cli {
namespace {

int run(const Arguments &arguments) {
  Console console(arguments.min_level, arguments.json_progress);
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

// A render's pictures are whole even if whoever followed its progress has left.
bool may_lose_output(const Arguments &arguments) {
  return arguments.command == Command::Render && os::stdout_is_pipe();
}

int with_output_written(int status) {
  errno = 0;
  const bool is_written = std::cout.flush() && std::fflush(stdout) == 0;
  if (is_written || status != 0) {
    return status;
  }
  const std::string cause = errno != 0 ? ": " + std::generic_category().message(errno) : "";
  std::cerr << "tandem: error: cannot write to standard output" + cause + '\n';
  return exit_failure;
}

} // namespace
} // namespace tandem::cli

int main(int count, char **words) {
  using namespace tandem::cli;
  tandem::os::survive_failed_writes();
  tandem::os::show_utf8();
  try {
    const auto parsed = parse_arguments(count, words);
    const auto *arguments = std::get_if<Arguments>(&parsed);
    const int status = arguments != nullptr ? run(*arguments) : std::get<int>(parsed);
    return arguments != nullptr && may_lose_output(*arguments) ? status
                                                               : with_output_written(status);
  } catch (const std::exception &error) {
    std::cerr << "tandem: error: " << error.what() << '\n';
    return exit_failure;
  }
}
