// Include nothing here that has inline functions with external linkage: the linker could pick their
// AVX2 copy for the whole program.
#include "device/cpu/cpu_kernel.h"

#include "kernel/integrator/advance.h"

namespace tandem::device {

void CPU_KERNEL_NAME(const kernel::SceneView &scene, kernel::uint pixel, kernel::uint first_sample,
                     kernel::uint sample_count, float *channels) {
  const kernel::FilmView film = {channels, pixel, 1};
  for (kernel::uint sample = first_sample; sample < first_sample + sample_count; sample++) {
    kernel::Path path;
    start_path(&scene, pixel, sample, &path);
    kernel::float4 combined{};
    while (advance_path(&scene, film, &path, &combined)) {
    }
    film_add_combined(film, pixel, combined);
    film_count_sample(film, pixel);
  }
}

} // namespace tandem::device
