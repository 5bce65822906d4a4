// The command line, parsed.
#pragma once

#include <tandem/tandem.h>

#include <optional>
#include <variant>

namespace tandem::cli {

enum class Command { Render, Convert, Devices, Info, Doctor, CacheList, CacheClear, CacheWarm };

struct Arguments {
  Command command = Command::Render;
  std::vector<std::string> scenes;
  std::string output;
  std::string report;
  LoadOptions load;
  SessionOptions session;
  bool json = false;
  LogLevel least_level = LogLevel::Info;
};

inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

// Gives an exit status instead, after printing help, the version, or what is wrong.
std::variant<Arguments, int> parse_arguments(int count, const char *const *words);

} // namespace tandem::cli
