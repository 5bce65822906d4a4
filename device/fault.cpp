#include "device/fault.h"

#include <array>

namespace tandem::device {

const char *name_of(Phase stage) {
  static constexpr std::array names = {"start",  "list", "context", "build",     "load", "allocate",
                                       "launch", "read", "release", "self-test", "check"};
  const auto index = static_cast<std::size_t>(stage);
  return index < names.size() ? names[index] : "unknown";
}

} // namespace tandem::device
