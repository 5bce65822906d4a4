// The Principled BSDF. From the top: sheen, a coat, and then a mix of metal, glass, and a specular
// layer over a diffuse or subsurface base.
#pragma once

#include "kernel/closure/thin_wall.h"

KERNEL_BEGIN

// Fainter parts are left out.
#define MIN_PRINCIPLED_WEIGHT 1e-5f

typedef struct {
  float3 normal;
  float3 sheen_color; // Its tint times its weight.
  float sheen_roughness;
  float3 coat_normal;
  float3 coat_tint;
  float coat_weight, coat_roughness, coat_ior;
} PrincipledLayers;

// Returns the share of the light that gets through. Adds the lobes unless `closures` is null.
KERNEL_FN float3 principled_layers(const SceneView *scene, const ShadingPoint *point,
                                   const PrincipledLayers *layers, float weight,
                                   Closures *closures) {
  const float coverage = saturate(layers->coat_weight);
  float share = 1.0f;
  if (!is_zero(layers->sheen_color)) {
    const float3 normal = layers->normal + (layers->coat_normal - layers->normal) * coverage;
    DiffuseLobe sheen =
        diffuse_lobe(normalize_or(normal, layers->normal), layers->sheen_color * weight);
    const float albedo = make_sheen(&sheen, layers->sheen_roughness, point->incoming);
    share = saturate(1.0f - albedo * max_component(layers->sheen_color));
    if (closures != 0) {
      closures_add_diffuse(closures, sheen);
    }
  }
  if (layers->coat_weight <= MIN_PRINCIPLED_WEIGHT) {
    return splat3(share);
  }
  MicrofacetLobe coat =
      microfacet_lobe(corrected_normal(scene, point, layers->coat_normal), layers->coat_roughness);
  const float cosine = dot(coat.normal, point->incoming);
  const float ior = fmax(layers->coat_ior, 1.0f);
  if (specular_view(scene, point).reflects && ior > 1.0f) {
    const ThinFilm no_film = {0.0f, 1.0f};
    const float3 albedo = add_dielectric_layer(
        scene, &coat, lobe_energy(scene, &coat, cosine, true), cosine, ior,
        splat3(f0_from_ior(ior)), no_film, splat3(weight * share * layers->coat_weight));
    share *= saturate(1.0f - albedo.x * layers->coat_weight);
    if (closures != 0) {
      closures_add_microfacet(scene, closures, &coat);
    }
  }
  // The tint is that of the way straight down and back; slanted light goes further.
  const float depth = rsqrt(fmax(refracted_cosine_squared(cosine, ior), 1e-8f));
  return share * (1.0f + (tint_at_depth(layers->coat_tint, depth) - 1.0f) * coverage);
}

typedef struct {
  float3 base_color;
  float3 specular_tint;
  float3 normal;
  float metallic;
  float roughness;
  float ior;
  float specular_level; // 0.5 leaves the index of refraction as it is.
  bool multiple_scattering;
  // With FEATURE_LAYERS.
  float transmission;
  // With FEATURE_RARE_CLOSURES.
  float3 tangent;
  float anisotropy, anisotropy_turns;
  float diffuse_roughness;
  ThinFilm film;
  bool has_anisotropic_glass;
  // With FEATURE_SPECIAL_TRANSMISSION.
  bool is_thin_wall;
  float dispersion; // What the path's wavelength adds to the glass's index.
} Principled;

KERNEL_FN float principled_specular_ior(const Principled *material) {
  if (material->specular_level == 0.5f) {
    return material->ior;
  }
  const float ior = ior_from_f0(f0_from_ior(material->ior) * 2.0f * material->specular_level);
  return material->ior < 1.0f ? 1.0f / ior : ior;
}

KERNEL_FN void scale_reflection(MicrofacetLobe *lobe, float3 factor) {
  lobe->reflectance.flat *= factor;
  lobe->reflectance.schlick *= factor;
  lobe->reflectance.edge *= factor;
  lobe->albedo *= average(factor);
}

