#include "console.h"

#include "../os/desktop.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <tandem/text.h>

#include <cmath>
#include <iostream>

namespace tandem::cli {
namespace {

std::string status_of(const Progress &progress) {
  const std::string done =
      fmt::format("{:3.0f}%  {:.0f}/{} samples", std::floor(100 * progress.fraction),
                  std::floor(progress.samples), progress.total_samples);
  if (!progress.seconds_left) {
    return done + "  waiting for a device";
  }
  return fmt::format("{}  {:.3g} M/s  {} left", done, progress.paths_per_second / 1e6,
                     format_duration(std::ceil(*progress.seconds_left)));
}

using Json = nlohmann::ordered_json;

Json number_or_null(std::optional<double> number) {
  if (number && *number == std::round(*number)) {
    return std::llround(*number);
  }
  return number ? Json(*number) : Json();
}

void send_event(Json event) {
  for (Json &field : event) {
    if (field.is_string()) {
      field = escape_invalid_utf8(field.get<std::string>());
    }
  }
  std::cout << event.dump(-1, ' ', true) + '\n' << std::flush;
}

// One line, since a name in it may hold anything. Only debugging quotes whole logs of drivers, and
// their lines are marked.
std::string shown_message(LogLevel level, std::string_view message) {
  message = message.substr(0, message.find_last_not_of('\n') + 1);
  std::string shown;
  for (std::size_t end = message.find('\n'); level == LogLevel::Debug && end < message.size();
       end = message.find('\n')) {
    shown += escape_controls(message.substr(0, end)) + "\n  | ";
    message.remove_prefix(end + 1);
  }
  return shown + escape_controls(message);
}

} // namespace

std::string format_duration(double seconds) {
  const auto whole = static_cast<long long>(std::min(seconds, 1e15));
  if (whole < 60) {
    return fmt::format("{:.3g} s", seconds);
  }
  return whole < 3600 ? fmt::format("{} min {:02} s", whole / 60, whole % 60)
                      : fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

Console::Console(LogLevel min_level, bool has_events)
    : min_level_(min_level), has_events_(has_events), is_terminal_(os::stderr_is_terminal()) {}

Console::~Console() {
  erase_bar();
}

void Console::erase_bar() {
  if (bar_is_shown_) {
    std::cerr << "\r\033[K";
  }
  bar_is_shown_ = false;
}

void Console::log(LogLevel level, const std::string &message) {
  const std::scoped_lock lock(mutex_);
  if (has_events_ && level == LogLevel::Warning) {
    send_event({{"event", "warning"}, {"message", message}});
  }
  if (level >= min_level_) {
    erase_bar();
    std::cerr << fmt::format("tandem: {}{}\n", level == LogLevel::Warning ? "warning: " : "",
                             shown_message(level, message));
  }
}

LogCallback Console::logger() {
  return [this](LogLevel level, const std::string &message) { log(level, message); };
}

void Console::start_frame(std::optional<double> frame, std::size_t index, std::size_t count) {
  const std::scoped_lock lock(mutex_);
  frame_ = frame;
  frame_index_ = index;
  frame_count_ = count;
  // In a sequence, the line for each image is news enough.
  tenths_logged_ = count > 1 ? 10 : 0;
  last_logged_ = std::chrono::steady_clock::now();
}

void Console::tell_of_image(const char *event, std::optional<double> frame,
                            const std::string &file) {
  const std::scoped_lock lock(mutex_);
  if (has_events_) {
    send_event({{"event", event}, {"frame", number_or_null(frame)}, {"file", file}});
  }
}

int Console::end(int status, const std::string &error) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  if (status != 0) {
    std::cerr << "tandem: error: " + escape_controls(error) + '\n';
  }
  if (has_events_) {
    send_event(
        {{"event", "end"}, {"status", status}, {"error", status != 0 ? Json(error) : Json()}});
  }
  return status;
}

void Console::send_progress(const Progress &progress) {
  const auto now = std::chrono::steady_clock::now();
  if (progress.fraction == 1 || now - last_logged_ >= std::chrono::milliseconds(500)) {
    last_logged_ = now;
    send_event({{"event", "progress"},
                {"frame", number_or_null(frame_)},
                {"fraction", (static_cast<double>(frame_index_) + progress.fraction) /
                                 static_cast<double>(frame_count_)},
                {"frame_fraction", progress.fraction},
                {"samples", progress.samples},
                {"total_samples", progress.total_samples},
                {"paths_per_second", progress.paths_per_second},
                {"seconds_left", number_or_null(progress.seconds_left)}});
  }
}

void Console::show_progress(const Progress &progress) {
  const std::scoped_lock lock(mutex_);
  if (has_events_) {
    return send_progress(progress);
  }
  const std::string status =
      (frame_count_ > 1 ? fmt::format("frame {} ({} of {})  ", frame_.value_or(0), frame_index_ + 1,
                                      frame_count_)
                        : "") +
      status_of(progress);
  if (min_level_ > LogLevel::Info) {
    return;
  }
  if (is_terminal_) {
    // One line that never wraps: a carriage return goes back only to the start of the last.
    const std::size_t width = os::terminal_width() - 1;
    const std::size_t length = std::min<std::size_t>(width / 4, 40);
    const auto filled = static_cast<std::size_t>(progress.fraction * static_cast<double>(length));
    const std::string line =
        fmt::format("[{:#<{}}{:-<{}}] {}", "", filled, "", length - filled, status);
    std::cerr << "\r" + line.substr(0, width) + "\033[K";
    bar_is_shown_ = true;
    return;
  }
  // A line for each tenth, and at least one a minute.
  const auto now = std::chrono::steady_clock::now();
  const int tenths = static_cast<int>(10 * progress.fraction);
  if (tenths > tenths_logged_ || now - last_logged_ > std::chrono::minutes(1)) {
    std::cerr << "tandem: " + status + "\n";
    tenths_logged_ = std::max(tenths, tenths_logged_);
    last_logged_ = now;
  }
}

} // namespace tandem::cli
