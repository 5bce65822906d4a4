// How a command that a signal has stopped says what it left behind.
#pragma once

#include "../os/signals.h"

#include <stdexcept>

namespace tandem::cli {

// Ends the program as a shell would report the signal that came.
class Interrupted : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
  const int exit_status = 128 + os::pending_signal();
};

} // namespace tandem::cli
