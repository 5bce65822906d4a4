#include "scene/model/deform.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

namespace tandem::scene {
namespace {

using AttributesByName = std::map<std::string_view, Attribute *>;

template <class Value>
void add_weighted(std::vector<Value> &sums, const std::vector<Value> &offsets, float weight) {
  for (std::size_t i = 0; i < offsets.size(); i++) {
    sums[i] += offsets[i] * weight;
  }
}

// Returns the attributes that can change.
AttributesByName restore_shape(const Shape &rest, Mesh &mesh) {
  mesh.positions = rest.positions;
  if (!rest.normals.empty()) {
    mesh.normals = rest.normals;
  }
  AttributesByName all;
  for (Attribute &attribute : mesh.attributes) {
    all.emplace(attribute.name, &attribute);
  }
  AttributesByName changing;
  for (const Attribute &attribute : rest.attributes) {
    changing[attribute.name] = all.at(attribute.name);
    changing[attribute.name]->values = attribute.values;
  }
  return changing;
}

void add_weighted(Matrix &sum, const Matrix &matrix, double weight) {
  for (int entry = 0; entry < 12 && weight != 0; entry++) {
    sum.rows[entry / 4][entry % 4] += weight * matrix.rows[entry / 4][entry % 4];
  }
}

Matrix blend_joints(const Deformer &deformer, const std::vector<Matrix> &joints,
                    std::size_t vertex) {
  Matrix sum = Matrix::scale({0, 0, 0});
  for (std::size_t i = vertex * deformer.influences; i < (vertex + 1) * deformer.influences; i++) {
    add_weighted(sum, joints[deformer.joint_indices[i]], deformer.joint_weights[i]);
  }
  return sum;
}

// Dual-quaternion skinning (Kavan et al. 2008), in that paper's two phases: the joints' scales are
// blended linearly, and then their rigid motions along a screw.
class DualQuaternionJoints {
public:
  explicit DualQuaternionJoints(std::span<const Matrix> joints) {
    for (const Matrix &joint : joints) {
      const Matrix rigid = rigid_part(joint);
      const auto [x, y, z, w] = quaternion_of(rigid);
      const Vector3 axis = {x, y, z};
      const Vector3 half = rigid.column(3) * 0.5f;
      motions_.push_back({axis, w, half * w + cross(half, axis), -dot(half, axis)});
      stretches_.push_back(rigid.inverse().value_or(Matrix{}) * joint);
    }
  }

  [[nodiscard]] Matrix blend(const Deformer &deformer, std::size_t vertex) const {
    Motion sum;
    for (std::size_t i = vertex * deformer.influences; i < (vertex + 1) * deformer.influences;
         i++) {
      const Motion &motion = motions_[deformer.joint_indices[i]];
      // Of the two quaternions for one rotation, the nearer one takes the short way.
      const bool is_opposite = dot(sum.real, motion.real) + sum.real_w * motion.real_w < 0;
      const float weight = is_opposite ? -deformer.joint_weights[i] : deformer.joint_weights[i];
      sum = {sum.real + motion.real * weight, sum.real_w + motion.real_w * weight,
             sum.dual + motion.dual * weight, sum.dual_w + motion.dual_w * weight};
    }
    const Vector3 translation =
        (sum.dual * sum.real_w - sum.real * sum.dual_w + cross(sum.real, sum.dual)) *
        kernel::safe_divide(2.0f, dot(sum.real, sum.real) + sum.real_w * sum.real_w);
    return from_parts(translation, {sum.real.x, sum.real.y, sum.real.z, sum.real_w}, {1, 1, 1}) *
           blend_joints(deformer, stretches_, vertex);
  }

private:
  struct Motion {
    Vector3 real = {0, 0, 0};
    float real_w = 0;
    Vector3 dual = {0, 0, 0};
    float dual_w = 0;
  };

