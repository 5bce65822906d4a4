// What a path tells the passes other than those of light.
#pragma once

#include "kernel/camera/camera.h"
#include "kernel/closure/appearance.h"
#include "kernel/geometry/attribute.h"
#include "kernel/integrator/record_motion.h"
#include "kernel/svm/values.h"

KERNEL_BEGIN

KERNEL_CALL float3 color_by_call(const SceneView *scene, const ShadingPoint *point, uint program) {
  return svm_run_color(scene, point, program);
}

// As trace_aside(), for a colour program. Not for a light sample's point, which is built in
// branches: NVIDIA's compiler (driver 535) never finishes a program that copies that whole.
KERNEL_FN float3 color_aside(const SceneView *scene, const ShadingPoint *point, uint program) {
  const SceneView scene_copy = *scene;
  const ShadingPoint point_copy = *point;
  return fit_for_pass(color_by_call(&scene_copy, &point_copy, program));
}

KERNEL_FN void record_aovs(const SceneView *scene, FilmView film, uint pixel,
                           const ShadingPoint *point) {
  CONSTANT const KernelFilm *passes = &scene->constants->film;
  for (uint i = 0; i < passes->aov_count; i++) {
    const uint program = FETCH(
        scene, svm_words, FETCH(scene, shaders, point->shader).pass_words + PASS_WORD_AOVS + i);
    if (program != NO_INDEX) {
      film_add_four(film, passes->starts[PASS_AOV] + 4 * i, pixel,
                    with_w(color_aside(scene, point, program), 1.0f));
    }
  }
}

// To a point that the path has reached without a bounce.
KERNEL_FN float3 line_from_camera(const SceneView *scene, const Path *path,
                                  const ShadingPoint *point) {
  const bool is_ported = HAS_FEATURE(scene, PATH_STATE) && path_passed_portal(scene, path);
  const bool is_from_an_eye =
      HAS_FEATURE(scene, CAMERAS) && scene->constants->camera.stereo.eye_offset != 0.0f;
  if (is_ported || is_from_an_eye) {
    return point->position - transform_origin(camera_to_world(scene, point->time));
  }
  return path->ray.direction * point->ray_length;
}

// Along the camera's axis, or for a panorama along the line.
KERNEL_FN float depth_from_camera(const SceneView *scene, float3 line, float time) {
  if (HAS_FEATURE(scene, CAMERAS) && is_panorama(&scene->constants->camera.optics)) {
    return length(line);
  }
  const float3 axis =
      transform_direction(camera_to_world(scene, time), make_float3(0.0f, 0.0f, 1.0f));
  return dot(line, normalize(axis));
}

KERNEL_FN void record_first_surface(const SceneView *scene, FilmView film, const Path *path,
                                    const ShadingPoint *point, float3 normal) {
  film_add_vector(scene, film, PASS_NORMAL, path->pixel, normal);
  if (film_has(scene, PASS_UV)) {
    const uint slot =
        FETCH(scene, svm_words, FETCH(scene, shaders, point->shader).pass_words + PASS_WORD_UV);
    const float4 uv = attribute_value(scene, point, slot);
    film_add_vector(scene, film, PASS_UV, path->pixel, make_float3(uv.x, uv.y, uv.w));
  }
  if (HAS_FEATURE(scene, RARE_PASSES)) {
    record_surface_motion(scene, film, path->pixel, point);
  }
  if (HAS_FEATURE(scene, LIGHT_PASSES)) {
    record_aovs(scene, film, path->pixel, point);
  }
}

// For a surface that takes up `cover` of the sample.
KERNEL_FN void record_cover(const SceneView *scene, FilmView film, uint pixel,
                            const ShadingPoint *point, float distance, float cover) {
  CONSTANT const KernelFilm *passes = &scene->constants->film;
  if (film_has(scene, PASS_CLARITY)) {
    const float depth = saturate((distance - passes->mist_start) / passes->mist_depth);
    const float mist = depth > 0.0f ? pow(depth, scene->constants->integrator.mist_falloff) : 0.0f;
    film_add_number(scene, film, PASS_CLARITY, pixel, cover * (1.0f - mist));
  }
  if (HAS_FEATURE(scene, LIGHT_PASSES)) {
    GLOBAL const KernelObject *object = ADDRESS(scene, objects, point->object);
    film_add_id(scene, film, PASS_OBJECT_MATTE, pixel, object->name_id, cover);
    film_add_id(scene, film, PASS_ASSET_MATTE, pixel, object->asset_id, cover);
    film_add_id(scene, film, PASS_MATERIAL_MATTE, pixel, point->shader + 1, cover);
  }
}

