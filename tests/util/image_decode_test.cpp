// Files that write_image() does not make: those of other programs, and those that lie.
#include "support/errors.h"
#include "support/temporary_folder.h"
#include "util/image/decode.h"

#include <gmock/gmock.h>
#include <png.h>
#include <webp/encode.h>

#include <cstdio>

// It needs <cstdio> first.
#include <jpeglib.h>

namespace tandem::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;
using Octets = std::vector<std::uint8_t>;

std::vector<double> decoded(const std::string &file) {
  const util::Raster image = util::decode_image(file, "image");
  std::vector<double> values;
  values.reserve(image.bytes.size());
  for (const std::byte byte : image.bytes) {
    values.push_back(std::to_integer<int>(byte));
  }
  return values;
}

// Each row is `row`. `adjust` may add chunks.
std::string png_file(int width, int height, int bits, int kind, Octets row,
                     void (*adjust)(png_structp, png_infop) = nullptr,
                     int interlace = PNG_INTERLACE_NONE) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, std::size_t count) {
    static_cast<std::string *>(png_get_io_ptr(writer))->append(bytes, bytes + count);
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, width, height, bits, kind, interlace, 0, 0);
  if (adjust != nullptr) {
    adjust(png, info);
  }
  std::vector<png_bytep> rows(height, row.data());
  png_write_info(png, info);
  png_write_image(png, rows.data());
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return file;
}

// One row of pixels.
std::string jpeg_file(J_COLOR_SPACE given, J_COLOR_SPACE stored, int channels, Octets row,
                      const Octets &exif = {}) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  Octets file(4096);
  unsigned char *start = file.data();
  unsigned long size = file.size();
  jpeg_mem_dest(&jpeg, &start, &size);
  jpeg.image_width = row.size() / channels;
  jpeg.image_height = 1;
  jpeg.input_components = channels;
  jpeg.in_color_space = given;
  jpeg_set_defaults(&jpeg);
  jpeg_set_colorspace(&jpeg, stored);
  jpeg_set_quality(&jpeg, 100, TRUE);
  jpeg_start_compress(&jpeg, TRUE);
  if (!exif.empty()) {
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif.data(), exif.size());
  }
  JSAMPLE *pixels = row.data();
  jpeg_write_scanlines(&jpeg, &pixels, 1);
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return {start, start + size};
}

std::string grey_jpeg() {
  return jpeg_file(JCS_GRAYSCALE, JCS_GRAYSCALE, 1, {40, 200});
}

// A red pixel with no alpha at all, and a blue one with some.
std::string webp_file() {
  Octets pixels = {255, 0, 0, 0, 0, 0, 200, 51};
  WebPConfig settings;
  WebPPicture picture;
  WebPMemoryWriter writer;
  EXPECT_TRUE(WebPConfigInit(&settings) && WebPPictureInit(&picture));
  WebPMemoryWriterInit(&writer);
  settings.lossless = settings.exact = picture.use_argb = picture.height = 1;
  picture.width = 2;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &writer;
  EXPECT_TRUE(WebPPictureImportRGBA(&picture, pixels.data(), 8) && WebPEncode(&settings, &picture));
  std::string file(writer.mem, writer.mem + writer.size);
  WebPPictureFree(&picture);
  WebPMemoryWriterClear(&writer);
  return file;
}

std::string through_openimageio(const std::string &format) {
  const TemporaryFolder folder;
  util::Raster image = {1, 300, 3};
  for (int i = 0; i < 900; i++) {
    image.bytes.push_back(static_cast<std::byte>(i % 251));
  }
  util::write_image(folder / "image", format, image);
  return util::read_file(folder / "image");
}

std::string patched(std::string file, std::size_t place, const Octets &bytes) {
  std::copy(bytes.begin(), bytes.end(), file.begin() + static_cast<std::ptrdiff_t>(place));
  return file;
}

