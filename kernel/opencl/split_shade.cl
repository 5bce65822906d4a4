// Split kernel: the surfaces, and the world, whose shaders are neither rich nor rare.
#include "kernel/opencl/shade.h"

KERNEL_ENTRY(GROUP_SIZE) split_shade(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  DECLARE_WAVEFRONT(front);
  shade_queue(scene, film, front, order, QUEUE_SHADE);
}
