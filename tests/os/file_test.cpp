// Files and the machine, the same on every system.
#include "support/errors.h"
#include "support/temporary_folder.h"
#include "util/os/library.h"
#include "util/os/machine.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

TEST(OutputFile, ReplacesAFileWithAUnicodeNameAndLeavesNothingElse) {
  TemporaryFolder folder;
  const std::string path = folder.write("Zoë 日本/😀.exr", "old");
  const util::FileStamp old = util::FileStamp::of(path);
  util::OutputFile file(path);
  file.write("a\r\n");
  file.rewrite(0, "b");
  file.write("c");
  EXPECT_EQ(util::read_file(path), "old");
  file.finish();
  EXPECT_EQ(util::read_file(path), "b\r\nc");
  EXPECT_NE(util::FileStamp::of(path), old);
  std::vector<std::u8string> names;
  for (const auto &entry : std::filesystem::directory_iterator(folder / "Zoë 日本")) {
    names.push_back(entry.path().filename().u8string());
  }
  EXPECT_TRUE(names == std::vector<std::u8string>{u8"😀.exr"});
}

TEST(OutputFile, OneThatIsNotFinishedLeavesNothing) {
  const TemporaryFolder folder;
  util::OutputFile(folder / "picture").write("half");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(InputFile, StopsAtTheEndAndRefusesAFolder) {
  TemporaryFolder folder;
  const util::InputFile file(folder.write("file", "abc"));
  std::string bytes(8, '.');
  EXPECT_EQ(file.read(1, bytes), 2);
  EXPECT_EQ(bytes, "bc......");
  EXPECT_EQ(file.read(100, bytes), 0);
  EXPECT_THAT(input_error_of([&] { util::read_file(folder.path()); }),
              testing::EndsWith("it is not a regular file"));
  EXPECT_THAT(input_error_of([&] { util::read_file(folder / "absent"); }),
              testing::StartsWith(folder / "absent" + ": cannot read: "));
}

TEST(Machine, TellsWhatItCanGive) {
  EXPECT_GE(util::usable_cores(), 1);
  EXPECT_GT(util::usable_memory_bytes(), 1e8);
  EXPECT_TRUE(util::has_memory_for(1 << 20));
  EXPECT_FALSE(util::has_memory_for(std::size_t{1} << 60));
  EXPECT_EQ(util::file_of_this_code(), util::file_of_this_program());
  EXPECT_THROW(
      util::SharedLibrary(util::library_file_name("absent", 1), util::SharedLibrary::Binding::Now),
      util::Error);
}

} // namespace
} // namespace tandem::test
