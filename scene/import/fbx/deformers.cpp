#include "scene/import/fbx/deformers.h"

#include "scene/import/skin_weights.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tandem::scene::fbx {
namespace {

// Of one blend shape: the percentages at which its in-between shapes, and the last, are reached.
struct Blend {
  // Adds the weights of its shapes. The rest shape is at zero, and the outermost steps go on.
  void add_weights(Moment moment, std::vector<float> &weights) const {
    const double percent = moment.of(*owner, property, {still})[0];
    const auto above = static_cast<std::size_t>(
        std::upper_bound(stops.begin() + 1, stops.end() - 1, percent) - stops.begin());
    const double span = stops[above] - stops[above - 1];
    const double share = span > 0 ? (percent - stops[above - 1]) / span : 0;
    for (std::size_t i = 0; i < stops.size(); i++) {
      if (i != rest_stop) {
        weights.push_back(static_cast<float>(i == above ? share : i + 1 == above ? 1 - share : 0));
      }
    }
  }

  const Element *owner = nullptr;
  std::string_view property;
  double still = 0;
  std::vector<double> stops;
  std::size_t rest_stop = 0;
};

class DeformerReader {
public:
  DeformerReader(Document &document, Nodes &nodes, const Geometry &geometry)
      : document_(document), nodes_(nodes), geometry_(geometry) {}

  void read_skin(const Element &skin, const Node &holder) {
    const Matrix to_holder = holder.geometric * geometry_.to_file;
    std::vector<Joint> joints = {{holder.bone, to_holder}};
    std::vector<Influence> influences;
    document_.spend(skin.inputs.size(), sizeof(Joint));
    for (const Element *cluster : skin.parts("Deformer", "Cluster")) {
      const std::vector<Index> vertices = control_points_in((*cluster->record)["Indexes"]);
      const std::vector<double> weights = document_.numbers((*cluster->record)["Weights"]);
      const std::optional<Joint> joint = vertices.empty() ? std::nullopt : joint_of(*cluster);
      if (!joint) {
        continue;
      }
      for (std::size_t i = 0; i < std::min(vertices.size(), weights.size()); i++) {
        influences.push_back(
            {vertices[i], static_cast<Index>(joints.size()), static_cast<float>(weights[i])});
      }
      joints.push_back({joint->bone, joint->inverse_bind * to_holder});
    }
    const SkinWeights table(std::move(influences), geometry_.control_point_count, document_.place(),
                            document_.log());
    if (table.exists()) {
      made_.joints = std::move(joints);
      table.give_to(made_, geometry_.control_points);
      document_.spend(made_.joint_weights.size(), sizeof(double));
      read_skinning_method(*skin.record);
    }
  }

  void read_channel(const Element &channel) {
    const Record &record = *channel.record;
    document_.spend(channel.inputs.size(), sizeof(Element::Input));
    const std::vector<const Element *> shapes = channel.parts("Geometry", "Shape");
    std::vector<double> stops = document_.numbers(record["FullWeights"]);
    // Blender keeps a weight for each vertex there instead.
    std::vector<double> vertex_weights;
    if (document_.is_from_blender() && shapes.size() == 1) {
      vertex_weights = std::exchange(stops, {});
    }
    ShapesByStop sorted;
    for (std::size_t i = 0; i < shapes.size(); i++) {
      sorted.emplace(i < stops.size() && std::isfinite(stops[i]) ? stops[i] : 100,
                     shapes[i]->record);
    }
    constexpr const char *percent = "DeformPercent";
    const double still = channel.properties.contains(percent)
                             ? channel.number(percent, 0)
                             : record[percent].value().number().value_or(0);
    add_blend({&channel, percent, still}, sorted, vertex_weights);
  }

  // FBX 2011 keeps them in the geometry, each with a property of its name.
  void read_own_shapes(const Element &element) {
    for (const Record &shape : element.record->children) {
      if (shape.name == "Shape") {
        add_blend({&element, shape.text(), element.number(shape.text(), 0)}, {{100, &shape}}, {});
      }
    }
  }

