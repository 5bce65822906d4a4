#include "scene/import/gltf/vertex_data.h"

#include "scene/compile/geometry/tangents.h"

#include <fmt/format.h>

#include <set>

namespace tandem::scene::gltf {
namespace {

std::set<int> sets_with_tangents(const std::vector<Primitive> &primitives) {
  std::set<int> sets;
  for (const Primitive &primitive : primitives) {
    if (primitive.has_tangents) {
      sets.insert(*primitive.tangent_set);
    }
  }
  return sets;
}

class ShapeReader {
public:
  ShapeReader(Reading &reading, const std::vector<Primitive> &primitives,
              std::optional<std::size_t> target)
      : reading_(reading), primitives_(primitives), target_(target),
        vertex_count_(primitives.back().first_vertex + primitives.back().vertices.size()) {}

  Shape read() {
    shape_.positions = read_vectors("POSITION");
    shape_.normals = read_vectors("NORMAL");
    int uv_sets = 0;
    for (const Primitive &primitive : primitives_) {
      uv_sets = std::max(uv_sets, primitive.facts.uv_sets);
    }
    for (int set = 0; set < uv_sets; set++) {
      read_uvs(set);
    }
    // Before the tangents, since the first attribute of four numbers counts as the colour.
    read_attribute({vertex_color_name, Domain::Vertex, 4}, "COLOR_0", 3, target_ ? 0.0f : 1.0f);
    for (const int set : sets_with_tangents(primitives_)) {
      read_tangents(set);
    }
    return std::move(shape_);
  }

private:
  [[nodiscard]] const Accessor *source(const Primitive &primitive, const std::string &name,
                                       std::size_t least, std::size_t most) const {
    const Accessor *own = primitive.attribute(name, least, most);
    return target_ && own != nullptr ? primitive.morph_offsets(*target_, name, least, most) : own;
  }

  std::vector<Vector3> read_vectors(const std::string &name) {
    std::vector<Vector3> vectors;
    for (const Primitive &primitive : primitives_) {
      const Accessor *accessor = source(primitive, name, 3, 3);
      if (accessor == nullptr) {
        continue;
      }
      if (vectors.empty()) {
        reading_.document.spend(vertex_count_, sizeof(Vector3), primitive.description());
        vectors.resize(vertex_count_);
      }
      for (std::size_t i = 0; i < primitive.vertices.size(); i++) {
        vectors[primitive.first_vertex + i] = accessor->vector(primitive.vertices[i]);
      }
    }
    return vectors;
  }

  // Null if no primitive has it. Those that lack it get `filler`.
  Attribute *read_attribute(Attribute attribute, const std::string &name, std::size_t least,
                            float filler, std::optional<int> tangent_set = std::nullopt) {
    const auto read_element =
        attribute.name == vertex_color_name ? &Accessor::read_fractions : &Accessor::read;
    for (const Primitive &primitive : primitives_) {
      const bool wanted =
          !tangent_set || (primitive.has_tangents && primitive.tangent_set == tangent_set);
      const Accessor *accessor = wanted ? source(primitive, name, least, 4) : nullptr;
      if (accessor == nullptr) {
        continue;
      }
      if (attribute.values.empty()) {
        reading_.document.spend(vertex_count_, attribute.width * sizeof(float),
                                primitive.description());
        attribute.values.resize(vertex_count_ * attribute.width, filler);
      }
      for (std::size_t i = 0; i < primitive.vertices.size(); i++) {
        float *element = &attribute.values[(primitive.first_vertex + i) * attribute.width];
        (accessor->*read_element)(primitive.vertices[i], element, attribute.width);
      }
    }
    return attribute.values.empty() ? nullptr
                                    : &shape_.attributes.emplace_back(std::move(attribute));
  }

  void read_uvs(int set) {
    Attribute *uvs = read_attribute({uv_set_name(set), Domain::Vertex, 2},
                                    fmt::format("TEXCOORD_{}", set), 2, 0);
    for (std::size_t i = 1; uvs != nullptr && i < uvs->values.size(); i += 2) {
      uvs->values[i] = (target_ ? 0.0f : 1.0f) - uvs->values[i];
    }
  }

  // glTF's bitangent points up the image, as ours does, so the sign stays although v is flipped.
  void read_tangents(int set) {
    Attribute *tangents = read_attribute({uv_set_name(set) + tangent_suffix, Domain::Vertex, 4},
                                         "TANGENT", 3, 0, set);
    for (std::size_t i = 3; tangents != nullptr && i < tangents->values.size(); i += 4) {
      tangents->values[i] = target_ ? 0.0f : tangents->values[i] < 0 ? -1.0f : 1.0f;
    }
  }

  Reading &reading_;
  const std::vector<Primitive> &primitives_;
  std::optional<std::size_t> target_;
  std::size_t vertex_count_;
  Shape shape_;
};

std::vector<float> *values_named(Mesh &mesh, const std::string &name) {
  const auto found = std::find_if(mesh.attributes.begin(), mesh.attributes.end(),
                                  [&](const Attribute &stored) { return stored.name == name; });
  return found == mesh.attributes.end() ? nullptr : &found->values;
}

} // namespace

Shape read_shape(Reading &reading, const std::vector<Primitive> &primitives,
                 std::optional<std::size_t> morph_target) {
  return ShapeReader(reading, primitives, morph_target).read();
}

std::vector<bool> find_missing_tangents(const std::vector<Primitive> &primitives) {
  const std::set<int> sets = sets_with_tangents(primitives);
  std::vector<bool> missing(primitives.size());
  std::transform(primitives.begin(), primitives.end(), missing.begin(), [&](const Primitive &one) {
    return one.tangent_set && !one.has_tangents && sets.contains(*one.tangent_set);
  });
  return missing;
}

void compute_missing_tangents(const Primitive &primitive, Mesh &mesh) {
  const std::string name = uv_set_name(*primitive.tangent_set);
  const std::vector<float> *uvs = values_named(mesh, name);
  std::vector<float> *tangents = values_named(mesh, name + tangent_suffix);
  if (uvs == nullptr || tangents == nullptr) {
    return;
  }
  std::vector<TexturedCorner> corners(primitive.vertices.size());
  for (std::size_t i = 0; i < corners.size(); i++) {
    const std::size_t vertex = primitive.first_vertex + i;
    const Vector3 *triangle = &mesh.positions[vertex - i % 3];
    const Vector3 flat =
        normalize_or(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), {});
    const Vector3 normal = normalize_or(mesh.normals[vertex], flat);
    corners[i] = {mesh.positions[vertex], all_finite(normal) ? normal : Vector3{},
                  (*uvs)[2 * vertex], (*uvs)[2 * vertex + 1]};
  }
  const std::vector<float> computed = compute_tangents(corners, false);
  std::transform(computed.begin(), computed.end(), tangents->data() + 4 * primitive.first_vertex,
                 [](float value) { return kernel::is_finite(value) ? value : 0.0f; });
}

} // namespace tandem::scene::gltf
