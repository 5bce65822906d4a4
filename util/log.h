// Where messages go. The library itself never prints.
#pragma once

#include "util/error.h"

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

  explicit Log(Sink sink = {}) : sink_(std::move(sink)) {}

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

private:
  void write_once(LogLevel level, const Place &place, const std::string &message);

  Sink sink_;
  std::mutex mutex_;
  std::set<std::string> written_;
};

} // namespace tandem::util
