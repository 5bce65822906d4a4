// Step: a ray has been traced. Run the shader at its end, and gather the light it found: lamps on
// the way, then the surface's emission, or the suns and the world.
#pragma once

#include "kernel/integrator/beam.h"
#include "kernel/integrator/catcher.h"
#include "kernel/integrator/emission_hit.h"
#include "kernel/svm/surface.h"

KERNEL_BEGIN

SHARED_CALL float3 light_from_lamps(const SceneView *scene, FilmView film, const Path *path,
                                    float t_max) {
  float3 sum = splat3(0.0f);
  uint cursor = 0;
  for (uint index; (index = next_lamp(scene, &path->ray, t_max, &cursor)) != NO_INDEX;) {
    const LampHit found = hit_lamp(scene, path, index, t_max);
    if ((found.pdf > 0.0f || !is_zero(found.radiance)) && !bounce_skips_lamp(scene, path, index)) {
      sum += gather_emission(scene, film, path, FETCH(scene, lamps, index).object, found.radiance,
                             found.pdf);
    }
  }
  return sum;
}

// Returns what the combined pass gains. In a volume, the step before has seen to them.
KERNEL_FN float3 pass_lamps(const SceneView *scene, FilmView film, const Path *path,
                            const Hit *hit) {
  if (!may_see_lamps(scene, path) || path_is_in_volume(scene, path) ||
      path_is_under_surface(scene, path)) {
    return splat3(0.0f);
  }
  const float t_max = path_misses(scene, path, hit) ? FAR_AWAY : hit->t;
  return share_emission_hit(scene, film, path, light_from_lamps(scene, film, path, t_max));
}

// As in Cycles, a path that has bounced with a lower density sees no bevels.
#define MIN_SHARP_PDF 8.0f

// A path that comes out of a surface sees it from outside.
KERNEL_FN ShadingPoint point_at_ray_end(const SceneView *scene, const Path *path, const Hit *hit,
                                        bool missed) {
  Ray seen = path->ray;
  if (path_is_under_surface(scene, path)) {
    seen.direction = -seen.direction;
  }
  ShadingPoint point =
      missed ? point_in_world(scene, seen.direction) : point_at_hit(scene, &seen, hit);
  if (HAS_FEATURE(scene, CAMERAS) && missed && path->bounces.all == 0 &&
      scene->constants->camera.optics.view == VIEW_ORTHOGRAPHIC) {
    const float3 window =
        camera_to_window(scene, transform_point(world_to_camera(scene, seen.time), seen.origin));
    point.u = window.x;
    point.v = window.y;
    point.flags |= POINT_IN_FRAME;
  }
  if (HAS_FEATURE(scene, SURFACE_NODES)) {
    point.footprint = missed ? width_at_camera(scene) + pixel_angle(scene, path->pixel)
                             : beam_width(scene, path, hit->t);
  }
  point.ray_length = missed ? FAR_AWAY : hit->t;
  point.ray_kind = path->ray.kind;
  point.bounces = path->bounces;
  point.time = path->ray.time;
  if (HAS_FEATURE(scene, SHADER_RAYS) || HAS_FEATURE(scene, HAIR)) {
    point.seed = path_seed(scene, path, SEED_SHADER) | 1U;
    point.sample = path->sample;
    point.ray_seed = sampler_for(path->pixel, 0, scene->constants->integrator.seed).pixel_seed +
                     path_vertex(path);
  }
  if (HAS_FEATURE(scene, PROBES) && path->min_pdf < MIN_SHARP_PDF) {
    point.flags |= POINT_BLURRED;
  }
  if (HAS_FEATURE(scene, SPECIAL_TRANSMISSION)) {
    point.wavelength = path_wavelength(scene, path);
  }
  return point;
}

