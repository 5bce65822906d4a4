#include "util/os/paths.h"

#include "support/temporary_folder.h"

#include <gmock/gmock.h>

#include <thread>

namespace tandem::test {
namespace {

namespace fs = std::filesystem;

TEST(Paths, FoldersMayBeDeeperThan260Characters) {
  const TemporaryFolder folder;
  const std::string step(100, 'd');
  const fs::path deep = folder.path() / step / step / step / step;
  util::make_folders(deep / "below");
  util::write_file(deep / "é 日", "deep");

  std::error_code error;
  EXPECT_THAT(util::names_in(deep, error), testing::UnorderedElementsAre("below", "é 日"));
  EXPECT_FALSE(error);
  EXPECT_EQ(util::file_type_of(deep / "below", error), fs::file_type::directory);
  EXPECT_TRUE(util::is_file(deep / "é 日"));
  EXPECT_EQ(fs::file_size(util::system_path(deep / "é 日")), 4);
  EXPECT_TRUE(fs::remove(util::system_path(deep / "é 日")));
  EXPECT_FALSE(util::file_exists(deep / "é 日"));
}

TEST(Paths, WhatIsMissingHasNoNamesAndNoTime) {
  const TemporaryFolder folder;
  std::error_code error;
  EXPECT_THAT(util::names_in(folder / "none", error), testing::IsEmpty());
  EXPECT_TRUE(error);
  EXPECT_EQ(util::time_of_writing(folder / "none"), fs::file_time_type::min());
}

TEST(Paths, TimesOfWritingAreFinerThanASecondAndOnTheFileClock) {
  TemporaryFolder folder;
  const auto start = fs::file_time_type::clock::now() - std::chrono::minutes(1);
  auto last = start;
  for (int i = 0; i < 3; i++) {
    const auto written = util::time_of_writing(folder.write("file", ""));
    EXPECT_GT(written, std::exchange(last, written));
    std::this_thread::sleep_for(std::chrono::milliseconds(40));
  }
  EXPECT_LT(last, fs::file_time_type::clock::now() + std::chrono::minutes(1));
}

TEST(Paths, AFileHasOnePlaceBeforeAndAfterItIsWritten) {
  TemporaryFolder folder;
  const fs::path before = util::resolved_path(folder / "./new/file");
  EXPECT_EQ(util::resolved_path(folder.write("new/file", "")), before);
}

} // namespace
} // namespace tandem::test
