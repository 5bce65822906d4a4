// The passes that users can ask for, and what the film must hold for each.
#pragma once

#include "scene/compile/film/passes.h"

#include <span>
#include <string_view>

namespace tandem::render {

// How a layer comes from the film's sums.
enum class Recipe {
  Mean,
  MeanNumber,
  Motion,
  Transmittance,
  Light,
  LightOverColor,
  Color,
  FirstSample,
  Depth,
  Mist,
  Number, // As the film has it.
  Catcher,
  Matte
};

struct LayerType {
  std::string_view name;
  std::string_view group;
  std::string_view title;
  std::string_view channels;
  Recipe recipe;
  kernel::uint pass;
  kernel::uint second = NO_INDEX; // The pass that it is divided by, or its other half.
};

std::span<const LayerType> layer_types();

// Such as "aov:wetness" or "light_group:key".
std::string layer_name(const kernel::Aov &aov);

// These throw UsageError.
void check_pass_names(const std::vector<std::string> &wishes);
// Groups become their members.
std::set<std::string> choose_layers(const std::vector<std::string> &wishes,
                                    const scene::Scene &scene);

kernel::PassChoice passes_for(const std::set<std::string> &layers, bool with_guides,
                              const scene::Scene &scene);

} // namespace tandem::render
