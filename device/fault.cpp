#include "device/fault.h"

#include <array>

namespace tandem::device {

const char *name_of(Phase phase) {
  static constexpr std::array names = {"start",  "list", "context", "build",     "load", "allocate",
                                       "launch", "read", "release", "self-test", "check"};
  const auto index = static_cast<std::size_t>(phase);
  return index < names.size() ? names[index] : "unknown";
}

} // namespace tandem::device
