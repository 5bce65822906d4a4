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

  void debug(const std::string &message) { write(LogLevel::Debug, message); }
  void info(const std::string &message) { write(LogLevel::Info, message); }
  void warn(const std::string &message) { write(LogLevel::Warning, message); }
  // Reports only the first place at which this message comes up.
  void warn_once(const Place &place, const std::string &message);

private:
  void write(LogLevel level, const std::string &message);

  Sink sink_;
  std::mutex mutex_;
  std::set<std::string> warned_;
};

} // namespace tandem::util
