#include "util/file_finder.h"

#include "support/temporary_folder.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

using testing::HasSubstr;

std::vector<std::string> warnings_of_finding(const std::vector<std::string> &references) {
  TemporaryFolder folder;
  const std::string file = folder.write("wood.png", "");
  std::vector<std::string> lines;
  util::Log log([&](util::LogLevel, const std::string &line) { lines.push_back(line); });
  util::FileFinder finder(log);
  for (const std::string &reference : references) {
    EXPECT_EQ(finder.find(folder.path(), reference).value().lexically_normal(), file);
  }
  return lines;
}

TEST(FileFinder, WarnsIfAGuessMakesOneFileOfTwo) {
  for (const std::vector<std::string> &references :
       {std::vector<std::string>{"wood.png", "/gone/chair/wood.png"},
        {"/gone/chair/wood.png", "./wood.png"},
        {"floor/wood.png", "/gone/chair/wood.png"}}) {
    EXPECT_THAT(warnings_of_finding(references),
                testing::ElementsAre(HasSubstr("there is no file '/gone/chair/wood.png'")));
  }
  EXPECT_THAT(warnings_of_finding({"wood.png", "WOOD.PNG", ".\\w%6Fod.png"}), testing::IsEmpty());
  EXPECT_THAT(warnings_of_finding({"C:\\me\\wood.png", "c:/Me/wood.png"}), testing::IsEmpty());
}

} // namespace
} // namespace tandem::test
