// Times the steps of a command from its start, for the report's timeline.
#pragma once

#include <tandem/report.h>

#include <chrono>

namespace tandem::cli {

class JobClock {
public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  // One that ends now.
  [[nodiscard]] TimedStep step_since(double start, std::string name) const {
    return {std::move(name), "", start, seconds() - start};
  }

private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace tandem::cli
