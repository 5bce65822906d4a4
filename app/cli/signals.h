// The signals by which terminals and farm managers end a job, as requests to save and stop.
#pragma once

#include <stdexcept>

namespace tandem::cli {

// From now on they are only noted. Ctrl-C a second time still ends the program at once.
void defer_signals();

// The one that came; zero if none has.
int pending_signal();

// Ends the program as a shell would report that signal.
class Interrupted : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
  const int exit_status = 128 + pending_signal();
};

} // namespace tandem::cli
