#include "support/errors.h"
#include "support/rasters.h"
#include "support/temporary_folder.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using util::ChannelType;
using util::Raster;

// 32 by 24 pixels.
template <class Channel> Raster pattern(int channels, ChannelType type, int period) {
  std::vector<Channel> values(std::size_t{32} * 24 * channels);
  for (std::size_t i = 0; i < values.size(); i++) {
    values[i] = static_cast<Channel>(i * i % period);
  }
  Raster image = make_raster(32, channels, type, values);
  image.premultiplied = type == ChannelType::Half || type == ChannelType::Float;
  return image;
}

// The file's name does not give its format away.
Raster round_trip(const Raster &image, const std::string &format) {
  const TemporaryFolder folder;
  util::write_image(folder / "image", format, image);
  return util::read_image(folder / "image");
}

void expect_lossless(const Raster &image, const std::string &format) {
  const Raster back = round_trip(image, format);
  EXPECT_EQ(std::tie(back.width, back.height, back.channels, back.type),
            std::tie(image.width, image.height, image.channels, image.type));
  EXPECT_TRUE(back.bytes == image.bytes);
  if (image.channels % 2 == 0) {
    EXPECT_EQ(back.premultiplied, image.premultiplied);
  }
}

TEST(Image, PngIsLossless) {
  for (int channels = 1; channels <= 4; channels++) {
    SCOPED_TRACE(channels);
    expect_lossless(pattern<std::uint8_t>(channels, ChannelType::Byte, 251), "png");
    expect_lossless(pattern<std::uint16_t>(channels, ChannelType::Short, 65521), "png");
  }
}

TEST(Image, ExrIsLossless) {
  for (const int channels : {1, 3, 4}) {
    SCOPED_TRACE(channels);
    expect_lossless(pattern<std::uint16_t>(channels, ChannelType::Half, 0x7bff), "exr");
    expect_lossless(pattern<float>(channels, ChannelType::Float, 1000003), "exr");
  }
}

TEST(Image, JpegIsClose) {
  const Raster image = pattern<std::uint8_t>(3, ChannelType::Byte, 251);
  const Raster back = round_trip(image, "jpg");
  ASSERT_EQ(back.bytes.size(), image.bytes.size());
  double error = 0;
  for (std::size_t i = 0; i < image.bytes.size(); i++) {
    error += std::abs(std::to_integer<int>(image.bytes[i]) - std::to_integer<int>(back.bytes[i]));
  }
  EXPECT_LT(error / static_cast<double>(image.bytes.size()), 8);
}

TEST(Image, ATruncatedFileIsRefusedWithItsName) {
  TemporaryFolder folder;
  for (const char *format : {"png", "jpg", "exr"}) {
    util::write_image(folder / "whole", format, pattern<std::uint8_t>(3, ChannelType::Byte, 251));
    const std::string whole = util::read_file(folder / "whole");
    for (const std::size_t length : {std::size_t{8}, std::size_t{40}, whole.size() * 3 / 4}) {
      SCOPED_TRACE(testing::Message() << length << " bytes of " << format);
      const std::string cut = folder.write("cut", whole.substr(0, length));
      EXPECT_THAT(input_error_of([&] { util::read_image(cut); }),
                  StartsWith(cut + ": cannot decode the image: "));
    }
  }
}

TEST(Image, WhatIsNoImageIsRefused) {
  TemporaryFolder folder;
  for (const char *bytes : {"", "<html>"}) {
    EXPECT_THAT(input_error_of([&] { util::read_image(folder.write("page.png", bytes)); }),
                HasSubstr("page.png: not a PNG, JPEG"));
  }
}

} // namespace
} // namespace tandem::test
