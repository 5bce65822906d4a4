// What a program shows itself on: the terminal, and the desktop's fonts.
#pragma once

#include <cstddef>
#include <filesystem>

namespace tandem::os {

// From then on, the terminal takes what is printed for UTF-8.
void show_utf8();

// Whether it takes the codes that redraw a line.
bool stderr_is_terminal();
// In letters.
std::size_t terminal_width();
bool stdout_is_pipe();

enum class Shell { Posix, PowerShell };
// What a new terminal runs.
Shell usual_shell();

// A TrueType file with Latin, Greek and Cyrillic letters. Empty if none is found.
std::filesystem::path interface_font();

} // namespace tandem::os
