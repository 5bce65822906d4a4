// Helper processes, channels and locks, the same on every system.
#include "support/errors.h"
#include "support/temporary_folder.h"
#include "util/os/locks.h"
#include "util/os/process.h"
#include "util/stopwatch.h"

#include <gmock/gmock.h>

#include <cstring>
#include <thread>

namespace tandem::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using util::ChildProcess;

// Only a broken system takes this long.
constexpr double patience_seconds = 60;

ChildProcess start(const std::string &action, const std::string &text = "", int count = 1) {
  return {util::file_of_this_program().replace_filename(util::program_file_name("os-test-child")),
          {{"ACTION", action}, {"TEXT", text}, {"COUNT", std::to_string(count)}}};
}

template <class Condition> bool eventually(const Condition &holds) {
  for (const util::Stopwatch watch; watch.seconds() < patience_seconds;) {
    if (holds()) {
      return true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return false;
}

std::string ending_of(const ChildProcess &child) {
  return eventually([&] { return child.ending().has_value(); }) ? child.ending().value_or("")
                                                                : "(it runs on)";
}

std::string line_from(ChildProcess &child) {
  std::string line;
  EXPECT_TRUE(eventually([&] {
    child.channel().wait(false, 1);
    child.channel().receive_some(line);
    return line.ends_with('\n');
  })) << child.output();
  return line;
}

bool is_free(const std::string &path) {
  return input_error_of([&] { const util::FileLock lock(path); }) == "(nothing was thrown)";
}

TEST(Channel, CarriesFarMoreThanItHolds) {
  std::string bytes(5'000'000, '\n');
  for (std::size_t i = 0; i + 1 < bytes.size(); i++) {
    bytes[i] = static_cast<char>(11 + i % 239);
  }
  ChildProcess child = start("echo");
  std::string_view rest = bytes;
  ASSERT_TRUE(eventually([&] {
    rest.remove_prefix(child.channel().send_some(rest, nullptr));
    return rest.empty();
  }));
  EXPECT_TRUE(line_from(child) == bytes);
  EXPECT_EQ(ending_of(child), "exited with status 7");
}

TEST(Channel, NeverBlocksOnAChildThatDoesNotRead) {
  ChildProcess child = start("grow", "1");
  const std::string bytes(100'000, 'x');
  std::size_t total = 0;
  for (int i = 0; i < 1000; i++) {
    total += child.channel().send_some(bytes, nullptr);
  }
  EXPECT_LT(total, 100 * bytes.size());
  child.kill();
  std::string ignored;
  EXPECT_TRUE(eventually([&] {
    child.channel().receive_some(ignored);
    return child.channel().is_closed();
  }));
}

TEST(Channel, SharedMemoryGoesBothWaysAndOutlivesItsMaker) {
  const util::SharedMemory memory(3);
  std::memcpy(memory.bytes().data(), "abc", 3);
  ChildProcess child = start("reverse");
  ASSERT_EQ(child.channel().send_some("\n", &memory), 1);
  EXPECT_EQ(ending_of(child), "exited with status 7");
  line_from(child);
  const auto text_of = [](const util::SharedMemory &shared) {
    return std::string(reinterpret_cast<char *>(shared.bytes().data()), shared.bytes().size());
  };
  EXPECT_EQ(text_of(child.channel().take_attachment()), "cba");
  EXPECT_EQ(text_of(memory), "!bc");
  EXPECT_THROW(child.channel().take_attachment(), util::Error);
}

TEST(ChildProcess, GetsUnicodeVariablesAndItsOutputIsKept) {
  ChildProcess child = start("print", "Zoë 日本 😀");
  EXPECT_EQ(ending_of(child), "exited with status 7");
  EXPECT_EQ(child.output(), "Zoë 日本 😀");
}

TEST(ChildProcess, IsNotHeldUpByOutputThatNobodyReads) {
  EXPECT_EQ(ending_of(start("print", std::string(1000, 'x'), 5000)), "exited with status 7");
}

TEST(ChildProcess, AnAbortIsToldFromAnExit) {
  EXPECT_THAT(ending_of(start("crash")), StartsWith("died with "));
}

TEST(ChildProcess, AMissingProgramIsNamed) {
  EXPECT_THAT([] { const ChildProcess child("no-such-program", {}); },
              testing::ThrowsMessage<util::Error>(HasSubstr("cannot start no-such-program: ")));
}

TEST(ChildProcess, ItsMemoryIsMeasured) {
  ChildProcess child = start("grow", "200000000");
  line_from(child);
  EXPECT_GT(child.usage().resident_bytes, 2e8);
  EXPECT_GT(child.usage().page_faults, 0);
}

TEST(ChildProcess, ItsOwnChildrenEndWithIt) {
  const TemporaryFolder folder;
  ChildProcess child = start("start-a-locker", folder / "file");
  line_from(child);
  EXPECT_EQ(input_error_of([&] { const util::FileLock lock(folder / "file"); }),
            folder / "file" + ": another render is using it");
  child.kill();
  EXPECT_TRUE(eventually([&] { return is_free(folder / "file"); }));
}

TEST(ChildProcess, AKillInMidWriteLeavesTheOldFile) {
  TemporaryFolder folder;
  ChildProcess child = start("write", folder.write("picture", "old"));
  line_from(child);
  child.kill();
  EXPECT_EQ(util::read_file(folder / "picture"), "old");
}

TEST(Locks, ANumberHasOneOwner) {
  const TemporaryFolder folder;
  std::optional<util::NumberedLock> first(std::in_place, folder / "locks", 5);
  const util::NumberedLock second(folder / "locks", 5);
  EXPECT_TRUE(first->try_lock());
  EXPECT_FALSE(second.try_lock());
  EXPECT_TRUE(util::NumberedLock(folder / "locks", 6).try_lock());
  first.reset();
  EXPECT_TRUE(second.try_lock());
}

} // namespace
} // namespace tandem::test
