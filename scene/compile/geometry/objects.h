// The kernel's records of objects and their instances, and their motions.
#pragma once

#include "scene/compile/film/passes.h"
#include "scene/compile/shaders/shaders.h"

namespace tandem::scene {

// Writes the start of flat.objects and flat.motions.
class ObjectWriter {
public:
  // The indices of the scene's objects whose records it had to write. `trees` has one for each
  // object, and flat.first_objects and flat.trees must be up to date.
  std::vector<Index> update(const EvaluatedScene &scene, std::span<const kernel::uint> trees,
                            const MatteIds &mattes, kernel::FlatScene &flat, util::Log &log);

private:
  // All that an object's records were made from.
  struct Written {
    Id id = 0;
    Index index = 0;
    Revision object = 0;
    Revision instances = 0;
    Revision tree_revision = 0;
    kernel::uint first = 0, tree = 0, name_id = 0, asset_id = 0;
    bool beside_catcher = false;

    bool operator==(const Written &) const = default;
  };

  std::vector<Written> written_;
};

// Appends to `motions`. What collapses or turns inside out on the way is taken to keep still.
kernel::KernelMotion append_motion(const std::vector<Matrix> &motion, kernel::FlatScene &flat);

// Whether rays can be taken into its space, and stay within the numbers that Embree takes.
bool may_be_entered(const Matrix &transform);

// Not an instance. A transform that cannot be inverted gets a zero inverse.
kernel::KernelObject make_object(const Matrix &transform);

// The same for an Object or a Light, with what the object_info node reads. `links` is its index in
// FlatScene::object_links.
template <class Placed>
kernel::KernelObject make_shaded_object(const Placed &placed, std::size_t links) {
  kernel::KernelObject object = make_object(placed.transform);
  object.flags = static_cast<kernel::uint>(links) << kernel::OBJECT_FLAG_BITS;
  object.color = with_w(placed.color, placed.alpha);
  object.index = static_cast<float>(placed.pass_index);
  object.random = static_cast<float>(placed.random_id) * 0x1p-32f;
  return object;
}

} // namespace tandem::scene
