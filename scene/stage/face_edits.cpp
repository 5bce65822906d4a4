#include "scene/stage/face_edits.h"

#include "scene/stage/face_tracer.h"
#include "scene/stage/opacity.h"

#include <algorithm>
#include <map>

namespace tandem::scene {
namespace {

using Corners = std::array<Index, 3>;

// Twice as long as the triangle is large.
Vector3 area_vector(const std::vector<Vector3> &positions, const Corners &corners) {
  const Vector3 &first = positions[corners[0]];
  return cross(positions[corners[1]] - first, positions[corners[2]] - first);
}

Vector3 unit_normal(const std::vector<Vector3> &positions, const Corners &corners) {
  const Vector3 area = area_vector(positions, corners);
  return normalize_or(area * kernel::safe_divide(1.0f, max_component(fabs(area))), {});
}

// Computes those that are zero, as the compiler would but for twins, whose normals would cancel.
void complete_normals(const Mesh &mesh, const std::vector<FaceEdit> &edits,
                      const std::vector<Vector3> &positions, std::vector<Vector3> &normals) {
  normals.resize(positions.size());
  std::vector<bool> is_missing(normals.size());
  std::transform(normals.begin(), normals.end(), is_missing.begin(), kernel::is_zero);
  for (const bool of_twins : {false, true}) {
    for (std::size_t i = 0; i < edits.size(); i++) {
      if (edits[i].is_twin != of_twins || edits[i].is_dropped) {
        continue;
      }
      const Vector3 normal = unit_normal(positions, mesh.triangles[i]);
      for (const Index vertex : mesh.triangles[i]) {
        if (is_missing[vertex]) {
          normals[vertex] += of_twins && dot(normals[vertex], normal) < 0 ? -normal : normal;
        }
      }
    }
  }
}

// Vertices that are made for one triangle alone.
class VertexCopies {
public:
  // Points the edited triangles at them.
  VertexCopies(Mesh &mesh, const std::vector<FaceEdit> &edits) : first_(mesh.positions.size()) {
    for (Index i = 0; i < edits.size(); i++) {
      Corners &corners = mesh.triangles[i];
      if (edits[i].is_dropped) {
        corners.fill(corners[0]);
        continue;
      }
      const bool has_normals = edits[i].is_twin && mesh.slots[slot_of(mesh, i)].smooth;
      if (edits[i].lift == 0 && !has_normals) {
        continue;
      }
      const Vector3 normal = unit_normal(mesh.positions, corners);
      const float area = length(area_vector(mesh.positions, corners));
      lifts_.push_back({corners, kernel::safe_divide(edits[i].lift, std::sqrt(area)), {}});
      for (std::size_t corner = 0; corner < 3; corner++) {
        Index &vertex = corners[corner];
        const bool is_reversed = has_normals && dot(mesh.normals[vertex], normal) < 0;
        lifts_.back().copies[corner] = NO_INDEX;
        if (edits[i].lift != 0 || is_reversed) {
          sources_.push_back(vertex);
          is_reversed_.push_back(is_reversed);
          vertex = lifts_.back().copies[corner] = static_cast<Index>(first_ + sources_.size() - 1);
        }
      }
    }
  }

  // The list has the same count of entries for each vertex, which may be none.
  template <class Value> void extend(std::vector<Value> &list) const {
    const std::size_t each = list.size() / first_;
    list.reserve(list.size() + each * sources_.size());
    for (const std::size_t source : sources_) {
      for (std::size_t i = 0; i < each; i++) {
        list.push_back(list[source * each + i]);
      }
    }
  }

  // Takes a Mesh, a Shape or a MotionStep.
  template <class Vertices> void extend_vertices(Vertices &vertices) const {
    extend(vertices.positions);
    extend(vertices.normals);
    for (std::size_t i = first_; i < vertices.normals.size(); i++) {
      vertices.normals[i] *= is_reversed_[i - first_] ? -1.0f : 1.0f;
    }
  }

  template <class Vertices> void extend_all(Vertices &vertices) const {
    extend_vertices(vertices);
    for (Attribute &attribute : vertices.attributes) {
      if (attribute.domain == Domain::Vertex) {
        extend(attribute.values);
      }
    }
  }

