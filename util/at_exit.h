// A scope guard.
#pragma once

#include <utility>

namespace tandem::util {

// Does the work when its scope ends, however that happens. The work must not throw.
template <class Work> class AtExit {
public:
  explicit AtExit(Work work) : work_(std::move(work)) {}
  AtExit(const AtExit &) = delete;
  AtExit &operator=(const AtExit &) = delete;
  ~AtExit() { work_(); }

private:
  Work work_;
};

} // namespace tandem::util
