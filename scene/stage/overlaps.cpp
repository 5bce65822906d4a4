#include "scene/stage/overlaps.h"

#include "scene/compile/bvh/bounds.h"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <map>

namespace tandem::scene {
namespace {

constexpr std::size_t sampled_faces = 1 << 14;
constexpr std::size_t min_sampled_faces_of_mesh = 16;
constexpr std::size_t searched_faces_of_instances = 1 << 18;
constexpr std::size_t min_searched_instances = 4;
constexpr std::size_t max_overlaps_at_point = 16;
// Faces are in one plane if they are this near, for their object's size: text has six digits.
constexpr float tolerance_of_object = 1e-5f;
// No tolerance or clearance is more than this of a face's longest edge.
constexpr float tolerance_of_edge = 1e-3f;
// Of the scene's size: several times the error in a ray's length.
constexpr float clearance_of_scene = 4e-6f;
constexpr float min_parallel_cosine = 0.99f;

// Near the middle and near each corner, and on no line that another mesh is likely to have.
constexpr std::array<std::array<float, 2>, 4> probe_points = {
    {{0.311f, 0.347f}, {0.043f, 0.059f}, {0.898f, 0.043f}, {0.059f, 0.898f}}};

struct FacePlane {
  std::array<Vector3, 3> corners;
  Vector3 normal;
  float edge;      // The longest.
  float tolerance; // For the file's digits.
  float rounding;  // For ours.
};

bool have_same_corners(const FacePlane &a, const FacePlane &b, float tolerance) {
  const auto lies_on = [&](const FacePlane &one, const FacePlane &other) {
    return std::ranges::all_of(one.corners, [&](Vector3 corner) {
      return std::ranges::any_of(
          other.corners, [&](Vector3 point) { return length(point - corner) <= tolerance; });
    });
  };
  return lies_on(a, b) && lies_on(b, a);
}

// The largest of each slot, in each run of `stride` triangles.
std::vector<Index> sample_faces(const Mesh &mesh, std::size_t stride) {
  std::vector<Index> sample;
  std::map<Index, std::pair<float, Index>> largest_by_slot;
  for (Index i = 0; i < mesh.triangles.size(); i++) {
    const auto [a, b, c] = mesh.triangles[i];
    const float area =
        length(cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]));
    auto &best = largest_by_slot.try_emplace(slot_of(mesh, i), area, i).first->second;
    best = std::max(best, {area, i});
    if ((i + 1) % stride == 0 || i + 1 == mesh.triangles.size()) {
      for (const auto &[slot, face] : largest_by_slot) {
        sample.push_back(face.second);
      }
      largest_by_slot.clear();
    }
  }
  return sample;
}

// Among long slivers, a point is in the boxes of a good part of all triangles, and a ray through
// each would take the square of their number.
bool is_too_tangled(const Mesh &mesh, const Bounds &box) {
  constexpr double usual_boxes_at_point = 256;
  constexpr double affordable_boxes = 2e7;
  const Vector3 margin = kernel::splat3(1e-4f * max_component(box.high - box.low));
  double boxes_at_point = 0;
  for (const std::array<Index, 3> &triangle : mesh.triangles) {
    Bounds own;
    std::ranges::for_each(triangle, [&](Index vertex) { own.grow(mesh.positions[vertex]); });
    const Vector3 share = (own.high - own.low + margin) / (box.high - box.low + margin);
    boxes_at_point += share.x * share.y * share.z;
  }
  return (boxes_at_point - usual_boxes_at_point) * static_cast<double>(mesh.triangles.size()) >
         affordable_boxes;
}

