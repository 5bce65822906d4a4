#include "scene/import/gltf/materials/transmission.h"

#include "kernel/closure/optics.h"

#include <cmath>

namespace tandem::scene::gltf {
namespace {

// For the nodes that invert an index on a back face: a thin wall is met from the air on both.
Term index_from_outside(GraphWriter &writer, float ior) {
  return writer.mix(ior, 1 / ior, writer.add("geometry").other_output("backfacing"));
}

Term fresnel_reflectance(GraphWriter &writer, float ior, const std::optional<Term> &normal) {
  NodeInputs inputs = {{"IOR", index_from_outside(writer, ior)}};
  if (normal) {
    inputs.emplace_back("normal", *normal);
  }
  return writer.add("fresnel", inputs);
}

// In its brightest channel. Seen at a slant, a film is taken for a thinner one seen head on.
Term reflectance_of_film(GraphWriter &writer, const BaseLayer &base) {
  constexpr int steps = 128;
  std::vector<float> ramp;
  for (int i = 0; i <= steps; i++) {
    const kernel::ThinFilm film = {base.thickest_film * static_cast<float>(i) / steps,
                                   base.film_ior};
    const kernel::Optics optics = {
        kernel::splat3(base.ior), {}, kernel::splat3(1), film, kernel::OPTICS_DIELECTRIC};
    ramp.insert(ramp.end(), 3, max_component(kernel::optics_reflectance(optics, 1)));
  }
  const Term geometry = writer.add("geometry");
  const Term facing =
      writer.add("vector_math", {{"math_type", "dot_product"},
                                 {"vector1", base.normal.value_or(geometry.other_output("normal"))},
                                 {"vector2", geometry.other_output("incoming")}});
  const Term slant =
      writer.math("sqrt", writer.multiply_add(facing, facing, kernel::square(base.film_ior) - 1));
  const Term place = writer.times(writer.times(base.film_nanometres, slant),
                                  1 / (base.film_ior * base.thickest_film));
  return writer.channel(writer.add("rgb_ramp", {{"ramp", std::move(ramp)}, {"fac", place}}), 0);
}

// The share of the light that is left under the coat and the specular layer, and meets no metal.
Term share_under_layers(GraphWriter &writer, const BaseLayer &base) {
  // The rougher a layer is, the less its reflectance rises at the edges.
  const float head_on = kernel::f0_from_ior(base.ior);
  const Term plain =
      writer.mix(fresnel_reflectance(writer, base.ior, base.normal), head_on, base.roughness);
  // A tint or a film changes what it reflects head on, but not at the edges.
  const auto starting_from = [&](const Term &other) {
    const float rest = std::max(1 - head_on, 1e-6f);
    const Term rise =
        writer.math("maximum", writer.multiply_add(plain, 1 / rest, -head_on / rest), 0.0f);
    return writer.mix(other, 1.0f, rise);
  };
  Term layer = plain;
  if (const Term &tint = base.specular_tint; !tint.is(1)) {
    const Term most =
        writer.math("maximum", writer.channel(tint, 0),
                    writer.math("maximum", writer.channel(tint, 1), writer.channel(tint, 2)));
    layer = starting_from(writer.times(most, head_on));
  }
  layer = writer.times(layer, base.specular);
  if (!base.film.is(0)) {
    layer = writer.mix(layer, starting_from(reflectance_of_film(writer, base)), base.film);
  }
  const Term under_layer = writer.one_minus(layer);
  const Term coat = writer.times(fresnel_reflectance(writer, 1.5f, std::nullopt), base.coat);
  return writer.times(writer.times(under_layer, writer.one_minus(coat)),
                      writer.one_minus(base.metallic));
}

// Light goes straight on, and is blurred by the roughness.
Term thin_wall(GraphWriter &writer, const BaseLayer &base, const Term &color) {
  // A clear wall lets shadow rays through, so that lamps and the sun shine through a window.
  constexpr float min_blur = 0.06f;
  // A refraction that faces the ray does not bend it. At an index of 2, a facet turns it by half
  // its own slope; each of a wall's two sides would turn it by `ior - 1` times that slope.
  constexpr float lobe_ior = 2;
  const float alpha_scale = 2 * std::sqrt(2.0f) * (base.ior - 1);
  const Term roughness = writer.times(base.roughness, std::sqrt(alpha_scale));
  const Term blurred =
      writer.add("refraction_bsdf", {{"color", color},
                                     {"normal", writer.add("geometry").other_output("incoming")},
                                     {"roughness", roughness},
                                     {"IOR", index_from_outside(writer, lobe_ior)}});
  return writer.mix_closures(writer.add("transparent_bsdf", {{"color", color}}), blurred,
                             writer.reaches(roughness, min_blur));
}

// By Beer's law, white light has the attenuation colour after the attenuation distance.
std::optional<Term> absorption(GraphWriter &writer, const Json &volume) {
  constexpr float darkest = 1e-6f;
  constexpr float shortest = 1e-9f;
  const float distance = volume["attenuationDistance"].number(0);
  const Vector3 color =
      fmax(kernel::saturate3(color_of(volume["attenuationColor"], 1)), kernel::splat3(darkest));
  const Vector3 depth = {-std::log(color.x), -std::log(color.y), -std::log(color.z)};
  if (distance <= 0 || is_zero(depth)) {
    return std::nullopt;
  }
  return writer.add("absorption_volume",
                    {{"color", 1.0f - depth / max_component(depth)},
                     {"density", max_component(depth) / std::max(distance, shortest)}});
}

} // namespace

Transmission write_transmission(TextureWriter &writer, const Json &material,
                                const BaseLayer &base) {
  const Json diffuse = material.extension("KHR_materials_diffuse_transmission");
  const Term clear =
      writer.number(material.extension("KHR_materials_transmission"), "transmission", 0, 0);
  const Term scattered =
      writer.times(writer.number(diffuse, "diffuseTransmission", 0, 3), writer.one_minus(clear));
  Transmission result = {.reflected_color = base.color};
  if ((clear.is(0) && scattered.is(0)) || base.metallic.is(1)) {
    return result;
  }
  const Json volume = material.extension("KHR_materials_volume");
  result.is_solid = volume["thicknessFactor"].number(0) > 0;
  if (result.is_solid) {
    result.refracted = clear;
    result.volume = absorption(writer, volume);
  }

  // What is added here is taken from the BSDF's diffuse base.
  const Term entering = share_under_layers(writer, base);
  const Term straight = result.is_solid ? 0.0f : clear;
  if (!straight.is(0)) {
    result.closures.push_back(
        thin_wall(writer, base, writer.times(base.color, writer.times(entering, straight))));
  }
  if (!scattered.is(0)) {
    const Term color = writer.color(diffuse, "diffuseTransmissionColor", 1);
    NodeInputs inputs = {{"color", writer.times(color, writer.times(entering, scattered))}};
    if (base.normal) {
      inputs.emplace_back("normal", *base.normal);
    }
    result.closures.push_back(writer.add("translucent_bsdf", inputs));
  }
  const Term taken = writer.multiply_add(straight, 1.0f, scattered);
  result.reflected_color = writer.times(base.color, writer.one_minus(taken));
  return result;
}

} // namespace tandem::scene::gltf
