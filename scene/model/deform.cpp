#include "scene/model/deform.h"

#include <algorithm>
#include <map>
#include <string_view>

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

Matrix blend_joints(const Deformer &deformer, const std::vector<Matrix> &joints,
                    std::size_t vertex) {
  Matrix sum = Matrix::scale({0, 0, 0});
  for (std::size_t i = vertex * deformer.influences; i < (vertex + 1) * deformer.influences; i++) {
    const double weight = deformer.joint_weights[i];
    const Matrix &joint = joints[deformer.joint_indices[i]];
    for (int entry = 0; entry < 12 && weight != 0; entry++) {
      sum.rows[entry / 4][entry % 4] += weight * joint.rows[entry / 4][entry % 4];
    }
  }
  return sum;
}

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
  for (std::size_t i = 0; i < mesh.positions.size(); i++) {
    const Matrix matrix = blend_joints(deformer, joints, i);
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
    const Vector3 direction = kernel::unit_or({tangent[0], tangent[1], tangent[2]}, {});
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
    mesh.normals[i] = unit_or(mesh.normals[i], {});
  }
  for (float *values : tangents) {
    normalise_tangents(values, mesh.positions.size());
  }
  zero_overflows(attributes, mesh);
}

} // namespace tandem::scene