class OverlapSearch {
public:
  OverlapSearch(const Scene &scene, const FaceTracer &tracer)
      : scene_(scene), tracer_(tracer), object_sizes_(scene.objects.size()),
        instances_(scene.meshes.size()) {
    std::vector<Bounds> boxes(scene.meshes.size());
    std::vector<std::uint8_t> is_tangled(scene.meshes.size());
    tbb::parallel_for(std::size_t{0}, boxes.size(), [&](std::size_t i) {
      std::ranges::for_each(scene.meshes[i].positions, [&](Vector3 at) { boxes[i].grow(at); });
      is_tangled[i] = is_too_tangled(scene.meshes[i], boxes[i]) ? 1 : 0;
    });
    Bounds all;
    for (Index i = 0; i < scene.objects.size(); i++) {
      const Object &object = scene.objects[i];
      const std::size_t triangles = scene.meshes[object.mesh].triangles.size();
      if (triangles == 0 || !FaceTracer::sees(object)) {
        continue;
      }
      const Bounds &box = boxes[object.mesh];
      object_sizes_[i] = length(object.transform.apply(box.high) - object.transform.apply(box.low));
      all.grow(object.transform.apply(box.low));
      all.grow(object.transform.apply(box.high));
      scene_size_ = length(all.high - all.low);
      if (is_tangled[object.mesh] != 0) {
        is_complete_ = false;
      } else if (instances_[object.mesh].size() <
                 std::max(min_searched_instances, searched_faces_of_instances / triangles)) {
        instances_[object.mesh].push_back(i);
        searched_faces_ += triangles;
      }
    }
  }

  [[nodiscard]] Overlaps search() const {
    const std::vector<std::atomic<bool>> is_suspect = find_suspects();
    Overlaps overlaps = {.backing = std::vector<std::vector<Backing>>(scene_.meshes.size()),
                         .is_complete = is_complete_};
    tbb::enumerable_thread_specific<std::vector<Overlap>> found;
    tbb::parallel_for(std::size_t{0}, instances_.size(), [&](std::size_t mesh) {
      std::vector<Index> suspects = instances_[mesh];
      std::erase_if(suspects, [&](Index object) { return !is_suspect[object]; });
      std::vector<Backing> &backing = overlaps.backing[mesh];
      backing.resize(suspects.empty() ? 0 : scene_.meshes[mesh].triangles.size());
      tbb::parallel_for(Index{0}, static_cast<Index>(backing.size()), [&](Index triangle) {
        std::size_t backed = 0;
        for (const Index object : suspects) {
          backed += examine({object, triangle}, found.local()) ? 1 : 0;
        }
        backing[triangle] = backed == 0                        ? Backing::None
                            : backed < instances_[mesh].size() ? Backing::Some
                                                               : Backing::All;
      });
    });
    for (std::vector<Overlap> &pairs : found) {
      overlaps.pairs.insert(overlaps.pairs.end(), pairs.begin(), pairs.end());
      pairs = std::vector<Overlap>();
    }
    return overlaps;
  }

private:
  // For each object.
  [[nodiscard]] std::vector<std::atomic<bool>> find_suspects() const {
    std::vector<std::atomic<bool>> is_suspect(scene_.objects.size());
    tbb::parallel_for(std::size_t{0}, instances_.size(), [&](std::size_t i) {
      const Mesh &mesh = scene_.meshes[i];
      if (instances_[i].empty()) {
        return;
      }
      const std::vector<Index> sample =
          sample_faces(mesh, 1 + std::min(searched_faces_ / sampled_faces,
                                          mesh.triangles.size() / min_sampled_faces_of_mesh));
      tbb::parallel_for(std::size_t{0}, sample.size(), [&](std::size_t face) {
        std::vector<Overlap> pairs;
        for (const Index object : instances_[i]) {
          examine({object, sample[face]}, pairs);
        }
        for (const Overlap &pair : pairs) {
          is_suspect[pair.face.object] = is_suspect[pair.other.object] = true;
        }
      });
    });
    return is_suspect;
  }

