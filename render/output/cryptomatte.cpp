#include "render/output/cryptomatte.h"

#include "util/escape.h"

#include "util/encoding.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <cstring>
#include <set>

namespace tandem::render {
namespace {

// MurmurHash3, in 32 bits and with seed 0.
std::uint32_t murmur_hash(std::string_view text) {
  std::uint32_t hash = 0;
  for (std::size_t start = 0; start < text.size(); start += 4) {
    const std::string_view bytes = text.substr(start, 4);
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data(), bytes.size());
    hash ^= std::rotl(word * 0xcc9e2d51U, 15) * 0x1b873593U;
    hash = bytes.size() == 4 ? std::rotl(hash, 13) * 5 + 0xe6546b64U : hash;
  }
  hash ^= static_cast<std::uint32_t>(text.size());
  hash = (hash ^ (hash >> 16)) * 0x85ebca6bU;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35U;
  return hash ^ (hash >> 16);
}

// An id is the hash of a name in UTF-8. Names that differ as bytes must differ as that too.
std::vector<std::string> names_in(const Film &film, const LayerType &type) {
  const scene::MatteNames &all = *film.spec.names;
  std::vector<std::string> names = type.pass == kernel::PASS_OBJECT_MATTE     ? all.objects
                                   : type.pass == kernel::PASS_MATERIAL_MATTE ? all.materials
                                                                              : all.assets;
  std::set<std::string> taken(names.begin(), names.end());
  std::map<std::string, std::string> recoded;
  for (std::string &name : names) {
    if (util::is_utf8(name)) {
      continue;
    }
    const auto [entry, is_new] = recoded.try_emplace(name, util::utf8_or_latin_1(name));
    while (is_new && !taken.insert(entry->second).second) {
      entry->second += " (Latin-1)";
    }
    name = entry->second;
  }
  return names;
}

struct Rank {
  float id = 0;
  float coverage = 0;
};

// Materials that share a name share a rank.
auto ranks_of(const Film &film, kernel::uint pass, std::size_t pixel,
              const std::vector<float> &ids) {
  const float *pairs = film.at(pass, pixel);
  const float count = film.count_at(pixel);
  std::array<Rank, MAX_MATTE_LEVELS + 2> ranks;
  auto end = ranks.begin();
  for (const float *pair = pairs; pair < pairs + channels_of(film.layout, pass); pair += 2) {
    if (pair[0] >= 1 && pair[0] <= static_cast<float>(ids.size()) && pair[1] > 0) {
      const float id = ids[static_cast<std::size_t>(pair[0]) - 1];
      const auto rank = std::ranges::find(ranks.begin(), end, id, &Rank::id);
      *rank = {id, rank->coverage + pair[1] / count};
      end = std::max(end, rank + 1);
    }
  }
  std::ranges::partial_sort(ranks, end, std::greater(), &Rank::coverage);
  return ranks;
}

} // namespace

std::uint32_t matte_id_of(std::string_view name) {
  // Never a denormal, an infinity or a NaN.
  constexpr int mantissa_bits = 23;
  const std::uint32_t hash = murmur_hash(name);
  const std::uint32_t exponent = (hash >> mantissa_bits) & 0xff;
  return exponent == 0 || exponent == 0xff ? hash ^ (1U << mantissa_bits) : hash;
}

void add_matte_layers(const Film &film, const LayerType &type, std::vector<Layer> &layers) {
  std::vector<float> ids;
  for (const std::string &name : names_in(film, type)) {
    ids.push_back(std::bit_cast<float>(matte_id_of(name)));
  }
  for (std::size_t i = 0; 2 * i < film.spec.passes.matte_levels; i++) {
    Layer layer = {{fmt::format("{}{:02}", type.name, i), fmt::format("{}{:02}", type.title, i),
                    std::string(type.channels)}};
    layer.read = [&film, &type, ids, i](std::size_t pixel, float *values) {
      const auto ranks = ranks_of(film, type.pass, pixel, ids);
      std::memcpy(values, &ranks[2 * i], 2 * sizeof(Rank));
    };
    layers.push_back(std::move(layer));
  }
}

void describe_mattes(const Film &film, std::map<std::string, std::string> &attributes) {
  for (const LayerType &type : layer_types()) {
    if (type.recipe != Recipe::Matte || !film.has(type.pass)) {
      continue;
    }
    nlohmann::json manifest = nlohmann::json::object();
    for (const std::string &name : names_in(film, type)) {
      manifest[name] = fmt::format("{:08x}", matte_id_of(name));
    }
    const std::string name = fmt::format("{}{}", layer_prefix, type.title);
    const std::string key = fmt::format("cryptomatte/{:07x}/", matte_id_of(name) >> 4);
    attributes[key + "name"] = name;
    attributes[key + "hash"] = "MurmurHash3_32";
    attributes[key + "conversion"] = "uint32_to_float32";
    attributes[key + "manifest"] = manifest.dump(-1, ' ', true);
  }
}

} // namespace tandem::render
