// How a device fails.
#pragma once

#include "util/error.h"

#include <cstdint>
#include <string>

namespace tandem::device {

enum class Phase : std::uint32_t {
  Start, // Of the worker process.
  List,
  Context,
  Build,
  Load, // Of a binary.
  Allocate,
  Launch,
  Read,
  Release,
  SelfTest,
  Check, // Of a batch's result.
};

// As in reports: "build", "self-test".
const char *name_of(Phase phase);

enum class FaultKind : std::uint32_t {
  Error,
  Crash,
  Timeout,
  MemoryCeiling, // The worker outgrew what a build may take.
  Busy,          // The device is in use or full at the moment, which says nothing about its driver.
  TooSmall,      // The scene cannot fit.
  WrongOutput,
};

class Fault : public util::Error {
public:
  Fault(Phase in_phase, FaultKind of_kind, const std::string &reason, std::string driver_text = {})
      : Error(reason), phase(in_phase), kind(of_kind), log(std::move(driver_text)) {}

  Phase phase;
  FaultKind kind;
  std::string log;         // The build log, and whatever the driver printed.
  double limit = 0;        // The seconds or bytes that were exceeded.
  bool remembered = false; // It happened in an earlier run, and was not tried again.
};

// What a driver is allowed before its worker is killed.
struct DriverLimits {
  double build_seconds = 0;
  double call_seconds = 0;
  double build_bytes = 0; // Resident.
};

} // namespace tandem::device