// Light leaves a subsurface diffusely, and only the normal of the shader there matters.
KERNEL_FN void keep_only_way_out(const ShadingPoint *point, Closures *closures) {
  float3 normal = splat3(0.0f);
  FOR_EACH_LOBE (i, closures->subsurface_count) {
    const SubsurfaceLobe *lobe = &closures->subsurface[LOBE_INDEX(i)];
    normal += lobe->normal * average(lobe->color);
  }
  closures_clear(closures);
  closures_add_diffuse(closures, diffuse_lobe(normalize_or(normal, point->normal), splat3(1.0f)));
}

// After an unlikely bounce, sharp lobes would give fireflies.
KERNEL_FN void blur_sharp_lobes(const SceneView *scene, const Path *path, Closures *closures) {
  if (HAS_FEATURE(scene, CAUSTICS) && (path->flags & PATH_STAYS_SHARP) != 0) {
    return;
  }
  const float limit = scene->constants->integrator.filter_glossy;
  if (path->min_pdf < limit) {
    const float least = 0.5f * sqrt(1.0f - path->min_pdf / limit);
    FOR_EACH_LOBE (i, closures->microfacet_count) {
      microfacet_blur(&closures->microfacet[LOBE_INDEX(i)], least);
    }
    if (HAS_FEATURE(scene, HAIR)) {
      FOR_EACH_LOBE (i, closures->hair_count) {
        hair_blur(&closures->hair[LOBE_INDEX(i)], least);
      }
    }
  }
}

// What the path, the object and the settings change of what a surface's shader gave.
KERNEL_FN void adjust_closures(const SceneView *scene, const Path *path, const ShadingPoint *point,
                               Closures *closures) {
  if (!HAS_FEATURE(scene, TRANSPARENCY) || (path->flags & PATH_LAST_SURFACE) != 0) {
    closures->transparency = splat3(0.0f);
  }
  if (HAS_FEATURE(scene, VOLUMES) && shader_has(scene, point, SHADER_ONLY_VOLUME)) {
    closures->transparency = splat3(1.0f);
  }
  if (HAS_FEATURE(scene, SUBSURFACE) && path_is_under_surface(scene, path)) {
    keep_only_way_out(point, closures);
  }
  if (HAS_FEATURE(scene, PATH_STATE)) {
    blur_sharp_lobes(scene, path, closures);
  }
  if (HAS_FEATURE(scene, VISIBILITY) && (path->flags & PATH_SEES_BACKGROUND) != 0 &&
      object_has(scene, point, OBJECT_HOLDOUT)) {
    closures_drop_lobes(closures);
    closures->emission = splat3(0.0f);
    closures->holdout = 1.0f - average(closures->transparency);
  }
}

KERNEL_FN bool is_culled(const SceneView *scene, const Path *path, const ShadingPoint *point) {
  return path->bounces.all == 0 && (point->flags & POINT_BACKFACING) != 0 &&
         (path->flags & (PATH_LAST_SURFACE | PATH_UNDER_SURFACE)) == 0 &&
         shader_has(scene, point, SHADER_CULL_BACK_FACES);
}

// Not on its second time, which has nothing to add to the picture.
KERNEL_FN bool path_sees_background(const Path *path) {
  return (path->flags & PATH_SEES_BACKGROUND) != 0 && path->shares.pass != NO_INDEX;
}

// Returns how much of the background shows. As in Cycles, a volume transmits that as white.
KERNEL_FN float seen_through(const SceneView *scene, FilmView film, const Path *path, float share) {
  const float clear = share * average(path->throughput);
  add_to_volume_pass(scene, film, path->pixel, volume_pass_of(path), splat3(clear));
  return clear;
}

// Comes between pass_lamps() and shade_surface().
KERNEL_FN void run_shader(const SceneView *scene, const Path *path, const Hit *hit,
                          ShadingPoint *point, Closures *closures) {
  const bool missed = path_misses(scene, path, hit);
  *point = point_at_ray_end(scene, path, hit, missed);
  const bool at_limit = (path->flags & (PATH_EMISSION_ONLY | PATH_LAST_SURFACE)) != 0;
  shader_closures(scene, point, !missed && !at_limit && !is_culled(scene, path, point), closures);
}

