// The errors that all layers share.
#pragma once

#include <stdexcept>
#include <string>

namespace tandem::util {

// A message that is fit to show to a user.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct Place {
  std::string file; // Empty for what was not read from a file.
  int line = 0;

  // "scene.xml:12: message"
  [[nodiscard]] std::string describe(const std::string &message) const {
    if (file.empty()) {
      return message;
    }
    return file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + message;
  }
};

// Something is wrong with a file, or with a scene built in memory.
class InputError : public Error {
public:
  InputError(const Place &place, const std::string &cause) : Error(place.describe(cause)) {}
};

// Unwinds work whose stop token was triggered.
class Cancelled : public Error {
public:
  Cancelled() : Error("cancelled") {}
};

} // namespace tandem::util
