#include "util/image/decode.h"

#include <gmock/gmock.h>
#include <zlib.h>
#include <zstd.h>

#include <random>

namespace tandem::test {
namespace {

using namespace std::string_literals;

template <class Number> void append(std::string &file, std::initializer_list<Number> numbers) {
  file.append(reinterpret_cast<const char *>(numbers.begin()), numbers.size() * sizeof(Number));
}

struct Ktx {
  std::uint32_t format = 37;
  std::uint32_t width = 1;
  std::uint32_t height = 1;
  std::vector<std::string> levels;
  std::uint32_t scheme = 0;
  std::string pair;

  [[nodiscard]] std::string packed(const std::string &level) const {
    std::string bytes(level.size() + 100, 0);
    uLongf size = bytes.size();
    if (scheme == 2) {
      size = ZSTD_compress(bytes.data(), size, level.data(), level.size(), 1);
    } else {
      compress(reinterpret_cast<Bytef *>(bytes.data()), &size,
               reinterpret_cast<const Bytef *>(level.data()), level.size());
    }
    return scheme == 0 ? level : bytes.substr(0, size);
  }

  [[nodiscard]] std::string file() const {
    const auto count = static_cast<std::uint32_t>(levels.size());
    const auto length = static_cast<std::uint32_t>(pair.size());
    const std::uint32_t descriptor = 80 + 24 * count;
    std::string head = "\xabKTX 20\xbb\r\n\x1a\n";
    append<std::uint32_t>(head, {format, 1, width, height, 0, 0, 1, count, scheme, descriptor, 28,
                                 descriptor + 28, 4 + length, 0, 0, 0, 0});
    std::string rest(28, 0);
    append(rest, {length});
    rest += pair;
    for (const std::string &level : levels) {
      append<std::uint64_t>(head, {descriptor + rest.size(), packed(level).size(), level.size()});
      rest += packed(level);
    }
    return head + rest;
  }

  [[nodiscard]] std::string pixels(int level = 0) const {
    const util::Raster image =
        util::decode_image(file(), "a.ktx2", false, [&](auto, auto) { return level; });
    return {reinterpret_cast<const char *>(image.bytes.data()), image.bytes.size()};
  }
};

TEST(Ktx2, GivesTheLevelThatIsAskedForUnderEachCompression) {
  for (const std::uint32_t scheme : {0, 2, 3}) {
    const Ktx ktx = {9, 4, 2, {"abcdefgh", "ij", "k"}, scheme};
    EXPECT_EQ(ktx.pixels(), "abcdefgh");
    EXPECT_EQ(ktx.pixels(1), "ij");
    EXPECT_EQ(ktx.pixels(7), "k");
  }
}

TEST(Ktx2, PutsChannelsAndRowsInOrder) {
  EXPECT_EQ((Ktx{50, 1, 1, {"bgra"}}.pixels()), "rgba");
  EXPECT_EQ((Ktx{16, 1, 1, {"rg"}}.pixels()), "rg\0"s);
  EXPECT_EQ((Ktx{16, 1, 1, {"la"}, 0, "KTXswizzle\0rrrg\0"s}.pixels()), "llla");
  EXPECT_EQ((Ktx{9, 1, 3, {"abc"}, 0, "KTXorientation\0ru\0"s}.pixels()), "cba");
}

TEST(Ktx2, KeepsItsBitDepth) {
  using util::ChannelType;
  for (const auto &[format, type] :
       {std::pair{91U, ChannelType::Short}, {97U, ChannelType::Half}, {109U, ChannelType::Float}}) {
    const util::Raster image =
        util::decode_image(Ktx{format, 1, 1, {std::string(16, 0)}}.file(), "");
    EXPECT_EQ(image.type, type);
    EXPECT_EQ(image.channels, 4);
  }
}

TEST(Ktx2, TellsOfLinearBytes) {
  std::string file = Ktx{37, 1, 1, {"rgba"}}.file();
  for (const char transfer : {'\1', '\2'}) {
    file[80 + 24 + 14] = transfer;
    EXPECT_EQ(util::declares_linear(file), transfer == 1);
  }
}

TEST(Ktx2, UnpacksBlocks) {
  // BC1 with red and blue, whose first two texels pick one each.
  EXPECT_EQ((Ktx{132, 2, 1, {"\x00\xf8\x1f\x00\x04\0\0\0"s}}.pixels()), "\xff\0\0\0\0\xff"s);
}

TEST(Ktx2, NamesWhatItCannotRead) {
  const auto problem = [](const Ktx &ktx) {
    try {
      return ktx.pixels();
    } catch (const util::InputError &error) {
      return std::string(error.what());
    }
  };
  EXPECT_THAT(problem({0, 4, 4, {"x"}}), testing::ContainsRegex("a.ktx2.*Basis Universal"));
  EXPECT_THAT(problem({157, 4, 4, {"x"}}), testing::HasSubstr("VkFormat 157"));
  EXPECT_THAT(problem({37, 4, 4, {"x"}}), testing::HasSubstr("cut short"));
  EXPECT_THAT(problem({37, 4, 4, {"x"}, 2}), testing::HasSubstr("damaged"));
  EXPECT_THAT(problem({37, 1U << 31, 1U << 31, {"x"}}), testing::HasSubstr("claims to be"));
}

TEST(Ktx2, ADamagedFileIsReadWholeOrRefused) {
  std::mt19937 random(1);
  int refused = 0;
  for (int i = 0; i < 3000; i++) {
    std::string file = Ktx{i % 2 == 0 ? 44U : 137U,
                           2,
                           2,
                           {std::string(16, 'a'), std::string(16, 'b')},
                           static_cast<std::uint32_t>(i % 3 == 0 ? 2 : 0),
                           "KTXswizzle\0gr01\0"s}
                           .file();
    file[12 + random() % (file.size() - 12)] =
        static_cast<char>(random() % 2 == 0 ? random() : random() % 4);
    try {
      const util::Raster image =
          util::decode_image(file, "", false, [&](auto, auto) { return i % 5; });
      ASSERT_EQ(image.bytes.size(),
                channel_bytes(image.type) * image.width * image.height * image.channels);
    } catch (const util::InputError &) {
      refused++;
    }
  }
  EXPECT_GT(refused, 100);
}

} // namespace
} // namespace tandem::test
