#include "scene/stage/doubled_faces.h"

#include "scene/stage/face_edits.h"
#include "scene/stage/opacity.h"
#include "scene/stage/overlaps.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tandem::scene {
namespace {

Vector3 normal_in_mesh(const Scene &scene, PlacedFace face) {
  const Mesh &mesh = scene.meshes[scene.objects[face.object].mesh];
  const auto [a, b, c] = mesh.triangles[face.triangle];
  const Vector3 across =
      cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
  return normalize_or(across * kernel::safe_divide(1.0f, max_component(fabs(across))), {});
}

// How far a face moves off its plane in the world, for each unit in its mesh.
float thickness_scale(const Scene &scene, PlacedFace face) {
  const Matrix inverse = scene.objects[face.object].transform.inverse().value_or(Matrix{});
  const Vector3 normal = normal_in_mesh(scene, face);
  return kernel::safe_divide(
      1.0f, length(Vector3{dot(inverse.column(0), normal), dot(inverse.column(1), normal),
                           dot(inverse.column(2), normal)}));
}

// For each shader, its place in a stack of layers: the less it covers, the higher.
std::vector<Index> layers_of_shaders(const Scene &scene, const std::vector<Opacity> &opacities) {
  std::vector<double> scales(scene.meshes.size());
  for (const Object &object : scene.objects) {
    scales[object.mesh] += std::pow(std::abs(object.transform.determinant()), 2.0 / 3);
  }
  std::vector<double> areas(scene.shaders.size(), 1e-300);
  for (std::size_t i = 0; i < scales.size(); i++) {
    const Mesh &mesh = scene.meshes[i];
    for (Index triangle = 0; triangle < mesh.triangles.size(); triangle++) {
      const auto [a, b, c] = mesh.triangles[triangle];
      const float area = length(
          cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]));
      areas[mesh.slots[slot_of(mesh, triangle)].shader] +=
          kernel::is_finite(area) ? scales[i] * area : 0;
    }
  }
  // Areas within a few percent count as equal.
  const auto height = [&](Index shader) {
    return std::tuple(-std::floor(16 * std::log(areas[shader]) + 0.37),
                      opacities[shader] != Opacity::Opaque, NO_INDEX - shader);
  };
  std::vector<Index> order(areas.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, height);
  std::vector<Index> layers(order.size());
  for (Index i = 0; i < order.size(); i++) {
    layers[order[i]] = i;
  }
  return layers;
}

class FaceSeparator {
public:
  FaceSeparator(const Scene &scene, Overlaps overlaps)
      : scene_(scene), overlaps_(std::move(overlaps)), opacities_(opacities_of(scene)),
        users_(scene.meshes.size()), deforms_(scene.meshes.size()), edits_(scene.meshes.size()) {
    for (const Object &object : scene.objects) {
      users_[object.mesh]++;
    }
    for (const Deformer &deformer : scene.rig.deformers) {
      deforms_[deformer.mesh] = true;
    }
  }

  // No step depends on the order of the pairs.
  std::vector<std::vector<FaceEdit>> plan() && {
    std::vector<Overlap> &pairs = overlaps_.pairs;
    for (const Overlap &pair : pairs) {
      if (is_duplicate(pair)) {
        edit(std::max(pair.face, pair.other)).is_dropped = true;
      }
    }
    std::erase_if(pairs, [&](const Overlap &pair) {
      return is_dropped(pair.face) || is_dropped(pair.other);
    });
    for (const Overlap &pair : pairs) {
      if (pair.is_opposed) {
        part_twins(pair);
      }
    }
    std::erase_if(pairs, [&](const Overlap &pair) {
      return pair.is_opposed || shader_of(scene_, pair.face) == shader_of(scene_, pair.other);
    });
    if (!pairs.empty()) {
      stack_layers(pairs);
    }
    return std::move(edits_);
  }

private:
  [[nodiscard]] Index mesh_of(PlacedFace face) const { return scene_.objects[face.object].mesh; }

  [[nodiscard]] Opacity opacity(PlacedFace face) const {
    return opacities_[shader_of(scene_, face)];
  }

  [[nodiscard]] Backing backing(PlacedFace face) const {
    const std::vector<Backing> &of_mesh = overlaps_.backing[mesh_of(face)];
    return of_mesh.empty() ? Backing::None : of_mesh[face.triangle];
  }

  FaceEdit &edit(PlacedFace face) {
    std::vector<FaceEdit> &of_mesh = edits_[mesh_of(face)];
    of_mesh.resize(scene_.meshes[mesh_of(face)].triangles.size());
    return of_mesh[face.triangle];
  }

