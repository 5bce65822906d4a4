#include "render/film/part.h"

#include "render/film/checkpoint.h"
#include "render/film/description.h"
#include "render/film/migrate.h"
#include "scene/model/require.h"
#include "util/checksum.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::render {
namespace {

namespace fs = std::filesystem;

constexpr const char *description_key = "tandem/film";
constexpr const char *checksum_key = "tandem/checksum";

std::vector<std::string> film_channel_names(const Film &film) {
  std::vector<std::string> names;
  names.reserve(film.layout.channels);
  for (kernel::uint channel = 0; channel < film.layout.channels; channel++) {
    names.push_back(fmt::format("Tandem.Sums{:03}.X", channel));
  }
  return names;
}

std::string checksum_of(const std::string &description, const Film &film) {
  return util::Checksum().add(description).add(util::view_bytes(film.sums)).text();
}

Film read_part(const fs::path &path) {
  if (is_checkpoint(path)) {
    return read_checkpoint(path);
  }
  const util::Place place = {path.string()};
  util::ExrLayout layout = util::read_exr_layout(path);
  scene::require(
      layout.texts.contains(description_key), place,
      "it is not a part of a render; those are EXR files that were rendered with --sample-range");
  // Deflate packs no more than about a thousand bytes into one.
  const double max_bytes = 1100 * static_cast<double>(util::InputFile(path).size());
  Film film = film_described_by(layout.texts[description_key], max_bytes, place);
  const Region &region = film.spec.region;
  scene::require(layout.width == static_cast<int>(region.width) &&
                     layout.height == static_cast<int>(region.height),
                 place, "it is damaged: it is not of the size that it says");
  const std::vector<kernel::PassPlace> passes = passes_in(film.layout);
  util::read_exr(path, film_channel_names(film), [&](int first_row, std::span<float> values) {
    std::size_t pixel = static_cast<std::size_t>(first_row) * region.width;
    for (; !values.empty(); values = values.subspan(film.layout.channels), pixel++) {
      for (const kernel::PassPlace &pass : passes) {
        std::copy_n(&values[pass.start], pass.channels, &film.sums[film.offset_of(pass, pixel)]);
      }
    }
  });
  scene::require(layout.texts[checksum_key] == checksum_of(layout.texts[description_key], film),
                 place, "it is damaged, or another program has changed it: its checksum is wrong");
  return migrated(std::move(film));
}

// The samples that one file answers for.
struct Claim {
  std::string file;
  Coverage samples;
  bool is_finished;
};

Claim claim_of(const fs::path &path, const Film &film) {
  Claim claim = {path.string(), film.coverage, film.is_finished};
  // One that stopped by its noise or its time has done its share.
  if (film.is_finished) {
    claim.samples.add({film.spec.region.top, film.spec.region.height, film.wanted});
  }
  return claim;
}

void name_overlaps(const std::vector<Claim> &earlier, const Claim &claim,
                   std::vector<std::string> &problems) {
  for (const Claim &other : earlier) {
    for (const Block &block : claim.samples.blocks()) {
      if (const SampleRange common = other.samples.overlap(block); common.end > 0) {
        problems.push_back(fmt::format("{} overlaps {}: both have samples {}:{}", claim.file,
                                       other.file, common.first, common.end));
        break;
      }
    }
  }
}

// Empty if none are.
std::string name_missing(const std::vector<Claim> &claims, const Film &all) {
  const Region &region = all.spec.region;
  Coverage claimed(region.top, region.height);
  std::string unfinished;
  for (const Claim &claim : claims) {
    for (const Block &block : claim.samples.blocks()) {
      claimed.add(block);
    }
    unfinished += claim.is_finished ? "" : fmt::format("; {} is unfinished", claim.file);
  }
  Coverage gaps(0, 1);
  for (const Block &block : claimed.missing(all.wanted)) {
    gaps.add({0, 1, block.samples});
  }
  std::vector<std::string> ranges;
  for (const Block &gap : gaps.blocks()) {
    ranges.push_back(fmt::format("{}:{}", gap.samples.first, gap.samples.end));
  }
  return ranges.empty()
             ? ""
             : fmt::format("samples {} are missing{}", util::join(ranges, " and "), unfinished);
}

} // namespace

void add_film_channels(const Film &film, util::ExrLayout &layout) {
  const std::string &description = layout.texts[description_key] = describe_film(film);
  layout.texts[checksum_key] = checksum_of(description, film);
  for (std::string &name : film_channel_names(film)) {
    layout.channels.push_back({std::move(name)});
  }
}

void copy_film_channels(const Film &film, std::span<const kernel::PassPlace> passes,
                        std::size_t pixel, float *values) {
  for (const kernel::PassPlace &pass : passes) {
    std::copy_n(&film.sums[film.offset_of(pass, pixel)], pass.channels, values + pass.start);
  }
}

Film merge_parts(const std::vector<fs::path> &paths, bool may_lack_samples, util::Log &log) {
  std::optional<Film> all;
  std::vector<Claim> claims;
  std::vector<std::string> problems;
  for (const fs::path &path : paths) {
    try {
      const Film part = read_part(path);
      if (!all) {
        all.emplace(part.spec);
      } else if (const std::string difference = first_difference(all->spec, part.spec);
                 !difference.empty()) {
        throw util::InputError({path.string()},
                               fmt::format("it does not match {}: {}", claims[0].file, difference));
      }
      if (all->spec.scene.arrangement.empty() != part.spec.scene.arrangement.empty()) {
        const bool is_older = part.spec.scene.arrangement.empty();
        log.warn_once({is_older ? path.string() : claims[0].file}, from_first_release);
      }
      if (all->spec.scene.arrangement.empty()) {
        all->spec.scene = part.spec.scene;
      }
      Claim claim = claim_of(path, part);
      name_overlaps(claims, claim, problems);
      claims.push_back(std::move(claim));
      all->add(part);
      all->wanted.end = std::max({all->wanted.end, part.wanted.end, part.samples_of_all_parts});
    } catch (const util::InputError &error) {
      problems.emplace_back(error.what());
    }
  }
  const std::string missing = all ? name_missing(claims, *all) : "";
  if (!missing.empty()) {
    if (may_lack_samples) {
      log.warn(missing);
    } else {
      problems.push_back(missing + "; --allow-missing merges what there is");
    }
  }
  if (!problems.empty() || !all) {
    throw util::InputError({}, "the parts cannot be merged: " + util::join(problems, "; "));
  }
  all->is_finished = missing.empty();
  return std::move(*all);
}

} // namespace tandem::render
