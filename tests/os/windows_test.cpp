// What only Windows has.
#include "support/errors.h"
#include "support/temporary_folder.h"
#include "util/os/paths.h"
#include "util/os/windows/win32.h"

#include <gmock/gmock.h>

#include <fstream>

namespace tandem::test {
namespace {

TEST(LongName, CoversDrivesSharesAndBothSlashes) {
  EXPECT_EQ(util::long_name("C:/a/../b\\c"), LR"(\\?\C:\b\c)");
  EXPECT_EQ(util::long_name(R"(\\server\share/a)"), LR"(\\?\UNC\server\share\a)");
  EXPECT_EQ(util::long_name(R"(\\?\C:\a)"), LR"(\\?\C:\a)");
}

// Wine takes long names in any form, so only this shows what Windows would be given.
TEST(LongName, IsWhatLibrariesAreGivenForADeepFile) {
  const std::wstring deep = L"C:\\" + std::wstring(200, L'a') + L"\\" + std::wstring(100, L'b');
  EXPECT_EQ(util::system_path(deep).native(), LR"(\\?\)" + deep);
  EXPECT_EQ(util::system_path("near/by.png"), "near/by.png");
}

TEST(Paths, AShareIsNotBelowAnyFolder) {
  EXPECT_EQ(util::path_from("C:/scene", R"(\\server\share\a.png)").native(),
            LR"(\\server\share\a.png)");
  EXPECT_EQ(util::absolute_path("//server/share/a/../b").native(), LR"(\\server\share\b)");
  EXPECT_EQ(util::normal_path("//server/share/a/../b").native(), LR"(\\server\share\b)");
}

TEST(Paths, ANameNeedNotBeUtf8) {
  EXPECT_EQ(util::path_from({}, "caf\xe9.png").native(), L"caf\ufffd.png");
}

TEST(Replacing, TheNewFileIsKeptIfAnotherProgramHoldsTheOld) {
  TemporaryFolder folder;
  const std::ifstream holder(folder.write("picture", "old"));
  const std::string error = input_error_of([&] { util::write_file(folder / "picture", "new"); });
  ASSERT_THAT(error, testing::HasSubstr("The new file is whole"));
  EXPECT_EQ(util::read_file(folder / error.substr(error.rfind(' ') + 1)), "new");
}

TEST(Replacing, AColonIsRefusedAtOnce) {
  EXPECT_THAT(input_error_of([] { util::require_writable("shot 12:30.png"); }),
              testing::HasSubstr("colon"));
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
