// Searches among points scattered one to a cell, in one to four dimensions.
// Worley 1996, "A Cellular Texture Basis Function".
#pragma once

#include "kernel/svm/pattern/lattice.h"

KERNEL_BEGIN

enum { METRIC_EUCLIDEAN, METRIC_MANHATTAN, METRIC_CHEBYSHEV, METRIC_MINKOWSKI };

typedef struct {
  uint dimensions, metric;
  float exponent, randomness;
  float4 axes;   // One for each axis that there is, else zero.
  float4 corner; // Of the cell of the point that is asked about. All else is measured from here.
  float4 point;
} Sites;

typedef struct {
  float distance;
  float4 position;
  float4 cell;
  float3 color;
} Site;

KERNEL_FN float minkowski_power(float base, float exponent) {
  return base > 0.0f ? fast_power(base, exponent) : 0.0f;
}

KERNEL_FN float site_distance(const Sites *sites, float4 way) {
  const float4 v = fabs(way);
  switch (sites->metric) {
  case METRIC_EUCLIDEAN:
    return sqrt(dot(v, v));
  case METRIC_MANHATTAN:
    return v.x + v.y + v.z + v.w;
  case METRIC_CHEBYSHEV:
    return fmax(max_component(xyz(v)), v.w);
  default: {
    const float e = sites->exponent;
    return minkowski_power(minkowski_power(v.x, e) + minkowski_power(v.y, e) +
                               minkowski_power(v.z, e) + minkowski_power(v.w, e),
                           safe_divide(1.0f, e));
  }
  }
}

// The block of cells that reaches this far each way from a middle one.
KERNEL_FN uint block_size(const Sites *sites, uint reach) {
  const float4 sides = sites->axes * (float)(2 * reach) + 1.0f;
  return (uint)(sides.x * sides.y * sides.z * sides.w);
}

KERNEL_FN float4 block_cell(const Sites *sites, uint reach, uint index) {
  return (reach == 1 ? block_offset(index, 3) : block_offset(index, 5)) -
         sites->axes * (float)reach;
}

KERNEL_FN float4 site_position(const Sites *sites, float4 cell) {
  const float4 home = sites->corner + cell;
  const float4 jitter = sites->dimensions == 1 ? sites->axes * white_noise(1, home)
                                               : pcg_point(sites->dimensions, cell_numbers(home));
  return cell + jitter * sites->randomness;
}

KERNEL_FN float3 site_color(const Sites *sites, float4 cell) {
  const float4 home = sites->corner + cell;
  if (sites->dimensions == 1) {
    return make_float3(white_noise(1, home), white_noise(2, make_float4(home.x, 1.0f, 0.0f, 0.0f)),
                       white_noise(2, make_float4(home.x, 2.0f, 0.0f, 0.0f)));
  }
  return xyz(pcg_point(max(sites->dimensions, 3U), cell_numbers(home)));
}

// A polynomial smooth minimum: Quilez 2012, "Smooth Voronoi".
KERNEL_FN Site smoothly_nearer(Site sum, Site next, float smoothness) {
  const float share = smooth_step(0.5f + 0.5f * (sum.distance - next.distance) / smoothness);
  const float dip = smoothness * share * (1.0f - share);
  const float lesser_dip = dip / (1.0f + 3.0f * smoothness);
  sum.distance = cross_fade(sum.distance, next.distance, share) - dip;
  sum.position = sum.position * (1.0f - share) + next.position * share - lesser_dip;
  sum.color = sum.color * (1.0f - share) + next.color * share - lesser_dip;
  return sum;
}

// The nearest site or the second nearest; with `smoothness`, a blend of the nearer ones.
KERNEL_FN Site find_site(const Sites *sites, bool second, float smoothness, bool with_color) {
  const bool blends = smoothness > 0.0f;
  const uint reach = blends ? 2 : 1;
  Site nearest = {FAR_AWAY, sites->point, sites->axes, splat3(0.0f)};
  Site runner_up = nearest;
  for (uint index = 0; index < block_size(sites, reach); index++) {
    Site site;
    site.cell = block_cell(sites, reach, index);
    site.position = site_position(sites, site.cell);
    site.distance = site_distance(sites, site.position - sites->point);
    site.color = blends && with_color ? site_color(sites, site.cell) : splat3(0.0f);
    if (blends) {
      nearest = smoothly_nearer(nearest, site, smoothness);
    } else if (site.distance < nearest.distance) {
      runner_up = nearest;
      nearest = site;
    } else if (site.distance < runner_up.distance) {
      runner_up = site;
    }
  }
  Site found = second ? runner_up : nearest;
  if (with_color && !blends) {
    found.color = site_color(sites, found.cell);
  }
  return found;
}

// How far the nearest wall of the region of `site` is: from the point, or from the site itself.
KERNEL_FN float wall_distance(const Sites *sites, Site site, bool from_site) {
  const float4 origin = from_site ? site.position : sites->point;
  const float4 middle = site.cell * (from_site ? 1.0f : 0.0f);
  float least = FAR_AWAY;
  for (uint index = 0; index < block_size(sites, 1); index++) {
    const float4 other = site_position(sites, middle + block_cell(sites, 1, index));
    const float4 across = other - site.position;
    const float squared = dot(across, across);
    // This leaves out the site itself.
    if (squared > (from_site || sites->dimensions == 1 ? 1e-10f : 1e-4f)) {
      const float4 to_wall = site.position + across * 0.5f - origin;
      least = fmin(least, dot(to_wall, across) * rsqrt(squared));
    }
  }
  return least;
}

KERNEL_END
