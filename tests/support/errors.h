// For checking what an error says.
#pragma once

#include "util/error.h"

namespace tandem::test {

template <class Action> std::string input_error_of(const Action &action) {
  try {
    action();
  } catch (const util::InputError &error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

} // namespace tandem::test