KERNEL_FN bool path_seeks_guides(const SceneView *scene, const Path *path) {
  return !is_zero(path->guide_throughput) && film_has(scene, PASS_GUIDE_ALBEDO);
}

KERNEL_FN void record_guides(const SceneView *scene, FilmView film, const Path *path, float3 albedo,
                             float3 normal) {
  const float3 in_camera =
      normalize_or(transform_direction(world_to_camera(scene, path->ray.time), normal),
                   splat3(0.0f)) *
      length(normal);
  const float3 share = path->guide_throughput;
  film_add_vector(scene, film, PASS_GUIDE_ALBEDO, path->pixel, share * albedo);
  film_add_vector(scene, film, PASS_GUIDE_NORMAL, path->pixel, in_camera * average(share));
}

// Each ray adds its length, or if the guides stop at mirrors, each camera ray its depth. As in
// Cycles, the camera's background is at the far clip.
KERNEL_FN void record_guide_depth(const SceneView *scene, FilmView film, const Path *path,
                                  const Hit *hit, bool missed) {
  const bool is_unreflected = film_option(scene, FILM_UNREFLECTED_GUIDES);
  if (!film_has(scene, PASS_GUIDE_DEPTH) || path_is_under_surface(scene, path) ||
      (path->bounces.all > 0 && (missed || is_unreflected))) {
    return;
  }
  float depth = (missed ? camera_reach(scene, &path->ray) : hit->t) -
                (path_vertex(path) > 0 ? path->ray.t_min : 0.0f);
  if (is_unreflected) {
    depth *= depth_from_camera(scene, path->ray.direction, path->ray.time);
  }
  film_add_number(scene, film, PASS_GUIDE_DEPTH, path->pixel,
                  fmin(depth * average(path->guide_throughput), LARGEST_PASS_VALUE));
}

// As in Cycles, less than this of the guides does not count as reflected.
#define MIN_MIRRORED_GUIDE 1e-4f

// The guides that are not passed on from surface to surface. `left` is the share of the others that
// is.
KERNEL_FN void record_rare_guides(const SceneView *scene, FilmView film, Path *path,
                                  const ShadingPoint *point, const Appearance *look,
                                  float3 specular, float3 left) {
  if (path->bounces.all > 0 || !path_seeks_guides(scene, path)) {
    return;
  }
  const float albedo = average(look->diffuse + look->glossy + look->transmission);
  film_add_number(scene, film, PASS_GUIDE_ROUGHNESS, path->pixel,
                  safe_divide(albedo - look->smoothness, albedo) * average(path->guide_throughput));
  film_add_vector(scene, film, PASS_GUIDE_SPECULAR_ALBEDO, path->pixel,
                  specular * path->guide_throughput);
  const bool is_shiny = max_component(fabs(left)) > MIN_MIRRORED_GUIDE;
  path->mirror_normal = is_shiny ? encode_direction(point->normal) : NO_INDEX;
}

// As in Cycles, a surface leaves the guides to the next one as far as it is a mirror or clear.
// Returns the path's guide_throughput after it.
KERNEL_FN float3 record_surface_guides(const SceneView *scene, FilmView film, Path *path,
                                       const ShadingPoint *point, const Appearance *look,
                                       float3 transparency) {
  const float3 albedo = look->diffuse + look->glossy + look->transmission;
  float3 rough = albedo - look->sharp;
  float3 sharp = look->sharp;
  float here = smooth_step(2.0f * safe_divide(average(rough), average(albedo)));
  if (HAS_FEATURE(scene, RARE_PASSES)) {
    if (film_option(scene, FILM_ALBEDO_BY_KIND)) {
      rough = look->matte;
      sharp = look->shiny;
    }
    record_rare_guides(scene, film, path, point, look, sharp, sharp * (1.0f - here) + transparency);
    if (film_option(scene, FILM_UNREFLECTED_GUIDES)) {
      here = path->bounces.all == 0 ? 1.0f : 0.0f;
      sharp = splat3(0.0f);
    }
  }
  record_guides(scene, film, path, rough * here,
                look->normal * safe_divide(here, average(albedo + transparency)));
  return path->guide_throughput * (sharp * (1.0f - here) + transparency);
}

