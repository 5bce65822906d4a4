#include "device/cache/binary_cache.h"
#include "support/temporary_folder.h"
#include "util/files.h"
#include "util/md5.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace tandem::device {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

// The child exits with 0 if `work` returns true.
template <class Work> pid_t in_child(Work work) {
  const pid_t id = ::fork();
  if (id == 0) {
    std::_Exit(work() ? 0 : 1);
  }
  return id;
}

int status_of(pid_t child) {
  int status = -1;
  ::waitpid(child, &status, 0);
  return status;
}

class BinaryCacheTest : public testing::Test {
protected:
  void put(const std::string &name, const std::string &content) {
    cache.write(util::md5(name), EntryKind::Verified, name, content);
  }
  [[nodiscard]] std::optional<std::string> get(const std::string &name) const {
    return cache.read(util::md5(name), EntryKind::Verified);
  }
  [[nodiscard]] fs::path file_of(const std::string &name, const char *extension = ".bin") const {
    return cache.folder() / (util::md5(name) + extension);
  }
  static void make_older(const fs::path &path, std::chrono::hours age) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - age);
  }

  void remember(Phase phase, FaultKind kind, double limit = 0) {
    Fault fault(phase, kind, "the reason");
    fault.limit = limit;
    cache.clear();
    cache.remember_fault(util::md5("fault"), "a label", fault);
  }
  [[nodiscard]] std::optional<Fault> recalled(const DriverLimits &limits = {10, 5, 1000}) const {
    try {
      cache.throw_remembered_fault(util::md5("fault"), limits);
      return std::nullopt;
    } catch (const Fault &fault) {
      return fault;
    }
  }

  static constexpr std::size_t max_bytes = 1000000;
  test::TemporaryFolder temporary;
  std::vector<std::string> warnings;
  util::Log log{[this](util::LogLevel, const std::string &line) { warnings.push_back(line); }};
  BinaryCache cache{temporary.path() / "a caché", log, max_bytes};
};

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

TEST_F(BinaryCacheTest, AFullDiskKeepsTheOldEntryAndSparesTheHost) {
  put("a", "old");
  const pid_t child = in_child([&] {
    const rlimit limit = {1000, 1000};
    ::setrlimit(RLIMIT_FSIZE, &limit);
    put("a", std::string(5000, 'x'));
    return warnings.size() == 1;
  });
  EXPECT_EQ(status_of(child), 0);
  EXPECT_EQ(get("a"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(cache.folder()), {}), 1);
}

TEST_F(BinaryCacheTest, AWriterThatIsKilledLeavesAWholeEntryAndLitterThatExpires) {
  const std::string first(max_bytes / 2, 'a');
  const std::string second(max_bytes / 3, 'b');
  put("a", first);
  const auto litter = [&] { return std::distance(fs::directory_iterator(cache.folder()), {}) - 1; };
  for (int round = 0; round < 50 || (round < 2000 && litter() == 0); round++) {
    const auto left_before = litter();
    const pid_t writer = in_child([&]() -> bool {
      while (true) {
        put("a", second);
        put("a", first);
      }
    });
    // However late the writer starts, the kill comes at some point after its first write began.
    while (litter() <= left_before) {
      std::this_thread::yield();
    }
    std::this_thread::sleep_for(round % 2 * (round % 10) * 100us);
    ::kill(writer, SIGKILL);
    status_of(writer);
    ASSERT_TRUE(get("a") == first || get("a") == second);
  }
  ASSERT_GT(litter(), 0) << "no kill came during a write";
  EXPECT_EQ(cache.entries().size(), 1);
  for (const fs::directory_entry &file : fs::directory_iterator(cache.folder())) {
    make_older(file, 2h);
  }
  put("a", first);
  EXPECT_EQ(litter(), 0);
}

TEST_F(BinaryCacheTest, SixteenProcessesTakeTurnsAtAKey) {
  constexpr int processes = 16;
  put("count", "");
  std::array<pid_t, processes> children{};
  for (pid_t &child : children) {
    child = in_child([&] {
      const util::NumberedLock lock = cache.lock_for(util::md5("count"));
      while (!lock.try_lock()) {
        if (!get("count")) {
          return false;
        }
        std::this_thread::sleep_for(1ms);
      }
      const std::string before = get("count").value_or("damaged");
      std::this_thread::sleep_for(5ms);
      put("count", before + "x");
      return true;
    });
  }
  for (const pid_t child : children) {
    EXPECT_EQ(status_of(child), 0);
  }
  EXPECT_EQ(get("count"), std::string(processes, 'x'));
}

TEST_F(BinaryCacheTest, ALockHoldsOnlyItsKeyEvenWithinAProcess) {
  const util::NumberedLock held = cache.lock_for(util::md5("a"));
  ASSERT_TRUE(held.try_lock());
  EXPECT_FALSE(cache.lock_for(util::md5("a")).try_lock());
  EXPECT_TRUE(cache.lock_for(util::md5("b")).try_lock());
}

} // namespace
} // namespace tandem::device
