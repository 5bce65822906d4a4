// The parts of the Principled BSDF that concern more than its lobes: the sheen and coat, which also
// dim its emission, and thin glass, which shadow rays may pass.
#pragma once

#include "kernel/closure/principled.h"
#include "kernel/svm/operand.h"

KERNEL_BEGIN

typedef struct {
  SvmFloat sheen_weight, sheen_roughness;
  SvmVector sheen_tint;
  SvmFloat coat_weight, coat_roughness, coat_ior;
  SvmVector coat_tint, coat_normal;
} SvmLayers;

KERNEL_FN PrincipledLayers svm_layers(Svm svm, GLOBAL const SvmLayers *operands, float3 normal) {
  PrincipledLayers layers;
  layers.normal = normal;
  layers.sheen_color = non_negative(svm_vector(svm, operands->sheen_tint)) *
                       fmax(svm_float(svm, operands->sheen_weight), 0.0f);
  layers.sheen_roughness = svm_float(svm, operands->sheen_roughness);
  layers.coat_normal = svm_normal(svm, operands->coat_normal);
  layers.coat_tint = svm_vector(svm, operands->coat_tint);
  layers.coat_weight = svm_float(svm, operands->coat_weight);
  layers.coat_roughness = svm_float(svm, operands->coat_roughness);
  layers.coat_ior = svm_float(svm, operands->coat_ior);
  return layers;
}

// What is left of a colour that shines through the layers.
typedef struct {
  SvmVector color, normal;
  SvmLayers layers;
  SvmVector result;
} SvmThroughLayers;

KERNEL_FN void svm_through_layers(Svm svm, GLOBAL const SvmThroughLayers *node) {
  const PrincipledLayers layers = svm_layers(svm, &node->layers, svm_normal(svm, node->normal));
  svm_set_vector(svm, node->result,
                 svm_vector(svm, node->color) *
                     principled_layers(svm.scene, svm.point, &layers, 1.0f, 0));
}

typedef struct {
  SvmFloat thickness, ior;
} SvmFilm;

KERNEL_FN ThinFilm svm_film(Svm svm, SvmFilm operands) {
  ThinFilm film = {0.0f, 1.0f};
  if (HAS_FEATURE(svm.scene, RARE_CLOSURES)) {
    film.thickness = svm_float(svm, operands.thickness);
    film.ior = fmax(svm_float(svm, operands.ior), 1e-5f);
  }
  return film;
}

// What thin glass lets through as a transparent surface.
typedef struct {
  SvmVector color, specular_tint, normal;
  SvmFloat roughness, ior;
  SvmFilm film;
  SvmVector result;
} SvmThinGlass;

KERNEL_FN void svm_thin_glass(Svm svm, GLOBAL const SvmThinGlass *node) {
  const Glass glass = {splat3(1.0f),
                       saturate3(svm_vector(svm, node->color)),
                       svm_vector(svm, node->specular_tint),
                       fmax(svm_float(svm, node->ior), 1e-5f),
                       svm_film(svm, node->film),
                       false};
  const float3 normal = corrected_normal(svm.scene, svm.point, svm_normal(svm, node->normal));
  const ThinGlass sheet =
      thin_glass(svm.scene, svm.point, normal, svm_float(svm, node->roughness), &glass);
  svm_set_vector(svm, node->result, sheet.is_transparent ? sheet.transmitted : splat3(0.0f));
}

KERNEL_END
