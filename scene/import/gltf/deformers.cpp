#include "scene/import/gltf/deformers.h"

#include "scene/import/gltf/vertex_data.h"

#include <fmt/format.h>

#include <limits>
#include <numeric>

namespace tandem::scene::gltf {
namespace {

constexpr std::size_t joints_a_set = 4;

void keep_at_rest(Reading &reading, const JoinedMesh &joined, const std::string &name,
                  Shape &rest) {
  const auto is_it = [&](const Attribute &attribute) { return attribute.name == name; };
  if (std::none_of(rest.attributes.begin(), rest.attributes.end(), is_it)) {
    const Attribute &own =
        *std::find_if(joined.mesh.attributes.begin(), joined.mesh.attributes.end(), is_it);
    reading.document.spend(own.values.size(), sizeof(float), joined.primitives[0].description());
    rest.attributes.push_back(own);
  }
}

void keep_vertices_at_rest(Reading &reading, const JoinedMesh &joined, Shape &rest) {
  if (rest.positions.empty()) {
    reading.document.spend(joined.mesh.positions.size(), 2 * sizeof(Vector3),
                           joined.primitives[0].description());
    rest.positions = joined.mesh.positions;
    rest.normals = joined.mesh.normals;
  }
}

void clean_offsets(const Reading &reading, Shape &target) {
  bool found = false;
  const auto clean = [&](float &number) {
    found = found || !kernel::is_finite(number);
    number = kernel::is_finite(number) ? number : 0;
  };
  for (std::vector<Vector3> *vectors : {&target.positions, &target.normals}) {
    for (Vector3 &vector : *vectors) {
      clean(vector.x);
      clean(vector.y);
      clean(vector.z);
    }
  }
  for (Attribute &attribute : target.attributes) {
    std::for_each(attribute.values.begin(), attribute.values.end(), clean);
  }
  if (found) {
    reading.warn("some offsets of morph targets are NaN or infinite; they are zero instead");
  }
}

struct SkinJoints {
  std::vector<Joint> joints;
  std::vector<float> handedness; // Of each at rest: -1 if it mirrors its vertices, or else 1.

