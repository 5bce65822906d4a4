// Ranges of Perlin and Voronoi noise. A box that is smaller than a cell of the lattice is cut at
// the cells' walls, and each piece is bounded from its own cell's gradients or sites. A larger box
// gets the range of the whole noise.
#include "scene/compile/volumes/range_svm.h"

#include <optional>

namespace tandem::scene {
namespace {

using namespace kernel;

using LatticeBox = std::array<Range, 4>;

LatticeBox scaled_box(LatticeBox box, Range factor) {
  for (Range &axis : box) {
    axis = axis * factor;
  }
  return box;
}

LatticeBox lattice_box(const RangeSvm &svm, SvmPoint point, SvmFloat scale) {
  return scaled_box({svm[point.x], svm[point.y], svm[point.z], svm[point.w]}, svm[scale]);
}

float4 middle_of(const LatticeBox &box) {
  return {box[0].middle(), box[1].middle(), box[2].middle(), box[3].middle()};
}

float4 half_sides(const LatticeBox &box) {
  return float4{box[0].width(), box[1].width(), box[2].width(), box[3].width()} * 0.5f;
}

// The hull of in_cell(the cell's corner, the piece measured from there), or nothing if the box is
// too large for that to pay, or so far out that the pattern repeats.
template <class Function> std::optional<Range> over_cells(const LatticeBox &box, Function in_cell) {
  uint cut_axes = 0;
  for (uint axis = 0; axis < 4; axis++) {
    if (!(box[axis].width() < 0.8f && box[axis].magnitude() < 1e5f)) {
      return std::nullopt;
    }
    cut_axes |= floored(box[axis]).is_single() ? 0 : 1U << axis;
  }
  Range result(endless, -endless);
  for (uint sides = 0; sides <= cut_axes; sides++) {
    if ((sides & ~cut_axes) == 0) {
      LatticeBox corner;
      LatticeBox piece;
      for (uint axis = 0; axis < 4; axis++) {
        corner[axis] = std::floor((sides >> axis & 1) != 0 ? box[axis].high : box[axis].low);
        piece[axis] = saturated(box[axis] - corner[axis]);
      }
      result = hull(result, in_cell(middle_of(corner), piece));
    }
  }
  return result;
}

// The noise is a blend of the corners' planes. It is linear in the weight along each axis, so its
// extremes lie where the weights are at theirs; and there it is one plane.
Range perlin_in_cell(uint dimensions, float4 cell, const LatticeBox &piece) {
  const uint corners = 1U << dimensions;
  std::array<float4, 16> slopes;
  std::array<float, 16> heights;
  for (uint corner = 0; corner < corners; corner++) {
    const float4 side = block_offset(corner, 2);
    const uint hash = jenkins_hash(dimensions, cell_numbers(cell + side));
    slopes[corner] = {corner_height(dimensions, hash, {1, 0, 0, 0}),
                      corner_height(dimensions, hash, {0, 1, 0, 0}),
                      corner_height(dimensions, hash, {0, 0, 1, 0}),
                      corner_height(dimensions, hash, {0, 0, 0, 1})};
    heights[corner] = dot(slopes[corner], middle_of(piece) - side);
  }
  for (uint axis = 0; axis < dimensions; axis++) {
    const Range weight = piece[axis].through(quintic_step);
    const auto blend = [&](auto &near, auto &far) {
      const auto step = far - near;
      far = near + step * weight.high;
      near = near + step * weight.low;
    };
    for (uint corner = 0; corner < corners; corner++) {
      if (const uint opposite = corner | 1U << axis; opposite != corner) {
        blend(slopes[corner], slopes[opposite]);
        blend(heights[corner], heights[opposite]);
      }
    }
  }
  Range result(endless, -endless);
  for (uint corner = 0; corner < corners; corner++) {
    result =
        hull(result, Range(heights[corner]).widened(dot(fabs(slopes[corner]), half_sides(piece))));
  }
  return (result * perlin_scale(dimensions)).widened(1e-5f);
}

Range perlin_range(RangeSvm &svm, uint dimensions, const LatticeBox &box) {
  // The greatest value, over a cell, if every corner has the gradient that adds most there.
  constexpr std::array<float, 4> peaks = {1.001f, 1.001f, 1.02f, 1.29f};
  const float peak = peaks[dimensions - 1];
  const auto local = over_cells(box, [&](float4 cell, const LatticeBox &piece) {
    svm.work += 4U << dimensions;
    return perlin_in_cell(dimensions, cell, piece);
  });
  svm.work += 4;
  const Range range = clamped(local.value_or(Range::unbounded()), -peak, peak);
  // Of the whole noise, that leaves over two standard deviations each way.
  return svm.certainty == Certainty::Likely ? range.widened(-0.2f * range.width()) : range;
}

// As kernel::Octaves.
struct OctaveRanges {
  Range value;
  Range reach = 0.0f;
  Range weight = 1.0f;