  void lift(std::vector<Vector3> &positions) const {
    for (const auto &[sources, share, copies] : lifts_) {
      const Vector3 offset = unit_normal(positions, sources) *
                             (share * std::sqrt(length(area_vector(positions, sources))));
      for (const Index vertex : copies) {
        if (vertex != NO_INDEX && all_finite(offset)) {
          positions[vertex] += offset;
        }
      }
    }
  }

private:
  struct Lift {
    Corners sources;
    float share; // Of the triangle's size, since a skin's rest shape may have another scale.
    Corners copies;
  };

  std::size_t first_;
  std::vector<Index> sources_;
  std::vector<bool> is_reversed_;
  std::vector<Lift> lifts_;
};

void edit_vertices(Mesh &mesh, const std::vector<Deformer *> &deformers,
                   const std::vector<FaceEdit> &edits) {
  if (std::ranges::any_of(mesh.slots, &MaterialSlot::smooth)) {
    for (Deformer *deformer : deformers) {
      if (mesh.normals.empty() || !deformer->rest.normals.empty()) {
        complete_normals(mesh, edits, deformer->rest.positions, deformer->rest.normals);
      }
    }
    complete_normals(mesh, edits, mesh.positions, mesh.normals);
  }
  const VertexCopies copies(mesh, edits);
  copies.extend_all(mesh);
  copies.lift(mesh.positions);
  for (MotionStep &step : mesh.motion) {
    copies.extend_vertices(step);
    if (!step.positions.empty()) {
      copies.lift(step.positions);
    }
  }
  for (Deformer *deformer : deformers) {
    copies.extend_all(deformer->rest);
    copies.lift(deformer->rest.positions);
    for (Shape &target : deformer->morph_targets) {
      copies.extend_all(target);
    }
    copies.extend(deformer->joint_indices);
    copies.extend(deformer->joint_weights);
  }
}

class OneSidedShaders {
public:
  explicit OneSidedShaders(Scene &scene) : scene_(scene) {}

  void assign(Mesh &mesh, const std::vector<FaceEdit> &edits) {
    constexpr std::size_t max_slots = 65535;
    std::map<Index, std::uint16_t> new_slots;
    for (Index i = 0; i < edits.size(); i++) {
      const Index slot = slot_of(mesh, i);
      if (!edits[i].is_one_sided || (!new_slots.contains(slot) && mesh.slots.size() >= max_slots)) {
        continue;
      }
      if (new_slots.try_emplace(slot, static_cast<std::uint16_t>(mesh.slots.size())).second) {
        mesh.slots.push_back({copy_of(mesh.slots[slot].shader), mesh.slots[slot].smooth});
      }
      mesh.triangle_slots.resize(mesh.triangles.size());
      mesh.triangle_slots[i] = new_slots[slot];
    }
  }

private:
  Index copy_of(Index shader) {
    const auto [copy, is_new] =
        copies_.try_emplace(shader, static_cast<Index>(scene_.shaders.size()));
    if (is_new) {
      Shader one_sided = scene_.shaders[shader];
      make_transparent_where(one_sided.graph, one_sided.graph.add("geometry"), "backfacing");
      scene_.shaders.push_back(std::move(one_sided));
    }
    return copy->second;
  }

  Scene &scene_;
  std::map<Index, Index> copies_;
};

} // namespace

void edit_faces(Scene &scene, const std::vector<std::vector<FaceEdit>> &edits) {
  std::vector<std::vector<Deformer *>> deformers(scene.meshes.size());
  for (Deformer &deformer : scene.rig.deformers) {
    deformers[deformer.mesh].push_back(&deformer);
  }
  OneSidedShaders one_sided(scene);
  for (std::size_t i = 0; i < edits.size(); i++) {
    if (!edits[i].empty()) {
      edit_vertices(scene.meshes[i], deformers[i], edits[i]);
      one_sided.assign(scene.meshes[i], edits[i]);
    }
  }
}

} // namespace tandem::scene
