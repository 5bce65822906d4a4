#include "render/film/film_store.h"
#include "render/output/cryptomatte.h"

#include <gmock/gmock.h>

namespace tandem::render {
namespace {

using testing::ElementsAre;

FilmSpec spec_of(std::uint32_t width, std::uint32_t height) {
  return {width, height, {0, 0, width, height}};
}

// For a film one pixel wide.
void add_row(Film &film, std::uint32_t row, std::uint32_t count, std::vector<float> sums) {
  sums.insert(sums.begin() + kernel::SAMPLE_COUNT_START, static_cast<float>(count));
  sums.resize(film.layout.channels);
  film.add({row, 1, 0, count}, sums);
}

std::vector<float> values_of(const Film &film, std::size_t index = 0) {
  const Layer layer = layers_of(film).at(index);
  std::vector<float> values(film.spec.region.pixels() * layer.channels.size());
  read_layer(layer, values);
  return values;
}

TEST(Film, EachPixelIsTheMeanOfItsOwnSamples) {
  Film film(spec_of(1, 3));
  add_row(film, 0, 1, {1, 2, 3, 1});
  add_row(film, 0, 3, {3, 6, 9, 0});
  add_row(film, 2, 2, {1, 1, 1, 0});
  EXPECT_THAT(values_of(film), ElementsAre(1, 2, 3, 0.75, 0, 0, 0, 0, 0.5, 0.5, 0.5, 1));
  EXPECT_EQ(film.mean_samples(), 2);
}

TEST(FilmStore, AFilmIsBlankInTheMemoryOfAnEarlierOneAndMayOutliveTheStore) {
  std::optional<FilmStore> store(1);
  std::shared_ptr<Film> film = store->make(spec_of(1, 3));
  add_row(*film, 2, 1, {1, 2, 3, 0});
  const std::shared_ptr<const Film> copy = store->copy(*film);
  const float *memory = film->sums.data();
  film.reset();
  EXPECT_NE(store->make(spec_of(1, 3))->sums.data(), copy->sums.data());
  for (const std::uint32_t height : {2, 3}) {
    film = nullptr;
    film = store->make(spec_of(1, height));
    EXPECT_EQ(film->sums.data(), memory);
    EXPECT_EQ(film->sums, Film(spec_of(1, height)).sums);
  }
  store.reset();
  EXPECT_THAT(values_of(*copy), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1));
}

TEST(Film, ExposureScalesColourButNotAlpha) {
  Film film(spec_of(1, 1));
  film.spec.exposure = 4;
  add_row(film, 0, 2, {1, 2, 3, 1});
  EXPECT_THAT(values_of(film), ElementsAre(2, 4, 6, 0.5));
}

TEST(Film, ABatchLandsOnItsOwnRowsAndWithinTheRegion) {
  constexpr std::size_t pixels = 6;
  Film film({3, 5, {1, 1, 2, 4}});
  std::vector<float> result(pixels * kernel::BASIC_CHANNELS);
  for (std::size_t i = 0; i < pixels; i++) {
    result[4 * i] = static_cast<float>(i + 1);
    result[kernel::SAMPLE_COUNT_START * pixels + i] = 1;
  }
  film.add({2, 2, 0, 1}, result);
  const std::vector<float> values = values_of(film);
  std::vector<float> reds;
  for (std::size_t i = 0; i < values.size(); i += 4) {
    reds.push_back(values[i]);
  }
  EXPECT_THAT(reds, ElementsAre(0, 0, 2, 3, 5, 6, 0, 0));
}

TEST(Film, MattesMergeByIdAndAreRankedByCoverage) {
  FilmSpec spec = spec_of(1, 1);
  spec.passes.kinds.insert(kernel::PASS_MATERIAL_MATTE);
  spec.layers = {"crypto_material"};
  spec.names =
      std::make_shared<scene::MatteNames>(scene::MatteNames{.materials = {"oak", "tin", "oak"}});
  Film film(spec);
  add_row(film, 0, 4, {0, 0, 0, 0, /*id*/ 2, 2, /*id*/ 1, 2});
  add_row(film, 0, 4, {0, 0, 0, 0, /*id*/ 1, 1, /*id*/ 3, 2, /*id*/ 2, 1});
  const auto id = [](const char *name) { return std::bit_cast<float>(matte_id_of(name)); };
  EXPECT_THAT(values_of(film, 1), ElementsAre(id("oak"), 0.625, id("tin"), 0.375));
  EXPECT_THAT(values_of(film, 2), ElementsAre(0, 0, 0, 0));
}

TEST(Cryptomatte, IdsAreThoseOfBlenderAndOfTheSpecification) {
  EXPECT_EQ(matte_id_of("Cube"), 0xa8fce865);
  EXPECT_EQ(matte_id_of("bunny"), 0x13851a76);
  EXPECT_EQ(matte_id_of("default"), 0x42c9679f);
  EXPECT_EQ(matte_id_of("ViewLayer.CryptoObject") >> 4, 0x542cafa);
  for (int i = 0; i < 2000; i++) {
    EXPECT_TRUE(std::isnormal(std::bit_cast<float>(matte_id_of(std::to_string(i))))) << i;
  }
}

TEST(Coverage, KnowsWhatEachRowLacks) {
  Coverage coverage(10, 4);
  coverage.add({10, 4, {0, 4}});
  coverage.add({11, 2, {6, 8}});
  coverage.add({12, 1, {4, 6}});
  EXPECT_THAT(coverage.missing({0, 8}),
              ElementsAre(Block{10, 1, {4, 8}}, Block{11, 1, {4, 6}}, Block{13, 1, {4, 8}}));
  EXPECT_EQ(coverage.mean({0, 8}), 5.5);
  EXPECT_EQ(coverage.overlap({10, 2, {5, 20}}), (SampleRange{6, 8}));
}

} // namespace
} // namespace tandem::render
