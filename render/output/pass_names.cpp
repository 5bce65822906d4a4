#include "render/output/pass_names.h"

#include "util/text.h"

#include <fmt/format.h>
#include <tandem/error.h>
#include <tandem/picture.h>

namespace tandem::render {
namespace {

using namespace kernel;

constexpr std::array all_layer_types = {
    LayerType{"depth", "data", "Depth", "Z", Recipe::Depth, PASS_DEPTH},
    LayerType{"position", "data", "Position", "XYZ", Recipe::FirstSample, PASS_POSITION},
    LayerType{"normal", "data", "Normal", "XYZ", Recipe::Mean, PASS_NORMAL},
    LayerType{"uv", "data", "UV", "UVA", Recipe::Mean, PASS_UV},
    LayerType{"mist", "data", "Mist", "Z", Recipe::Mist, PASS_CLARITY},
    LayerType{"vector", "", "Vector", "XYZW", Recipe::Motion, PASS_MOTION_BEFORE,
              PASS_MOTION_AFTER},
    LayerType{"object_index", "indices", "Object Index", "X", Recipe::Number, PASS_OBJECT_INDEX},
    LayerType{"material_index", "indices", "Material Index", "X", Recipe::Number,
              PASS_MATERIAL_INDEX},
    LayerType{"albedo", "guides", "Denoising Albedo", "RGB", Recipe::Mean, PASS_GUIDE_ALBEDO},
    LayerType{"denoising_normal", "guides", "Denoising Normal", "XYZ", Recipe::Mean,
              PASS_GUIDE_NORMAL},
    LayerType{"denoising_specular_albedo", "denoising", "Denoising Specular Albedo", "RGB",
              Recipe::Mean, PASS_GUIDE_SPECULAR_ALBEDO},
    LayerType{"denoising_roughness", "denoising", "Denoising Roughness", "X", Recipe::MeanNumber,
              PASS_GUIDE_ROUGHNESS},
    LayerType{"denoising_depth", "denoising", "Denoising Depth", "Z", Recipe::MeanNumber,
              PASS_GUIDE_DEPTH},
    LayerType{"denoising_backward_motion", "denoising_motion", "Denoising Backward Motion", "XYZ",
              Recipe::Mean, PASS_GUIDE_MOTION},
    LayerType{"denoising_specular_motion", "denoising_motion", "Denoising Specular Motion", "XYZ",
              Recipe::Mean, PASS_GUIDE_MIRRORED_MOTION},
    LayerType{"emission", "light", "Emission", "RGB", Recipe::Light, PASS_EMISSION},
    LayerType{"environment", "light", "Environment", "RGB", Recipe::Light, PASS_ENVIRONMENT},
    LayerType{"diffuse_color", "light", "Diffuse Color", "RGB", Recipe::Color, PASS_DIFFUSE_COLOR},
    LayerType{"diffuse_direct", "light", "Diffuse Direct", "RGB", Recipe::LightOverColor,
              PASS_DIFFUSE_DIRECT, PASS_DIFFUSE_COLOR},
    LayerType{"diffuse_indirect", "light", "Diffuse Indirect", "RGB", Recipe::LightOverColor,
              PASS_DIFFUSE_INDIRECT, PASS_DIFFUSE_COLOR},
    LayerType{"glossy_color", "light", "Glossy Color", "RGB", Recipe::Color, PASS_GLOSSY_COLOR},
    LayerType{"glossy_direct", "light", "Glossy Direct", "RGB", Recipe::LightOverColor,
              PASS_GLOSSY_DIRECT, PASS_GLOSSY_COLOR},
    LayerType{"glossy_indirect", "light", "Glossy Indirect", "RGB", Recipe::LightOverColor,
              PASS_GLOSSY_INDIRECT, PASS_GLOSSY_COLOR},
    LayerType{"transmission_color", "light", "Transmission Color", "RGB", Recipe::Color,
              PASS_TRANSMISSION_COLOR},
    LayerType{"transmission_direct", "light", "Transmission Direct", "RGB", Recipe::LightOverColor,
              PASS_TRANSMISSION_DIRECT, PASS_TRANSMISSION_COLOR},
    LayerType{"transmission_indirect", "light", "Transmission Indirect", "RGB",
              Recipe::LightOverColor, PASS_TRANSMISSION_INDIRECT, PASS_TRANSMISSION_COLOR},
    LayerType{"volume_direct", "light", "Volume Direct", "RGB", Recipe::Light, PASS_VOLUME_DIRECT},
    LayerType{"volume_indirect", "light", "Volume Indirect", "RGB", Recipe::Light,
              PASS_VOLUME_INDIRECT},
    LayerType{"volume_scatter", "", "Volume Scatter", "RGB", Recipe::Light, PASS_VOLUME_SCATTER},
    LayerType{"volume_transmit", "", "Volume Transmit", "RGB", Recipe::Light, PASS_VOLUME_TRANSMIT},
    LayerType{"volume_majorant", "", "Volume Majorant", "Z", Recipe::Transmittance,
              PASS_MAJORANT_DEPTH, PASS_MAJORANT_COUNT},
    LayerType{"ambient_occlusion", "", "Ambient Occlusion", "RGB", Recipe::Mean,
              PASS_AMBIENT_OCCLUSION},
    LayerType{"sample_count", "", "Debug Sample Count", "X", Recipe::Number, PASS_SAMPLE_COUNT},
    LayerType{"render_time", "", "Render Time", "X", Recipe::Number, PASS_RENDER_TIME},
    LayerType{"shadow_catcher", "", "Shadow Catcher", "RGB", Recipe::Catcher, PASS_COMBINED},
    LayerType{"crypto_object", "cryptomatte", "CryptoObject", "rgba", Recipe::Matte,
              PASS_OBJECT_MATTE},
    LayerType{"crypto_material", "cryptomatte", "CryptoMaterial", "rgba", Recipe::Matte,
              PASS_MATERIAL_MATTE},
    LayerType{"crypto_asset", "cryptomatte", "CryptoAsset", "rgba", Recipe::Matte,
              PASS_ASSET_MATTE},
};

constexpr std::array<std::string_view, 4> kinds_of_scattering = {"diffuse", "glossy",
                                                                 "transmission", "volume"};

// The passes that the scene names.
struct NamedKind {
  std::string_view prefix;
  std::string_view group;
  std::vector<Aov> (*list)(const scene::Scene &);
  std::string_view lacking; // Comes before a name that the scene does not have.
  std::string_view none;
};

constexpr std::array named_kinds = {
    NamedKind{"aov:", "aovs", scene::aovs_of, "no shader of the scene writes", "no AOVs"},
    NamedKind{"light_group:", "light_groups", scene::light_groups_of, "nothing in the scene is in",
              "no light groups"}};

bool is_named_by_scene(const std::string &wish) {
  return std::ranges::any_of(named_kinds,
                             [&](const NamedKind &kind) { return wish.starts_with(kind.prefix); });
}

void choose_named(const std::string &wish, const NamedKind &kind, const scene::Scene &scene,
                  std::set<std::string> &layers) {
  const bool wants_all = wish == kind.group || wish == "all";
  if (!wants_all && !wish.starts_with(kind.prefix)) {
    return;
  }
  std::vector<std::string> names;
  std::ranges::transform(kind.list(scene), std::back_inserter(names), layer_name);
  if (wants_all) {
    layers.insert(names.begin(), names.end());
  } else if (std::ranges::count(names, wish) > 0) {
    layers.insert(wish);
  } else {
    throw UsageError(fmt::format("{} {}; it has {}", kind.lacking, wish,
                                 names.empty() ? kind.none : util::join(names, ", ")));
  }
}

// "Diffuse Color" and "diffuse-color" are "diffuse_color". A name of the scene's stays as it is.
std::string usual_spelling(const std::string &wish) {
  std::string name = is_named_by_scene(wish) ? wish : util::lower_case(wish);
  if (!is_named_by_scene(wish)) {
    std::ranges::replace_if(
        name, [](char letter) { return letter == '-' || letter == ' '; }, '_');
  }
  return name;
}

// The shadow catcher's pass takes the shadows out of the picture, so "all" leaves it alone. Nor
// has it the indices, occlusion or the rare passes: a checkpoint or part that was made with "all"
// must go on matching.
bool asks_for(const std::string &wish, const LayerType &type) {
  if (wish == type.name || (!wish.empty() && wish == type.group)) {
    return true;
  }
  if (is_rare_pass(type.pass)) {
    return false;
  }
  return (wish == "denoising" && type.group == "guides") ||
         (wish == "all" && type.recipe != Recipe::Catcher && type.group != "indices" &&
          type.pass != PASS_AMBIENT_OCCLUSION) ||
         (std::ranges::count(kinds_of_scattering, wish) > 0 && type.name.starts_with(wish));
}

} // namespace

std::string layer_name(const Aov &aov) {
  return std::string(named_kinds[aov.is_light_group ? 1 : 0].prefix) + aov.name;
}

std::span<const LayerType> layer_types() {
  return all_layer_types;
}

void check_pass_names(const std::vector<std::string> &wishes) {
  const std::vector<std::string> names = pass_names();
  for (const std::string &wish : wishes) {
    if (!is_named_by_scene(wish) && std::ranges::count(names, usual_spelling(wish)) == 0) {
      throw UsageError(
          fmt::format("there is no pass '{}'; there are {}, light_group:NAME, and aov:NAME", wish,
                      util::join(names, ", ")));
    }
  }
}

std::set<std::string> choose_layers(const std::vector<std::string> &wishes,
                                    const scene::Scene &scene) {
  std::set<std::string> layers;
  for (const std::string &given : wishes) {
    const std::string wish = usual_spelling(given);
    for (const LayerType &type : all_layer_types) {
      if (asks_for(wish, type)) {
        layers.emplace(type.name);
      }
    }
    for (const NamedKind &kind : named_kinds) {
      choose_named(wish, kind, scene, layers);
    }
  }
  return layers;
}

PassChoice passes_for(const std::set<std::string> &layers, bool with_guides,
                      const scene::Scene &scene) {
  PassChoice choice;
  for (const LayerType &type : all_layer_types) {
    if (layers.contains(std::string(type.name))) {
      choice.kinds.insert({type.pass, type.second});
      with_guides = with_guides || type.group == "guides" || type.group.starts_with("denoising");
    }
  }
  choice.kinds.erase(NO_INDEX);
  if (choice.has_mattes()) {
    choice.matte_levels =
        static_cast<uint>(std::clamp(scene.film.cryptomatte_levels, 1, MAX_MATTE_LEVELS));
  }
  if (with_guides) {
    choice.kinds.insert({PASS_GUIDE_ALBEDO, PASS_GUIDE_NORMAL});
  }
  for (const NamedKind &kind : named_kinds) {
    if (std::ranges::any_of(layers,
                            [&](const auto &name) { return name.starts_with(kind.prefix); })) {
      std::ranges::copy_if(kind.list(scene), std::back_inserter(choice.aovs),
                           [&](const Aov &aov) { return layers.contains(layer_name(aov)); });
    }
  }
  return choice;
}

} // namespace tandem::render

std::vector<std::string> tandem::pass_names() {
  std::vector<std::string> names = {"combined"};
  for (const render::LayerType &type : render::layer_types()) {
    names.emplace_back(type.name);
  }
  names.insert(names.end(), render::kinds_of_scattering.begin(), render::kinds_of_scattering.end());
  names.insert(names.end(), {"data", "indices", "guides", "denoising", "denoising_motion", "light",
                             "cryptomatte", "aovs", "light_groups", "all"});
  return names;
}
