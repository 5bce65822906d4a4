#include "scene/compile/geometry/geometry.h"

#include "scene/compile/film/passes.h"
#include "scene/compile/geometry/attributes.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <utility>

namespace tandem::scene {
namespace {

using kernel::uint;

// Beyond this, the products that a triangle test forms overflow.
constexpr float largest_coordinate = 1e12f;
// Corners are counted in 32 bits, and a BVH link has 30 for a leaf that splits may have doubled.
constexpr std::size_t max_triangles = std::size_t{1} << 29;

void write_vertices(const Piece &piece, const Mesh &mesh, kernel::FlatScene &flat) {
  const bool smooth = std::any_of(mesh.slots.begin(), mesh.slots.end(),
                                  [](const MaterialSlot &slot) { return slot.smooth; });
  const std::vector<Vector3> normals = smooth ? vertex_normals(mesh) : std::vector<Vector3>();
  const Matrix to_world_normal = piece.transform.for_normals();
  for (std::size_t i = 0; i < mesh.positions.size(); i++) {
    const Vector3 position = piece.transform.apply(mesh.positions[i]);
    if (!(max_component(fabs(position)) <= largest_coordinate)) {
      throw util::InputError(mesh.place, "the mesh has a point more than 1e12 from the origin");
    }
    Vector3 normal = smooth ? to_world_normal.apply(normals[i]) : Vector3{};
    normal = all_finite(normal) && !is_zero(normal) ? normal / max_component(fabs(normal))
                                                    : Vector3{0, 0, 1};
    flat.vertices[piece.first_vertex + i] = {pack3(position), encode_direction(normal)};
  }
}

void write_triangles(const Piece &piece, const Mesh &mesh, kernel::FlatScene &flat) {
  for (std::size_t i = 0; i < mesh.triangles.size(); i++) {
    const auto &[a, b, c] = mesh.triangles[i];
    const uint slot = mesh.triangle_slots.empty() ? 0 : mesh.triangle_slots[i];
    const uint base = piece.first_vertex;
    flat.triangles[piece.first_triangle + i] = {base + a, base + b, base + c,
                                                piece.first_part + slot};
  }
}

kernel::KernelAttributeBinding store_attribute(const Piece &piece, const Attribute &attribute,
                                               std::vector<float> &values) {
  const auto start = static_cast<uint>(values.size());
  values.insert(values.end(), attribute.values.begin(), attribute.values.end());
  const uint width = attribute.width;
  if (attribute.domain == Domain::Vertex) {
    return {kernel::ATTRIBUTE_PER_VERTEX, width, start - piece.first_vertex * width};
  }
  if (attribute.domain == Domain::Corner) {
    return {kernel::ATTRIBUTE_PER_CORNER, width, start - 3 * piece.first_triangle * width};
  }
  if (attribute.domain == Domain::Constant) {
    return {kernel::ATTRIBUTE_CONSTANT, width, start};
  }
  return {kernel::ATTRIBUTE_PER_TRIANGLE, width, start - piece.first_triangle * width};
}

kernel::KernelAttributeBinding bind_attribute(const Scene &scene, const Piece &piece,
                                              const std::string &name, bool smooth,
                                              std::vector<float> &values) {
  if (const Attribute *stored = find_attribute(scene.meshes[piece.mesh], name)) {
    return store_attribute(piece, *stored, values);
  }
  const Object *owner = piece.owner != NO_INDEX ? &scene.objects[piece.owner] : nullptr;
  const std::optional<Attribute> derived =
      derive_attribute(scene.meshes[piece.mesh], owner, name, smooth);
  return derived ? store_attribute(piece, *derived, values)
                 : kernel::KernelAttributeBinding{kernel::ATTRIBUTE_MISSING};
}

// Only the attributes that the mesh's shaders read are kept.
void append_parts(const Scene &scene, const Piece &piece, const std::vector<ShaderFacts> &shaders,
                  kernel::FlatScene &flat) {
  std::map<std::pair<std::string, bool>, kernel::KernelAttributeBinding> stored;
  for (const MaterialSlot &slot : scene.meshes[piece.mesh].slots) {
    const ShaderFacts &shader = shaders[slot.shader];
    const uint flags = (slot.smooth ? kernel::PART_SMOOTH : 0) |
                       (piece.transform.determinant() < 0 ? kernel::PART_MIRRORED : 0) |
                       (shader.transparent_shadows ? kernel::PART_TRANSPARENT_SHADOW : 0);
    flat.parts.push_back(
        {slot.shader, flags, piece.object, static_cast<uint>(flat.attribute_bindings.size())});
    for (const std::string &name : shader.attributes) {
      const std::pair key = {name, slot.smooth && depends_on_smoothness(name)};
      if (!stored.contains(key)) {
        stored[key] = bind_attribute(scene, piece, name, slot.smooth, flat.attribute_values);
      }
      flat.attribute_bindings.push_back(stored[key]);
    }
  }
  if (flat.attribute_values.size() > std::numeric_limits<uint>::max()) {
    throw util::InputError(scene.meshes[piece.mesh].place,
                           "the scene's attributes take more than 16 GiB");
  }
}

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

void append_object(const Object &object, bool scene_has_catcher, kernel::FlatScene &flat) {
  kernel::KernelObject &record = flat.objects.emplace_back(make_shaded_object(object));
  record.terminator_cosine = object.terminator_offset;
  record.hidden_from =
      object.hidden_from | (scene_has_catcher && !object.catches_shadows ? kernel::RAY_BARE : 0);
  record.terminator_shading_offset = object.terminator_shading_offset;
  record.flags = (object.holdout ? kernel::OBJECT_HOLDOUT : 0) |
                 (object.catches_shadows ? kernel::OBJECT_CATCHES_SHADOWS : 0);
  flat.constants.features |=
      object.terminator_shading_offset > 0 ? kernel::FEATURE_SHADING_OFFSET : 0;
}

// The merged pieces come first, and those that may deform last. Sets each instance's tree and
// motion.
std::vector<Piece> place_objects(const Scene &scene, bool all_are_loose,
                                 const std::set<Index> &edited_meshes, kernel::FlatScene &flat) {
  std::vector<uint> users(scene.meshes.size());
  for (const Object &object : scene.objects) {
    users[object.mesh]++;
  }
  std::vector<bool> deforms(scene.meshes.size());
  for (const Deformer &deformer : scene.rig.deformers) {
    deforms[deformer.mesh] = true;
  }
  std::vector<Piece> pieces;
  std::array<std::vector<Index>, 2> instances;
  const bool has_catcher = has_shadow_catcher(scene);
  for (Index i = 0; i < scene.objects.size(); i++) {
    const Object &object = scene.objects[i];
    append_object(object, has_catcher, flat);
    const bool is_fixed =
        users[object.mesh] == 1 && !all_are_loose && !object.is_loose && object.motion.empty();
    if (is_fixed || scene.meshes[object.mesh].triangles.empty() ||
        !may_be_entered(object.transform)) {
      pieces.push_back({object.mesh, object.transform, i, i});
    } else {
      instances[deforms[object.mesh] || edited_meshes.contains(object.mesh) ? 1 : 0].push_back(i);
    }
  }
  std::map<Index, uint> trees;
  for (const std::vector<Index> &group : instances) {
    for (const Index i : group) {
      const Index mesh = scene.objects[i].mesh;
      const auto [tree, is_new] = trees.try_emplace(mesh, static_cast<uint>(trees.size() + 1));
      flat.objects[i].tree = tree->second;
      flat.objects[i].motion = append_motion(scene.objects[i].motion, flat);
      if (is_new) {
        pieces.push_back({mesh, {}, NO_INDEX, users[mesh] == 1 ? i : NO_INDEX});
      }
    }
  }
  return pieces;
}

// Embree would drop it without a word.
void require_within_reach(const Scene &scene, const kernel::FlatScene &flat,
                          std::vector<float> &reaches) {
  reaches.resize(scene.meshes.size(), -1);
  for (std::size_t i = 0; i < scene.objects.size(); i++) {
    const Mesh &mesh = scene.meshes[scene.objects[i].mesh];
    float &reach = reaches[scene.objects[i].mesh];
    if (flat.objects[i].tree == NO_INDEX) {
      continue;
    }
    if (reach < 0) {
      reach = 0;
      std::ranges::for_each(mesh.positions, [&](Vector3 point) {
        reach = std::max(reach, max_component(fabs(point)));
      });
    }
    if (!(max_component(transform_magnitude(flat.objects[i].to_world, kernel::splat3(reach))) <=
          1e3f * largest_coordinate)) {
      throw util::InputError(mesh.place,
                             "an instance of the mesh has a point more than 1e12 from the origin");
    }
  }
}

// Sets where the piece after `piece` starts.
void append_piece(const Scene &scene, const Piece &piece, const std::vector<ShaderFacts> &shaders,
                  Piece &next, kernel::FlatScene &flat) {
  const Mesh &mesh = scene.meshes[piece.mesh];
  const std::size_t vertex_count = piece.first_vertex + mesh.positions.size();
  const std::size_t triangle_count = piece.first_triangle + mesh.triangles.size();
  if (triangle_count > max_triangles || vertex_count > 3 * max_triangles) {
    throw util::InputError(mesh.place, "the scene has more than 2^29 triangles");
  }
  append_parts(scene, piece, shaders, flat);
  next.first_vertex = static_cast<uint>(vertex_count);
  next.first_triangle = static_cast<uint>(triangle_count);
  next.first_part = static_cast<uint>(flat.parts.size());
  next.first_binding = static_cast<uint>(flat.attribute_bindings.size());
  next.first_value = static_cast<uint>(flat.attribute_values.size());
}

} // namespace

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
  flat.constants.features |= kernel::FEATURE_MOTION;
  return record;
}