  void add(Hierarchy &hierarchy, std::size_t node, const Matrix &inverse_bind) {
    const Anchor anchor = hierarchy.anchor(node);
    joints.push_back({anchor.bone, anchor.offset * inverse_bind});
    handedness.push_back((hierarchy.world(node) * inverse_bind).determinant() < 0 ? -1 : 1);
  }
};

SkinJoints read_joints(Reading &reading, Hierarchy &hierarchy, const Json &skin) {
  const Json nodes = skin["joints"];
  if (nodes.size() == 0 || nodes.size() > std::numeric_limits<std::uint16_t>::max()) {
    nodes.fail("a skin must have 1 to 65535 joints");
  }
  const Json reference = skin["inverseBindMatrices"];
  const Accessor *matrices = reference ? &reading.accessors.get(reference, 16) : nullptr;
  if (matrices != nullptr && matrices->count < nodes.size()) {
    reference.fail(
        fmt::format("there are {} matrices for {} joints", matrices->count, nodes.size()));
  }
  reading.document.spend(nodes.size(), sizeof(Joint), skin);
  SkinJoints found;
  for (std::size_t i = 0; i < nodes.size(); i++) {
    Matrix inverse_bind;
    if (matrices != nullptr) {
      std::array<float, 16> numbers = {};
      matrices->read(i, numbers.data(), numbers.size());
      inverse_bind = from_column_order(numbers);
    }
    found.add(hierarchy, nodes.at(i).index_into(reading.root()["nodes"]), inverse_bind);
    if (!found.joints[i].inverse_bind.is_finite()) {
      skin.fail(fmt::format("the matrix of joint {} is not finite", i));
    }
  }
  return found;
}

std::size_t count_joint_sets(const Primitive &primitive) {
  std::size_t count = 0;
  while (primitive.description()["attributes"][fmt::format("JOINTS_{}", count)]) {
    count++;
  }
  return count;
}

void read_joint_set(const Reading &reading, const Primitive &primitive, std::size_t set,
                    Deformer &deformer) {
  const Json attributes = primitive.description()["attributes"];
  const std::string joints_name = fmt::format("JOINTS_{}", set);
  const Accessor &joints = *primitive.attribute(joints_name, 1, joints_a_set);
  const Accessor *weights = primitive.attribute(fmt::format("WEIGHTS_{}", set), 1, joints_a_set);
  if (weights == nullptr) {
    attributes.fail(fmt::format("there is JOINTS_{0} but no WEIGHTS_{0}", set));
  }
  bool has_bad_weights = false;
  for (std::size_t i = 0; i < primitive.vertices.size(); i++) {
    std::array<float, joints_a_set> indices = {};
    std::array<float, joints_a_set> shares = {};
    joints.read(primitive.vertices[i], indices.data(), joints_a_set);
    weights->read(primitive.vertices[i], shares.data(), joints_a_set);
    const std::size_t start =
        (primitive.first_vertex + i) * deformer.influences + set * joints_a_set;
    for (std::size_t k = 0; k < joints_a_set; k++) {
      has_bad_weights = has_bad_weights || !kernel::is_finite(shares[k]);
      // A joint with no weight may be any number.
      if (!kernel::is_finite(shares[k]) || shares[k] <= 0) {
        continue;
      }
      if (!(indices[k] >= 0 && indices[k] < static_cast<float>(deformer.joints.size()))) {
        attributes[joints_name].fail(fmt::format("joint {} is out of range: the skin has {}",
                                                 indices[k], deformer.joints.size()));
      }
      deformer.joint_indices[start + k] = static_cast<std::uint16_t>(indices[k]);
      deformer.joint_weights[start + k] = shares[k];
    }
  }
  if (has_bad_weights) {
    reading.warn("some weights of joints are NaN or infinite; they are zero instead");
  }
}

// Gives a vertex with no weights to the joint after the last. Returns whether there is one.
bool normalise_weights(Deformer &deformer) {
  bool found = false;
  for (std::size_t start = 0; start < deformer.joint_weights.size(); start += deformer.influences) {
    const std::span<float> weights(&deformer.joint_weights[start], deformer.influences);
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (sum > 0) {
      for (float &weight : weights) {
        weight = static_cast<float>(weight / sum);
      }
    } else {
      deformer.joint_indices[start] = static_cast<std::uint16_t>(deformer.joints.size());
      weights[0] = 1;
      found = true;
    }
  }
  return found;
}

// A skinned mesh has no transform that could tell the renderer of a mirroring.
void turn_mirrored_triangles(const Deformer &deformer, const std::vector<float> &handedness,
                             Mesh &mesh) {
  for (std::array<Index, 3> &triangle : mesh.triangles) {
    float balance = 0;
    for (const std::size_t vertex : triangle) {
      for (std::size_t i = vertex * deformer.influences; i < (vertex + 1) * deformer.influences;
           i++) {
        balance += deformer.joint_weights[i] * handedness[deformer.joint_indices[i]];
      }
    }
    if (balance < 0) {
      std::swap(triangle[1], triangle[2]);
    }
  }
}

} // namespace

bool has_joints(const Json &mesh) {
  const std::vector<Json> primitives = mesh["primitives"].elements();
  return std::any_of(primitives.begin(), primitives.end(), [](const Json &primitive) {
    return bool(primitive["attributes"]["JOINTS_0"]);
  });
}

void read_morph_targets(Reading &reading, const JoinedMesh &joined,
                        const std::vector<float> *fixed_weights, Deformer &deformer) {
  keep_vertices_at_rest(reading, joined, deformer.rest);
  std::size_t count = 0;
  for (const Primitive &primitive : joined.primitives) {
    count = std::max(count, primitive.description()["targets"].size());
  }
  // Each target is looked for in each primitive, for each attribute.
  reading.document.spend(count * joined.primitives.size(),
                         sizeof(Shape) * (2 + joined.mesh.attributes.size()),
                         joined.primitives[0].description());
  for (std::size_t i = 0; i < count; i++) {
    const bool is_used =
        fixed_weights == nullptr || (i < fixed_weights->size() && (*fixed_weights)[i] != 0);
    Shape &target = deformer.morph_targets.emplace_back(
        is_used ? read_shape(reading, joined.primitives, i) : Shape{});
    clean_offsets(reading, target);
    for (const Attribute &attribute : target.attributes) {
      keep_at_rest(reading, joined, attribute.name, deformer.rest);
    }
  }
}

void read_skin(Reading &reading, Hierarchy &hierarchy, std::size_t node, JoinedMesh &joined,
               Deformer &deformer) {
  keep_vertices_at_rest(reading, joined, deformer.rest);
  for (const Attribute &attribute : joined.mesh.attributes) {
    if (attribute.name.ends_with(tangent_suffix)) {
      keep_at_rest(reading, joined, attribute.name, deformer.rest);
    }
  }
  const Json skin = hierarchy.description(node)["skin"].follow(reading.root()["skins"]);
  SkinJoints found = read_joints(reading, hierarchy, skin);
  deformer.joints = found.joints;

  std::size_t sets = 1;
  for (const Primitive &primitive : joined.primitives) {
    sets = std::max(sets, count_joint_sets(primitive));
  }
  deformer.influences = static_cast<Index>(sets * joints_a_set);
  const std::size_t entries = joined.mesh.positions.size() * deformer.influences;
  reading.document.spend(entries, sizeof(std::uint16_t) + sizeof(float), skin);
  deformer.joint_indices.resize(entries);
  deformer.joint_weights.resize(entries);
  for (const Primitive &primitive : joined.primitives) {
    for (std::size_t set = 0, own_sets = count_joint_sets(primitive); set < own_sets; set++) {
      read_joint_set(reading, primitive, set, deformer);
    }
  }
  if (normalise_weights(deformer)) {
    found.add(hierarchy, node, {});
    deformer.joints.push_back(found.joints.back());
  }
  turn_mirrored_triangles(deformer, found.handedness, joined.mesh);
}

} // namespace tandem::scene::gltf