  std::optional<Deformer> finish() && {
    if (made_.joints.empty() && blends_.empty()) {
      return std::nullopt;
    }
    made_.rest = {geometry_.mesh.positions, geometry_.mesh.normals};
    if (!blends_.empty()) {
      add_morph_bone();
    }
    return std::move(made_);
  }

private:
  using ShapesByStop = std::multimap<double, const Record *>;

  void add_blend(Blend blend, const ShapesByStop &shapes, std::span<const double> vertex_weights) {
    document_.spend(nodes_.takes().size(), sizeof(Blend));
    const auto is_driven = [&](const Take &take) {
      return take.drives(*blend.owner, blend.property);
    };
    if (shapes.empty() || (blend.still == 0 && std::ranges::none_of(nodes_.takes(), is_driven))) {
      return;
    }
    for (const auto &[stop, shape] : shapes) {
      blend.stops.push_back(stop);
      made_.morph_targets.push_back(read_shape(*shape, vertex_weights));
    }
    const auto positive = std::ranges::upper_bound(blend.stops, 0.0);
    blend.rest_stop = positive - blend.stops.begin();
    blend.stops.insert(positive, 0);
    blends_.push_back(std::move(blend));
  }

  std::vector<Index> control_points_in(const Record &record) {
    std::vector<Index> vertices;
    for (const double index : document_.numbers(record)) {
      if (!(index >= 0 && index < static_cast<double>(geometry_.control_point_count))) {
        document_.fail("a bone or blend shape moves a vertex that does not exist");
      }
      vertices.push_back(static_cast<Index>(index));
    }
    return vertices;
  }

  // In a file, unlike in Autodesk's SDK, "Transform" leads from the mesh's model to the bone.
  std::optional<Joint> joint_of(const Element &cluster) {
    document_.spend(cluster.inputs.size(), sizeof(Element::Input));
    const std::vector<const Element *> bones = cluster.parts("Model");
    const std::vector<double> numbers = document_.numbers((*cluster.record)["Transform"]);
    Matrix bind;
    for (std::size_t i = 0; i < 12 && numbers.size() == 16; i++) {
      bind.rows[i % 3][i / 3] = numbers[i / 3 * 4 + i % 3];
    }
    if (bones.empty() || numbers.size() != 16 || !bind.is_finite()) {
      document_.warn("bones that have no node, or no usable bind matrix, are left out");
      return std::nullopt;
    }
    return Joint{nodes_.find(bones[0])->bone, bind};
  }

  void read_skinning_method(const Record &skin) {
    const std::string_view method = skin["SkinningType"].text();
    if (method != "DualQuaternion" && method != "Blend") {
      return;
    }
    std::vector<float> shares(geometry_.control_point_count, method == "Blend" ? 0.0f : 1.0f);
    if (method == "Blend") {
      const std::vector<Index> vertices = control_points_in(skin["Indexes"]);
      const std::vector<double> weights = document_.numbers(skin["BlendWeights"]);
      const std::size_t count = vertices.empty() ? shares.size() : vertices.size();
      for (std::size_t i = 0; i < std::min(count, weights.size()); i++) {
        shares[vertices.empty() ? i : vertices[i]] =
            weights[i] > 0 ? static_cast<float>(std::min(weights[i], 1.0)) : 0.0f;
      }
    }
    for (const Index vertex : geometry_.control_points) {
      made_.dual_quaternion_shares.push_back(shares[vertex]);
    }
  }

  // For each control point, with these offsets added to the mesh.
  [[nodiscard]] std::vector<Vector3> smooth_normals(std::span<const Vector3> offsets) const {
    const Mesh &mesh = geometry_.mesh;
    const auto moved = [&](Index vertex) {
      return mesh.positions[vertex] + (offsets.empty() ? Vector3{} : offsets[vertex]);
    };
    std::vector<Vector3> sums(geometry_.control_point_count);
    for (const auto &[a, b, c] : mesh.triangles) {
      const Vector3 normal = cross(moved(b) - moved(a), moved(c) - moved(a));
      for (const Index vertex : {a, b, c}) {
        sums[geometry_.control_points[vertex]] += normal;
      }
    }
    for (Vector3 &sum : sums) {
      sum = all_finite(sum * sum) ? normalize_or(sum, {}) : Vector3{};
    }
    return sums;
  }