std::size_t GeometryCompiler::count_unchanged(const Scene &scene, const std::vector<Piece> &pieces,
                                              const std::vector<ShaderFacts> &shaders,
                                              std::vector<Index> changed_meshes) const {
  const auto needs_the_same = [&](const MaterialSlot &slot) {
    const Index i = slot.shader;
    return i < shaders_.size() && shaders[i].attributes == shaders_[i].attributes &&
           shaders[i].transparent_shadows == shaders_[i].transparent_shadows;
  };
  if (pieces_.empty()) {
    return 0;
  }
  std::ranges::sort(changed_meshes);
  const auto is_same = [&](const Piece &now, const Piece &before) {
    return now.mesh == before.mesh && now.object == before.object && now.owner == before.owner &&
           now.transform.rows == before.transform.rows &&
           !std::ranges::binary_search(changed_meshes, now.mesh) &&
           std::ranges::all_of(scene.meshes[now.mesh].slots, needs_the_same);
  };
  return std::mismatch(pieces.begin(), pieces.end(), pieces_.begin(), pieces_.end() - 1, is_same)
             .first -
         pieces.begin();
}

// A tree keeps its revision if all its pieces are among the first `unchanged`, and it has lost
// none.
void GeometryCompiler::list_trees(const Scene &scene, std::size_t unchanged,
                                  kernel::FlatScene &flat) {
  const std::vector<kernel::KernelTree> before = std::exchange(flat.trees, {{}});
  for (std::size_t i = 0; i + 1 < pieces_.size(); i++) {
    if (pieces_[i].object == NO_INDEX) {
      flat.trees.push_back({pieces_[i].first_triangle});
      flat.constants.features |= kernel::FEATURE_INSTANCES;
    }
    flat.trees.back().triangle_count +=
        static_cast<uint>(scene.meshes[pieces_[i].mesh].triangles.size());
  }
  revision_++;
  for (std::size_t i = 0; i < flat.trees.size(); i++) {
    kernel::KernelTree &tree = flat.trees[i];
    const bool is_kept =
        i < before.size() && before[i].first_triangle == tree.first_triangle &&
        before[i].triangle_count == tree.triangle_count &&
        tree.first_triangle + tree.triangle_count <= pieces_[unchanged].first_triangle;
    tree.revision = is_kept ? before[i].revision : revision_;
  }
}

