#include "util/log.h"

namespace tandem::util {

void Log::warn_once(const Place &place, const std::string &message) {
  const std::scoped_lock lock(mutex_);
  if (warned_.insert(message).second && sink_) {
    sink_(LogLevel::Warning, place.describe(message));
  }
}

void Log::write(LogLevel level, const std::string &message) {
  const std::scoped_lock lock(mutex_);
  if (sink_) {
    sink_(level, message);
  }
}

} // namespace tandem::util
