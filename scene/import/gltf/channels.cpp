#include "scene/import/gltf/channels.h"

#include "util/text.h"

#include <fmt/format.h>

namespace tandem::scene::gltf {
namespace {

std::optional<BoneProperty> property_named(std::string_view name) {
  static constexpr std::array<std::string_view, 4> names = {"translation", "rotation", "scale",
                                                            "weights"};
  const auto *found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<BoneProperty>(found - names.begin()));
}

// A pointer such as "/nodes/3/scale" is another way to write an ordinary channel.
std::optional<Channel> pointed_channel(const Reading &reading, const Json &pointer) {
  const std::vector<std::string> steps = util::split(pointer.text(), "/");
  if (steps.size() != 3 || steps[0] != "nodes" || !property_named(steps[2])) {
    reading.warn("KHR_animation_pointer is supported only for the transforms and weights of "
                 "nodes; other properties keep still");
    return std::nullopt;
  }
  const std::optional<std::size_t> node = util::parse_number<std::size_t>(steps[1]);
  if (!node || *node >= reading.root()["nodes"].size()) {
    pointer.fail(fmt::format("there is no node '{}'", excerpt(steps[1])));
  }
  return Channel{.node = *node, .property = *property_named(steps[2])};
}

std::optional<Channel> channel_of(const Reading &reading, const Json &target) {
  if (const Json extension = target.extension("KHR_animation_pointer")) {
    return pointed_channel(reading, extension["pointer"]);
  }
  if (!target["node"]) {
    return std::nullopt;
  }
  const std::optional<BoneProperty> property = property_named(target["path"].text());
  if (!property) {
    reading.warn(fmt::format("animation of '{}' is not supported", excerpt(target["path"].text())));
    return std::nullopt;
  }
  return Channel{.node = target["node"].index_into(reading.root()["nodes"]), .property = *property};
}

KeyInterpolation read_key_interpolation(const Json &interpolation) {
  const std::string name = interpolation.text("LINEAR");
  if (name != "LINEAR" && name != "STEP" && name != "CUBICSPLINE") {
    interpolation.fail(fmt::format("'{}' is not a kind of interpolation", excerpt(name)));
  }
  return name == "LINEAR" ? KeyInterpolation::Linear
         : name == "STEP" ? KeyInterpolation::Step
                          : KeyInterpolation::Cubic;
}

} // namespace

std::vector<Channel> find_channels(const Reading &reading) {
  std::vector<Channel> channels;
  const std::vector<Json> animations = reading.root()["animations"].elements();
  for (std::size_t i = 0; i < animations.size(); i++) {
    for (const Json &description : animations[i]["channels"].elements()) {
      if (std::optional<Channel> channel = channel_of(reading, description["target"])) {
        channel->animation = i;
        channel->sampler = description["sampler"].index_into(animations[i]["samplers"]);
        channels.push_back(*channel);
      }
    }
  }
  return channels;
}

std::optional<Track> read_track(Reading &reading, const Channel &channel) {
  const Json sampler =
      reading.root()["animations"].at(channel.animation)["samplers"].at(channel.sampler);
  const bool morphs = channel.property == BoneProperty::MorphWeights;
  const std::size_t width = morphs ? 1 : channel.property == BoneProperty::Rotation ? 4 : 3;
  Track track = {.property = channel.property,
                 .interpolation = read_key_interpolation(sampler["interpolation"]),
                 .times = reading.accessors.numbers(sampler["input"], 1),
                 .values = reading.accessors.numbers(sampler["output"], width)};
  const std::size_t elements = track.values.size() / width;
  const std::size_t needed =
      track.times.size() * (track.interpolation == KeyInterpolation::Cubic ? 3 : 1);
  if (needed == 0 || (morphs ? elements % needed != 0 : elements != needed)) {
    sampler.fail(fmt::format("{} values do not suit {} keys", elements, track.times.size()));
  }
  if (!std::all_of(track.times.begin(), track.times.end(), kernel::is_finite) ||
      !std::all_of(track.values.begin(), track.values.end(), kernel::is_finite)) {
    reading.warn("animation channels with keys that are NaN or infinite are left out");
    return std::nullopt;
  }
  if (!std::is_sorted(track.times.begin(), track.times.end())) {
    reading.warn("animation channels whose keys are out of order are left out");
    return std::nullopt;
  }
  return track;
}

} // namespace tandem::scene::gltf
