#include "support/errors.h"
#include "support/temporary_folder.h"
#include "util/log.h"
#include "util/md5.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::StartsWith;
using util::read_file;
using util::write_file;

std::ptrdiff_t count_files(const TemporaryFolder &folder) {
  return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
}

TEST(Files, BytesComeBackAsTheyWereWritten) {
  TemporaryFolder folder;
  const std::string bytes = std::string(10000, '\0') + "\r\n\xff";
  EXPECT_EQ(read_file(folder.write("long", bytes)), bytes);
  EXPECT_EQ(read_file(folder / "long", 3), bytes.substr(0, 3));
  EXPECT_EQ(read_file(folder.write("empty", "")), "");
}

TEST(Files, WritingReplacesByRenameAndLeavesNothingElse) {
  TemporaryFolder folder;
  fs::create_hard_link(folder.write("picture", "old"), folder / "held");
  write_file(folder / "picture", "new");
  EXPECT_EQ(read_file(folder / "picture"), "new");
  EXPECT_EQ(read_file(folder / "held"), "old");
  EXPECT_EQ(count_files(folder), 2);
}

TEST(Files, FailuresNameTheFileAndLeaveNothingBehind) {
  const TemporaryFolder folder;
  const std::string lost = folder / "no/file";
  EXPECT_THAT(input_error_of([&] { read_file(lost); }), StartsWith(lost + ": cannot read: "));
  EXPECT_THAT(input_error_of([&] { write_file(lost, ""); }), StartsWith(lost + ": cannot write: "));
  EXPECT_EQ(input_error_of([&] { util::require_writable(folder.path()); }),
            folder.path().string() + ": cannot write: it is a folder");
  util::require_writable(folder / "fine");
  EXPECT_EQ(count_files(folder), 0);
}

TEST(Md5, GivesTheAnswersOfRfc1321) {
  EXPECT_EQ(util::md5(""), "d41d8cd98f00b204e9800998ecf8427e");
  EXPECT_EQ(util::md5("abc"), "900150983cd24fb0d6963f7d28e17f72");
  EXPECT_EQ(util::md5("1234567890123456789012345678901234567890"
                      "1234567890123456789012345678901234567890"),
            "57edf4a22be3c955ac49da2e2107b67a");
}

TEST(Md5, FieldsDoNotRunTogether) {
  EXPECT_NE(util::md5_of_fields({"ab", "c"}), util::md5_of_fields({"a", "bc"}));
  EXPECT_NE(util::md5_of_fields({"a", ""}), util::md5_of_fields({"a"}));
}

TEST(Log, ReportsOnlyTheFirstPlaceOfAMessage) {
  std::vector<std::string> lines;
  util::Log log([&](util::LogLevel, const std::string &line) { lines.push_back(line); });
  log.warn_once({"a.xml", 3}, "odd");
  log.warn_once({"a.xml", 9}, "odd");
  log.warn_once({}, "other");
  EXPECT_THAT(lines, ElementsAre("a.xml:3: odd", "other"));
}

} // namespace
} // namespace tandem::test