  std::vector<Motion> motions_;
  std::vector<Matrix> stretches_;
};

void turn_tangent(Matrix matrix, float *tangent) {
  for (auto &row : matrix.rows) {
    row[3] = 0;
  }
  const Vector3 turned = matrix.apply({tangent[0], tangent[1], tangent[2]});
  tangent[0] = turned.x;
  tangent[1] = turned.y;
  tangent[2] = turned.z;
  tangent[3] *= matrix.determinant() < 0 ? -1.0f : 1.0f;
}

void skin(const Deformer &deformer, std::span<const Matrix> bones,
          const std::vector<float *> &tangents, Mesh &mesh) {
  std::vector<Matrix> joints;
  joints.reserve(deformer.joints.size());
  for (const Joint &joint : deformer.joints) {
    joints.push_back(bones[joint.bone] * joint.inverse_bind);
  }
  const std::vector<float> &shares = deformer.dual_quaternion_shares;
  const DualQuaternionJoints screws(shares.empty() ? std::span<const Matrix>() : joints);
  for (std::size_t i = 0; i < mesh.positions.size(); i++) {
    Matrix matrix = blend_joints(deformer, joints, i);
    if (!shares.empty() && shares[i] > 0) {
      const Matrix linear = std::exchange(matrix, Matrix::scale({0, 0, 0}));
      add_weighted(matrix, linear, 1 - shares[i]);
      add_weighted(matrix, screws.blend(deformer, i), shares[i]);
    }
    mesh.positions[i] = matrix.apply(mesh.positions[i]);
    if (!deformer.rest.normals.empty()) {
      mesh.normals[i] = matrix.for_normals().apply(mesh.normals[i]);
    }
    for (float *values : tangents) {
      turn_tangent(matrix, values + 4 * i);
    }
  }
}

void normalise_tangents(float *values, std::size_t count) {
  for (float *tangent = values; tangent < values + 4 * count; tangent += 4) {
    const Vector3 direction = kernel::normalize_or({tangent[0], tangent[1], tangent[2]}, {});
    tangent[0] = direction.x;
    tangent[1] = direction.y;
    tangent[2] = direction.z;
  }
}

// Finite numbers can still overflow, and no kernel may see the result.
void zero_overflows(const AttributesByName &attributes, Mesh &mesh) {
  const auto overflowed = [](Vector3 vector) { return !all_finite(vector); };
  std::replace_if(mesh.positions.begin(), mesh.positions.end(), overflowed, Vector3{});
  std::replace_if(mesh.normals.begin(), mesh.normals.end(), overflowed, Vector3{});
  for (const auto &[name, attribute] : attributes) {
    for (float &value : attribute->values) {
      value = kernel::is_finite(value) ? value : 0;
    }
  }
}

} // namespace

void deform(const Deformer &deformer, std::span<const float> morph_weights,
            std::span<const Matrix> bones, Mesh &mesh) {
  const AttributesByName attributes = restore_shape(deformer.rest, mesh);
  for (std::size_t i = 0; i < std::min(morph_weights.size(), deformer.morph_targets.size()); i++) {
    if (morph_weights[i] == 0) {
      continue;
    }
    const Shape &target = deformer.morph_targets[i];
    add_weighted(mesh.positions, target.positions, morph_weights[i]);
    add_weighted(mesh.normals, target.normals, morph_weights[i]);
    for (const Attribute &offsets : target.attributes) {
      add_weighted(attributes.at(offsets.name)->values, offsets.values, morph_weights[i]);
    }
  }
  std::vector<float *> tangents;
  for (const auto &[name, attribute] : attributes) {
    if (name.ends_with(tangent_suffix) && attribute->width == 4) {
      tangents.push_back(attribute->values.data());
    } else if (attribute->width == 4 && !deformer.morph_targets.empty()) {
      // A colour, as glTF asks.
      std::ranges::transform(attribute->values, attribute->values.begin(), kernel::saturate);
    }
  }
  if (!deformer.joints.empty()) {
    skin(deformer, bones, tangents, mesh);
  }
  for (std::size_t i = 0; i < deformer.rest.normals.size(); i++) {
    mesh.normals[i] = normalize_or(mesh.normals[i], {});
  }
  for (float *values : tangents) {
    normalise_tangents(values, mesh.positions.size());
  }
  zero_overflows(attributes, mesh);
}

} // namespace tandem::scene
