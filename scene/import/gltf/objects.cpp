#include "scene/import/gltf/objects.h"

#include "scene/import/gltf/deformers.h"

#include <fmt/format.h>

namespace tandem::scene::gltf {
namespace {

constexpr std::size_t bytes_a_copied_triangle = 32;
// Up to this many of a node's instances are objects, which can be edited one by one and which the
// stage examines face by face. Any more go into the array of one further object.
constexpr std::size_t max_separate_instances = 1 << 18;

constexpr const char *infinite_instances =
    "instances whose transforms are NaN or infinite are left out";

// All that decides the vertices of a node's mesh.
struct MeshUse {
  std::size_t mesh = 0;
  std::optional<std::size_t> skin;
  std::optional<std::size_t> morphing_node; // If its weights are animated.
  std::vector<float> weights;               // Empty if all are zero.
  bool has_instance_colors = false;

  auto operator<=>(const MeshUse &) const = default;
};

// The accessors of EXT_mesh_gpu_instancing. Without it there is one instance, which is not moved.
class InstanceAccessors {
public:
  InstanceAccessors(Reading &reading, const Json &node) {
    const Json attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
    const std::vector<std::string> names = attributes.keys();
    for (const std::string &name : names) {
      const std::size_t own = reading.accessors.get(attributes[name], 1, 16).count;
      if (&name != names.data() && own != count_) {
        attributes.fail(fmt::format("the accessors have {} and {} instances", count_, own));
      }
      count_ = own;
    }
    const auto find = [&](const char *name, std::size_t width) {
      return attributes[name] ? &reading.accessors.get(attributes[name], width) : nullptr;
    };
    translations_ = find("TRANSLATION", 3);
    rotations_ = find("ROTATION", 4);
    scales_ = find("SCALE", 3);
    if (const Json colors = attributes["_COLOR_0"]) {
      colors_ = &reading.accessors.get(colors, 3, 4);
    }
  }

  [[nodiscard]] std::size_t count() const { return count_; }

  [[nodiscard]] Matrix transform(std::size_t instance) const {
    Quaternion rotation = {0, 0, 0, 1};
    if (rotations_ != nullptr) {
      rotations_->read(instance, rotation.data(), rotation.size());
    }
    return from_parts(translations_ != nullptr ? translations_->vector(instance) : Vector3{},
                      rotation, scales_ != nullptr ? scales_->vector(instance) : Vector3{1, 1, 1});
  }

  [[nodiscard]] std::array<float, 4> color(std::size_t instance) const {
    std::array<float, 4> color = {1, 1, 1, 1};
    colors_->read_fractions(instance, color.data(), color.size());
    for (float &value : color) {
      value = value > 0 ? std::min(value, 1.0f) : 0;
    }
    return color;
  }

  void paint(std::size_t instance, Object &object) const {
    if (colors_ != nullptr) {
      const auto [red, green, blue, alpha] = color(instance);
      object.color = {red, green, blue};
      object.alpha = alpha;
    }
  }

  [[nodiscard]] Instances to_array(std::size_t first, Reading &reading) const {
    Instances array;
    array.transforms.reserve(count_ - first);
    for (std::size_t i = first; i < count_; i++) {
      const Matrix own = transform(i);
      if (!own.is_finite()) {
        reading.warn(infinite_instances);
        continue;
      }
      array.transforms.push_back(std::bit_cast<std::array<float, 12>>(own.to_kernel()));
      if (colors_ != nullptr) {
        array.colors.push_back(color(i));
      }
    }
    return array;
  }

private:
  std::size_t count_ = 1;
  const Accessor *colors_ = nullptr;
  const Accessor *translations_ = nullptr;
  const Accessor *rotations_ = nullptr;
  const Accessor *scales_ = nullptr;
};

class ObjectReader {
public:
  ObjectReader(Reading &reading, Hierarchy &hierarchy)
      : reading_(reading), hierarchy_(hierarchy), mesh_reader_(reading) {}

  void read_node(std::size_t node) {
    const MeshUse use = use_by(node);
    const auto [known, is_new] = meshes_.try_emplace(use);
    if (is_new) {
      known->second = add_mesh(use, node);
    }
    if (known->second != NO_INDEX) {
      add_instances(known->second, node, use.skin.has_value());
    }
  }

  // For a file that is only a library of meshes.
  void read_unplaced(std::size_t mesh) {
    if (const Index added = add_mesh({.mesh = mesh}, 0); added != NO_INDEX) {
      reading_.scene.objects.push_back({added, reading_.scene.setup.from_file_axes});
    }
  }

private:
  bool takes_skin(std::size_t mesh) {
    const auto [known, is_new] = takes_skin_.try_emplace(mesh);
    if (is_new) {
      known->second = has_joints(reading_.root()["meshes"].at(mesh));
    }
    return known->second;
  }

