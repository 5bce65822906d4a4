// Split kernel: the surfaces with SHADER_RARE, and those where a path comes out of a subsurface.
#include "kernel/opencl/shade.h"

KERNEL_ENTRY(GROUP_SIZE) split_rare(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  DECLARE_WAVEFRONT(front);
  shade_queue(scene, film, front, order, QUEUE_RARE);
}
