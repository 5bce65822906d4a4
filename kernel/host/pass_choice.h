// Which passes a film has, and where they are in it.
#pragma once

#include "kernel/layout/film.h"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <vector>

namespace tandem::kernel {

struct PassFacts {
  const char *name;
  uint channels;
  uint merge;
};

#define PASS_FACTS(name, channels, merge) PassFacts{#name, channels, merge},
inline constexpr std::array pass_facts = {FILM_PASS_LIST(PASS_FACTS)};
#undef PASS_FACTS

// What shaders write by name, or the light of a light group.
struct Aov {
  std::string name;
  bool is_color = true;
  bool is_light_group = false;

  bool operator==(const Aov &) const = default;
};

struct PassChoice {
  std::set<uint> kinds = {PASS_COMBINED, PASS_SAMPLE_COUNT}; // Never PASS_AOV.
  std::vector<Aov> aovs;
  float mist_start = 5;
  float mist_depth = 25;
  uint matte_levels = 6;

  [[nodiscard]] bool has_any(uint first, uint last) const {
    return kinds.lower_bound(first) != kinds.upper_bound(last);
  }
  [[nodiscard]] bool has_motion() const {
    return has_any(PASS_MOTION_BEFORE, PASS_GUIDE_MIRRORED_MOTION);
  }
  [[nodiscard]] bool has_mattes() const { return has_any(PASS_OBJECT_MATTE, PASS_ASSET_MATTE); }
  bool operator==(const PassChoice &) const = default;
};

// Those that need FEATURE_LIGHT_PASSES.
constexpr bool is_light_pass(uint kind) {
  return kind > PASS_GUIDE_NORMAL;
}

// Those that need FEATURE_RARE_PASSES.
constexpr bool is_rare_pass(uint kind) {
  return kind >= PASS_MOTION_BEFORE && kind <= PASS_RENDER_TIME;
}

inline uint channels_of(const KernelFilm &film, uint kind) {
  return pass_facts[kind].merge == MERGE_BY_ID ? 2 * film.matte_pairs : pass_facts[kind].channels;
}

inline KernelFilm lay_out_film(const PassChoice &choice) {
  KernelFilm film = {.aov_count = static_cast<uint>(choice.aovs.size()),
                     .mist_start = choice.mist_start,
                     .mist_depth = choice.mist_depth,
                     .matte_pairs = std::max<uint>(choice.matte_levels + 2, MATTE_PAIRS),
                     .other_cameras = NO_INDEX};
  for (uint kind = 0; kind < PASS_KINDS; kind++) {
    const uint count =
        kind == PASS_AOV ? film.aov_count : static_cast<uint>(choice.kinds.count(kind));
    film.starts[kind] = count > 0 ? film.channels : NO_INDEX;
    film.channels += count * channels_of(film, kind);
  }
  return film;
}

// One pass of a film.
struct PassPlace {
  uint kind;
  uint start;
  uint channels;
};

inline std::vector<PassPlace> passes_in(const KernelFilm &film) {
  std::vector<PassPlace> places;
  for (uint kind = 0; kind < PASS_KINDS; kind++) {
    const uint channels = channels_of(film, kind);
    for (uint i = 0; film.starts[kind] != NO_INDEX && i < (kind == PASS_AOV ? film.aov_count : 1);
         i++) {
      places.push_back({kind, film.starts[kind] + i * channels, channels});
    }
  }
  return places;
}

} // namespace tandem::kernel