// Returns what the combined pass gains. The path goes on if closures_albedo() is then positive.
SHARED_CALL float4 shade_surface(const SceneView *scene, FilmView film, Path *path, const Hit *hit,
                                 ShadingPoint *point, Closures *closures) {
  CONSTANT const KernelIntegrator *settings = &scene->constants->integrator;
  const bool missed = path_misses(scene, path, hit);
  if (HAS_FEATURE(scene, RARE_PASSES)) {
    film_add_number(scene, film, PASS_RENDER_TIME, path->pixel, 1.0f);
    record_guide_depth(scene, film, path, hit, missed);
  }
  if (is_culled(scene, path, point)) {
    closures_clear(closures);
    closures->transparency = splat3(1.0f);
    return with_w(splat3(0.0f), 0.0f);
  }
  float3 guide_throughput = splat3(0.0f);
  if (missed) {
    closures->transparency = splat3(0.0f);
    if (HAS_FEATURE(scene, PASSES)) {
      record_miss(scene, film, path);
    }
    if (path_sees_background(path) && settings->transparent_background != 0) {
      return with_w(splat3(0.0f), seen_through(scene, film, path, 1.0f));
    }
    if (HAS_FEATURE(scene, LIGHT_PASSES) && path_sees_background(path)) {
      film_add_number(scene, film, PASS_CATCHER_BESIDE, path->pixel, average(path->throughput));
    }
    if (HAS_FEATURE(scene, VISIBILITY) && is_hidden(settings->world_hidden_from, path->ray.kind)) {
      return with_w(splat3(0.0f), 0.0f);
    }
    if (HAS_FEATURE(scene, AMBIENT) && (path->flags & PATH_IS_AMBIENT) != 0) {
      closures->emission *= settings->ambient_factor;
    }
    if (HAS_FEATURE(scene, LIGHT_PASSES)) {
      record_world(scene, film, path, point);
      path->shares.pass =
          path->shares.pass == PASS_EMISSION ? (uint)PASS_ENVIRONMENT : path->shares.pass;
    }
  } else {
    if (HAS_FEATURE(scene, SURFACE_NODES)) {
      point->normal = closures->surface_normal;
    }
    adjust_closures(scene, path, point, closures);
    if (HAS_FEATURE(scene, BAKE) && is_aimed(&path->ray)) {
      filter_baked_surface(scene, path, closures);
    }
    if (HAS_FEATURE(scene, PASSES)) {
      guide_throughput = record_surface(scene, film, path, point, closures);
    }
    if (HAS_FEATURE(scene, LIGHT_PASSES)) {
      meet_catcher(scene, film, path, point);
    }
  }

  float3 light = splat3(0.0f);
  if (!is_zero(closures->emission) && !path_is_unlit_by(scene, path, point->object)) {
    float light_pdf =
        path->bsdf_pdf > 0.0f ? light_pdf_at(scene, path_receiver(path), point, hit->t) : 0.0f;
    if (HAS_FEATURE(scene, VISIBILITY) && light_pdf > 0.0f && !missed &&
        is_left_to_light_samples(scene, point)) {
      light_pdf = FAR_AWAY;
    }
    light = share_emission_hit(
        scene, film, path,
        gather_emission(scene, film, path, point->object, closures->emission, light_pdf));
  }
  if (HAS_FEATURE(scene, PASSES) && !missed) {
    path->guide_throughput = guide_throughput;
  }
  const float held_out =
      path_sees_background(path) ? seen_through(scene, film, path, closures->holdout) : 0.0f;
  if (HAS_FEATURE(scene, SPECIAL_TRANSMISSION) && !is_zero(closures->spectral_color) &&
      (path->ray.kind & RAY_DISPERSED) == 0) {
    path->throughput *= closures->spectral_color;
    path->ray.kind |= RAY_DISPERSED;
  }
  return with_w(light, held_out);
}

KERNEL_END
