#include "../signals.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>

namespace tandem::os {
namespace {

std::atomic<int> first_signal = 0;
std::atomic<std::chrono::steady_clock::time_point> first_signal_time;

void note_signal(int signal) {
  const auto now = std::chrono::steady_clock::now();
  // Programs such as timeout send each signal twice: to the process, and to its group.
  constexpr std::chrono::milliseconds echo(500);
  if (first_signal == 0) {
    first_signal_time = now;
    first_signal = signal;
  } else if (signal == SIGINT && now - first_signal_time.load() > echo) {
    std::_Exit(128 + signal);
  }
}

} // namespace

void defer_signals() {
  struct sigaction action {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGXCPU, SIGUSR1, SIGUSR2}) {
    ::sigaction(signal, &action, nullptr);
  }
  // Under nohup, the render is to outlive its terminal.
  if (struct sigaction old{};
      ::sigaction(SIGHUP, nullptr, &old) == 0 && old.sa_handler != SIG_IGN) {
    ::sigaction(SIGHUP, &action, nullptr);
  }
}

int pending_signal() {
  return first_signal;
}

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace tandem::os
