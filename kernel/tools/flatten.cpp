// Build tool: writes an OpenCL program as one text, with its includes in place and no comments,
// indentation or unused code. FEATURES is a mask to specialise it for; the default is all.
//
// usage: tandem-flatten SOURCE_ROOT PROGRAM.cl OUTPUT [FEATURES]
// Writes OUTPUT.cl, and OUTPUT.inc, which is the same text as a C++ string literal.
#include "kernel/host/specialise.h"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>

namespace {

namespace fs = std::filesystem;

// Kernel sources have no string that contains a comment marker.
std::string without_comments(std::string line) {
  for (auto open = line.find("/*"); open != std::string::npos; open = line.find("/*")) {
    const auto close = line.find("*/", open);
    if (close == std::string::npos) {
      throw std::runtime_error("a /* comment must end on its line: " + line);
    }
    line.erase(open, close + 2 - open);
  }
  return line.substr(0, line.find("//"));
}

std::string with_single_spaces(const std::string &line) {
  std::istringstream words(line);
  std::string joined;
  for (std::string word; words >> word;) {
    joined += (joined.empty() ? "" : " ") + word;
  }
  return joined;
}

void append_file(const fs::path &root, const fs::path &name, std::set<fs::path> &seen,
                 std::string &text) {
  if (!seen.insert(name).second) {
    return;
  }
  std::ifstream file(root / name);
  if (!file) {
    throw std::runtime_error("cannot read " + (root / name).string());
  }
  const std::string include = "#include \"";
  for (std::string raw; std::getline(file, raw);) {
    const std::string line = with_single_spaces(without_comments(raw));
    if (line.starts_with(include)) {
      append_file(root, line.substr(include.size(), line.size() - include.size() - 1), seen, text);
    } else if (!line.empty() && line != "#pragma once" && !line.starts_with("#include <") &&
               line != "KERNEL_BEGIN" && line != "KERNEL_END") {
      text += line + '\n';
    }
  }
}

void write(const std::string &path, const std::string &text) {
  std::ofstream file(path);
  if (!(file << text << std::flush)) {
    throw std::runtime_error("cannot write " + path);
  }
}

} // namespace

int main(int count, char **arguments) try {
  if (count != 4 && count != 5) {
    throw std::runtime_error("usage: tandem-flatten SOURCE_ROOT PROGRAM.cl OUTPUT [FEATURES]");
  }
  std::set<fs::path> seen;
  std::string whole;
  append_file(arguments[1], arguments[2], seen, whole);
  const auto features = static_cast<std::uint32_t>(count == 5 ? std::stoul(arguments[4]) : ~0U);
  const std::string text = tandem::kernel::squeeze(tandem::kernel::specialise(whole, features));
  const std::string output = arguments[3];
  write(output + ".cl", text);
  write(output + ".inc", "R\"opencl(" + text + ")opencl\"sv\n");
  return 0;
} catch (const std::exception &error) {
  std::cerr << "tandem-flatten: " << error.what() << '\n';
  return 1;
}