  MeshUse use_by(std::size_t node) {
    const Json own = hierarchy_.description(node);
    const Json meshes = reading_.root()["meshes"];
    MeshUse use = {.mesh = own["mesh"].index_into(meshes),
                   .skin = own["skin"].optional_index_into(reading_.root()["skins"])};
    if (use.skin && !takes_skin(use.mesh)) {
      use.skin.reset();
    }
    use.has_instance_colors =
        bool(own.extension("EXT_mesh_gpu_instancing")["attributes"]["_COLOR_0"]);
    if (hierarchy_.morphs(node)) {
      use.morphing_node = node;
    }
    const Json weights = own["weights"] ? own["weights"] : meshes.at(use.mesh)["weights"];
    reading_.document.spend(weights.size(), sizeof(double), own);
    use.weights.resize(weights.size());
    weights.read_numbers(std::span<float>(use.weights));
    if (std::all_of(use.weights.begin(), use.weights.end(), [](float one) { return one == 0; })) {
      use.weights.clear();
    }
    return use;
  }

  // NO_INDEX if it has no triangles.
  Index add_mesh(const MeshUse &use, std::size_t node) {
    JoinedMesh joined =
        mesh_reader_.read(reading_.root()["meshes"].at(use.mesh), use.has_instance_colors);
    if (joined.mesh.triangles.empty()) {
      return NO_INDEX;
    }
    const auto index = static_cast<Index>(reading_.scene.meshes.size());
    const bool morphs = use.morphing_node || !use.weights.empty();
    if (morphs || use.skin) {
      Deformer deformer = {.mesh = index};
      if (morphs) {
        read_morph_targets(reading_, joined, use.morphing_node ? nullptr : &use.weights, deformer);
      }
      if (use.skin) {
        read_skin(reading_, hierarchy_, node, joined, deformer);
      }
      deformer.bone = hierarchy_.add_morph_bone(node, use.weights);
      reading_.scene.rig.deformers.push_back(std::move(deformer));
    }
    reading_.scene.meshes.push_back(std::move(joined.mesh));
    return index;
  }

  void add_instances(Index mesh, std::size_t node, bool is_skinned) {
    Scene &scene = reading_.scene;
    const Json description = hierarchy_.description(node);
    const InstanceAccessors instances(reading_, description);
    const std::string name = hierarchy_.name(node);
    const std::string asset = hierarchy_.name(hierarchy_.root(node));
    const bool moves = hierarchy_.moves(node) && !is_skinned;
    const Matrix &axes = scene.setup.from_file_axes;
    const std::size_t separate = is_skinned ? instances.count() : max_separate_instances;
    for (std::size_t i = 0; i < std::min(instances.count(), separate + 1); i++) {
      const bool is_array = i == separate;
      const Matrix own = is_array ? Matrix() : instances.transform(i);
      // The joints alone place a skinned mesh, and have already turned it to our axes.
      const Matrix world = is_skinned ? axes * own * *axes.inverse() : hierarchy_.world(node) * own;
      if (!world.is_finite()) {
        reading_.warn(infinite_instances);
        continue;
      }
      if (!(moves ? own : world).leaves_area()) {
        continue;
      }
      if (!world.inverse()) {
        // It cannot be traced as an instance, so it will be a copy.
        reading_.document.spend(scene.meshes[mesh].triangles.size(), bytes_a_copied_triangle,
                                description);
      }
      const auto index = static_cast<Index>(scene.objects.size());
      scene.objects.push_back({.mesh = mesh, .transform = world, .name = name, .asset = asset});
      if (is_array) {
        scene.objects.back().instances = static_cast<Index>(scene.instances.size());
        scene.instances.push_back(instances.to_array(i, reading_));
      } else {
        instances.paint(i, scene.objects.back());
      }
      if (moves) {
        const Anchor anchor = hierarchy_.anchor(node);
        scene.rig.attachments.push_back(
            {AttachedKind::Object, index, anchor.bone, anchor.offset * own});
      }
    }
  }

  Reading &reading_;
  Hierarchy &hierarchy_;
  MeshReader mesh_reader_;
  std::map<MeshUse, Index> meshes_;
  std::map<std::size_t, bool> takes_skin_;
};

} // namespace

void read_objects(Reading &reading, Hierarchy &hierarchy) {
  // Nodes can share a long list of instances, so all are counted before any is made.
  std::vector<std::size_t> shown;
  std::size_t object_count = 0;
  for (std::size_t node = 0; node < hierarchy.size(); node++) {
    const Json description = hierarchy.description(node);
    if (hierarchy.is_in_scene(node) && hierarchy.is_visible(node) && description["mesh"]) {
      const std::size_t count = InstanceAccessors(reading, description).count();
      const std::size_t names =
          hierarchy.name(node).size() + hierarchy.name(hierarchy.root(node)).size();
      reading.document.spend(count, sizeof(Object) + sizeof(Attachment) + names, description);
      object_count += std::min(count, max_separate_instances + 1);
      shown.push_back(node);
    }
  }
  reading.scene.objects.reserve(object_count);
  ObjectReader reader(reading, hierarchy);
  for (const std::size_t node : shown) {
    reader.read_node(node);
  }
  if (hierarchy.size() == 0 && reading.root()["scenes"].size() == 0) {
    for (std::size_t mesh = 0; mesh < reading.root()["meshes"].size(); mesh++) {
      reader.read_unplaced(mesh);
    }
  }
}

} // namespace tandem::scene::gltf
