#include "render/film/description.h"

#include "scene/model/require.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tandem::render {
namespace {

using Json = nlohmann::json;

constexpr int film_version = 1;

// JSON is UTF-8, and names may be any bytes; so each byte is stored as the letter of that number.
std::string bytes_to_letters(const std::string &bytes) {
  std::string letters;
  for (const unsigned char byte : bytes) {
    if (byte >= 0x80) {
      letters += static_cast<char>(0xc0 | (byte >> 6));
    }
    letters += static_cast<char>(byte >= 0x80 ? byte & 0xbf : byte);
  }
  return letters;
}

std::string letters_to_bytes(const std::string &letters) {
  std::string bytes;
  for (std::size_t i = 0; i < letters.size(); i++) {
    const auto lead = static_cast<unsigned char>(letters[i]);
    bytes += static_cast<char>(lead >= 0x80 ? (lead << 6) | (letters[++i] & 0x3f) : lead);
  }
  return bytes;
}

template <class Names>
Names converted(const Names &names, std::string (*convert)(const std::string &)) {
  Names all;
  std::ranges::transform(names, std::inserter(all, all.end()), convert);
  return all;
}

Json describe_finishing(const Finishing &finishing) {
  const scene::BakedView &view = *finishing.view;
  return {{"denoise", finishing.denoise},
          {"whole_frame", finishing.is_whole_frame},
          {"pad_region", finishing.pads_region},
          {"working_space", finishing.working_space},
          {"view", bytes_to_letters(view.name)},
          {"display", bytes_to_letters(view.display)},
          {"scale", view.scale},
          {"table", view.table}};
}

Finishing read_finishing(const Json &json, const util::Place &file) {
  Finishing finishing = {json.at("denoise"), json.at("whole_frame"), json.at("pad_region")};
  finishing.working_space = json.value("working_space", finishing.working_space);
  scene::require(finishing.working_space >= scene::WorkingSpace::Rec709 &&
                     finishing.working_space <= scene::WorkingSpace::AcesCg,
                 file, "its working space is not known");
  scene::BakedView view;
  view.name = letters_to_bytes(json.at("view"));
  view.display = letters_to_bytes(json.at("display"));
  view.scale = json.at("scale");
  json.at("table").get_to(view.table);
  scene::require(view.is_valid(), file, "it is damaged: its view is not a cube of colours");
  finishing.view = std::make_shared<scene::BakedView>(std::move(view));
  return finishing;
}

Json describe_spec(const FilmSpec &spec) {
  const Region &region = spec.region;
  Json json = {{"size", {spec.width, spec.height}},
               {"region", {region.left, region.top, region.width, region.height}},
               {"scene", spec.scene.contents},
               {"arrangement", spec.scene.arrangement},
               {"finishing", describe_finishing(spec.finishing)},
               {"frame", spec.frame ? Json(*spec.frame) : Json()},
               {"seed", spec.seed},
               {"exposure", spec.exposure},
               {"transparent", spec.is_transparent},
               {"aovs", Json::array()},
               {"mist", {spec.passes.mist_start, spec.passes.mist_depth}},
               {"matte_levels", spec.passes.matte_levels},
               {"layers", converted(spec.layers, bytes_to_letters)},
               {"objects", converted(spec.names->objects, bytes_to_letters)},
               {"materials", converted(spec.names->materials, bytes_to_letters)},
               {"assets", converted(spec.names->assets, bytes_to_letters)}};
  for (const kernel::uint kind : spec.passes.kinds) {
    json["passes"].push_back(kernel::pass_facts[kind].name);
  }
  for (const kernel::Aov &aov : spec.passes.aovs) {
    json["aovs"].push_back({{"name", bytes_to_letters(aov.name)},
                            {"color", aov.is_color},
                            {"light_group", aov.is_light_group}});
  }
  return json;
}

kernel::PassChoice read_passes(const Json &json, const util::Place &file) {
  kernel::PassChoice passes = {.mist_start = json.at("mist").at(0),
                               .mist_depth = json.at("mist").at(1)};
  passes.matte_levels = json.value("matte_levels", passes.matte_levels);
  scene::require(passes.matte_levels <= MAX_MATTE_LEVELS, file,
                 "it is damaged: it has too many Cryptomatte levels");
  for (const std::string name : json.at("passes")) {
    const auto kind = static_cast<kernel::uint>(
        std::ranges::find(kernel::pass_facts, name, &kernel::PassFacts::name) -
        kernel::pass_facts.begin());
    scene::require(kind < kernel::PASS_KINDS && kind != kernel::PASS_AOV, file,
                   "it has a pass that is not known: " + name);
    passes.kinds.insert(kind);
  }
  for (const Json &aov : json.at("aovs")) {
    const std::string name = letters_to_bytes(aov.at("name"));
    const bool is_color = aov.at("color");
    passes.aovs.push_back({name, is_color, aov.value("light_group", false)});
  }
  return passes;
}

FilmSpec read_spec(const Json &json, const util::Place &file) {
  FilmSpec spec;
  spec.width = json.at("size").at(0);
  spec.height = json.at("size").at(1);
  const std::array<std::uint32_t, 4> region = json.at("region");
  spec.region = {region[0], region[1], region[2], region[3]};
  spec.scene.contents = json.at("scene");
  spec.scene.arrangement = json.value("arrangement", "");
  if (json.contains("finishing")) {
    spec.finishing = read_finishing(json.at("finishing"), file);
  } else {
    spec.finishing.is_whole_frame = spec.region == Region{0, 0, spec.width, spec.height};
  }
  spec.frame =
      json.at("frame").is_null() ? std::nullopt : std::optional(json.at("frame").get<double>());
  spec.seed = json.at("seed");
  spec.exposure = json.at("exposure");
  spec.is_transparent = json.at("transparent");
  spec.passes = read_passes(json, file);
  spec.layers = converted(json.at("layers").get<std::set<std::string>>(), letters_to_bytes);
  const auto names = [&](const char *key) {
    return converted(json.at(key).get<std::vector<std::string>>(), letters_to_bytes);
  };
  scene::MatteNames mattes;
  mattes.objects = names("objects");
  mattes.materials = names("materials");
  mattes.assets = names("assets");
  spec.names = std::make_shared<scene::MatteNames>(std::move(mattes));
  scene::require(std::max(spec.width, spec.height) <= scene::max_pixels_a_side &&
                     spec.region.pixels() > 0 &&
                     std::uint64_t{region[0]} + region[2] <= spec.width &&
                     std::uint64_t{region[1]} + region[3] <= spec.height,
                 file, "it is damaged: its region is not within an image");
  return spec;
}

Film read_film(const Json &json, double max_bytes, const util::Place &file) {
  scene::require(json.at("version") == film_version, file,
                 fmt::format("it has version {} of the format, which needs a newer Tandem",
                             json.at("version").dump()));
  FilmSpec spec = read_spec(json, file);
  const Region region = spec.region;
  scene::require(static_cast<double>(region.pixels() * sizeof(float)) *
                         lay_out_film(spec.passes).channels <=
                     max_bytes,
                 file, "it is damaged: it is too short for its pixels");
  Film film(std::move(spec));
  const auto is_range = [](SampleRange range) {
    return range.first < range.end && range.end <= scene::max_samples;
  };
  for (const std::array<std::uint32_t, 4> numbers : json.at("done")) {
    const Block block = {numbers[0], numbers[1], {numbers[2], numbers[3]}};
    scene::require(block.first_row >= region.top && is_range(block.samples) &&
                       std::uint64_t{block.first_row} + block.row_count <=
                           region.top + region.height,
                   file, "it is damaged: its samples are out of range");
    film.coverage.add(block);
  }
  film.wanted = {json.at("wanted").at(0), json.at("wanted").at(1)};
  scene::require(is_range(film.wanted), file, "it is damaged: its samples are out of range");
  film.is_finished = json.at("finished");
  film.samples_of_all_parts = json.at("samples_of_all_parts");
  film.mask_stage = json.at("mask_stage");
  return film;
}

} // namespace

std::string describe_film(const Film &film) {
  Json json = describe_spec(film.spec);
  json.update({{"version", film_version},
               {"done", Json::array()},
               {"wanted", {film.wanted.first, film.wanted.end}},
               {"finished", film.is_finished},
               {"samples_of_all_parts", film.samples_of_all_parts},
               {"mask_stage", film.mask_stage}});
  for (const Block &block : film.coverage.blocks()) {
    json["done"].push_back(
        {block.first_row, block.row_count, block.samples.first, block.samples.end});
  }
  return json.dump();
}

Film film_described_by(const std::string &text, double max_bytes, const util::Place &file) {
  try {
    return read_film(Json::parse(text), max_bytes, file);
  } catch (const Json::exception &error) {
    throw util::InputError(file, std::string("it is damaged: ") + error.what());
  }
}

} // namespace tandem::render
