// Split kernel: the world, and the surfaces whose shaders need no rare feature.
#include "kernel/opencl/shade.h"

KERNEL_ENTRY(GROUP_SIZE) split_shade(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  DECLARE_WAVEFRONT(front);
  shade_queue(scene, film, front, order, QUEUE_SHADE);
}
