// The parsers that we wrote, as libFuzzer and the mutation test feed them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tandem::test {

// It parts the files of one input. Those after the first are named 1 and 2, with an extension.
inline constexpr std::string_view next_file = "\n<next file>\n";

struct FuzzTarget {
  std::string name;
  // Each is accepted.
  std::vector<std::string> (*seeds)();
  // Whether the input is accepted. Anything but a proper refusal throws. It writes in the folder.
  bool (*run)(std::string_view input, const std::filesystem::path &folder);
};

const std::vector<FuzzTarget> &fuzz_targets();

} // namespace tandem::test
