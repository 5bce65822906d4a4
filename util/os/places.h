// Where the system keeps things.
#pragma once

#include <filesystem>
#include <string>

namespace tandem::util {

// Empty if the variable is not set.
std::string environment_variable(const char *name);

// The library or program that this function is linked into. Both are empty if they are not known.
std::filesystem::path file_of_this_code();
std::filesystem::path file_of_this_program();

// For all programs of this user. With no private place, it names a folder that cannot be made.
std::filesystem::path user_cache_folder();

} // namespace tandem::util
