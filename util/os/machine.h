// What the machine is, what this process may use of it, and failures that are the machine's and not
// a file's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace tandem::util {

// As the processor calls itself.
std::string processor_name();
// With its version, for a report of a fault.
std::string system_name();

// The PCI vendor id of each graphics card, whether or not it has a driver.
std::vector<std::uint32_t> graphics_vendors();

// The machine's memory, or its container's limit.
double usable_memory_bytes();

// The fewest that the affinity mask, a CPU quota and a Slurm allocation allow.
int usable_cores();

// Whether this much could be allocated now. No memory is touched.
bool has_memory_for(std::size_t bytes);

// A hint that this memory is about to be written. A first write to a page costs several times as
// much as the copy, and this lets other threads bear that.
void prefault(void *start, std::size_t bytes);

// Throws util::Error if the machine failed, as with EIO or EMFILE. That is no InputError, so
// nothing stands in for the file: another machine would have read it.
void throw_if_machine_failed(const std::error_code &error, const std::filesystem::path &file);

} // namespace tandem::util
