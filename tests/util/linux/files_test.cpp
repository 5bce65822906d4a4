#include "support/errors.h"
#include "support/temporary_folder.h"
#include "util/file_finder.h"
#include "util/os/linux/posix.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

namespace tandem::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using util::read_file;
using util::write_file;

TEST(Files, AReplacedFileKeepsItsPermissions) {
  TemporaryFolder folder;
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("picture", "old"), owner_only);
  write_file(folder / "picture", "new");
  EXPECT_EQ(fs::status(folder / "picture").permissions(), owner_only);
}

TEST(Files, ALinkIsFollowedWhetherOrNotItsTargetExists) {
  const TemporaryFolder folder;
  fs::create_symlink("target", folder / "link");
  for (const char *bytes : {"first", "second"}) {
    write_file(folder / "link", bytes);
    ASSERT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_file(folder / "target"), bytes);
  }
}

TEST(Files, APipeIsWrittenInPlaceAndNeverRead) {
  const TemporaryFolder folder;
  const std::string pipe = folder / "pipe";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  EXPECT_EQ(input_error_of([&] { read_file(pipe); }),
            pipe + ": cannot read: it is not a regular file");
  const util::Handle reader(::open(pipe.c_str(), O_RDONLY | O_NONBLOCK));
  write_file(pipe, "abc");
  std::array<char, 8> received{};
  EXPECT_EQ(::read(util::number_of(reader), received.data(), received.size()), 3);
}

TEST(FileFinder, ALackOfDescriptorsIsNoMissingFile) {
  TemporaryFolder folder;
  folder.write("wood.png", "");
  util::Log log;
  rlimit usual{};
  ::getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit none = {0, usual.rlim_max};
  ::setrlimit(RLIMIT_NOFILE, &none);
  EXPECT_THAT([&] { util::FileFinder(log).find(folder.path(), "WOOD.PNG"); },
              testing::ThrowsMessage<util::Error>(HasSubstr("Too many open files")));
  ::setrlimit(RLIMIT_NOFILE, &usual);
}

} // namespace
} // namespace tandem::test
