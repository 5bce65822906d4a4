// Reading and writing whole files. Failures are InputErrors that name the file and the cause.
#pragma once

#include "util/os/file.h"

#include <limits>

namespace tandem::util {

// Empty if the variable is not set.
std::string environment_variable(const char *name);

// Up to `most` bytes of a regular file.
std::string read_file(const std::filesystem::path &path,
                      std::size_t most = std::numeric_limits<std::size_t>::max());

// Through an OutputFile, so that the file is always whole.
void write_file(const std::filesystem::path &path, std::string_view bytes);

// A file of this installation, such as "bin/tandem-worker", wherever that was moved.
// TANDEM_HOME names another.
std::filesystem::path installed_file(const std::filesystem::path &relative);

} // namespace tandem::util