// `shaped` is the lobe of the metal and the specular layer.
KERNEL_FN void principled_glass(const SceneView *scene, const ShadingPoint *point,
                                const Principled *material, const MicrofacetLobe *shaped,
                                float3 weight, Closures *closures) {
  Glass glass = {
      splat3(1.0f),   saturate3(material->base_color), material->specular_tint, material->ior,
      material->film, material->multiple_scattering};
  if (HAS_FEATURE(scene, SPECIAL_TRANSMISSION)) {
    if (material->is_thin_wall) {
      add_thin_glass(scene, point, shaped->normal, material->roughness, &glass, weight, closures);
      return;
    }
    glass.ior = fmax(glass.ior + material->dispersion, 1e-5f);
  }
  // Light crosses two surfaces of a solid, and each gives half of the colour.
  glass.transmission_tint = sqrt(glass.transmission_tint);
  MicrofacetLobe clear = microfacet_lobe(shaped->normal, material->roughness);
  if (HAS_FEATURE(scene, RARE_CLOSURES) && material->has_anisotropic_glass) {
    microfacet_set_shape(&clear, SHAPE_GGX, aspect_from(material->anisotropy), material->tangent,
                         material->anisotropy_turns);
  }
  make_glass(scene, &clear, specular_view(scene, point), glass, weight);
  closures_add_microfacet(scene, closures, &clear);
}

// Adds the metal, the glass and the specular layer. Returns the weight that is left for the base.
// Without a film, the metal and the layer are one lobe.
KERNEL_FN float3 principled_specular(const SceneView *scene, const ShadingPoint *point,
                                     const Principled *material, float3 weight,
                                     Closures *closures) {
  const SpecularView view = specular_view(scene, point);
  const float3 color = saturate3(material->base_color);
  MicrofacetLobe lobe =
      microfacet_lobe(corrected_normal(scene, point, material->normal), material->roughness);
  bool has_film = false;
  if (HAS_FEATURE(scene, RARE_CLOSURES)) {
    has_film = material->film.thickness > THINNEST_FILM;
    microfacet_set_shape(&lobe, SHAPE_GGX, aspect_from(material->anisotropy), material->tangent,
                         material->anisotropy_turns);
  }
  const float cosine = dot(lobe.normal, point->incoming);
  const GgxEnergy energy = lobe_energy(scene, &lobe, cosine, material->multiple_scattering);
  if (material->metallic > 0.0f && view.reflects) {
    const float3 edge = metal_edge_term(color, saturate3(material->specular_tint));
    make_metal(&lobe, energy, cosine, color, edge, material->metallic);
    scale_reflection(&lobe, weight);
    if (HAS_FEATURE(scene, RARE_CLOSURES) && has_film) {
      give_metal_optics(&lobe, tinted_metal_optics(color, edge, material->film));
      closures_add_microfacet(scene, closures, &lobe);
      lobe.albedo = 0.0f;
    }
  }
  weight *= 1.0f - material->metallic;

  if (HAS_FEATURE(scene, MANY_LOBES) && HAS_FEATURE(scene, LAYERS) &&
      material->transmission > MIN_PRINCIPLED_WEIGHT) {
    principled_glass(scene, point, material, &lobe, weight * material->transmission, closures);
    weight *= 1.0f - material->transmission;
  }

  const float ior = principled_specular_ior(material);
  if (!is_zero(weight) && view.reflects && (ior != 1.0f || has_film)) {
    const float3 f0 = saturate3(material->specular_tint *
                                (f0_from_ior(material->ior) * 2.0f * material->specular_level));
    const float3 albedo =
        add_dielectric_layer(scene, &lobe, energy, cosine, ior, f0, material->film, weight);
    weight *= saturate(1.0f - max_component(albedo));
  }
  closures_add_microfacet(scene, closures, &lobe);
  return weight;
}

KERNEL_END
