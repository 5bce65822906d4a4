#include "scene/shader/nodes/image/tiles.h"

#include "kernel/svm/image/sample.h"
#include "util/error.h"
#include "util/os/machine.h"
#include "util/os/paths.h"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

namespace tandem::scene {
namespace {

constexpr int last_tile = first_tile + UDIM_COLUMNS * UDIM_ROWS - 1;

std::string replaced(std::string text, std::string_view token, const std::string &value) {
  for (auto place = text.find(token); place != std::string::npos; place = text.find(token, place)) {
    text.replace(place, token.size(), value);
  }
  return text;
}

std::string tile_file(const std::string &pattern, int tile) {
  const int column = (tile - first_tile) % UDIM_COLUMNS;
  const int row = (tile - first_tile) / UDIM_COLUMNS;
  return replaced(replaced(pattern, "<UDIM>", std::to_string(tile)), "<UVTILE>",
                  fmt::format("u{}_v{}", column + 1, row + 1));
}

template <class Test>
std::map<int, std::string> tiles_that(const Test &exist, const std::string &pattern) {
  std::map<int, std::string> files;
  for (int tile = first_tile; tile <= last_tile; tile++) {
    if (std::string file = tile_file(pattern, tile); exist(file)) {
      files[tile] = std::move(file);
    }
  }
  return files;
}

bool is_on_disk(const std::string &file) {
  std::error_code error;
  util::file_type_of(util::path_from({}, file), error);
  util::throw_if_machine_failed(error, file);
  return !error;
}

std::map<int, std::string> find_tiles(const std::string &pattern,
                                      const std::map<std::string, std::string> &embedded) {
  auto files =
      tiles_that([&](const std::string &file) { return embedded.contains(file); }, pattern);
  if (files.empty()) {
    files = tiles_that(is_on_disk, pattern);
  }
  if (files.empty()) {
    files[first_tile] = tile_file(pattern, first_tile);
  }
  return files;
}

} // namespace

std::map<int, std::string> tile_files(const std::string &pattern, const std::vector<float> &numbers,
                                      const std::map<std::string, std::string> &embedded) {
  if (numbers.empty() && tile_file(pattern, first_tile) != pattern) {
    return find_tiles(pattern, embedded);
  }
  std::map<int, std::string> files;
  for (const float number : numbers) {
    if (!(number >= first_tile && number <= last_tile && number == std::floor(number))) {
      throw util::Error(
          fmt::format("'tiles' of image_texture has {}, but tiles are numbered from {} to {}",
                      number, first_tile, last_tile));
    }
    files[static_cast<int>(number)] = tile_file(pattern, static_cast<int>(number));
  }
  return files;
}

} // namespace tandem::scene
