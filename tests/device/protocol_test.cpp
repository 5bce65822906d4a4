#include "device/worker/protocol.h"

#include <gtest/gtest.h>

#include <cstring>
#include <random>

namespace tandem::device {
namespace {

constexpr std::size_t length_at = 4;
constexpr std::size_t kind_at = 8;
constexpr std::size_t fields_at = 12;

std::string sample_reply() {
  const DeviceInfo card = {.name = "a card", .type = DeviceType::Gpu, .memory_bytes = 1ULL << 40};
  return encode<Reply>(reply::Devices{{card, {}}, {"", std::string("a\0b", 3)}});
}

std::string with_number(std::string bytes, std::size_t at, std::size_t value) {
  const auto number = static_cast<std::uint32_t>(value);
  std::memcpy(&bytes[at], &number, sizeof(number));
  return bytes;
}

bool is_refused(std::string bytes) {
  try {
    take_message<Reply>(bytes);
    return false;
  } catch (const util::Error &) {
    return true;
  }
}

TEST(Protocol, MessagesArriveWholeAndInOrder) {
  std::string bytes = sample_reply() + encode<Reply>(reply::Done{});
  const auto listed = std::get<reply::Devices>(take_message<Reply>(bytes).value_or(Reply{}));
  ASSERT_EQ(listed.devices.size(), 2);
  EXPECT_EQ(listed.devices[0].name, "a card");
  EXPECT_EQ(listed.devices[0].memory_bytes, 1ULL << 40);
  EXPECT_EQ(listed.problems, (std::vector<std::string>{"", std::string("a\0b", 3)}));
  EXPECT_TRUE(std::holds_alternative<reply::Done>(take_message<Reply>(bytes).value_or(listed)));
  EXPECT_TRUE(bytes.empty());
}

TEST(Protocol, ABatchKeepsItsMask) {
  Batch batch = {1, 2, 3, 4, {1, 0, 1}};
  std::string bytes = encode<Request>(request::Render{batch});
  auto received = std::get<request::Render>(take_message<Request>(bytes).value_or(Request{}));
  EXPECT_EQ(received.batch.fields(), batch.fields());
}

TEST(Protocol, APartOfAMessageWaitsForTheRest) {
  const std::string whole = sample_reply();
  for (std::size_t size = 0; size < whole.size(); size++) {
    std::string part = whole.substr(0, size);
    ASSERT_FALSE(take_message<Reply>(part));
    ASSERT_EQ(part.size(), size);
  }
}

TEST(Protocol, MalformedMessagesAreRefused) {
  const std::string whole = sample_reply();
  const std::size_t length = whole.size() - kind_at;
  EXPECT_TRUE(is_refused("a driver's chatter"));
  EXPECT_TRUE(is_refused(with_number(whole, length_at, UINT32_MAX)));
  EXPECT_TRUE(is_refused(with_number(whole + "x", length_at, length + 1)));
  EXPECT_TRUE(is_refused(with_number(whole, kind_at, std::variant_size_v<Reply>)));
  EXPECT_TRUE(is_refused(with_number(whole, fields_at, UINT32_MAX)));
  for (std::size_t shorter = 0; shorter < length; shorter++) {
    ASSERT_TRUE(is_refused(with_number(whole, length_at, shorter))) << shorter;
  }
}

TEST(Protocol, DamagedBytesAreRefusedOrReadAsTheyStand) {
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 20000; round++) {
    std::string damaged = sample_reply();
    for (int i = 0; i <= round % 3; i++) {
      damaged[random() % damaged.size()] = static_cast<char>(random());
    }
    if (std::string rest = damaged; is_refused(damaged)) {
      refused++;
    } else if (const std::optional<Reply> reply = take_message<Reply>(rest)) {
      ASSERT_EQ(encode(*reply) + rest, damaged);
    }
  }
  EXPECT_GT(refused, 1000);
}

} // namespace
} // namespace tandem::device