TEST(ImageDecoding, PalettesAndFewBitsAreExpanded) {
  const auto add_palette = [](png_structp png, png_infop info) {
    const png_color colors[] = {{10, 20, 30}, {40, 50, 60}};
    const png_byte alpha = 0;
    png_set_PLTE(png, info, colors, 2);
    png_set_tRNS(png, info, &alpha, 1, nullptr);
  };
  EXPECT_THAT(decoded(png_file(2, 1, 1, PNG_COLOR_TYPE_PALETTE, {0x80}, add_palette)),
              ElementsAre(40, 50, 60, 255, 10, 20, 30, 0));
  EXPECT_THAT(decoded(png_file(4, 1, 2, PNG_COLOR_TYPE_GRAY, {0x1b})),
              ElementsAre(0, 85, 170, 255));
}

TEST(ImageDecoding, TheStartOfAFileShowsThatItIsOpaque) {
  const auto add_clear_color = [](png_structp png, png_infop info) {
    const png_color_16 black{};
    png_set_tRNS(png, info, nullptr, 0, &black);
  };
  const std::string opaque = png_file(1, 1, 8, PNG_COLOR_TYPE_RGB, {1, 2, 3});
  EXPECT_FALSE(util::may_have_alpha(opaque));
  EXPECT_FALSE(util::may_have_alpha(jpeg_file(JCS_GRAYSCALE, JCS_GRAYSCALE, 1, {7})));
  EXPECT_TRUE(util::may_have_alpha(opaque.substr(0, 33)));
  EXPECT_TRUE(util::may_have_alpha(png_file(1, 1, 8, PNG_COLOR_TYPE_GRAY_ALPHA, {1, 2})));
  EXPECT_TRUE(util::may_have_alpha(png_file(1, 1, 8, PNG_COLOR_TYPE_GRAY, {1}, add_clear_color)));
}

TEST(ImageDecoding, InterlacingAndGammaChangeNothing) {
  const auto add_gamma = [](png_structp png, png_infop info) { png_set_gAMA(png, info, 0.1); };
  EXPECT_THAT(
      decoded(png_file(3, 2, 8, PNG_COLOR_TYPE_GRAY, {9, 99, 199}, add_gamma, PNG_INTERLACE_ADAM7)),
      ElementsAre(9, 99, 199, 9, 99, 199));
}

TEST(ImageDecoding, CmykBecomesRgb) {
  for (const J_COLOR_SPACE stored : {JCS_CMYK, JCS_YCCK}) {
    EXPECT_THAT(decoded(jpeg_file(JCS_CMYK, stored, 4, {250, 100, 0, 204})),
                Pointwise(DoubleNear(2), {200, 80, 0}));
  }
}

TEST(ImageDecoding, ExifOrientationIsIgnored) {
  const Octets upside_down = {'E', 'x', 'i', 'f', 0, 0, 'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0,
                              18,  1,   3,   0,   1, 0, 0,   0,   3,  0, 0, 0, 0, 0, 0, 0};
  EXPECT_THAT(decoded(jpeg_file(JCS_GRAYSCALE, JCS_GRAYSCALE, 1, {40, 200}, upside_down)),
              Pointwise(DoubleNear(2), {40, 200}));
}

TEST(ImageDecoding, AJpegMayLackItsEndMarker) {
  const std::string file = grey_jpeg();
  EXPECT_EQ(decoded(file.substr(0, file.size() - 2)), decoded(file));
}

TEST(ImageDecoding, WebpKeepsTheColorUnderItsAlpha) {
  EXPECT_THAT(decoded(webp_file()), ElementsAre(255, 0, 0, 0, 0, 0, 200, 51));
}