  void add(uint kind, Range noise, Range amplitude, Range offset, Range gain) {
    if (kind == FRACTAL_BROWNIAN) {
      value = value + amplitude * noise;
    } else if (kind == FRACTAL_MULTIPLIED) {
      value = value * (1.0f + amplitude * noise);
    } else if (kind == FRACTAL_HYBRID) {
      const Range heard = saturated(weight) * amplitude * (noise + offset);
      const Range signal = weight.low > 0.001f ? heard : hull(heard, 0.0f);
      value = value + signal;
      weight = gain * signal;
    } else if (kind == FRACTAL_RIDGED) {
      const Range signal = weight * squared(offset - absolute(noise));
      value = value + amplitude * signal;
      weight = saturated(gain * signal);
    } else {
      value = value + weight * amplitude * (noise + offset);
      weight = value;
    }
    reach = reach + amplitude;
  }
};

// The share of an octave that a fractional detail fades in.
Range octave_share(Range detail, int octave) {
  return saturated(detail - static_cast<float>(octave - 1));
}

// Of one octave.
Range site_distance_range(RangeSvm &svm, Sites sites, uint feature, bool is_fixed,
                          const LatticeBox &box) {
  const bool is_minkowski = sites.metric == METRIC_MINKOWSKI;
  if (is_minkowski && sites.exponent < 1) {
    return {0, endless};
  }
  // No other metric exceeds Manhattan's.
  Sites widest = sites;
  widest.metric = is_minkowski ? uint{METRIC_MANHATTAN} : sites.metric;
  const float diagonal = site_distance(&widest, sites.axes);
  const bool is_first = feature == VORONOI_NEAREST || feature == VORONOI_SMOOTH;
  const Range any = Range(0, (is_first ? 1 : 2) * diagonal).widened(1e-5f);
  if (!is_fixed || feature == VORONOI_RADIUS) {
    return any;
  }
  // Within a cell the candidates stay the same, so the distance changes no faster than the point.
  const auto local = over_cells(box, [&](float4 cell, const LatticeBox &piece) {
    svm.work += std::size_t{feature == VORONOI_EDGE ? 2U : 1U} * block_size(&sites, 1);
    sites.corner = cell;
    sites.point = middle_of(piece);
    const Site site = find_site(&sites, feature == VORONOI_SECOND, 0, false);
    const float reach = site_distance(&widest, half_sides(piece)) + 1e-5f;
    // The kernel leaves out the wall between two sites that are within 0.01 of each other.
    return feature == VORONOI_EDGE
               ? Range(wall_distance(&sites, site, false)).widened(reach + 0.02f)
               : Range(site.distance).widened(reach);
  });
  return clamped(local.value_or(any), any.low, any.high);
}

Sites sites_of(uint dimensions, uint metric, Range exponent, Range randomness) {
  const auto has = [&](uint axis) { return dimensions > axis ? 1.0f : 0.0f; };
  return {.dimensions = dimensions,
          .metric = metric,
          .exponent = exponent.low,
          .randomness = saturate(randomness.low),
          .axes = {1, has(1), has(2), has(3)}};
}

} // namespace

void bound(RangeSvm &svm, const SvmFractal &node) {
  const SvmNoise &shape = node.noise;
  const Range given = clamped(svm[shape.detail], 0.0f, MAX_DETAIL);
  const Range detail = node.kind == FRACTAL_RIDGED ? floored(given) : given;
  const LatticeBox shift = {svm[shape.shift.x], svm[shape.shift.y], svm[shape.shift.z],
                            svm[shape.shift.w]};
  LatticeBox box = lattice_box(svm, shape.point, shape.scale);
  for (uint axis = 0; axis < 4; axis++) {
    box[axis] = axis < node.dimensions ? box[axis] + shift[axis] : 0.0f;
  }
  OctaveRanges sum = {node.kind == FRACTAL_MULTIPLIED ? 1.0f : 0.0f};
  Range amplitude = 1.0f;
  Range result = 0.0f;
  for (int octave = 0; octave <= static_cast<int>(std::ceil(detail.high)); octave++) {
    sum.add(node.kind, perlin_range(svm, node.dimensions, box), amplitude, svm[node.offset],
            svm[node.gain]);
    const Range after = shape.normalizes != 0
                            ? 0.5f + 0.5f * clamped(sum.value / sum.reach, -1.3f, 1.3f)
                            : sum.value;
    result = faded(result, after, octave_share(detail, octave));
    amplitude = amplitude * greater(svm[shape.roughness], 0.0f);
    box = scaled_box(box, svm[shape.lacunarity]);
  }
  svm.set_finite(shape.result, result);
}

void bound(RangeSvm &svm, const SvmNoise &node) {
  bound(svm, SvmFractal{.dimensions = 3, .kind = FRACTAL_BROWNIAN, .noise = node});
}

void bound(RangeSvm &svm, const SvmNearestSite &node) {
  const Range randomness = saturated(svm[node.randomness]);
  const LatticeBox box =
      lattice_box(svm, {node.vector.x, node.vector.y, node.vector.z}, node.scale);
  const Range distance = site_distance_range(svm, sites_of(3, METRIC_EUCLIDEAN, 0.0f, randomness),
                                             VORONOI_NEAREST, randomness.is_single(), box);
  const Range3 position =
      (Range3(box[0], box[1], box[2]).each([](Range x) { return floored(x); }) + Range(-1, 2)) *
      (1.0f / svm[node.scale]);
  svm.set(node.distance, distance);
  svm.set(node.color, Range(0, 1));
  svm.set_finite(node.position, position);
}

void bound(RangeSvm &svm, const SvmVoronoi &node) {
  const uint feature = node.feature;
  const Range roughness = saturated(svm[node.roughness]);
  Range detail = roughness.high > 0 ? clamped(svm[node.detail], 0.0f, MAX_DETAIL) : 0.0f;
  detail.low = roughness.low > 0 ? detail.low : 0;
  const float smoothness = 0.5f * saturate(svm[node.smoothness].high);
  const Range randomness = saturated(svm[node.randomness]);
  const Range exponent = svm[node.exponent];
  const Sites sites = sites_of(node.dimensions, node.metric, exponent, randomness);
  const bool is_fixed = randomness.is_single() && exponent.is_single();
  const LatticeBox box = lattice_box(svm, node.point, node.scale);

  Range distance = 0.0f;
  Range reach = 0.0f;
  Range amplitude = 1.0f;
  Range frequency = 1.0f;
  for (int octave = 0; octave <= static_cast<int>(std::ceil(detail.high)); octave++) {
    Range site = site_distance_range(svm, sites, feature, is_fixed, scaled_box(box, frequency));
    if (smoothness > 0) {
      // The blend dips below the nearest site, and takes in others that are a cell away or more.
      site.low = std::min(site.low, 1.0f) - smoothness;
    }
    const Range weight = amplitude * octave_share(detail, octave);
    if (feature >= VORONOI_EDGE) {
      const Range size = 1.0f / frequency;
      distance = faded(distance, octave == 0 ? site * size : lesser(distance, site * size), weight);
      reach = faded(reach, size, weight);
    } else {
      distance = distance + site * weight;
      reach = reach + weight;
    }
    amplitude = amplitude * roughness;
    frequency = frequency * svm[node.lacunarity];
  }
  const Range color = Range(-smoothness, 1).widened(1e-5f) * (node.normalizes != 0 ? 1.0f : reach);
  if (node.normalizes != 0) {
    const Range limit = reach * randomness.through([&](float value) {
      const Sites spread = sites_of(node.dimensions, node.metric, exponent, value);
      return voronoi_limit(&spread, feature);
    });
    distance = exponent.is_single() && !limit.contains(0) ? distance / limit : Range::unbounded();
  }
  svm.set_finite(node.distance, distance);
  svm.set_finite(node.color, feature < VORONOI_EDGE ? color : Range::unbounded());
  svm.set_finite(node.position, Range::unbounded());
  svm.set_finite(node.position_w, Range::unbounded());
}

} // namespace tandem::scene
