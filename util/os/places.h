// Where the system keeps things.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tandem::util {

// Empty if the variable is not set.
std::string environment_variable(const char *name);

// The library or program that this function is linked into. Both are empty if they are not known.
std::filesystem::path file_of_this_code();
std::filesystem::path file_of_this_program();

// For all programs of this user. With no private place, it names a folder that cannot be made.
std::filesystem::path user_cache_folder();

bool has_opencl_loader();

// The ICD files, or the library, that the OpenCL loader is set to use.
std::vector<std::string> installed_icds();

// The libraries of drivers that have no ICD file. Empty if the user has chosen the drivers.
std::vector<std::string> unregistered_icds();

// A file that is rewritten whenever a library is installed.
std::filesystem::path library_index_file();

} // namespace tandem::util