void GeometryCompiler::compile(const Scene &scene, const std::vector<ShaderFacts> &shaders,
                               std::span<const Index> changed_meshes, kernel::FlatScene &flat) {
  flat.placement++;
  if (is_live_ && !pieces_.empty()) {
    edited_meshes_.insert(changed_meshes.begin(), changed_meshes.end());
  }
  const std::size_t motions_before = flat.motions.size();
  std::vector<Piece> pieces;
  const auto place = [&] {
    flat.objects.clear();
    flat.motions.resize(motions_before);
    pieces = place_objects(scene, all_are_loose_, edited_meshes_, flat);
    return count_unchanged(scene, pieces, shaders, {changed_meshes.begin(), changed_meshes.end()});
  };
  std::size_t unchanged = place();
  const auto is_merged = [&](const std::vector<Piece> &list) {
    return unchanged < list.size() && list[unchanged].object != NO_INDEX;
  };
  if (is_live_ && !all_are_loose_ && !pieces_.empty() &&
      (is_merged(pieces) || (unchanged + 1 < pieces_.size() && is_merged(pieces_)))) {
    all_are_loose_ = true;
    unchanged = place();
  }
  const std::size_t count = pieces.size();
  for (const Index mesh : changed_meshes) {
    if (mesh < reaches_.size()) {
      reaches_[mesh] = -1;
    }
  }
  require_within_reach(scene, flat, reaches_);
  // One more says where the last one ends.
  pieces.push_back({});
  if (unchanged > 0) {
    std::copy_n(pieces_.begin(), unchanged, pieces.begin());
    const Piece wanted = std::exchange(pieces[unchanged], pieces_[unchanged]);
    Piece &first = pieces[unchanged];
    std::tie(first.mesh, first.transform, first.object, first.owner) =
        std::tie(wanted.mesh, wanted.transform, wanted.object, wanted.owner);
  }
  // If this throws, nothing is taken for unchanged next time.
  pieces_.clear();
  flat.parts.resize(pieces[unchanged].first_part);
  flat.attribute_bindings.resize(pieces[unchanged].first_binding);
  flat.attribute_values.resize(pieces[unchanged].first_value);
  for (std::size_t i = unchanged; i < count; i++) {
    append_piece(scene, pieces[i], shaders, pieces[i + 1], flat);
  }
  flat.vertices.resize(pieces.back().first_vertex);
  flat.triangles.resize(pieces.back().first_triangle);
  tbb::parallel_for(unchanged, count, [&](std::size_t i) {
    write_vertices(pieces[i], scene.meshes[pieces[i].mesh], flat);
    write_triangles(pieces[i], scene.meshes[pieces[i].mesh], flat);
  });
  pieces_ = std::move(pieces);
  shaders_ = shaders;
  list_trees(scene, unchanged, flat);
}

} // namespace tandem::scene
