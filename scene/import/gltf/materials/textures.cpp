#include "scene/import/gltf/materials/textures.h"

#include <fmt/format.h>

#include <cmath>

namespace tandem::scene::gltf {
namespace {

// OpenGL's numbers.
enum : std::size_t { NEAREST = 9728, REPEAT = 10497, CLAMP_TO_EDGE = 33071, MIRRORED = 33648 };

std::string extension_for(const Json &wrap) {
  switch (wrap.whole(REPEAT)) {
  case REPEAT:
    return "periodic";
  case CLAMP_TO_EDGE:
    return "clamp";
  case MIRRORED:
    return "mirror";
  default:
    wrap.fail(fmt::format("{} is not a wrapping mode", wrap.whole()));
  }
}

} // namespace

float fraction(const Json &number, float fallback) {
  return kernel::saturate(number.number(fallback));
}

Vector3 color_of(const Json &numbers, float fallback) {
  const auto [red, green, blue] = numbers.numbers<3>({fallback, fallback, fallback});
  return kernel::non_negative({red, green, blue});
}

int uv_set_of(const Json &info) {
  constexpr std::size_t beyond_any = 1000;
  const Json overriding = info.extension("KHR_texture_transform")["texCoord"];
  return static_cast<int>(std::min(overriding.whole(info["texCoord"].whole(0)), beyond_any));
}

Term TextureWriter::coordinates(const Json &info) {
  const int set = uv_set_of(info);
  if (set >= facts_.uv_sets) {
    log_.warn_once(
        document_.place(),
        fmt::format("{} needs TEXCOORD_{}, which a mesh lacks; it is of one colour there",
                    info.path(), set));
  }
  Term uv = add("uvmap", {{"attribute", uv_set_name(set)}});
  const Json transform = info.extension("KHR_texture_transform");
  if (!transform) {
    return uv;
  }
  const auto [left, top] = transform["offset"].numbers<2>({0, 0});
  const auto [width, height] = transform["scale"].numbers<2>({1, 1});
  const float angle = transform["rotation"].number(0);
  // glTF's origin is at the top left, so this is where the transform takes ours.
  const Vector3 origin = {left + height * std::sin(angle), 1 - top - height * std::cos(angle), 0};
  return add("mapping", {{"vector", uv},
                         {"location", origin},
                         {"rotation", Vector3{0, 0, angle}},
                         {"scale", Vector3{width, height, 1}}});
}

Term TextureWriter::wrapped(const Term &coordinate, std::string_view extension) {
  return extension == "mirror" ? math("pingpong", coordinate, 1.0f) : coordinate;
}

Texel TextureWriter::look_up(const Json &info, Encoding encoding, const Term &if_missing) {
  if (!info) {
    return {};
  }
  const Json root = document_.root();
  const Json texture = info["index"].follow(root["textures"]);
  const std::optional<TextureImage> image = images_.of_texture(texture);
  if (!image) {
    return {.color = if_missing};
  }
  const Json choice = texture["sampler"];
  const Json sampler = choice ? choice.follow(root["samplers"]) : choice;
  const std::string across = extension_for(sampler["wrapS"]);
  const std::string down = extension_for(sampler["wrapT"]);
  Term place = coordinates(info);
  if (across != down && (across == "mirror" || down == "mirror")) {
    place = add("combine_xyz", {{"x", wrapped(channel(place, 0), across)},
                                {"y", wrapped(channel(place, 1), down)}});
  }
  const Term color =
      add("image_texture",
          {{"filename", image->filename},
           {"colorspace", encoding == Encoding::Srgb ? "srgb_blended_as_light" : "data"},
           {"alpha_type", "channel_packed"},
           {"interpolation", sampler["magFilter"].whole(0) == NEAREST ? "closest" : "linear"},
           {"extension", across == down         ? across
                         : across == "periodic" ? "periodic_u"
                         : down == "periodic"   ? "periodic_v"
                                                : "clamp"},
           {"vector", place}});
  return {color, image->may_have_alpha ? color.other_output("alpha") : 1.0f};
}

Term TextureWriter::number(const Json &owner, const std::string &name, float fallback,
                           std::size_t index) {
  const float factor = fraction(owner[name + "Factor"], fallback);
  if (factor == 0) {
    return factor;
  }
  const Texel texel = look_up(owner[name + "Texture"], Encoding::Linear);
  return times(index == 3 ? texel.alpha : channel(texel.color, index), factor);
}

Term TextureWriter::color(const Json &owner, const std::string &name, float fallback) {
  const Vector3 factor = color_of(owner[name + "Factor"], fallback);
  if (is_zero(factor)) {
    return factor;
  }
  // What is off unless asked for, such as emission, does not cover everything for want of a mask.
  return times(look_up(owner[name + "Texture"], Encoding::Srgb, fallback).color, factor);
}

Texel TextureWriter::base_color(const Json &factor, const Json &info) {
  const auto [red, green, blue, alpha] = factor.numbers<4>({1, 1, 1, 1});
  Texel base = look_up(info, Encoding::Srgb);
  base = {times(base.color, kernel::saturate3({red, green, blue})),
          times(base.alpha, kernel::saturate(alpha))};
  if (facts_.has_instance_colors) {
    const Term object = add("object_info");
    base = {times(base.color, object.other_output("color")),
            times(base.alpha, object.other_output("alpha"))};
  }
  if (!facts_.has_vertex_colors) {
    return base;
  }
  const Term painted = add("vertex_color", {{"layer_name", vertex_color_name}});
  return {times(base.color, painted), times(base.alpha, painted.other_output("alpha"))};
}

Term TextureWriter::from_tangent_space(const Term &packed, int uv_set) {
  return add("normal_map", {{"attribute", uv_set_name(uv_set)}, {"color", packed}});
}

std::optional<Term> TextureWriter::mapped_normal(const Json &info) {
  const Term packed = look_up(info, Encoding::Linear).color;
  if (packed.known()) {
    return std::nullopt;
  }
  // Not the node's strength, which changes z too.
  const float scale = info["scale"].number(1);
  const Vector3 factors = {scale, scale, 1};
  return from_tangent_space(multiply_add(packed, factors, (1.0f - factors) * 0.5f),
                            uv_set_of(info));
}

} // namespace tandem::scene::gltf
