#include "util/files.h"

#include "util/os/paths.h"
#include "util/os/process.h"

#include <algorithm>

namespace tandem::util {

namespace fs = std::filesystem;

std::string read_file(const fs::path &path, std::size_t most) {
  const InputFile file(path);
  // Files that the system makes up as they are read claim to be empty.
  constexpr std::size_t min_buffer = 4096;
  std::string bytes(std::min(std::max(file.size(), min_buffer), most), '\0');
  bytes.resize(file.read(0, bytes));
  return bytes;
}

void write_file(const fs::path &path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.finish();
}

fs::path installed_file(const fs::path &relative) {
  const std::string home = environment_variable("TANDEM_HOME");
  if (!home.empty()) {
    return home / relative;
  }
  // The library is in lib/, unless a bundler has taken it elsewhere; the program is then in bin/.
  const fs::path above_code = file_of_this_code().parent_path().parent_path();
  const fs::path above_program = file_of_this_program().parent_path().parent_path();
  const bool has_moved =
      !file_exists(above_code / "lib/tandem") && file_exists(above_program / "lib/tandem");
  return (has_moved ? above_program : above_code) / relative;
}

fs::path installed_program(const std::string &name) {
  return installed_file("bin") / program_file_name(name);
}

} // namespace tandem::util
