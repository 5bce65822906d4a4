// The two ways in which the host traces rays. The arrays must outlive a tracer.
#pragma once

#include "kernel/bvh/trace.h"
#include "kernel/host/bvh_quality.h"
#include "kernel/host/flat_scene.h"

#include <memory>
#include <stop_token>

namespace tandem::device {

// The fast one, with Embree's own trees.
struct UpdatedTracer : kernel::HostTracer {
  // After the scene has changed: builds the trees whose revisions have, and places the instances.
  // Throws util::Cancelled when stopped, as making one does.
  virtual void update() = 0;
};

std::unique_ptr<UpdatedTracer>
make_embree_tracer(const kernel::FlatScene &scene, const std::stop_token &stop = {},
                   kernel::BvhQuality quality = kernel::BvhQuality::High);

// For a few rays: its trees are small and quick to build, but slower to trace.
std::unique_ptr<UpdatedTracer> make_quick_tracer(const kernel::FlatScene &scene);

// The traversal that OpenCL devices run, for checking them without a second set of trees.
class BvhTracer final : public kernel::HostTracer {
public:
  BvhTracer(const kernel::FlatScene &scene, const kernel::FlatBvh &bvh)
      : view_(view_of(scene, bvh)) {}

  [[nodiscard]] kernel::Hit closest(const kernel::Ray &ray) const override {
    return traverse(&view_, &ray, false).hit;
  }

  [[nodiscard]] kernel::uint shadow(const kernel::Ray &ray) const override {
    const kernel::Traversal walk = traverse(&view_, &ray, true);
    return traversal_shadow(&walk);
  }

private:
  kernel::SceneView view_;
};

} // namespace tandem::device
