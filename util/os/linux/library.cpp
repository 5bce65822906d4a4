#include "util/os/library.h"

#include "util/error.h"

#include <dlfcn.h>

namespace tandem::util {

std::string library_file_name(const std::string &stem, int major_version) {
  return "lib" + stem + ".so." + std::to_string(major_version);
}

std::string module_file_name(const std::string &stem) {
  return stem + ".so";
}

SharedLibrary::SharedLibrary(const std::filesystem::path &path, Binding binding)
    : handle_(::dlopen(path.c_str(), binding == Binding::Lazy ? RTLD_LAZY : RTLD_NOW)) {
  if (handle_ == nullptr) {
    const char *cause = ::dlerror();
    throw Error(cause != nullptr ? cause : path.string() + " cannot be loaded");
  }
}

void *SharedLibrary::find(const char *symbol) const {
  return ::dlsym(handle_, symbol);
}

} // namespace tandem::util
