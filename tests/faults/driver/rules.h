// What the faulty driver is told to do. $TANDEM_FAULTS holds rules, with commas between:
//
//   PLACE:ACTION[=VALUE][@FIRST[-[LAST]]]        such as  read:crash@3  or  film:scale=1.05@2-
//
// After the @ come the calls at that place that are hit, counted from 1 over all processes; without
// it, all are.
//
//   PLACE   icd, list, context, build, load, kernel, allocate, launch, read, release
//   ACTION  hang, spin, crash, abort, kill, thread-crash, eat-memory, child-eats-memory,
//           slow=SECONDS, error[=CODE], crash-over=BYTES (of a build's source)
//
//   PLACE   film (the read-back of a result)
//   ACTION  those above, and zeros, nan, miscount, scale=FACTOR, unread
//
//   PLACE   denoiser, denoise, denoise-on-cpu (see faulty_denoiser.cpp)
//   ACTION  the first ones, and zeros, nan, scale=FACTOR
//
//   PLACE   device (what it claims to be; calls are not counted)
//   ACTION  gpu, listed-twice, one-uuid, version=TEXT, buffer-limit=BYTES, memory=BYTES,
//           kernel-group=THREADS
//
// The folder $TANDEM_FAULT_STATE holds the counts, and two logs: "fired" has a line for each hit,
// and "builds" the length and options of each build from source.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace faults {

struct Rule {
  std::string place;
  std::string action;
  std::string value;
  std::int64_t first = 1;
  std::int64_t last = INT64_MAX;
};

// Counts a call at `place`, and returns the rules that hit it.
std::vector<Rule> hits_at(const std::string &place);

// The value of the rule device:NAME, if there is one.
std::optional<std::string> device_trait(const std::string &name);

void log_line(const std::string &file, const std::string &line);

} // namespace faults
