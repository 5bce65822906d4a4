// Where messages go. The library itself never prints.
#pragma once

#include "util/error.h"
#include "util/timeline.h"

#include <functional>
#include <mutex>
#include <set>
#include <string>

namespace tandem::util {

enum class LogLevel { Debug, Info, Warning };

// Thread-safe; the sink is called by one thread at a time.
class Log {
public:
  using Sink = std::function<void(LogLevel, const std::string &)>;

  explicit Log(Sink sink = {}, Timeline *timeline = nullptr)
      : sink_(std::move(sink)), timeline_(timeline) {}

  void write(LogLevel level, const std::string &message);
  void debug(const std::string &message) { write(LogLevel::Debug, message); }
  void info(const std::string &message) { write(LogLevel::Info, message); }
  void warn(const std::string &message) { write(LogLevel::Warning, message); }
  // These report only the first place at which a message comes up.
  void info_once(const Place &place, const std::string &message) {
    write_once(LogLevel::Info, place, message);
  }
  void warn_once(const Place &place, const std::string &message) {
    write_once(LogLevel::Warning, place, message);
  }

  // Null if nobody asks where the time goes.
  [[nodiscard]] Timeline *timeline() const { return timeline_; }
  // Puts the rest of the caller's scope on the timeline.
  [[nodiscard]] Timeline::Step time(std::string name, std::string device = {}) const {
    return {timeline_, std::move(name), std::move(device)};
  }

private:
  void write_once(LogLevel level, const Place &place, const std::string &message);

  Sink sink_;
  Timeline *timeline_;
  std::mutex mutex_;
  std::set<std::string> written_;
};

} // namespace tandem::util
