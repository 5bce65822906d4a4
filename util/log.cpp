#include "util/log.h"

namespace tandem::util {

void Log::write_once(LogLevel level, const Place &place, const std::string &message) {
  const std::scoped_lock lock(mutex_);
  if (written_.insert(message).second && sink_) {
    sink_(level, place.describe(message));
  }
}

void Log::write(LogLevel level, const std::string &message) {
  const std::scoped_lock lock(mutex_);
  if (sink_) {
    sink_(level, message);
  }
}

} // namespace tandem::util
