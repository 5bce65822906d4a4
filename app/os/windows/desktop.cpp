#include "../desktop.h"

#include "win32.h"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <iostream>

namespace tandem::os {

// The console is the shell's too, so it is left as it was found.
void show_utf8() {
  static const UINT usual = ::GetConsoleOutputCP();
  if (usual != 0 && ::SetConsoleOutputCP(CP_UTF8) != 0) {
    std::atexit([] { ::SetConsoleOutputCP(usual); });
  }
  // The C runtime would pass on one byte at a time, and take each for a letter of its own locale.
  for (std::FILE *stream : {stdout, stderr}) {
    const int number = ::_fileno(stream);
    if (DWORD mode = 0;
        ::GetConsoleMode(reinterpret_cast<HANDLE>(::_get_osfhandle(number)), &mode) != 0) {
      ::_setmode(number, _O_BINARY);
      std::setvbuf(stream, nullptr, _IOFBF, 1 << 14);
      (stream == stdout ? std::cout : std::cerr) << std::unitbuf;
    }
  }
}

bool stderr_is_terminal() {
  const HANDLE console = ::GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return ::GetConsoleMode(console, &mode) != 0 &&
         ::SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::size_t terminal_width() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  return ::GetConsoleScreenBufferInfo(::GetStdHandle(STD_ERROR_HANDLE), &screen) != 0
             ? screen.srWindow.Right - screen.srWindow.Left + 1
             : 80;
}

Shell usual_shell() {
  return Shell::PowerShell;
}

bool stdout_is_pipe() {
  return ::GetFileType(::GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE;
}

std::filesystem::path interface_font() {
  std::array<wchar_t, MAX_PATH> windows{};
  ::GetWindowsDirectoryW(windows.data(), windows.size());
  const std::filesystem::path file = std::filesystem::path(windows.data()) / "Fonts/segoeui.ttf";
  std::error_code ignored;
  return std::filesystem::exists(file, ignored) ? file : "";
}

} // namespace tandem::os
