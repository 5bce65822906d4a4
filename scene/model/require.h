// For validating the model.
#pragma once

#include "util/error.h"

namespace tandem::scene {

inline void require(bool condition, const util::Place &place, const std::string &cause) {
  if (!condition) {
    throw util::InputError(place, cause);
  }
}

} // namespace tandem::scene
