// Lets one thread sleep until any of several others has news for it: an auto-reset event.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace tandem::util {

// It does not say what the news is, so the sleeper looks at all its sources before each wait. News
// that came since the last wait ends the next at once.
class Wakeup {
public:
  void notify() {
    const std::scoped_lock lock(mutex_);
    has_news_ = true;
    changed_.notify_one();
  }

  void wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return std::exchange(has_news_, false); });
  }

  void wait_for(double seconds) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                      [&] { return std::exchange(has_news_, false); });
  }

private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool has_news_ = false;
};

} // namespace tandem::util
