#include "render/output/view.h"

#include "kernel/math/color.h"
#include "render/api/boundary.h"
#include "render/output/view_encoding.h"
#include "util/text.h"

#include <fmt/format.h>

#include <cmath>

namespace tandem::render {
namespace {

using kernel::float3;
using Names = std::vector<std::string>;

constexpr float middle_grey = 0.18f;

Names built_in_views() {
  return {"Standard", "Filmic", "Raw"};
}

Names built_in_looks() {
  return {"None", "Low Contrast", "High Contrast"};
}

std::optional<std::string> find_name(const std::string &wish, const Names &names) {
  const auto found = std::ranges::find(names, util::lower_case(wish), util::lower_case);
  return found != names.end() ? std::optional(*found) : std::nullopt;
}

std::string pick_name(const char *kind, const std::string &wish, const Names &names) {
  if (const auto name = wish.empty() && !names.empty() ? names[0] : find_name(wish, names)) {
    return *name;
  }
  throw UsageError(
      fmt::format("there is no {} '{}'; there are: {}", kind, wish, util::join(names, ", ")));
}

// Those of the configuration, and then ours that it lacks.
Names views_in(const std::optional<util::ColorConfig> &config, const std::string &display) {
  const std::string chosen =
      pick_name("display", display, config ? config->displays() : Names{"sRGB"});
  Names names = config ? config->views(chosen) : Names();
  for (const std::string &name : built_in_views()) {
    if (!find_name(name, names)) {
      names.push_back(name);
    }
  }
  return names;
}

template <class Curve> float3 each_channel(float3 color, const Curve &curve) {
  return {curve(color.x), curve(color.y), curve(color.z)};
}

// The response of Naka and Rushton. Each channel first gets a little of the others, so that bright
// colours fade to white as they do on film; that is undone afterwards.
float3 filmic(float3 light) {
  constexpr float crosstalk = 0.15f;
  constexpr float contrast = 1.2f;
  constexpr float shown_grey = 0.2f;
  const float3 mixed = light * (1 - crosstalk) + average(light) * crosstalk;
  const float3 response = each_channel(mixed, [](float value) {
    const float power = std::pow(value / middle_grey, contrast);
    return power / (power + 1 / shown_grey - 1);
  });
  return (response - average(response) * crosstalk) / (1 - crosstalk);
}

util::ColorTransform built_in_transform(const std::string &view, const std::string &look) {
  const float contrast = look == "Low Contrast" ? 0.8f : look == "High Contrast" ? 1.3f : 1;
  return [contrast, is_filmic = view == "Filmic", is_raw = view == "Raw"](std::span<float> pixels) {
    for (; !pixels.empty(); pixels = pixels.subspan(4)) {
      float3 color = each_channel({pixels[0], pixels[1], pixels[2]}, [&](float value) {
        const float light = value > 0 ? std::min(value, 1e12f) : 0;
        return contrast == 1 ? light : middle_grey * std::pow(light / middle_grey, contrast);
      });
      color = is_filmic ? filmic(color) : color;
      color = is_raw ? color : each_channel(kernel::saturate3(color), kernel::linear_to_srgb);
      std::ranges::copy(std::array{color.x, color.y, color.z}, pixels.begin());
    }
  };
}

struct ChosenView {
  std::optional<util::ColorConfig> config; // None for a view that is built in.
  std::string display;
  std::string name;
};

ChosenView chosen_view(const OutputOptions &options) {
  const std::optional<util::ColorConfig> config = util::ColorConfig::from_environment();
  const Names views = views_in(config, options.display);
  const bool means_standard = util::lower_case(options.view) == "srgb" && !find_name("srgb", views);
  const std::string view = pick_name("view", means_standard ? "Standard" : options.view, views);
  if (config) {
    const std::string display = pick_name("display", options.display, config->displays());
    if (find_name(view, config->views(display))) {
      return {config, display, view};
    }
  }
  return {.name = view};
}

} // namespace

util::ColorTransform view_transform(const OutputOptions &options) {
  const auto [config, display, view] = chosen_view(options);
  if (!config) {
    return built_in_transform(view, pick_name("look", options.look, built_in_looks()));
  }
  const std::string look = pick_name("look", options.look, OutputOptions::looks());
  return config->to_display(display, view, look == "None" ? "" : look);
}

std::optional<util::ColorEncoding> view_encoding(const OutputOptions &options) {
  const auto [config, display, view] = chosen_view(options);
  if (!config) {
    return view == "Raw" ? util::ColorEncoding{.transfer = util::Transfer::Power, .gamma = 1}
                         : util::ColorEncoding{};
  }
  const std::string space = config->space_of(display, view);
  const auto measured = measured_encoding(config->to_display(display, view, ""));
  if (measured || config->is_data(space)) {
    return measured;
  }
  const auto of_space = named_encoding(space);
  return of_space ? of_space : named_encoding(display);
}

} // namespace tandem::render

namespace tandem {

std::vector<std::string> OutputOptions::views() const {
  return with_public_errors(
      [&] { return render::views_in(util::ColorConfig::from_environment(), display); });
}

std::vector<std::string> OutputOptions::looks() {
  const auto config = with_public_errors(util::ColorConfig::from_environment);
  if (!config) {
    return render::built_in_looks();
  }
  std::vector<std::string> names = config->looks();
  names.insert(names.begin(), "None");
  return names;
}

} // namespace tandem
