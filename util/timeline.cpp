#include "util/timeline.h"

#include <algorithm>

namespace tandem::util {

Timeline::Step::~Step() {
  if (timeline_ != nullptr) {
    const std::scoped_lock lock(timeline_->mutex_);
    timeline_->add(std::move(name_), std::move(device_), watch_.seconds());
  }
}

void Timeline::add(std::string name, std::string device, double seconds) {
  const double now = since_start_.seconds();
  const double start = std::max(now - seconds, 0.0);
  entries_.push_back({std::move(name), std::move(device), start, now - start});
}

void Timeline::restart() {
  const std::scoped_lock lock(mutex_);
  entries_.clear();
  since_start_.lap();
}

void Timeline::extend(const std::string &name, const std::string &device, double seconds) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(
      entries_, [&](const Entry &entry) { return entry.name == name && entry.device == device; });
  if (found == entries_.end()) {
    add(name, device, seconds);
  } else {
    found->seconds = since_start_.seconds() - found->start_seconds;
  }
}

std::vector<Timeline::Entry> Timeline::entries() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Entry> sorted = entries_;
  std::ranges::stable_sort(sorted, {}, &Entry::start_seconds);
  return sorted;
}

} // namespace tandem::util
