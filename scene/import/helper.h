// Reading by a library that crashes or hangs on some files, and so runs in a process of its own.
#pragma once

#include "util/log.h"
#include "util/os/channel.h"

namespace tandem::scene {

// What the library may take to parse a file.
struct HelperLimits {
  static HelperLimits for_file_of(double bytes);

  double seconds = 0;
  double resident_bytes = 0;
};

struct HelperJob {
  const char *program; // In the installation's bin.
  const char *library;
  util::Place file;
  HelperLimits limits;
  const util::SharedMemory *input = nullptr;
};

// Throws util::InputError with the file and the cause.
util::SharedMemory run_helper(const HelperJob &job, util::Log &log);

} // namespace tandem::scene
