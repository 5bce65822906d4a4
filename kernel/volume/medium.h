// Participating media: the coefficients and phase functions that the volume shaders give at one
// point, and the volume segment along which the same shaders apply.
#pragma once

#include "kernel/bvh/visibility.h"
#include "kernel/closure/lobe.h"
#include "kernel/svm/values.h"
#include "kernel/volume/phase.h"
#include "kernel/volume/stack.h"

KERNEL_BEGIN

// The closure of all volume nodes. The coefficients are for each metre.
typedef struct {
  SvmFloat weight;
  SvmVector scattering, absorption, emission;
  uint phase;
  SvmFloat first, second;
} SvmVolume;

enum { SVM_OPCODE(SvmVolume) = 250 };

typedef struct {
  float3 sigma_t; // The extinction coefficient.
  float3 sigma_s; // The scattering coefficient: the sum over the lobes.
  float3 emission;
  uint lobe_count;
  float3 lobe_scattering[MAX_PHASE_LOBES];
  Phase phases[MAX_PHASE_LOBES];
} Medium;

KERNEL_FN void medium_clear(Medium *medium) {
  medium->sigma_t = splat3(0.0f);
  medium->sigma_s = splat3(0.0f);
  medium->emission = splat3(0.0f);
  medium->lobe_count = 0;
}

// Lobes beyond the last place scatter as that one does.
KERNEL_FN void svm_volume(Svm svm, GLOBAL const SvmVolume *node, float scale, Medium *medium) {
  const float weight = svm_float(svm, node->weight) * scale;
  const float3 scattering = non_negative(svm_vector(svm, node->scattering)) * weight;
  medium->sigma_t += scattering + svm_vector(svm, node->absorption) * weight;
  medium->sigma_s += scattering;
  medium->emission += svm_vector(svm, node->emission) * weight;
  if (medium->lobe_count == MAX_PHASE_LOBES) {
    medium->lobe_scattering[MAX_PHASE_LOBES - 1] += scattering;
  } else if (!is_zero(scattering)) {
    medium->lobe_scattering[medium->lobe_count] = scattering;
    medium->phases[medium->lobe_count++] =
        phase_within_limits(node->phase, svm_float(svm, node->first), svm_float(svm, node->second));
  }
}

KERNEL_FN void add_volume_shader(const SceneView *scene, const ShadingPoint *point, float scale,
                                 Medium *medium) {
  float stack[SVM_STACK_SIZE];
  const Svm svm = {scene, point, stack};
  float3 emission = splat3(0.0f);
  float3 unused = splat3(0.0f);
  uint place = FETCH(scene, shaders, point->shader).volume_program;
  for (GLOBAL const uint *word = ADDRESS(scene, svm_words, place); *word != OPCODE_END;
       word = ADDRESS(scene, svm_words, place)) {
    if (*word == SVM_OPCODE(SvmVolume)) {
      svm_volume(svm, (GLOBAL const SvmVolume *)(word + 1), scale, medium);
      place += 1 + SVM_WORDS(SvmVolume);
    } else {
      place += 1 + svm_step(svm, *word, word + 1, &emission, &unused);
    }
  }
  medium->emission += emission * scale;
}

// Where the matter that is at `point` was at the time of the grids, by two semi-Lagrangian steps:
// Kim and Ko 2007, "Eulerian Motion Blur".
KERNEL_FN float3 advected(const SceneView *scene, const KernelVolume *volume,
                          const ShadingPoint *point) {
  const KernelAttributeBinding velocity =
      FETCH(scene, attribute_bindings, volume->first_binding - 1);
  const float span = (volume->grid_time - point->time) * volume->velocity_scale;
  const float3 here =
      transform_point(world_to_object(scene, point->object, point->time), point->position);
  float3 way = splat3(0.0f);
  for (uint step = 0; step < 2; step++) {
    way = xyz(grid_value(scene, velocity, here + way)) * span;
  }
  return point->position +
         transform_direction(object_to_world(scene, point->object, point->time), way);
}

