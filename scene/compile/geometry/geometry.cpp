#include "scene/compile/geometry/geometry.h"

#include "scene/compile/geometry/curves.h"
#include "scene/model/placements.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <utility>

namespace tandem::scene {
namespace {

using kernel::uint;

// A link of the BVH has 30 bits for an instance.
constexpr std::size_t max_instances = (std::size_t{1} << 30) - (1 << 20);

bool mesh_emits(const Mesh &mesh, const std::vector<ShaderFacts> &shaders) {
  return std::ranges::any_of(mesh.slots,
                             [&](const MaterialSlot &slot) { return shaders[slot.shader].emits; });
}

bool copy_emits(const MeshCopy &copy, const std::vector<ShaderFacts> &shaders,
                const kernel::FlatScene &flat) {
  return std::any_of(flat.parts.data() + copy.parts.first, flat.parts.data() + copy.parts.end,
                     [&](const kernel::KernelPart &part) {
                       return part.shader >= shaders.size() || shaders[part.shader].emits;
                     });
}

// As it would be instanced.
MeshCopy copy_of(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders, Index mesh,
                 Index owner) {
  MeshCopy copy;
  copy.id = copy.mesh_id = scene.meshes.id(mesh);
  copy.mesh = mesh;
  copy.mesh_revision = scene.meshes.revision(mesh);
  copy.owner = owner;
  for (const MaterialSlot &slot : scene.meshes[mesh].slots) {
    copy.shading_revision = std::max(copy.shading_revision, shaders[slot.shader].mesh_revision);
  }
  if (owner != NO_INDEX) {
    copy.instancer_place = std::bit_cast<std::array<float, 6>>(std::array{
        pack3(scene.objects[owner].instancer_generated), pack3(scene.objects[owner].instancer_uv)});
  }
  return copy;
}

bool has_same_shape(const MeshCopy &a, const MeshCopy &b) {
  return a.mesh_id == b.mesh_id && a.mesh_revision == b.mesh_revision && a.transform == b.transform;
}

bool has_same_shading(const MeshCopy &a, const MeshCopy &b) {
  return a.shading_revision == b.shading_revision && a.instancer_place == b.instancer_place &&
         (a.owner == NO_INDEX) == (b.owner == NO_INDEX);
}

void number_objects(const EvaluatedScene &scene, kernel::FlatScene &flat) {
  flat.first_objects.assign(1, 0);
  std::size_t count = 0;
  for (const Object &object : scene.objects) {
    count += count_placements(scene.authored, object);
    if (count > max_instances) {
      throw util::InputError({}, "the scene has more than a billion instances");
    }
    flat.first_objects.push_back(static_cast<uint>(count));
  }
}

Features features_of_objects(const EvaluatedScene &scene, const kernel::FlatScene &flat) {
  Features features =
      (flat.trees.size() > 1 ? kernel::FEATURE_INSTANCES : 0) |
      (flat.motions.empty() || scene.motion_spans_frames ? 0 : kernel::FEATURE_MOTION) |
      (flat.object_values.empty() ? 0 : kernel::FEATURE_OBJECT_ATTRIBUTES);
  for (const kernel::KernelGeometry &geometry : flat.geometries) {
    features |= (geometry.kind == kernel::GEOMETRY_POINTS ? kernel::FEATURE_POINTS : 0) |
                (geometry.kind >= kernel::GEOMETRY_RIBBONS ? kernel::FEATURE_CURVES : 0) |
                (geometry.first_splat != 0 ? kernel::FEATURE_SPLATS : 0) |
                (geometry.steps > 0 ? kernel::FEATURE_DEFORMATION : 0);
  }
  for (const Object &object : scene.objects) {
    const bool hides = object.hidden_from != 0 || object.holdout || object.catches_shadows;
    features |= (hides ? kernel::FEATURE_VISIBILITY : 0) |
                (object.terminator_shading_offset > 0 ? kernel::FEATURE_SHADING_OFFSET : 0);
  }
  return kernel::with_implied_features(features);
}

void warn_of_unseen(const Mesh &mesh, Index index, util::Log &log) {
  if (const std::string unseen = describe_unseen(mesh); !unseen.empty()) {
    log.warn_once(mesh.place, fmt::format("in mesh {}, {}, and are not drawn", index, unseen));
  }
}

void warn_of_curves_or_points(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                              const MeshCopy &copy, const kernel::FlatScene &flat, util::Log &log) {
  const Mesh &mesh = scene.meshes[copy.mesh];
  if (mesh.kind == MeshKind::Triangles) {
    return;
  }
  warn_of_unseen(mesh, copy.mesh, log);
  if ((shaders[mesh.slots[0].shader].features & kernel::FEATURE_SUBSURFACE) != 0) {
    log.warn_once(mesh.place,
                  fmt::format("shader '{}' scatters under its surface; on points and curves "
                              "that is diffuse, where Cycles loses most of the light",
                              scene.shaders[mesh.slots[0].shader].name));
  }
  if ((flat.shaders[mesh.slots[0].shader].flags & kernel::SHADER_HAS_VOLUME) != 0) {
    log.warn_once(mesh.place,
                  fmt::format("shader '{}' has a volume, which points and curves ignore",
                              scene.shaders[mesh.slots[0].shader].name));
  }
}

// Embree reads the arrays in place, so one that had to move would cost every tree. Room that is
// never written takes no memory.
template <class Item> void reserve_for_edits(std::vector<Item> &array, std::size_t size) {
  array.reserve(2 * size + (1 << 16));
}

} // namespace

const MeshCopy *GeometryCompiler::written_copy(const MeshCopy &wanted) const {
  const auto &copies = wanted.is_merged() ? merged_ : instanced_;
  const auto found = copies.find(wanted.id);
  return found != copies.end() ? &found->second : nullptr;
}

bool GeometryCompiler::stays_merged(const MeshCopy &wanted) {
  if (const MeshCopy *written = written_copy(wanted);
      is_live_ && merged_tree_.revision != 0 &&
      (written == nullptr || !has_same_shape(*written, wanted))) {
    loose_.insert(wanted.id);
  }
  return !loose_.contains(wanted.id);
}

GeometryCompiler::Plan GeometryCompiler::make_plan(const EvaluatedScene &scene,
                                                   const std::vector<ShaderFacts> &shaders,
                                                   const kernel::FlatScene &flat, util::Log &log) {
  std::vector<uint> users(scene.meshes.size());
  for (const Object &object : scene.objects) {
    users[object.mesh] += object.instances == NO_INDEX ? 1 : 2;
  }
  Plan plan;
  plan.trees.assign(scene.objects.size(), NO_INDEX);
  std::vector<MeshCopy> instanced;
  std::vector<uint> trees_of_meshes(scene.meshes.size(), NO_INDEX);
  for (Index i = 0; i < scene.objects.size(); i++) {
    const Object &object = scene.objects[i];
    const bool must_merge = object.instances == NO_INDEX && !may_be_entered(object.transform);
    const Mesh &mesh = scene.meshes[object.mesh];
    const bool is_triangles = mesh.kind == MeshKind::Triangles;
    if (mesh.has_curves() && mesh.primitive_count() == 0) {
      warn_of_unseen(mesh, object.mesh, log);
    }
    if (mesh.primitive_count() == 0 || (must_merge && !object.transform.leaves_area())) {
      continue;
    }
    if (must_merge && !is_triangles) {
      log.warn_once(mesh.place, fmt::format("the points or curves of object {} are flattened or "
                                            "nearly of no size, and are not drawn",
                                            i));
      continue;
    }
    const bool keeps_still = !object.is_loose && object.motion.empty() && mesh.motion.empty() &&
                             !scene.objects.is_animated(i) &&
                             !scene.meshes.is_animated(object.mesh);
    const bool is_only_user = users[object.mesh] == 1;
    if (must_merge || (is_only_user && keeps_still && is_triangles)) {
      MeshCopy copy = copy_of(scene, shaders, object.mesh, i);
      copy.id = scene.objects.id(i);
      copy.transform = object.transform;
      copy.object = flat.first_objects[i];
      if (must_merge || stays_merged(copy)) {
        plan.copies.push_back(copy);
        continue;
      }
    }
    uint &tree = trees_of_meshes[object.mesh];
    if (tree == NO_INDEX) {
      instanced.push_back(copy_of(scene, shaders, object.mesh, is_only_user ? i : NO_INDEX));
      tree = static_cast<uint>(instanced.size());
    }
    plan.trees[i] = tree;
  }
  plan.merged_count = plan.copies.size();
  plan.copies.insert(plan.copies.end(), instanced.begin(), instanced.end());
  for (MeshCopy &copy : plan.copies) {
    copy.shading_revision = std::max(copy.shading_revision, object_attributes_.revision());
  }
  return plan;
}

// The order of the merged triangles shows in the noise, so only a live session may leave gaps
// there.
bool GeometryCompiler::fits(const EvaluatedScene &scene, const Plan &plan,
                            const kernel::FlatScene &flat) const {
  std::size_t merged_end = 0;
  std::size_t kept_triangles = 0;
  std::size_t kept_vertices = 0;
  std::size_t kept_values = 0;
  for (const MeshCopy &wanted : plan.copies) {
    const MeshCopy *written = written_copy(wanted);
    const bool has_room = written != nullptr && written->has_room_for(scene.meshes[wanted.mesh]);
    if (wanted.is_merged() &&
        (!has_room || (!is_live_ && written->triangles.first != merged_end))) {
      return false;
    }
    if (has_room) {
      merged_end = wanted.is_merged() ? written->triangles.end : merged_end;
      kept_triangles += written->triangles.end - written->triangles.first;
      kept_vertices += written->vertices.end - written->vertices.first;
      kept_values += written->values.end - written->values.first;
    }
  }
  constexpr std::size_t few = 1 << 14;
  return merged_tree_.revision != 0 && (is_live_ || merged_end == merged_tree_.triangle_count) &&
         flat.triangles.size() <= 2 * kept_triangles + few &&
         flat.vertices.size() <= 2 * kept_vertices + 3 * few &&
         ends_.values <= 2 * kept_values + 64 * few;
}

void GeometryCompiler::start_afresh(kernel::FlatScene &flat) {
  merged_.clear();
  instanced_.clear();
  merged_tree_ = {};
  ends_.bindings = ends_.values = 0;
  flat.vertices.clear();
  flat.triangles.clear();
  flat.segments.clear();
  flat.parts.clear();
}

bool GeometryCompiler::write_copies(const EvaluatedScene &scene,
                                    const std::vector<ShaderFacts> &shaders, Plan &plan,
                                    kernel::FlatScene &flat, util::Log &log) {
  const bool is_first = merged_tree_.revision == 0;
  bool concerns_lights = is_first;
  CopyPlace last = {{0, flat.vertices.size()},
                    {0, flat.triangles.size()},
                    {0, flat.segments.size()},
                    {0, flat.parts.size()}};
  std::vector<MeshCopy *> shapes;
  std::vector<MeshCopy *> shadings;
  for (MeshCopy &copy : plan.copies) {
    const Mesh &mesh = scene.meshes[copy.mesh];
    const MeshCopy *old = written_copy(copy);
    if (old == nullptr || !old->has_room_for(mesh)) {
      place_after(last, mesh, copy);
      last = static_cast<const CopyPlace &>(copy);
      shapes.push_back(&copy);
      shadings.push_back(&copy);
      concerns_lights = true;
      continue;
    }
    static_cast<CopyPlace &>(copy) = *old;
    const bool keeps_shape = has_same_shape(copy, *old);
    if (!keeps_shape) {
      shapes.push_back(&copy);
    }
    if (!keeps_shape || !has_same_shading(copy, *old)) {
      shadings.push_back(&copy);
      concerns_lights =
          concerns_lights || copy_emits(*old, shaders, flat) || mesh_emits(mesh, shaders);
    } else if (copy.object != old->object) {
      std::for_each(flat.parts.data() + copy.parts.first, flat.parts.data() + copy.parts.end,
                    [&](kernel::KernelPart &part) { part.object = copy.object; });
      flat.written.parts.note(copy.parts.first, copy.parts.end);
    }
    (copy.is_merged() ? merged_ : instanced_).erase(copy.id);
  }
  // What is left has no place in the plan.
  for (const auto *left : {&merged_, &instanced_}) {
    for (const auto &[id, copy] : *left) {
      retire(copy, flat);
      merged_tree_.has_retired = merged_tree_.has_retired || copy.is_merged();
      concerns_lights = true;
    }
  }
  if (is_first && is_live_) {
    reserve_for_edits(flat.vertices, last.vertices.end);
    reserve_for_edits(flat.triangles, last.triangles.end);
    reserve_for_edits(flat.segments, last.segments.end);
  }
  flat.vertices.resize(last.vertices.end);
  flat.triangles.resize(last.triangles.end);
  flat.segments.resize(last.segments.end);
  flat.parts.resize(last.parts.end);
  tbb::parallel_for(std::size_t{0}, shapes.size(), [&](std::size_t i) {
    write_shape(scene.meshes[shapes[i]->mesh], *shapes[i], flat);
  });
  for (MeshCopy *copy : shapes) {
    flat.written.vertices.note(copy->vertices.first, copy->vertices.end);
    flat.written.triangles.note(copy->triangles.first, copy->triangles.end);
    flat.written.segments.note(copy->segments.first, copy->segments.end);
    (copy->is_merged() ? merged_tree_.revision : copy->tree_revision) = next_revision();
  }
  if (is_first) {
    merged_tree_.revision = next_revision();
    merged_tree_.triangle_count = static_cast<uint>(
        plan.merged_count > 0 ? plan.copies[plan.merged_count - 1].triangles.end : 0);
  }

  flat.attribute_bindings.resize(ends_.bindings);
  flat.attribute_values.resize(ends_.values);
  for (MeshCopy *copy : shadings) {
    const Object *owner = copy->owner != NO_INDEX ? &scene.objects[copy->owner] : nullptr;
    write_shading({scene.meshes[copy->mesh], owner, object_attributes_}, shaders, *copy, flat);
    warn_of_curves_or_points(scene, shaders, *copy, flat, log);
  }
  if (is_first && is_live_) {
    reserve_for_edits(flat.attribute_values, flat.attribute_values.size());
  }
  ends_.bindings = flat.attribute_bindings.size();
  ends_.values = flat.attribute_values.size();

  merged_.clear();
  instanced_.clear();
  for (const MeshCopy &copy : plan.copies) {
    (copy.is_merged() ? merged_ : instanced_).emplace(copy.id, copy);
  }
  return concerns_lights;
}

bool GeometryCompiler::list_trees(const Plan &plan, kernel::FlatScene &flat) {
  std::vector<kernel::KernelTree> trees = {merged_tree_};
  for (const MeshCopy &copy : std::span(plan.copies).subspan(plan.merged_count)) {
    trees.push_back({static_cast<uint>(copy.triangles.first),
                     static_cast<uint>(copy.triangles.end - copy.triangles.first),
                     copy.tree_revision, copy.bounds, false, copy.geometry});
  }
  const auto first_triangle = &kernel::KernelTree::first_triangle;
  const bool is_renumbered =
      !std::ranges::equal(trees, flat.trees, {}, first_triangle, first_triangle);
  flat.trees = std::move(trees);
  flat.geometries.clear();
  if (!std::ranges::all_of(flat.trees, &kernel::KernelTree::is_plain)) {
    std::ranges::transform(flat.trees, std::back_inserter(flat.geometries),
                           &kernel::KernelTree::geometry);
    flat.written.geometries.note_all();
  }
  return is_renumbered;
}

void GeometryCompiler::write(const EvaluatedScene &scene, const std::vector<ShaderFacts> &shaders,
                             const kernel::PassChoice &passes, kernel::FlatScene &flat,
                             util::Log &log) {
  const std::vector<uint> firsts_before = std::move(flat.first_objects);
  number_objects(scene, flat);
  object_attributes_.update(scene, shaders, flat);
  Plan plan = make_plan(scene, shaders, flat, log);
  if (!fits(scene, plan, flat)) {
    start_afresh(flat);
  }
  bool concerns_lights = write_copies(scene, shaders, plan, flat, log);
  concerns_lights = list_trees(plan, flat) || concerns_lights;
  if (flat.first_objects != firsts_before) {
    concerns_lights = true;
    const std::size_t count = flat.first_objects.back();
    // Lamps follow, and must not make millions of records move.
    if (const std::size_t needed = count + scene.lights.size(); needed > flat.objects.capacity()) {
      flat.objects.reserve(needed + needed / 8 + 64);
    }
    flat.objects.resize(count);
  }
  for (Index i = 0; !concerns_lights && i < scene.objects.size(); i++) {
    // An object that had another tree may have had another mesh.
    const uint first = flat.first_objects[i];
    concerns_lights =
        first < flat.first_objects[i + 1] && flat.objects[first].tree != plan.trees[i];
  }
  const MatteIds mattes = matte_ids(scene.authored, passes);
  for (const Index i : objects_.update(scene, plan.trees, mattes, flat, log)) {
    concerns_lights = concerns_lights || mesh_emits(scene.meshes[scene.objects[i].mesh], shaders);
  }
  ends_.motions = flat.motions.size();
  features_ = features_of_objects(scene, flat);
  flat.placement = next_revision();
  emitter_revision_ = concerns_lights ? next_revision() : emitter_revision_;
}

std::vector<Revision> GeometryCompiler::inputs(const EvaluatedScene &scene,
                                               const ShaderCompiler &shaders) {
  return {scene.meshes.revision(), scene.instances.revision(), scene.objects.revision(),
          shaders.mesh_revision(), shaders.passes_revision(),  scene.motion_spans_frames ? 1U : 0U};
}

void GeometryCompiler::update(const EvaluatedScene &scene, const ShaderCompiler &shaders,
                              kernel::FlatScene &flat, util::Log &log) {
  // After a failure nothing that was written is trusted.
  const bool has_failed = std::exchange(is_writing_, true);
  if (std::exchange(scene_, scene.stamps->scene) != scene.stamps->scene || has_failed) {
    loose_.clear();
    objects_ = {};
    flat.first_objects.clear();
    start_afresh(flat);
  }
  write(scene, shaders.facts(), shaders.passes(), flat, log);
  is_writing_ = false;
}

} // namespace tandem::scene
