// Between the public types and the inner ones.
#pragma once

#include "util/log.h"

#include <tandem/error.h>
#include <tandem/log.h>

namespace tandem {

inline util::Log::Sink to_sink(const LogCallback &callback) {
  if (!callback) {
    return {};
  }
  return [callback](util::LogLevel level, const std::string &message) {
    callback(static_cast<LogLevel>(level), message);
  };
}

// Runs `work`, and throws the public counterpart of any inner error.
template <class Work> auto with_public_errors(Work work) {
  try {
    return work();
  } catch (const util::InputError &error) {
    throw FileError(error.what());
  } catch (const util::Error &error) {
    throw Error(error.what());
  }
}

} // namespace tandem
