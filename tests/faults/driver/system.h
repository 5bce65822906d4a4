// What the faulty driver needs of the system. Each has a file of its name.
#pragma once

#include <cstdint>
#include <string>

namespace faults {

// Returns where the text ended in the file, or 1 if it failed. No two callers get the same.
std::int64_t append_atomically(const std::string &path, const std::string &text);

int process_id();
void lower_thread_priority();
// To touch it is a crash.
void *forbidden_page();
void kill_process();
// Windows has no fork(), so there it runs in this process.
void run_in_child(void (*work)());

} // namespace faults
