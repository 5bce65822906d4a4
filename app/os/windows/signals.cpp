// The console's events stand for signals.
#include "../signals.h"

#include "win32.h"

#include <atomic>
#include <csignal>

namespace tandem::os {
namespace {

std::atomic<int> first_signal = 0;

BOOL WINAPI note_event(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  int none = 0;
  if (!first_signal.compare_exchange_strong(none, event == CTRL_C_EVENT ? SIGINT : SIGTERM) &&
      is_key) {
    std::_Exit(128 + SIGINT);
  }
  // When the window closes, the process ends as soon as this returns, and after 5 s in any case.
  if (!is_key) {
    ::Sleep(INFINITE);
  }
  return TRUE;
}

} // namespace

void defer_signals() {
  ::SetConsoleCtrlHandler(note_event, TRUE);
}

int pending_signal() {
  return first_signal;
}

// On Windows they never end a program.
void survive_failed_writes() {}

} // namespace tandem::os
