// A compiled scene with one of the tracers.
#pragma once

#include "device/cpu/tracers.h"
#include "scene/compile/bvh/bvh.h"
#include "support/scenes.h"

namespace tandem::test {

enum class TracerKind { Ours, Embree, Quick };

struct Traced : Compiled {
  Traced(const Scene &scene, TracerKind kind)
      : Compiled(scene), bvh(build_bvh(flat)),
        tracer(kind == TracerKind::Ours
                   ? std::unique_ptr<HostTracer>(std::make_unique<device::BvhTracer>(flat, bvh))
               : kind == TracerKind::Quick ? device::make_quick_tracer(flat)
                                           : device::make_embree_tracer(flat)) {}

  FlatBvh bvh;
  std::unique_ptr<HostTracer> tracer;
};

inline Ray test_ray(float3 origin, float3 direction, float t_max = FAR_AWAY) {
  return {origin, normalize(direction), 0, t_max, no_primitive()};
}

} // namespace tandem::test
