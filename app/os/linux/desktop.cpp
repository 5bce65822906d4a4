#include "../desktop.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace tandem::os {

// Its terminals do that by themselves.
void show_utf8() {}

bool stderr_is_terminal() {
  const char *kind = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t terminal_width() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

Shell usual_shell() {
  return Shell::Posix;
}

bool stdout_is_pipe() {
  std::error_code ignored;
  return std::filesystem::is_fifo("/dev/stdout", ignored);
}

std::filesystem::path interface_font() {
  for (const char *file :
       {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
        "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf"}) {
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
      return file;
    }
  }
  return {};
}

} // namespace tandem::os
