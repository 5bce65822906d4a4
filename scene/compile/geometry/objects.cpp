#include "scene/compile/geometry/objects.h"

#include "kernel/sampling/sobol.h"
#include "scene/compile/geometry/frame_motion.h"
#include "scene/compile/geometry/mesh_copy.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

namespace tandem::scene {
namespace {

using kernel::uint;

// Whether it turns no direction by a right angle or more, with a margin: Sylvester's criterion for
// its symmetric part.
bool is_gentle(const Matrix &change) {
  Matrix symmetric;
  for (std::size_t i = 0; i < 3; i++) {
    for (std::size_t j = 0; j < 3; j++) {
      symmetric.rows[i][j] = change.rows[i][j] + change.rows[j][i] - (i == j ? 1e-3 : 0);
    }
  }
  const auto &rows = symmetric.rows;
  return rows[0][0] > 0 && rows[0][0] * rows[1][1] > rows[0][1] * rows[1][0] &&
         symmetric.determinant() > 0;
}

// On the straight way from one to the other.
bool may_collapse_between(const Matrix &from, const Matrix &to) {
  const Matrix back = from.inverse().value_or(Matrix{});
  return !may_be_entered(from) || !may_be_entered(to) ||
         !(is_gentle(to * back) || is_gentle(back * to));
}

kernel::KernelObject record_of(const Object &object, Index index, bool scene_has_catcher) {
  kernel::KernelObject record = make_shaded_object(object, index);
  record.terminator_cosine = object.terminator_offset;
  record.hidden_from =
      object.hidden_from | (scene_has_catcher && !object.catches_shadows ? kernel::RAY_BARE : 0);
  record.terminator_shading_offset = object.terminator_shading_offset;
  record.flags |= (object.holdout ? kernel::OBJECT_HOLDOUT : 0) |
                  (object.catches_shadows ? kernel::OBJECT_CATCHES_SHADOWS : 0);
  return record;
}

// Embree would drop it without a word.
void require_within_reach(const kernel::KernelObject &record, const Mesh &mesh,
                          const kernel::FlatScene &flat) {
  if (record.tree == NO_INDEX) {
    return;
  }
  const kernel::Bounds &box = flat.trees[record.tree].bounds;
  const float reach = max_component(fmax(fabs(box.low), fabs(box.high)));
  if (!(max_component(transform_magnitude(record.to_world, kernel::splat3(reach))) <=
        1e3f * max_coordinate)) {
    throw util::InputError(mesh.place,
                           "an instance of the mesh has a point more than 1e12 from the origin");
  }
}

// Each starts as a copy of the object's own record. Returns how many could not be drawn.
std::size_t write_instances(const Object &object, const Instances &instances, const Mesh &mesh,
                            const kernel::KernelObject &shared, std::size_t first,
                            kernel::FlatScene &flat) {
  std::atomic<std::size_t> flattened = 0;
  tbb::parallel_for(std::size_t{0}, instances.transforms.size(), [&](std::size_t i) {
    const Matrix transform = object.transform * instances.transform(i);
    const kernel::KernelObject placed = make_object(transform);
    kernel::KernelObject &record = flat.objects[first + i] = shared;
    record.to_world = placed.to_world;
    record.to_object = placed.to_object;
    const std::uint32_t random_id =
        instances.random_ids.empty()
            ? kernel::hash_uint(kernel::hash_uint(object.random_id) + static_cast<uint>(i))
            : instances.random_ids[i];
    record.random = static_cast<float>(random_id) * 0x1p-32f;
    if (!instances.colors.empty()) {
      record.color = std::bit_cast<kernel::float4>(instances.colors[i]);
    }
    if (record.tree != NO_INDEX && !may_be_entered(transform)) {
      record.tree = NO_INDEX;
      flattened += transform.leaves_area() ? 1 : 0;
    }
    require_within_reach(record, mesh, flat);
  });
  return flattened;
}

void write_motions(const EvaluatedScene &scene, Index index, kernel::FlatScene &flat) {
  const Object &object = scene.objects[index];
  const uint first = flat.first_objects[index];
  flat.written.objects.note(first, flat.first_objects[index + 1]);
  if (scene.motion_spans_frames) {
    const kernel::KernelMotion shared = append_frame_motion(object, flat);
    for (uint i = first; i < flat.first_objects[index + 1]; i++) {
      flat.objects[i].motion = shared;
    }
    return;
  }
  std::vector<Matrix> motion = object.motion;
  for (uint i = first; i < flat.first_objects[index + 1]; i++) {
    for (std::size_t step = 0; object.instances != NO_INDEX && step < motion.size(); step++) {
      motion[step] = object.motion[step] * scene.instances[object.instances].transform(i - first);
    }
    if (flat.objects[i].tree != NO_INDEX) {
      flat.objects[i].motion = append_motion(motion, flat);
    }
  }
}

} // namespace

std::vector<Index> ObjectWriter::update(const EvaluatedScene &scene, std::span<const uint> trees,
                                        const MatteIds &mattes, kernel::FlatScene &flat,
                                        util::Log &log) {
  std::vector<Index> changed;
  written_.resize(scene.objects.size());
  flat.motions.clear();
  flat.written.motions.note_all();
  for (Index i = 0; i < scene.objects.size(); i++) {
    const Object &object = scene.objects[i];
    const bool is_array = object.instances != NO_INDEX;
    const Written now = {scene.objects.id(i),
                         i,
                         scene.objects.revision(i),
                         is_array ? scene.instances.revision(object.instances) : 0,
                         trees[i] != NO_INDEX ? flat.trees[trees[i]].revision : 0,
                         flat.first_objects[i],
                         trees[i],
                         mattes.objects.empty() ? 0 : mattes.objects[i],
                         mattes.assets.empty() ? 0 : mattes.assets[i],
                         scene.has_shadow_catcher};
    if (std::exchange(written_[i], now) != now) {
      changed.push_back(i);
      const Mesh &mesh = scene.meshes[object.mesh];
      kernel::KernelObject record = record_of(object, i, scene.has_shadow_catcher);
      record.tree = now.tree;
      record.flags |= now.tree != NO_INDEX && !mesh.motion.empty() ? kernel::OBJECT_DEFORMS : 0;
      record.name_id = now.name_id;
      record.asset_id = now.asset_id;
      if (!is_array) {
        require_within_reach(flat.objects[now.first] = record, mesh, flat);
      } else if (const std::size_t lost = write_instances(object, scene.instances[object.instances],
                                                          mesh, record, now.first, flat)) {
        log.warn_once(mesh.place,
                      fmt::format("{} instances of object {} are flattened or nearly of "
                                  "no size, and are not drawn",
                                  lost, i));
      }
      flat.written.objects.note(now.first, flat.first_objects[i + 1]);
    }
    if (!object.motion.empty()) {
      write_motions(scene, i, flat);
    }
  }
  return changed;
}

bool may_be_entered(const Matrix &transform) {
  const std::optional<Matrix> inverse = transform.inverse();
  return inverse && std::ranges::all_of(inverse->rows, [](const auto &row) {
           return std::max({std::abs(row[0]), std::abs(row[1]), std::abs(row[2])}) <= 5e5 &&
                  std::abs(row[3]) <= 1e17;
         });
}

kernel::KernelObject make_object(const Matrix &transform) {
  return {transform.to_kernel(), transform.inverse().value_or(Matrix::scale({})).to_kernel(),
          NO_INDEX};
}

kernel::KernelMotion append_motion(const std::vector<Matrix> &motion, kernel::FlatScene &flat) {
  if (motion.size() < 2 ||
      std::ranges::adjacent_find(motion, may_collapse_between) != motion.end()) {
    return {};
  }
  const kernel::KernelMotion record = {static_cast<uint>(flat.motions.size()),
                                       static_cast<uint>(motion.size() - 1)};
  for (const Matrix &step : motion) {
    flat.motions.push_back(step.to_kernel());
  }
  return record;
}

} // namespace tandem::scene
