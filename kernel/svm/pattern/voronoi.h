// The Voronoi texture in all its modes, over octaves.
#pragma once

#include "kernel/svm/pattern/noise.h"
#include "kernel/svm/pattern/sites.h"

KERNEL_BEGIN

enum { VORONOI_NEAREST, VORONOI_SECOND, VORONOI_SMOOTH, VORONOI_EDGE, VORONOI_RADIUS };

typedef struct {
  uint dimensions, feature, metric, normalizes;
  SvmPoint point;
  SvmFloat scale, detail, roughness, lacunarity, smoothness, exponent, randomness;
  SvmFloat distance; // Or the radius.
  SvmVector color, position;
  SvmFloat position_w;
} SvmVoronoi;

KERNEL_FN Sites voronoi_sites(Svm svm, GLOBAL const SvmVoronoi *node) {
  const uint dimensions = node->dimensions;
  Sites sites;
  sites.dimensions = dimensions;
  sites.metric = node->metric;
  sites.exponent = svm_float(svm, node->exponent);
  sites.randomness = saturate(svm_float(svm, node->randomness));
  sites.axes = make_float4(1.0f, dimensions > 1 ? 1.0f : 0.0f, dimensions > 2 ? 1.0f : 0.0f,
                           dimensions > 3 ? 1.0f : 0.0f);
  return sites;
}

// The greatest distance that one octave can give.
KERNEL_FN float voronoi_limit(const Sites *sites, uint feature) {
  const float half_side = 0.5f + 0.5f * sites->randomness;
  if (feature == VORONOI_EDGE) {
    return half_side;
  }
  return site_distance(sites, sites->axes * half_side) * (feature == VORONOI_SECOND ? 2.0f : 1.0f);
}

KERNEL_FN void svm_voronoi(Svm svm, GLOBAL const SvmVoronoi *node) {
  const uint feature = node->feature;
  const float scale = svm_float(svm, node->scale);
  const float roughness = saturate(svm_float(svm, node->roughness));
  const float detail =
      roughness > 0.0f ? clamp(svm_float(svm, node->detail), 0.0f, MAX_DETAIL) : 0.0f;
  const float smoothness = 0.5f * saturate(svm_float(svm, node->smoothness));
  const float4 p = svm_point(svm, node->point) * scale;
  Sites sites = voronoi_sites(svm, node);

  Site sum = {0.0f, sites.axes * 0.0f, sites.axes, splat3(0.0f)};
  float reach = 0.0f; // What the octaves so far can add up to, in units of the limit.
  float amplitude = 1.0f;
  float frequency = 1.0f;
  for (int octave = 0; octave <= (int)ceil(detail); octave++) {
    sites.corner = floor(p * frequency);
    sites.point = p * frequency - sites.corner;
    const Site site =
        find_site(&sites, feature == VORONOI_SECOND, smoothness, svm_is_any_read(node->color));
    // A fraction of detail fades one more octave in.
    const float weight = amplitude * fmin(detail - (float)(octave - 1), 1.0f);
    const float size = safe_divide(1.0f, frequency);
    if (feature >= VORONOI_EDGE) {
      const float wall = wall_distance(&sites, site, feature == VORONOI_RADIUS) * size;
      sum.distance =
          cross_fade(sum.distance, octave == 0 ? wall : fmin(sum.distance, wall), weight);
      reach = cross_fade(reach, size, weight);
    } else {
      sum.distance += site.distance * weight;
      sum.color += site.color * weight;
      sum.position =
          sum.position * (1.0f - weight) + (sites.corner + site.position) * (size * weight);
      reach += weight;
    }
    amplitude *= roughness;
    frequency *= svm_float(svm, node->lacunarity);
  }
  if (node->normalizes != 0) {
    sum.distance /= reach * voronoi_limit(&sites, feature);
    sum.color = sum.color / reach;
  }
  const float4 position = sum.position * sites.axes * safe_divide(1.0f, scale);
  svm_set_float(svm, node->distance, nearest_finite(sum.distance));
  svm_set_finite(svm, node->color, sum.color);
  svm_set_finite(svm, node->position, xyz(position));
  svm_set_float(svm, node->position_w, nearest_finite(position.w));
}

KERNEL_END
