// Reading and writing whole files. Failures are InputErrors that name the file and the cause.
#pragma once

#include "util/os/file.h"
#include "util/os/places.h"

#include <limits>

namespace tandem::util {

// Up to `most` bytes of a regular file.
std::string read_file(const std::filesystem::path &path,
                      std::size_t most = std::numeric_limits<std::size_t>::max());

// Through an OutputFile, so that the file is always whole.
void write_file(const std::filesystem::path &path, std::string_view bytes);

// A file of this installation, such as "lib/tandem", wherever that was moved.
// TANDEM_HOME names another.
std::filesystem::path installed_file(const std::filesystem::path &relative);
// One in bin/, such as "tandem-worker".
std::filesystem::path installed_program(const std::string &name);

} // namespace tandem::util
