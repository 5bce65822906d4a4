// Build tool: writes an OpenCL program as one text, with its includes in place and no comments,
// indentation or unused functions, since some drivers crash on long sources.
//
// usage: tandem-flatten SOURCE_ROOT PROGRAM.cl OUTPUT
// Writes OUTPUT.cl, and OUTPUT.inc, which is the same text as a C++ string literal.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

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

std::vector<std::string> words_in(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, ' ');
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

// A function, or one line outside any.
struct Piece {
  std::string function;
  std::string text;
};

// A function starts with KERNEL_FN, and ends with a brace in the first column.
void append_file(const fs::path &root, const fs::path &name, std::set<fs::path> &seen,
                 std::vector<Piece> &pieces) {
  if (!seen.insert(name).second) {
    return;
  }
  std::ifstream file(root / name);
  if (!file) {
    throw std::runtime_error("cannot read " + (root / name).string());
  }
  const std::string include = "#include \"";
  bool in_function = false;
  for (std::string raw; std::getline(file, raw);) {
    const std::string line = with_single_spaces(without_comments(raw));
    if (line.starts_with(include)) {
      append_file(root, line.substr(include.size(), line.size() - include.size() - 1), seen,
                  pieces);
    } else if (!line.empty() && line != "#pragma once" && !line.starts_with("#include <")) {
      if (!in_function) {
        in_function = line.starts_with("KERNEL_FN ") && line.find('(') != std::string::npos;
        pieces.push_back({in_function ? words_in(line.substr(0, line.find('('))).back() : ""});
      }
      pieces.back().text += line + '\n';
      in_function = in_function && raw != "}";
    }
  }
}

// Without the functions that nothing calls.
std::string join_needed(const std::vector<Piece> &pieces) {
  std::set<std::string> needed = {""};
  for (std::size_t before = 0; before != needed.size();) {
    before = needed.size();
    for (const Piece &piece : pieces) {
      if (needed.contains(piece.function)) {
        const std::vector<std::string> words = words_in(piece.text);
        needed.insert(words.begin(), words.end());
      }
    }
  }
  std::string text;
  for (const Piece &piece : pieces) {
    text += needed.contains(piece.function) ? piece.text : "";
  }
  return text;
}

void write(const std::string &path, const std::string &text) {
  std::ofstream file(path);
  if (!(file << text << std::flush)) {
    throw std::runtime_error("cannot write " + path);
  }
}

} // namespace

int main(int count, char **arguments) try {
  if (count != 4) {
    throw std::runtime_error("usage: tandem-flatten SOURCE_ROOT PROGRAM.cl OUTPUT");
  }
  std::set<fs::path> seen;
  std::vector<Piece> pieces;
  append_file(arguments[1], arguments[2], seen, pieces);
  const std::string text = join_needed(pieces);
  const std::string output = arguments[3];
  write(output + ".cl", text);
  write(output + ".inc", "R\"opencl(" + text + ")opencl\"\n");
  return 0;
} catch (const std::exception &error) {
  std::cerr << "tandem-flatten: " << error.what() << '\n';
  return 1;
}
