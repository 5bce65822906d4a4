// Split kernel: the surfaces with SHADER_RICH.
#include "kernel/opencl/shade.h"

KERNEL_ENTRY(GROUP_SIZE) split_rich(SPLIT_ARGUMENTS) {
  DECLARE_SCENE(scene);
  DECLARE_FILM(film);
  DECLARE_WAVEFRONT(front);
  shade_queue(scene, film, front, order, QUEUE_RICH);
}
