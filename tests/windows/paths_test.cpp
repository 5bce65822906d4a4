// What only Windows has.
#include "support/temporary_folder.h"
#include "util/os/windows/win32.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

TEST(LongName, CoversDrivesSharesAndBothSlashes) {
  EXPECT_EQ(util::long_name("C:/a/../b\\c"), LR"(\\?\C:\b\c)");
  EXPECT_EQ(util::long_name(R"(\\server\share/a)"), LR"(\\?\UNC\server\share\a)");
  EXPECT_EQ(util::long_name(R"(\\?\C:\a)"), LR"(\\?\C:\a)");
}

TEST(LongName, AFileMayLieDeeperThan260Characters) {
  const TemporaryFolder folder;
  std::filesystem::path deep = folder.path();
  for (int i = 0; i < 4; i++) {
    deep /= std::string(100, 'd');
    ASSERT_NE(::CreateDirectoryW(util::long_name(deep).c_str(), nullptr), 0);
  }
  util::write_file(deep / "file", "deep");
  EXPECT_EQ(util::read_file(deep / "file"), "deep");
}

TEST(Devices, NulIsWrittenInPlace) {
  util::OutputFile file("NUL");
  EXPECT_FALSE(file.can_rewrite());
  file.write("gone");
  file.finish();
}

TEST(Cache, IsUnderLocalAppData) {
  ::SetEnvironmentVariableW(L"LOCALAPPDATA", L"C:\\Zoë");
  EXPECT_EQ(util::user_cache_folder(), L"C:\\Zoë");
}

} // namespace
} // namespace tandem::test
