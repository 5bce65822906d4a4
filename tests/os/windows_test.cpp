// What only Windows has.
#include "support/errors.h"
#include "support/temporary_folder.h"
#include "util/os/library.h"
#include "util/os/paths.h"
#include "util/os/places.h"
#include "util/os/windows/win32.h"

#include <gmock/gmock.h>

#include <array>
#include <fstream>
#include <sddl.h>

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
  input_error_of([&] { util::write_file(folder / "picture", "first"); });
  const std::string error = input_error_of([&] { util::write_file(folder / "picture", "new"); });
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / ""), {}), 2);
  ASSERT_THAT(error, testing::HasSubstr("The new file is whole"));
  EXPECT_EQ(util::read_file(folder / error.substr(error.rfind(' ') + 1)), "new");
}

TEST(Replacing, APrivateFileStaysPrivate) {
  TemporaryFolder folder;
  const std::string file = folder.write("picture", "old");
  const auto access_list = [&] {
    std::array<char, 4096> list{};
    DWORD size = 0;
    EXPECT_TRUE(::GetFileSecurityA(file.c_str(), DACL_SECURITY_INFORMATION, list.data(),
                                   list.size(), &size));
    return std::string(list.data(), size);
  };
  const std::string usual = access_list();
  PSECURITY_DESCRIPTOR administrators_only = nullptr;
  ASSERT_TRUE(::ConvertStringSecurityDescriptorToSecurityDescriptorA(
      "D:P(A;;FA;;;BA)", SDDL_REVISION_1, &administrators_only, nullptr));
  ASSERT_TRUE(::SetFileSecurityA(file.c_str(), DACL_SECURITY_INFORMATION, administrators_only));
  ::LocalFree(administrators_only);
  const std::string chosen = access_list();
  ASSERT_NE(chosen, usual);
  util::write_file(file, "new");
  EXPECT_EQ(access_list(), chosen);
}

TEST(SharedLibrary, FindsTheRuntimeThatBlenderKeepsToItself) {
  TemporaryFolder folder;
  std::filesystem::create_directory(folder / "blender.crt");
  // Any DLL can stand in for both.
  std::filesystem::create_directory(folder / "blender.shared");
  const auto any = util::file_of_this_program().replace_filename("os-test-library.dll");
  std::filesystem::copy_file(any, folder / "blender.crt/vcruntime140_1.dll");
  std::filesystem::copy_file(any, folder / "blender.shared/denoiser.dll");
  const util::SharedLibrary library(folder / "blender.shared/denoiser.dll",
                                    util::SharedLibrary::Binding::Now);
  const HMODULE runtime = ::GetModuleHandleW(L"vcruntime140_1.dll");
  std::array<char, MAX_PATH> file{};
  ::GetModuleFileNameA(runtime, file.data(), file.size());
  EXPECT_THAT(file.data(), testing::EndsWith("blender.crt\\vcruntime140_1.dll"));
  ::FreeLibrary(runtime);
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
