// What passes between the host and tandem-assimp.
#pragma once

namespace tandem::scene::assimp {

// The helper's environment names the file to read.
inline constexpr const char *model_variable = "TANDEM_ASSIMP_MODEL";

// The first byte of what the helper says. Text follows, and a zero byte ends it.
enum class Message : char {
  Info = 'i',
  Warning = 'w',
  Error = 'e',  // The text names the file.
  Parsed = 'p', // Assimp has done its part.
  Done = 'd',   // The scene comes with it, in shared memory.
};

} // namespace tandem::scene::assimp
