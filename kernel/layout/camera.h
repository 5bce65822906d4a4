// The camera, and the filter of its pixels.
#pragma once

#include "kernel/math/transform.h"

KERNEL_BEGIN

typedef struct {
  Transform to_world;
  Transform to_camera;
  uint width;
  uint height;
  float pixel_size; // On the plane one unit in front of the camera.
  float filter_width;
  float near_clip;
  float far_clip;
  uint unused[2];
} KernelCamera;
ASSERT_SIZE(KernelCamera, 128);

KERNEL_END