  // Most exporters leave a shape's normals zero, so they are turned as the surface turns.
  Shape read_shape(const Record &record, std::span<const double> vertex_weights) {
    const Mesh &mesh = geometry_.mesh;
    document_.spend(mesh.positions.size() + geometry_.control_point_count, sizeof(Vector3));
    const std::vector<Index> vertices = control_points_in(record["Indexes"]);
    const std::vector<double> numbers = document_.numbers(record["Vertices"]);
    std::vector<Vector3> offsets(geometry_.control_point_count);
    for (std::size_t i = 0; i < std::min(vertices.size(), numbers.size() / 3); i++) {
      const double share = vertex_weights.size() == vertices.size() ? vertex_weights[i] / 100 : 1;
      offsets[vertices[i]] =
          rounded({share * numbers[3 * i], share * numbers[3 * i + 1], share * numbers[3 * i + 2]});
    }
    Shape shape;
    for (const Index vertex : geometry_.control_points) {
      shape.positions.push_back(offsets[vertex]);
    }
    if (!mesh.normals.empty()) {
      if (rest_normals_.empty()) {
        rest_normals_ = smooth_normals({});
      }
      const std::vector<Vector3> turned = smooth_normals(shape.positions);
      for (std::size_t i = 0; i < mesh.normals.size(); i++) {
        const Index vertex = geometry_.control_points[i];
        shape.normals.push_back((turned[vertex] - rest_normals_[vertex]) * length(mesh.normals[i]));
      }
    }
    return shape;
  }

  void add_morph_bone() {
    const auto add_weights = [&](Moment moment, std::vector<float> &weights) {
      document_.spend(made_.morph_targets.size(), sizeof(float));
      for (const Blend &blend : blends_) {
        blend.add_weights(moment, weights);
      }
    };
    Bone bone;
    add_weights({}, bone.morph_weights);
    made_.bone = nodes_.add_bone(std::move(bone));
    for (const Take &take : nodes_.takes()) {
      Track track = {made_.bone, BoneProperty::MorphWeights};
      for (const Blend &blend : blends_) {
        take.add_times(*blend.owner, blend.property, blend.stops.size() > 2, track.times);
      }
      take.tidy(track.times);
      for (const float time : track.times) {
        add_weights({&take, time}, track.values);
      }
      if (!track.times.empty()) {
        nodes_.add_track(take, std::move(track));
      }
    }
  }

  Document &document_;
  Nodes &nodes_;
  const Geometry &geometry_;
  Deformer made_;
  std::vector<Blend> blends_;
  std::vector<Vector3> rest_normals_;
};

} // namespace

std::optional<Deformer> read_deformer(Document &document, Nodes &nodes, const Element &element,
                                      const Geometry &geometry, const Node &holder) {
  DeformerReader reader(document, nodes, geometry);
  reader.read_own_shapes(element);
  bool has_skin = false;
  document.spend(element.inputs.size(), sizeof(Element::Input));
  for (const Element *deformer : element.parts("Deformer")) {
    if (deformer->type == "BlendShape") {
      document.spend(deformer->inputs.size(), sizeof(Blend));
      for (const Element *channel : deformer->parts("Deformer", "BlendShapeChannel")) {
        reader.read_channel(*channel);
      }
    } else if (deformer->type == "Skin" && !std::exchange(has_skin, true)) {
      reader.read_skin(*deformer, holder);
    } else {
      document.warn("vertex caches, and a mesh's skins after the first, are ignored");
    }
  }
  return std::move(reader).finish();
}

} // namespace tandem::scene::fbx
