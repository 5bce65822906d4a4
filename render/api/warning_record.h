// Keeping a scene's warnings, for strict mode.
#pragma once

#include "util/log.h"

#include <fmt/format.h>

#include <vector>

namespace tandem {

// Passes messages on, and keeps the warnings. One that comes again is dropped.
class WarningRecord {
public:
  explicit WarningRecord(util::Log::Sink sink, util::Timeline *timeline = nullptr)
      : log(
            [this, sink = std::move(sink)](util::LogLevel level, const std::string &message) {
              if (level == util::LogLevel::Warning) {
                if (!given_.insert(message).second) {
                  return;
                }
                warnings.push_back(message);
              }
              if (sink) {
                sink(level, message);
              }
            },
            timeline) {}

  void enforce(bool strict, const std::string &file) const {
    if (strict && !warnings.empty()) {
      throw util::InputError(
          {file}, fmt::format("{} warning{}, and strict mode allows none; the first is: {}",
                              warnings.size(), warnings.size() == 1 ? "" : "s", warnings[0]));
    }
  }

  std::vector<std::string> warnings;
  util::Log log;

private:
  std::set<std::string> given_;
};

} // namespace tandem
