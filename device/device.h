// Something that renders batches of one scene.
#pragma once

#include "device/batch.h"

#include <span>
#include <stop_token>

namespace tandem::device {

struct BatchLimits {
  std::size_t max_pixels = 0;  // At least one row.
  std::size_t max_pending = 1; // How many batches may be submitted and not yet collected.
  std::size_t first_paths = 0; // A batch size that is quick even before the speed is known.
};

// submit() and collect() may throw a Fault, after which the device is of no more use, or
// util::Cancelled.
class Device {
public:
  Device() = default;
  Device(const Device &) = delete;
  Device &operator=(const Device &) = delete;
  virtual ~Device() = default;

  [[nodiscard]] virtual BatchLimits limits() const = 0;
  virtual void submit(const Batch &batch, const std::stop_token &stop) = 0;
  // Once `abandoned` is stopped, the batches submitted so far may end early, with any result.
  virtual void give_up_on(const std::stop_token & /*abandoned*/) {}
  // Waits for the oldest batch. The result lasts until the next submit().
  virtual std::span<const float> collect(const std::stop_token &stop) = 0;
};

} // namespace tandem::device
