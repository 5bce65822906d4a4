// Threads that nobody waits for. They are stopped, and joined, when this is destroyed.
#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace tandem::render {

// Thread-safe.
class Chores {
public:
  Chores() = default;
  Chores(const Chores &) = delete;
  Chores &operator=(const Chores &) = delete;
  ~Chores();

  // Whatever `work` throws is dropped: a chore only saves time for some later render.
  void start(std::function<void(const std::stop_token &)> work);
  // Returns whether all have ended.
  bool wait_for(double seconds);

private:
  struct Chore {
    bool has_ended = false;
    std::jthread thread;
  };

  std::stop_source stop_;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::list<Chore> chores_;
};

} // namespace tandem::render
