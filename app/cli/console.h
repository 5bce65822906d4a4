// Messages and progress on standard error: a bar on a terminal, plain lines anywhere else.
// If asked, also events on standard output, a line of JSON each: see docs/batch.md.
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
  Console(LogLevel min_level, bool has_events);
  Console(const Console &) = delete;
  Console &operator=(const Console &) = delete;
  ~Console();

  void log(LogLevel level, const std::string &message);
  LogCallback logger();
  // `index` of `count` is its place in the sequence.
  void start_frame(std::optional<double> frame, std::size_t index, std::size_t count);
  void show_progress(const Progress &progress);
  void tell_of_image(const char *event, std::optional<double> frame, const std::string &file);
  // Tells of the error, if there is one. Returns the status.
  int end(int status, const std::string &error);

private:
  void erase_bar();
  void send_progress(const Progress &progress);

  LogLevel min_level_;
  bool has_events_;
  bool is_terminal_;
  std::mutex mutex_;
  bool bar_is_shown_ = false;
  std::optional<double> frame_;
  std::size_t frame_index_ = 0;
  std::size_t frame_count_ = 1;
  int tenths_logged_ = 0;
  std::chrono::steady_clock::time_point last_logged_ = std::chrono::steady_clock::now();
};

} // namespace tandem::cli
