// Collada, through Assimp. That crashes or hangs on some files, so it runs in a process of its own,
// tandem-assimp, whose sources are in helper/.
#pragma once

#include "scene/import/import.h"

namespace tandem::scene {

// What Assimp may take to parse a file.
struct AssimpLimits {
  static AssimpLimits for_file_of(double bytes);

  double seconds = 0;
  double resident_bytes = 0;
};

Scene read_collada(const std::filesystem::path &path, util::Log &log);
Scene read_collada(const std::filesystem::path &path, AssimpLimits limits, util::Log &log);

} // namespace tandem::scene
