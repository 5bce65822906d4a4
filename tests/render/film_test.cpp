#include "render/film.h"

#include <gmock/gmock.h>

namespace tandem::render {
namespace {

using testing::ElementsAre;

// For a film one pixel wide.
void add_row(Film &film, std::uint32_t row, std::uint32_t count, std::array<float, 4> sums) {
  std::vector<float> result(kernel::FILM_CHANNELS);
  std::copy(sums.begin(), sums.end(), &result[kernel::PASS_COMBINED]);
  result[kernel::PASS_SAMPLE_COUNT] = static_cast<float>(count);
  film.add({row, 1, 0, count}, result);
}

TEST(Film, EachPixelIsTheMeanOfItsOwnSamples) {
  Film film(1, 3, 1);
  add_row(film, 0, 1, {1, 2, 3, 1});
  add_row(film, 0, 3, {3, 6, 9, 0});
  add_row(film, 2, 2, {1, 1, 1, 0});
  EXPECT_THAT(film.image().pixels, ElementsAre(1, 2, 3, 0.75, 0, 0, 0, 0, 0.5, 0.5, 0.5, 1));
}

TEST(Film, CountsTheFewestSamplesOfAnyPixel) {
  Film film(1, 2, 1);
  add_row(film, 0, 5, {});
  EXPECT_EQ(film.samples(), 0);
  add_row(film, 1, 3, {});
  EXPECT_EQ(film.samples(), 3);
}

TEST(Film, ExposureScalesColourButNotAlpha) {
  Film film(1, 1, 4);
  add_row(film, 0, 2, {1, 2, 3, 1});
  EXPECT_THAT(film.image().pixels, ElementsAre(2, 4, 6, 0.5));
}

TEST(Film, ABatchLandsOnItsOwnRows) {
  constexpr std::size_t pixels = 6;
  Film film(3, 4, 1);
  std::vector<float> result(pixels * kernel::FILM_CHANNELS);
  for (std::size_t i = 0; i < pixels; i++) {
    result[kernel::PASS_COMBINED * pixels + 4 * i] = static_cast<float>(i + 1);
    result[kernel::PASS_SAMPLE_COUNT * pixels + i] = 1;
  }
  film.add({1, 2, 0, 1}, result);
  const Image image = film.image();
  std::vector<float> reds;
  for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
    reds.push_back(image.pixels[i]);
  }
  EXPECT_THAT(reds, ElementsAre(0, 0, 0, 1, 2, 3, 4, 5, 6, 0, 0, 0));
}

} // namespace
} // namespace tandem::render