  [[nodiscard]] bool is_dropped(PlacedFace face) const {
    return !edits_[mesh_of(face)].empty() && edits_[mesh_of(face)][face.triangle].is_dropped;
  }

  void lift(PlacedFace face, float height) {
    float &lifted = edit(face).lift;
    lifted = std::max(lifted, kernel::safe_divide(height, thickness_scale(scene_, face)));
  }

  // Whether the later face adds nothing, wherever and however it is shown.
  [[nodiscard]] bool is_duplicate(const Overlap &pair) const {
    const auto [first, second] = std::minmax(pair.face, pair.other);
    if (pair.is_opposed || !pair.is_exact || deforms_[mesh_of(first)] ||
        deforms_[mesh_of(second)]) {
      return false;
    }
    const bool stay_together = first.object == second.object ||
                               (users_[mesh_of(second)] == 1 && scene_.rig.animations.empty());
    return stay_together &&
           (shader_of(scene_, first) == shader_of(scene_, second) ||
            (opacity(first) != Opacity::Opaque && opacity(second) != Opacity::Opaque));
  }

  // Only one of the two moves, so that the other keeps the surface watertight.
  [[nodiscard]] PlacedFace mover_of(const Overlap &pair) const {
    const auto [first, second] = std::minmax(pair.face, pair.other);
    if (pair.is_exact) {
      return second;
    }
    if ((backing(first) == Backing::None) != (backing(second) == Backing::None)) {
      return backing(first) == Backing::None ? second : first;
    }
    // All the faces of one side must agree, in every instance. Any odd direction does that.
    const Vector3 way = {0.36f, 0.53f, 0.77f};
    const float lead = dot(normal_in_mesh(scene_, first) - normal_in_mesh(scene_, second), way);
    return lead < -1e-3f ? first : second;
  }

  void part_twins(const Overlap &pair) {
    lift(mover_of(pair), pair.clearance);
    // A ray that gets through one must not meet the other. Glass needs both, to get out again.
    const Opacity clearest = std::max(opacity(pair.face), opacity(pair.other));
    const bool is_see_through = clearest == Opacity::Partial || clearest == Opacity::Clear;
    for (const PlacedFace face : {pair.face, pair.other}) {
      if (backing(face) != Backing::None) {
        edit(face).is_twin = true;
        edit(face).is_one_sided |= is_see_through && backing(face) == Backing::All;
      }
    }
  }

  void stack_layers(std::vector<Overlap> &pairs) {
    const std::vector<Index> layers = layers_of_shaders(scene_, opacities_);
    // Of two with the same corners, the earlier is on top, unless only the later is see-through.
    const auto height = [&](const Overlap &pair, PlacedFace face) {
      if (!pair.is_exact) {
        return std::tuple(2, layers[shader_of(scene_, face)], Index{0});
      }
      return std::tuple(opacity(face) == Opacity::Opaque ? 0 : 1, NO_INDEX - face.object,
                        NO_INDEX - face.triangle);
    };
    for (Overlap &pair : pairs) {
      if (height(pair, pair.face) < height(pair, pair.other)) {
        std::swap(pair.face, pair.other);
      }
    }
    // From the bottom up, with `face` on top of `other`.
    std::ranges::sort(pairs, {}, [&](const Overlap &pair) {
      return std::tuple(height(pair, pair.other), pair.other, pair.face);
    });
    for (const Overlap &pair : pairs) {
      const std::vector<FaceEdit> &under = edits_[mesh_of(pair.other)];
      const float base = under.empty() ? 0.0f : under[pair.other.triangle].lift;
      lift(pair.face, base * thickness_scale(scene_, pair.other) + pair.clearance);
    }
  }

  const Scene &scene_;
  Overlaps overlaps_;
  std::vector<Opacity> opacities_;
  std::vector<Index> users_; // Of each mesh.
  std::vector<bool> deforms_;
  std::vector<std::vector<FaceEdit>> edits_;
};

} // namespace

void separate_doubled_faces(Scene &scene, const FaceTracer &tracer, util::Log &log) {
  Overlaps overlaps = find_overlaps(scene, tracer);
  if (!overlaps.is_complete) {
    log.info("a mesh has too many long, crossing faces to be searched for doubled ones");
  }
  auto edits = FaceSeparator(scene, std::move(overlaps)).plan();
  for (std::size_t i = 0; i < edits.size(); i++) {
    if (scene.meshes[i].dicing) {
      edits[i] = {}; // A cage is not the surface, and copies of its vertices would tear it.
    }
  }
  edit_faces(scene, edits);
}

} // namespace tandem::scene
