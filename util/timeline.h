// When each step of a render began, and how long it took.
#pragma once

#include "util/stopwatch.h"

#include <mutex>
#include <string>
#include <vector>

namespace tandem::util {

// Thread-safe. Steps in different threads overlap, and one may lie within another.
class Timeline {
public:
  struct Entry {
    std::string name;
    std::string device; // Empty for work that all devices share.
    double start_seconds = 0;
    double seconds = 0;
  };

  // Times its own life. Without a timeline it does nothing.
  class Step {
  public:
    Step(Timeline *timeline, std::string name, std::string device = {})
        : timeline_(timeline), name_(std::move(name)), device_(std::move(device)) {}
    Step(const Step &) = delete;
    Step &operator=(const Step &) = delete;
    ~Step();

  private:
    Timeline *timeline_;
    std::string name_;
    std::string device_;
    Stopwatch watch_;
  };

  // Forgets all steps, and counts from now.
  void restart();
  // For work that comes in many pieces: one step, from `seconds` before the first call to the last.
  void extend(const std::string &name, const std::string &device, double seconds);
  // In the order of their starts.
  [[nodiscard]] std::vector<Entry> entries() const;

private:
  void add(std::string name, std::string device, double seconds); // Needs the lock.

  mutable std::mutex mutex_;
  Stopwatch since_start_;
  std::vector<Entry> entries_;
};

} // namespace tandem::util
