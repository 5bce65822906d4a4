// Stage: a new path from the camera.
#pragma once

#include "kernel/camera/camera.h"
#include "kernel/integrator/path.h"

KERNEL_BEGIN

KERNEL_FN Path start_path(const SceneView *scene, uint pixel, uint sample) {
  Path path;
  path.throughput = splat3(1.0f);
  path.bsdf_pdf = 0.0f;
  path.receiver_normal = splat3(0.0f);
  path.travelled = 0.0f;
  path.pixel = pixel;
  path.sample = sample;
  path.flags = 0;
  path.bounces = 0;
  path.diffuse_bounces = 0;
  path.glossy_bounces = 0;
  path.transmission_bounces = 0;
  path.transparent_bounces = 0;
  const float3 random = path_random(scene, &path, RANDOM_CAMERA);
  const float3 on_lens = path_random(scene, &path, RANDOM_LENS);
  if (!camera_ray(scene, pixel, random, on_lens, &path.ray)) {
    path.throughput = splat3(0.0f);
  }
  return path;
}

KERNEL_END
