// Starting other programs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tandem::os {

std::filesystem::path this_program();

// Becomes that program, with the words that this one was given. Throws std::system_error.
[[noreturn]] void become(const std::filesystem::path &program, std::vector<std::string> words);

// What a shell command prints. Empty if it fails.
std::string answer_of(const std::string &command);

// Returns the script's exit status, or -1 if it was killed. Throws std::system_error without bash.
int run_bash(std::string script);

} // namespace tandem::os