  [[nodiscard]] FacePlane plane_of(PlacedFace face) const {
    const Object &object = scene_.objects[face.object];
    const Mesh &mesh = scene_.meshes[object.mesh];
    FacePlane plane = {corners_of(scene_, face)};
    const auto &[a, b, c] = plane.corners;
    plane.edge = std::max({length(b - a), length(c - b), length(a - c)});
    const float to_unit = kernel::safe_divide(1.0f, plane.edge);
    plane.normal = normalize_or(cross((b - a) * to_unit, (c - a) * to_unit), {}) *
                   (object.transform.determinant() < 0 ? -1.0f : 1.0f);
    Vector3 magnitude{};
    for (const Index vertex : mesh.triangles[face.triangle]) {
      magnitude = fmax(magnitude, fabs(mesh.positions[vertex]));
    }
    plane.rounding =
        4 * ROUNDING_ERROR *
        dot(fabs(plane.normal), transform_magnitude(object.transform.to_kernel(), magnitude));
    plane.tolerance =
        std::min(tolerance_of_object * object_sizes_[face.object], tolerance_of_edge * plane.edge);
    return plane;
  }

  // `gap` is between the two planes.
  [[nodiscard]] std::optional<Overlap> overlap_of(PlacedFace face, const FacePlane &plane,
                                                  PlacedFace other_face, float gap) const {
    const FacePlane other = plane_of(other_face);
    const float cosine = dot(plane.normal, other.normal);
    const float tolerance =
        std::min(plane.tolerance, other.tolerance) + std::max(plane.rounding, other.rounding);
    if (!(std::abs(cosine) > min_parallel_cosine && gap <= tolerance)) {
      return std::nullopt;
    }
    const float for_rays = std::min(clearance_of_scene * scene_size_,
                                    tolerance_of_edge * std::min(plane.edge, other.edge));
    return Overlap{face, other_face, tolerance + std::max(tolerance, for_rays), cosine < 0,
                   have_same_corners(plane, other, tolerance)};
  }

  // Appends the face's overlaps. Returns whether opposed faces cover all of it.
  bool examine(PlacedFace face, std::vector<Overlap> &pairs) const {
    const FacePlane plane = plane_of(face);
    const float reach = plane.tolerance + plane.rounding;
    if (is_zero(plane.normal) || !(plane.edge > 8 * reach)) {
      return false;
    }
    const auto first = static_cast<std::ptrdiff_t>(pairs.size());
    struct {
      std::size_t met = 0;
      bool is_backed = false;
      bool has_twin = false;
    } at_point;
    const FaceTracer::Filter note = [&](const FaceHit &hit) {
      const std::optional<Overlap> pair =
          hit.face == face ? std::nullopt
                           : overlap_of(face, plane, hit.face, std::abs(hit.distance - reach));
      if (pair) {
        at_point.is_backed = at_point.is_backed || pair->is_opposed;
        at_point.has_twin = at_point.has_twin || (pair->is_opposed && pair->is_exact);
        if (std::ranges::find(pairs.begin() + first, pairs.end(), hit.face, &Overlap::other) ==
            pairs.end()) {
          pairs.push_back(*pair);
        }
      }
      return ++at_point.met > max_overlaps_at_point;
    };
    const auto &[a, b, c] = plane.corners;
    // Where a small face overlaps only in part, too little shows to be worth more rays.
    const bool is_small = plane.edge < 0.01f * scene_size_;
    bool is_backed = true;
    for (const auto &[u, v] : probe_points) {
      at_point = {};
      tracer_.any(a + ((b - a) * u + (c - a) * v + plane.normal * reach), -plane.normal, 2 * reach,
                  note);
      is_backed = at_point.has_twin || (is_backed && at_point.is_backed);
      if (at_point.has_twin || (is_small && std::ssize(pairs) == first)) {
        break;
      }
    }
    return is_backed;
  }

  const Scene &scene_;
  const FaceTracer &tracer_;
  std::vector<float> object_sizes_;
  float scene_size_ = 0;
  std::vector<std::vector<Index>> instances_; // Of each mesh, the objects that are searched.
  std::size_t searched_faces_ = 0;
  bool is_complete_ = true;
};

} // namespace

Overlaps find_overlaps(const Scene &scene, const FaceTracer &tracer) {
  return OverlapSearch(scene, tracer).search();
}

} // namespace tandem::scene
