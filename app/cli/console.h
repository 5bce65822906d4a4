// Messages and progress on standard error: a bar on a terminal, plain lines anywhere else.
#pragma once

#include <tandem/session.h>

#include <chrono>
#include <mutex>

namespace tandem::cli {

// "42 s", "3 min 05 s", "2 h 10 min"
std::string format_duration(double seconds);

// Thread-safe.
class Console {
public:
  explicit Console(LogLevel least_level);
  Console(const Console &) = delete;
  Console &operator=(const Console &) = delete;
  ~Console();

  void log(LogLevel level, const std::string &message);
  LogCallback logger();
  void show_progress(const Progress &progress);

private:
  void erase_bar();

  LogLevel least_level_;
  bool is_terminal_;
  std::mutex mutex_;
  bool bar_is_shown_ = false;
  int tenths_logged_ = 0;
  std::chrono::steady_clock::time_point last_logged_ = std::chrono::steady_clock::now();
};

} // namespace tandem::cli
