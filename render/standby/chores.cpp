#include "render/standby/chores.h"

#include <algorithm>

namespace tandem::render {

// A chore may start another until it ends.
Chores::~Chores() {
  stop_.request_stop();
  while (!wait_for(1)) {
  }
}

void Chores::start(std::function<void(const std::stop_token &)> work) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(chores_, [](const Chore &chore) { return chore.has_ended; });
  std::list<Chore> one(1);
  Chore &chore = one.front();
  chore.thread = std::jthread([this, &chore, work = std::move(work)] {
    try {
      work(stop_.get_token());
    } catch (const std::exception &) {
      // The render that needs this work does it again, and tells of the failure.
    }
    const std::scoped_lock ending(mutex_);
    chore.has_ended = true;
    ended_.notify_all();
  });
  chores_.splice(chores_.end(), one);
}

bool Chores::wait_for(double seconds) {
  std::unique_lock lock(mutex_);
  return ended_.wait_for(lock, std::chrono::duration<double>(std::clamp(seconds, 0.0, 1e8)),
                         [&] { return std::ranges::all_of(chores_, &Chore::has_ended); });
}

} // namespace tandem::render
