// The programs name files as the library does. This is the one part of it that they link
// themselves.
#pragma once

#include "../../util/os/paths.h"

namespace tandem::os {

using util::absolute_path;
using util::file_exists;
using util::file_type_of;
using util::make_folders;
using util::names_in;
using util::normal_path;
using util::path_from;
using util::resolved_path;
using util::system_path;
using util::time_of_writing;

} // namespace tandem::os
