// The installed OpenCL drivers (ICDs), as the system's loader finds them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tandem::util {

bool has_opencl_loader();

// The ICD files, or the library, that the OpenCL loader is set to use.
std::vector<std::string> installed_icds();

// The libraries of drivers that have no ICD file. Empty if the user has chosen the drivers.
std::vector<std::string> unregistered_icds();

// A file that is rewritten whenever a library is installed.
std::filesystem::path library_index_file();

// The cl_platform_id of each platform of the driver that OCL_ICD_VENDORS names, asked of the driver
// itself. Nothing if it names none, or if the loader heeds that variable.
std::optional<std::vector<void *>> platforms_of_chosen_icd();

} // namespace tandem::util