TEST(ImageDecoding, OtherFormatsNeedNeitherFileNorName) {
  for (const char *format : {"tga", "bmp"}) {
    const std::vector<double> values = decoded(through_openimageio(format));
    ASSERT_EQ(values.size(), 900U) << format;
    EXPECT_THAT((std::array{values[0], values[2], values[899]}), ElementsAre(0, 2, 899 % 251))
        << format;
  }
  const util::Raster radiance =
      util::decode_image("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x82", "");
  EXPECT_NEAR(reinterpret_cast<const float *>(radiance.bytes.data())[1], 1, 0.01);

  // The pixels, and then tags for the size, depth, kind, place and length, of one short each.
  std::string tiff("II*\0\12\0\0\0ab\6\0", 12);
  for (const auto &[tag, value] : {std::pair{0, 2}, {1, 1}, {2, 8}, {6, 1}, {17, 8}, {23, 2}}) {
    tiff += {static_cast<char>(tag), 1, 3, 0, 1, 0, 0, 0, static_cast<char>(value), 0, 0, 0};
  }
  EXPECT_THAT(decoded(tiff + std::string(4, 0)), ElementsAre('a', 'b'));

  // Its flags, size and pitch; then 24 bits a pixel, with a mask for each colour.
  std::string surface = patched("DDS " + std::string(124, 0) + "abc", 4,
                                {124, 0, 0, 0, 15, 16, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 3});
  surface = patched(surface, 76, {32, 0,   0, 0, 64,  0, 0, 0,   0, 0, 0, 0, 24, 0, 0, 0, 0,
                                  0,  255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0, 0,  0, 0, 0, 16});
  EXPECT_THAT(decoded(surface), ElementsAre('c', 'b', 'a'));
}

TEST(ImageDecoding, TheStartOfAFileTellsItsFormat) {
  // Targa, plain and run-length encoded, with and without alpha, and with the longest comment.
  for (const std::uint8_t kind : {2, 10}) {
    for (const std::uint8_t bits : {24, 32}) {
      const std::string header = {
          '\xff', 0, static_cast<char>(kind), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4,
          0,      4, static_cast<char>(bits), 0};
      EXPECT_EQ(util::image_format(header + std::string(util::image_signature_bytes, 'a')), "tga");
    }
  }
  EXPECT_EQ(util::image_format(webp_file()), "webp");
  for (const std::string &other :
       {std::string(600, 0), std::string(600, 'a'), std::string("RIFF....WAVEfmt ")}) {
    EXPECT_EQ(util::image_format(other), "");
  }
}

TEST(ImageDecoding, AbsurdSizesAreRefusedFromTheHeader) {
  const std::string png = png_file(1, 1, 8, PNG_COLOR_TYPE_GRAY, {0});
  const std::string jpeg = grey_jpeg();
  for (const std::string &file :
       {patched(png, 16, {0, 0, 0x75, 0x30, 0, 0, 0x75, 0x30}), patched(png, 16, Octets(8, 255)),
        patched(jpeg, jpeg.find("\xff\xc0") + 5, {0x75, 0x30, 0x75, 0x30}),
        patched(jpeg, jpeg.find("\xff\xc0") + 5, Octets(4, 255)),
        patched(webp_file(), 21, {255, 255, 255, 15}),
        patched(through_openimageio("tga"), 12, Octets(4, 0x7f)),
        patched(through_openimageio("bmp"), 18, Octets(8, 0x7f)),
        std::string("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 30000 +X 30000\n")}) {
    SCOPED_TRACE(util::image_format(file));
    EXPECT_THROW(decoded(file), util::AbsurdImage);
    EXPECT_THAT(input_error_of([&] { decoded(file); }),
                testing::StartsWith("image: the image claims"));
  }
}

TEST(ImageDecoding, APlainImageMayBeLargeThoughItsFileIsSmall) {
  const std::string file = png_file(4096, 4096, 1, PNG_COLOR_TYPE_GRAY, Octets(512));
  ASSERT_LT(file.size(), 4096U);
  EXPECT_EQ(util::decode_image(file, "").bytes.size(), 4096U * 4096);
}

TEST(ImageDecoding, DamageIsReportedAndNothingIsPrinted) {
  testing::internal::CaptureStderr();
  for (const std::string &file :
       {png_file(3, 1, 8, PNG_COLOR_TYPE_GRAY, {1, 2, 3}), grey_jpeg(), webp_file()}) {
    for (std::size_t place = 4; place < file.size(); place++) {
      for (const std::string &damaged : {file.substr(0, place), patched(file, place, {0x02})}) {
        const std::string error = input_error_of([&] { util::decode_image(damaged, "image"); });
        EXPECT_TRUE(error.starts_with("image: ") || damaged.size() > file.size() / 2) << error;
      }
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

} // namespace
} // namespace tandem::test
