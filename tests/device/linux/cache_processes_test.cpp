// The cache among processes that are forked, limited and killed.
#include "../binary_cache_fixture.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace tandem::device {
namespace {

using namespace std::chrono_literals;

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

} // namespace
} // namespace tandem::device