// A segment of a ray that is in the same volumes throughout.
typedef struct {
  float3 origin;
  float3 direction;
  float length;
  float time;
  uint ray_kind;
  BounceCounts bounces;
  uint count;
  uint volumes[MAX_NESTED_VOLUMES + 1];
  bool is_homogeneous; // No volume has a texture.
  float mean_extinction;
} VolumeSegment;

// Unlike the member, it is a constant in a program without FEATURE_TRACKING.
KERNEL_FN bool is_homogeneous(const SceneView *scene, const VolumeSegment *segment) {
  return !HAS_FEATURE(scene, TRACKING) || segment->is_homogeneous;
}

// Far enough to stand for no end, and near enough to square.
#define LONGEST_SEGMENT 1e15f

// From the ray's t_min to `end`.
KERNEL_FN void make_segment(const SceneView *scene, const VolumeStack *stack, const Ray *ray,
                            float end, BounceCounts bounces, VolumeSegment *segment) {
  segment->origin = ray->origin + ray->direction * ray->t_min;
  segment->direction = ray->direction;
  segment->length = clamp(end - ray->t_min, 0.0f, LONGEST_SEGMENT);
  segment->time = ray->time;
  segment->ray_kind = ray->kind;
  segment->bounces = bounces;
  segment->count = 0;
  segment->mean_extinction = 0.0f;
  segment->is_homogeneous = true;
  for (uint i = 0; i <= MAX_NESTED_VOLUMES; i++) {
    const uint index =
        i < MAX_NESTED_VOLUMES ? stack->entries[i] : scene->constants->integrator.world_volume;
    if (index == NO_INDEX) {
      continue;
    }
    const KernelVolume volume = FETCH(scene, volumes, index);
    if (volume.object == NO_INDEX ||
        !is_hidden(FETCH(scene, objects, volume.object).hidden_from, ray->kind)) {
      segment->volumes[segment->count++] = index;
      segment->mean_extinction += volume.mean_extinction;
      segment->is_homogeneous = segment->is_homogeneous && volume.grid == NO_INDEX;
    }
  }
}

VOLUME_CALL void medium_at(const SceneView *scene, const VolumeSegment *segment, float distance,
                           Medium *medium) {
  const float3 back = -segment->direction;
  const float3 position = segment->origin - back * distance;
  ShadingPoint point = point_off_mesh(0, 0, position, back, back);
  point.time = segment->time;
  point.flags = POINT_IN_VOLUME;
  point.ray_kind = segment->ray_kind;
  point.bounces = segment->bounces;
  medium_clear(medium);
  for (uint i = 0; i < segment->count; i++) {
    const KernelVolume volume = FETCH(scene, volumes, segment->volumes[i]);
    point.shader = volume.shader;
    point.object = volume.object;
    point.first_binding = volume.first_binding;
    point.position = position;
    if (HAS_FEATURE(scene, GRIDS) && HAS_FEATURE(scene, MOTION) && volume.velocity_scale != 0.0f) {
      point.position = advected(scene, &volume, &point);
    }
    add_volume_shader(scene, &point, HAS_FEATURE(scene, GRIDS) ? volume.density_scale : 1.0f,
                      medium);
  }
  medium->sigma_t = non_negative(medium->sigma_t);
}

// The scattering coefficient times the phase function, and the density of medium_sample().
KERNEL_FN BsdfValue medium_evaluate(const Medium *medium, float haversine) {
  BsdfValue sum = no_bsdf_value();
  for (uint i = 0; i < medium->lobe_count; i++) {
    sum.value += medium->lobe_scattering[i] * phase_value(medium->phases[i], haversine);
  }
  sum.pdf = safe_divide(average(sum.value), average(medium->sigma_s));
  return sum;
}

// The medium must scatter. Returns the haversine of the turn; random.y is left for its direction.
KERNEL_FN float medium_sample(const Medium *medium, float3 random) {
  float rest = random.z * average(medium->sigma_s);
  uint lobe = 0;
  for (; lobe + 1 < medium->lobe_count && rest >= average(medium->lobe_scattering[lobe]); lobe++) {
    rest -= average(medium->lobe_scattering[lobe]);
  }
  return phase_sample(medium->phases[lobe], random.x,
                      hash_uint(as_uint(random.z)) + as_uint(random.x));
}

KERNEL_END
