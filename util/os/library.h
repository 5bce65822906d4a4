// Shared libraries that are opened at run time.
#pragma once

#include <filesystem>
#include <string>

namespace tandem::util {

// The name of its file, as this system forms it.
std::string library_file_name(const std::string &stem, int major_version);
// The same for a plug-in of Tandem's own.
std::string module_file_name(const std::string &stem);

// It is never unloaded, since a library may keep threads of its own.
class SharedLibrary {
public:
  // Lazy binding is quicker, but a function that is missing then ends the process when called.
  enum class Binding { Lazy, Now };

  // A bare name is looked for wherever the system looks. Throws a util::Error of the system's text.
  SharedLibrary(const std::filesystem::path &path, Binding binding);

  // Null if there is no such function or variable.
  [[nodiscard]] void *find(const char *symbol) const;

private:
  void *handle_;
};

} // namespace tandem::util
