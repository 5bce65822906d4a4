#include "binary_cache_fixture.h"
#include "util/files.h"

namespace tandem::device {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(BinaryCacheTest, GivesBackAnyBytesUnderTheirOwnKeyAndKind) {
  const std::string content("\n\0\xff\n\n", 5);
  put("two\nlines", content);
  EXPECT_EQ(get("two\nlines"), content);
  EXPECT_EQ(get("other"), std::nullopt);
  EXPECT_EQ(cache.read(util::md5("two\nlines"), EntryKind::Unverified), std::nullopt);
}

TEST_F(BinaryCacheTest, AnyChangedOrMissingByteIsAMiss) {
  put("a", "some content");
  const std::string whole = util::read_file(file_of("a"));
  for (std::size_t i = 0; i < whole.size(); i++) {
    std::string changed = whole;
    changed[i] ^= 1;
    for (const std::string &damaged : {changed, whole.substr(0, i)}) {
      util::write_file(file_of("a"), damaged);
      ASSERT_EQ(get("a"), std::nullopt) << "at byte " << i;
    }
  }
}

TEST_F(BinaryCacheTest, AnEntryUnderAnotherKeyIsAMiss) {
  put("a", "content");
  fs::rename(file_of("a"), file_of("b"));
  EXPECT_EQ(get("b"), std::nullopt);
}

TEST_F(BinaryCacheTest, TheSizeBoundDropsWhatWasUsedLongestAgo) {
  const std::string content(max_bytes * 3 / 10, 'x');
  auto age = 10h;
  for (const char *name : {"used", "oldest", "newer"}) {
    put(name, content);
    make_older(file_of(name), age--);
  }
  ASSERT_TRUE(get("used"));
  put("newest", content);
  EXPECT_FALSE(get("oldest"));
  EXPECT_TRUE(get("used") && get("newer") && get("newest"));
}

TEST_F(BinaryCacheTest, LeavesOtherFilesAlone) {
  put("a", "content");
  util::write_file(cache.folder() / "holiday.bin", std::string(2 * max_bytes, 'x'));
  put("b", "content");
  EXPECT_EQ(cache.clear(), 2);
  EXPECT_TRUE(cache.entries().empty());
  EXPECT_TRUE(fs::exists(cache.folder() / "holiday.bin"));
}

TEST_F(BinaryCacheTest, RemembersAFaultUntilItExpires) {
  remember(Phase::Launch, FaultKind::Crash);
  const Fault fault = recalled().value_or(Fault(Phase::Start, FaultKind::Error, "forgotten"));
  EXPECT_EQ(fault.phase, Phase::Launch);
  EXPECT_EQ(fault.kind, FaultKind::Crash);
  EXPECT_STREQ(fault.what(), "the reason");
  EXPECT_TRUE(fault.remembered);
  make_older(file_of("fault", ".fault"), 8 * 24h);
  EXPECT_FALSE(recalled());
}

TEST_F(BinaryCacheTest, OnlyWideningTheLimitThatWasHitForgets) {
  remember(Phase::Build, FaultKind::Timeout, 10);
  EXPECT_TRUE(recalled({10, 50, 9000}));
  EXPECT_FALSE(recalled({11, 5, 1000}));
  remember(Phase::Read, FaultKind::Timeout, 5);
  EXPECT_TRUE(recalled({100, 5, 9000}));
  EXPECT_FALSE(recalled({10, 6, 1000}));
  remember(Phase::Build, FaultKind::MemoryCeiling, 1000);
  EXPECT_TRUE(recalled({100, 50, 1000}));
  EXPECT_FALSE(recalled({10, 5, 1001}));
}

TEST_F(BinaryCacheTest, DoesNotRememberWhatSaysNothingOfTheDriver) {
  remember(Phase::Context, FaultKind::Busy);
  EXPECT_FALSE(recalled());
  remember(Phase::Allocate, FaultKind::TooSmall);
  EXPECT_FALSE(recalled());
  remember(Phase::Start, FaultKind::Crash);
  EXPECT_FALSE(recalled());
}

TEST_F(BinaryCacheTest, AFolderThatCannotBeMadeGivesOneWarning) {
  util::write_file(cache.folder(), "a file");
  put("a", "content");
  put("b", "content");
  EXPECT_EQ(get("a"), std::nullopt);
  EXPECT_TRUE(cache.lock_for(util::md5("a")).try_lock());
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("cannot write to the cache")));
}

TEST_F(BinaryCacheTest, ALockHoldsOnlyItsKeyEvenWithinAProcess) {
  const util::NumberedLock held = cache.lock_for(util::md5("a"));
  ASSERT_TRUE(held.try_lock());
  EXPECT_FALSE(cache.lock_for(util::md5("a")).try_lock());
  EXPECT_TRUE(cache.lock_for(util::md5("b")).try_lock());
}

} // namespace
} // namespace tandem::device
