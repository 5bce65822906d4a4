// What a camera ray in a volume tells the passes.
#pragma once

#include "kernel/integrator/path.h"
#include "kernel/volume/tracking.h"

KERNEL_BEGIN

// The optical depth of a heterogeneous segment under its majorants.
KERNEL_FN float majorant_depth(const SceneView *scene, const VolumeSegment *segment) {
  Collisions walk = start_collisions(0.0f);
  float depth = 0.0f;
  for (uint i = 0; i < MAX_COLLISIONS && walk.distance < segment->length; i++) {
    enter_cell(scene, segment, &walk);
    const float end = fmin(walk.cell_end, segment->length);
    depth += walk.majorant * (end - walk.distance);
    walk.distance = end;
  }
  return depth;
}

// `medium` is that of the segment, if it is homogeneous.
KERNEL_FN void record_camera_segment(const SceneView *scene, FilmView film, Path *path,
                                     const VolumeSegment *segment, const Medium *medium) {
  if (film_has(scene, PASS_MAJORANT_DEPTH) && path->shares.pass == PASS_EMISSION) {
    const float depth = is_homogeneous(scene, segment)
                            ? max_component(medium->sigma_t) * segment->length
                            : majorant_depth(scene, segment);
    film_add_number(scene, film, PASS_MAJORANT_DEPTH, path->pixel, fmin(depth, LARGEST_PASS_VALUE));
    film_add_number(scene, film, PASS_MAJORANT_COUNT, path->pixel,
                    (path->flags & PATH_CROSSED_VOLUME) == 0 ? 1.0f : 0.0f);
  }
  path->flags |= PATH_CROSSED_VOLUME;
}

// Depth, position and the indices have a hole wherever the first sample scatters. Cycles 5 guides
// that choice (Xu et al. 2024, "Volume Scattering Probability Guiding"), but has learned nothing
// yet, so for three rays of four it tosses a coin. For the same holes, such a ray is given leave to
// scatter only by chance, and its light is weighed accordingly.
KERNEL_FN bool tosses_coin(const SceneView *scene, const Path *path) {
  return film_option(scene, FILM_EVEN_FIRST_SCATTERING) && path->sample == 0 &&
         (path->flags & PATH_HAS_FIRST_SURFACE) == 0;
}

// The transmittance of a heterogeneous segment is not known, so it counts as opaque.
KERNEL_FN float chance_of_leave(const VolumeSegment *segment, const Medium *medium) {
  const float clear =
      segment->is_homogeneous ? average(exp(-medium->sigma_t * segment->length)) : 0.0f;
  return interpolate(1.0f - clear, 0.5f, 0.75f);
}

// A uniform number that is spread evenly over the picture, by the lattice of the plastic number:
// Roberts 2018, "The Unreasonable Effectiveness of Quasirandom Sequences".
KERNEL_FN float pixel_dither(const SceneView *scene, uint pixel) {
  const uint width = scene->constants->camera.width;
  const uint bits = (pixel % width) * 0xc13fa9a9U + (pixel / width) * 0x91e10da5U +
                    hash_uint(scene->constants->integrator.seed);
  return (float)(bits >> 8) / (float)(1 << 24);
}

// Too little to see, but the path goes on to the surface behind.
#define NEXT_TO_NO_LIGHT 1e-12f

// With or without leave to scatter, what gets through has its right weight already.
KERNEL_FN void settle_toss(Path *path, const VolumeSegment *segment, const Medium *medium,
                           bool has_leave, Flight *flight) {
  if (flight->scatters) {
    flight->weight /= chance_of_leave(segment, medium);
  } else if (!has_leave && is_zero(flight->weight)) {
    flight->weight = splat3(NEXT_TO_NO_LIGHT);
  } else if (has_leave && segment->is_homogeneous && !is_zero(medium->sigma_s)) {
    path->flags |= PATH_LEAVES_HOLE;
  }
}

KERNEL_END
