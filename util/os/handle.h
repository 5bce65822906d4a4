// Owns something that the system has opened: a file descriptor, or a HANDLE on Windows.
#pragma once

#include <cstdint>
#include <utility>

namespace tandem::util {

class Handle {
public:
  Handle() = default;
  explicit Handle(std::intptr_t value) : value_(value) {}
  Handle(Handle &&other) noexcept : value_(std::exchange(other.value_, none)) {}
  Handle &operator=(Handle &&other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Handle();

  [[nodiscard]] std::intptr_t get() const { return value_; }
  explicit operator bool() const { return value_ != none; }

private:
  static constexpr std::intptr_t none = -1;
  std::intptr_t value_ = none;
};

} // namespace tandem::util
