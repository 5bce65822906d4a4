// Where warnings and notes go.
#pragma once

#include <functional>
#include <string>

namespace tandem {

enum class LogLevel { Debug, Info, Warning };

// May be called from any thread, but never from two at once. It must not throw.
using LogCallback = std::function<void(LogLevel level, const std::string &message)>;

} // namespace tandem
