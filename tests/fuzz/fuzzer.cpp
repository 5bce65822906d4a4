// tandem-fuzz --target=NAME [--seeds=FOLDER] [libFuzzer's arguments]
// It first writes the target's seeds to that folder. With no target, it lists them.
#include "fuzz/targets.h"
#include "support/temporary_folder.h"

#include <cstdint>
#include <cstdio>
#include <span>

namespace {

const tandem::test::FuzzTarget *chosen_target = nullptr;

// libFuzzer ignores arguments that start with two dashes.
std::string option_value(std::span<char *> arguments, std::string_view start) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(start)) {
      return std::string(argument.substr(start.size()));
    }
  }
  return "";
}

} // namespace

extern "C" int LLVMFuzzerInitialize(const int *count, char ***values) {
  const std::span arguments(*values, static_cast<std::size_t>(*count));
  const std::string name = option_value(arguments, "--target=");
  for (const auto &target : tandem::test::fuzz_targets()) {
    chosen_target = target.name == name ? &target : chosen_target;
  }
  if (chosen_target == nullptr) {
    for (const auto &target : tandem::test::fuzz_targets()) {
      std::puts(target.name.c_str());
    }
    std::exit(name.empty() ? 0 : 2);
  }
  if (const std::string folder = option_value(arguments, "--seeds="); !folder.empty()) {
    int number = 0;
    for (const std::string &seed : chosen_target->seeds()) {
      tandem::util::write_file(folder + "/seed-" + std::to_string(number++), seed);
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *bytes, std::size_t size) {
  static const tandem::test::TemporaryFolder folder;
  chosen_target->run({reinterpret_cast<const char *>(bytes), size}, folder.path());
  return 0;
}
