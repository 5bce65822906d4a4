#include "commands.h"

#include <csignal>
#include <iostream>

namespace {

int fail(const char *message, int status) {
  std::cerr << "tandem: error: " << message << '\n';
  return status;
}

} // namespace

int main(int count, char **words) {
  using namespace tandem::cli;
  // A closed log pipe must not end a render, and a file size limit should be an error with a name.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const auto parsed = parse_arguments(count, words);
    if (const int *status = std::get_if<int>(&parsed)) {
      return *status;
    }
    run_command(std::get<Arguments>(parsed));
    return 0;
  } catch (const tandem::UsageError &error) {
    return fail(error.what(), exit_usage);
  } catch (const std::bad_alloc &) {
    return fail("out of memory", exit_failure);
  } catch (const std::exception &error) {
    return fail(error.what(), exit_failure);
  }
}
