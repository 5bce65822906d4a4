#include "render/film/checkpoint.h"

#include "render/film/description.h"
#include "render/film/migrate.h"
#include "scene/model/require.h"
#include "util/checksum.h"

#include <bit>

namespace tandem::render {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view checkpoint_signature = "\x89TDMFILM";

// The bytes in the description, in `half` and in `mask`.
using Lengths = std::array<std::uint64_t, 3>;

// Of the whole file, before any of it is believed.
void require_checksum(const util::InputFile &file, const util::Place &place) {
  scene::require(file.size() >=
                     checkpoint_signature.size() + sizeof(Lengths) + util::Checksum::digits,
                 place, "it is damaged: it is cut short");
  const std::size_t end = file.size() - util::Checksum::digits;
  util::Checksum checksum;
  std::string piece(1 << 20, '\0');
  for (std::size_t offset = 0; offset < end; offset += piece.size()) {
    checksum.add({piece.data(),
                  file.read(offset, std::span(piece).first(std::min(piece.size(), end - offset)))});
  }
  piece.resize(file.read(end, piece));
  scene::require(piece == checksum.text(), place,
                 "it is damaged or cut short: its checksum is wrong");
}

} // namespace

void write_checkpoint(const Film &film, util::OutputFile &file) {
  const std::string description = describe_film(film);
  const Lengths lengths = {description.size(), util::view_bytes(film.half).size(),
                           film.mask.size()};
  util::Checksum checksum;
  for (const std::string_view part :
       {checkpoint_signature, util::view_bytes(lengths), util::view_bytes(description),
        util::view_bytes(film.sums), util::view_bytes(film.half), util::view_bytes(film.mask)}) {
    checksum.add(part);
    file.write(part);
  }
  file.write(checksum.text());
}

bool is_checkpoint(const std::filesystem::path &path) {
  return util::read_file(path, checkpoint_signature.size()) == checkpoint_signature;
}

Film read_checkpoint(const std::filesystem::path &path) {
  const util::Place place = {path.string()};
  scene::require(is_checkpoint(path), place,
                 "it is not a checkpoint of Tandem's, or it is damaged");
  const util::InputFile file(path);
  require_checksum(file, place);
  std::size_t offset = checkpoint_signature.size();
  const auto read_into = [&](auto &items) {
    const std::span<char> bytes(reinterpret_cast<char *>(items.data()),
                                util::view_bytes(items).size());
    scene::require(file.read(offset, bytes) == bytes.size(), place,
                   "it is damaged: it is cut short");
    offset += bytes.size();
  };
  Lengths lengths{};
  read_into(lengths);
  std::string description(std::min<std::uint64_t>(lengths[0], file.size()), '\0');
  read_into(description);
  Film film = film_described_by(description, static_cast<double>(file.size()), place);
  film.half.resize(lengths[1] > 0 ? film.spec.region.pixels() : 0);
  film.mask.resize(lengths[2] > 0 ? film.spec.region.pixels() : 0);
  read_into(film.sums);
  read_into(film.half);
  read_into(film.mask);
  scene::require(offset + util::Checksum::digits == file.size(), place,
                 "it is damaged: its length is wrong");
  return migrated(std::move(film));
}

} // namespace tandem::render
