// Instructions that add a lobe of hair.
#pragma once

#include "kernel/closure/closures.h"
#include "kernel/geometry/triangle_edges.h"
#include "kernel/svm/operand.h"

KERNEL_BEGIN

// Along the curve. As in Cycles, one of its edges stands in on a triangle.
KERNEL_FN float3 fibre_tangent(Svm svm, bool by_second_edge) {
  if (HAS_FEATURE(svm.scene, CURVES) && is_on_curve(svm.scene, svm.point)) {
    return core_of(svm.scene, svm.point->primitive, svm.point->u, svm.point->time).tangent;
  }
  const TriangleEdges edges = triangle_edges(svm.scene, svm.point->primitive, svm.point->time);
  return (by_second_edge ? edges.c : edges.b) * facing_sign(svm.point);
}

KERNEL_FN HairLobe hair_lobe(const ShadingPoint *point, uint kind, float3 tangent, float3 weight) {
  HairLobe lobe;
  lobe.frame = basis_along(normalize_or(tangent, basis_around(point->normal).x), point->incoming);
  lobe.weight = weight;
  lobe.kind = kind;
  lobe.offset = clamp(
      dot(kind == HAIR_HUANG ? point->normal : point->geometric_normal, lobe.frame.y), -1.0f, 1.0f);
  lobe.tilt = 0.0f;
  lobe.longitudinal = 1.0f;
  lobe.azimuthal = 1.0f;
  lobe.absorption = splat3(0.0f);
  lobe.ior = 1.0f;
  lobe.coat = 1.0f;
  lobe.shares = splat3(1.0f);
  lobe.aspect = 1.0f;
  lobe.major = make_float2(0.0f, 1.0f);
  return lobe;
}

KERNEL_FN float hair_roughness(float roughness) {
  return clamp(roughness, 1e-3f, 1.0f);
}

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
  uint kind;
  SvmVector color;
  SvmVector tangent; // Zero for the surface's own.
  SvmFloat offset, longitudinal, azimuthal;
} SvmHair;

KERNEL_FN void svm_hair(Svm svm, GLOBAL const SvmHair *node, Closures *closures) {
  const float3 given = svm_vector(svm, node->tangent);
  HairLobe lobe =
      hair_lobe(svm.point, node->kind, is_zero(given) ? fibre_tangent(svm, true) : given,
                non_negative(svm_vector(svm, node->color)) * svm_float(svm, node->weight));
  if (!is_zero(given) || is_on_curve(svm.scene, svm.point)) {
    lobe.tilt = -svm_float(svm, node->offset);
  }
  lobe.longitudinal = hair_roughness(svm_float(svm, node->longitudinal));
  lobe.azimuthal = hair_roughness(svm_float(svm, node->azimuthal));
  closures_add_hair(closures, &lobe);
}

enum { HAIR_BY_COLOR, HAIR_BY_MELANIN, HAIR_BY_ABSORPTION };

typedef struct {
  SvmFloat weight;
  PackedFeatures features;
  uint kind;
  uint coloring;
  SvmVector color; // Or the tint, or the absorption.
  SvmFloat melanin, redness;
  SvmFloat roughness, radial_roughness, coat, ior, offset;
  SvmFloat random, random_color, random_roughness;
  SvmVector shares;
  SvmFloat aspect;
  SvmVector curve_normal;
} SvmPrincipledHair;

// Returns whether the ray meets the ellipse, which is narrower than the curve. As in Cycles, its
// major axis is the curve's normal even if the `aspect` is above one.
KERNEL_FN bool set_hair_section(HairLobe *lobe, float aspect, float3 normal) {
  float3 major = basis_to_local(lobe->frame, normal);
  major.z = 0.0f;
  major = normalize_or(major, basis_to_local(lobe->frame, basis_around(lobe->frame.z).y));
  lobe->major = make_float2(major.x, major.y);
  lobe->aspect = fmax(aspect > 1.0f ? 1.0f / aspect : aspect, 1e-3f);
  return fabs(lobe->offset) <= projected_radius(lobe);
}

KERNEL_FN void svm_principled_hair(Svm svm, GLOBAL const SvmPrincipledHair *node,
                                   Closures *closures) {
  const float weight = svm_float(svm, node->weight);
  HairLobe lobe = hair_lobe(svm.point, node->kind, fibre_tangent(svm, false), splat3(weight));
  const float deviation = 2.0f * svm_float(svm, node->random) - 1.0f;
  const float rougher = 1.0f + deviation * svm_float(svm, node->random_roughness);
  const float roughness = hair_roughness(svm_float(svm, node->roughness) * rougher);
  const float radial =
      node->kind == HAIR_CHIANG ? svm_float(svm, node->radial_roughness) * rougher : roughness;
  lobe.tilt = -svm_float(svm, node->offset);
  lobe.ior = fmax(svm_float(svm, node->ior), 1e-5f);
  const float3 color = non_negative(svm_vector(svm, node->color));
  lobe.absorption =
      node->coloring == HAIR_BY_ABSORPTION ? color : absorption_of_color(color, radial);
  if (node->coloring == HAIR_BY_MELANIN) {
    const float darker = 1.0f + deviation * saturate(svm_float(svm, node->random_color));
    lobe.absorption =
        non_negative(lobe.absorption + absorption_of_melanin(svm_float(svm, node->melanin) * darker,
                                                             svm_float(svm, node->redness)));
  }
  if (node->kind == HAIR_CHIANG) {
    const float uncoated = 1.0f - saturate(svm_float(svm, node->coat));
    lobe.longitudinal = longitudinal_variance(roughness);
    lobe.coat = longitudinal_variance(hair_roughness(roughness * uncoated));
    lobe.azimuthal = azimuthal_scale(hair_roughness(radial));
  } else {
    lobe.longitudinal = roughness;
    lobe.shares = non_negative(svm_vector(svm, node->shares));
    const float aspect = is_on_curve(svm.scene, svm.point) ? svm_float(svm, node->aspect) : 1.0f;
    if (aspect != 1.0f && !set_hair_section(&lobe, aspect, svm_vector(svm, node->curve_normal))) {
      closures->transparency += splat3(weight);
      return;
    }
  }
  closures_add_hair(closures, &lobe);
}

KERNEL_END
