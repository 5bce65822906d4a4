// Build tool: writes an OpenCL program as one text, with its includes in place and no comments,
// indentation or code for the host.
//
// usage: tandem-flatten SOURCE_ROOT PROGRAM.cl OUTPUT [FEATURES]
// Without FEATURES it writes OUTPUT.inc, a C++ string literal that is yet to be specialised. With
// that mask it writes OUTPUT.cl, the text that a driver gets for a scene with those features.
#include "kernel/host/program_table.h"
#include "kernel/host/short_names.h"
#include "kernel/host/specialise.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;
using namespace tandem::kernel;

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

// Resolves `#ifdef __OPENCL_C_VERSION__` and its opposite, and leaves all other conditions alone.
std::string without_host_code(const std::string &text) {
  enum class Branch { Other, ForOpenCl, ForHost };
  std::vector<Branch> open;
  std::string kept;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("#if")) {
      open.push_back(line == "#ifdef __OPENCL_C_VERSION__"    ? Branch::ForOpenCl
                     : line == "#ifndef __OPENCL_C_VERSION__" ? Branch::ForHost
                                                              : Branch::Other);
    }
    const bool is_condition =
        line.starts_with("#if") || line.starts_with("#el") || line == "#endif";
    const bool is_resolved = is_condition && open.at(open.size() - 1) != Branch::Other;
    if (!is_resolved && std::ranges::count(open, Branch::ForHost) == 0) {
      kept += line + '\n';
    } else if (is_resolved && line.starts_with("#elif")) {
      throw std::runtime_error("a condition on the language must have no #elif: " + line);
    } else if (is_resolved && line == "#else") {
      open.back() = open.back() == Branch::ForHost ? Branch::ForOpenCl : Branch::ForHost;
    }
    if (line == "#endif") {
      open.pop_back();
    }
  }
  return kept;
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
  const std::string text = squeeze(without_unused_pieces(without_host_code(whole)));
  const std::string output = arguments[3];
  if (count == 4) {
    write(output + ".inc", "R\"opencl(" + text + ")opencl\"sv\n");
    return 0;
  }
  Features features = std::stoull(arguments[4]);
  for (const ProgramRow &row : program_table) {
    features = row.name == fs::path(arguments[2]).stem() ? row.features_of(features) : features;
  }
  write(output + ".cl", with_short_names(specialise(text, features)));
  return 0;
} catch (const std::exception &error) {
  std::cerr << "tandem-flatten: " << error.what() << '\n';
  return 1;
}
