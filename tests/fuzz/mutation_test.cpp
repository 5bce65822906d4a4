// Any input gives a valid scene, or an InputError that names the file.
#include "fuzz/targets.h"
#include "support/temporary_folder.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace tandem::test {
namespace {

// The same with every standard library.
class Mutator {
public:
  std::string mutated(std::string input) {
    for (std::size_t count = 1 + below(2); count > 0 && !input.empty(); count--) {
      mutate(input);
    }
    return input;
  }

private:
  std::size_t below(std::size_t end) { return engine_() % end; }

  void mutate(std::string &input) {
    const std::size_t at = below(input.size());
    const std::size_t length = 1 + below(16);
    switch (below(8)) {
    case 0:
      input.resize(at);
      break;
    case 1:
      input.erase(at, length);
      break;
    case 2:
      input.insert(at, input.substr(below(input.size()), length));
      break;
    case 3:
      input[at] = static_cast<char>(input[at] ^ 1 << below(8));
      break;
    case 4:
      input.replace(at, 4, 4, "\x00\x7f\x80\xff"[below(4)]);
      break;
    default:
      change_number(input, at);
    }
  }

  void change_number(std::string &input, std::size_t from) {
    static constexpr std::array numbers = {
        "0",          "1",          "2",    "3",     "-1",    "255", "65536",
        "2147483647", "4294967296", "1e38", "1e-40", "1e999", "nan", "18446744073709551615"};
    const std::size_t start = input.find_first_of("0123456789", from);
    if (start != std::string::npos) {
      const std::size_t end = std::min(input.find_first_not_of("0123456789.", start), input.size());
      input.replace(start, end - start, numbers[below(numbers.size())]);
    }
  }

  std::mt19937 engine_{1};
};

class Mutations : public testing::TestWithParam<std::size_t> {};

TEST_P(Mutations, AreReadOrProperlyRefused) {
  constexpr int trials = 1500;
  const FuzzTarget &target = fuzz_targets()[GetParam()];
  const TemporaryFolder folder;
  const std::vector<std::string> seeds = target.seeds();
  for (const std::string &seed : seeds) {
    ASSERT_TRUE(target.run(seed, folder.path())) << testing::PrintToString(seed);
  }
  Mutator mutator;
  int accepted = 0;
  for (int i = 0; i < trials; i++) {
    const std::string input = mutator.mutated(seeds[i % seeds.size()]);
    ASSERT_NO_THROW(accepted += target.run(input, folder.path())) << testing::PrintToString(input);
  }
  // Otherwise the changes would be too harsh or too mild to test much.
  EXPECT_GT(accepted, trials / 20);
  EXPECT_LT(accepted, trials - trials / 20);
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Mutations, testing::Range(std::size_t{0}, fuzz_targets().size()),
                         [](const auto &test) { return fuzz_targets()[test.param].name; });

} // namespace
} // namespace tandem::test