// Whether it gives the depth, position and indices.
KERNEL_FN bool path_seeks_place(const Path *path) {
  return path->sample == 0 && (path->flags & (PATH_HAS_FIRST_SURFACE | PATH_LEAVES_HOLE)) == 0;
}

KERNEL_FN void record_direct_surface(const SceneView *scene, FilmView film, Path *path,
                                     const ShadingPoint *point, const Appearance *look,
                                     float alpha) {
  const bool is_first = (path->flags & PATH_HAS_FIRST_SURFACE) == 0;
  const float3 line = line_from_camera(scene, path, point);
  // As in Cycles, a fainter surface gives the place and indices too, unless the path passes through
  // it.
  if (path_seeks_place(path) && !shader_has(scene, point, SHADER_ONLY_VOLUME)) {
    film_set_surface(scene, film, path->pixel, depth_from_camera(scene, line, point->time),
                     point->position, ADDRESS(scene, objects, point->object)->index,
                     ADDRESS(scene, shaders, point->shader)->index);
  }
  if (is_first && alpha >= scene->constants->integrator.pass_alpha_threshold) {
    record_first_surface(scene, film, path, point, normalize_or(look->normal, point->normal));
    path->flags |= PATH_HAS_FIRST_SURFACE;
  }
  const float cover = alpha * average(path->throughput);
  if (cover > 0.0f && is_finite(cover)) {
    record_cover(scene, film, path->pixel, point, length(line), cover);
  }
  if (HAS_FEATURE(scene, LIGHT_PASSES)) {
    film_add_vector(scene, film, PASS_DIFFUSE_COLOR, path->pixel, path->throughput * look->diffuse);
    film_add_vector(scene, film, PASS_GLOSSY_COLOR, path->pixel, path->throughput * look->glossy);
    film_add_vector(scene, film, PASS_TRANSMISSION_COLOR, path->pixel,
                    path->throughput * look->transmission);
  }
}

// Whether later samples have nothing to tell the passes of the surface that the camera sees.
KERNEL_FN bool film_is_of_first_sample(const SceneView *scene) {
  return !FEATURE_IN(scene->constants->features, LIGHT_PASSES) && !film_has(scene, PASS_NORMAL) &&
         !film_has(scene, PASS_UV) && !film_has(scene, PASS_CLARITY);
}

// Returns the path's guide_throughput after the surface.
KERNEL_FN float3 record_surface(const SceneView *scene, FilmView film, Path *path,
                                const ShadingPoint *point, const Closures *closures) {
  if (HAS_FEATURE(scene, RARE_PASSES) && path->bounces.all == 1 &&
      !shader_has(scene, point, SHADER_ONLY_VOLUME)) {
    record_mirrored_motion(scene, film, path, point);
  }
  // As in Cycles, a whole holdout is in no pass, unless it is baked.
  const bool is_direct = path->shares.pass == PASS_EMISSION && !is_zero(path->throughput) &&
                         (path->sample == 0 || !film_is_of_first_sample(scene)) &&
                         (closures->holdout < 1.0f || is_texel(scene, path->pixel));
  if (!is_direct && !path_seeks_guides(scene, path)) {
    return splat3(0.0f);
  }
  const Appearance look = appearance_of(scene, point, closures);
  const float3 transparency = closures_transparency(scene, closures);
  if (is_direct) {
    record_direct_surface(scene, film, path, point, &look, saturate(1.0f - average(transparency)));
  }
  return record_surface_guides(scene, film, path, point, &look, transparency);
}

// For a ray that meets nothing, whether or not it sees the world. Faint surfaces are forgotten.
KERNEL_FN void record_miss(const SceneView *scene, FilmView film, const Path *path) {
  if (path->shares.pass != PASS_EMISSION) {
    return;
  }
  if (path_seeks_place(path)) {
    film_set_surface(scene, film, path->pixel, 0.0f, splat3(0.0f), 0.0f, 0.0f);
  }
  if (HAS_FEATURE(scene, RARE_PASSES) && (path->flags & PATH_HAS_FIRST_SURFACE) == 0) {
    record_background_motion(scene, film, path);
  }
}

KERNEL_FN void record_world(const SceneView *scene, FilmView film, const Path *path,
                            const ShadingPoint *point) {
  if (path->shares.pass == PASS_EMISSION && (path->flags & PATH_HAS_FIRST_SURFACE) == 0) {
    record_aovs(scene, film, path->pixel, point);
  }
}

KERNEL_END
