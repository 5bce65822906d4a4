#include "scene/compile/volumes/medium_ranges.h"

#include "kernel/volume/medium.h"
#include "scene/compile/volumes/grid_ranges.h"

#include <bit>
#include <stdexcept>

namespace tandem::scene {
namespace {

using namespace kernel;

// Calls `visit` with the operands of each instruction. It returns how many more words to skip.
template <class Visitor>
void for_each_instruction(const SceneView &scene, const KernelVolume &volume, Visitor visit) {
  const uint *word = &scene.svm_words[scene.shaders[volume.shader].volume_program];
  while (*word != OPCODE_END) {
    switch (*word++) {
#define VISIT_INSTRUCTION(type, ...)                                                               \
  case SVM_OPCODE(type):                                                                           \
    word += SVM_WORDS(type) + visit(*reinterpret_cast<const type *>(word));                        \
    break;
      SVM_VALUE_LIST(VISIT_INSTRUCTION)
      VISIT_INSTRUCTION(SvmSkip, )
      VISIT_INSTRUCTION(SvmEmission, )
      VISIT_INSTRUCTION(SvmVolume, )
#undef VISIT_INSTRUCTION
    default:
      throw std::logic_error("a volume's program has an instruction for surfaces");
    }
  }
}

// The instructions that ask where and for which ray the volume is shaded, as kernel::medium_at()
// answers them, and those that add to the medium.
class BoxShader {
public:
  BoxShader(const SceneView &scene, const TextureRanges &textures, const KernelVolume &volume,
            const Bounds &box, Certainty certainty)
      : svm_(scene, textures, certainty),
        point_(point_off_mesh(volume.shader, volume.object, {}, {}, {})),
        position_(box.low, box.high), density_scale_(volume.density_scale) {
    point_.first_binding = volume.first_binding;
    if (volume.velocity_scale != 0) {
      advect(volume);
    }
  }

  [[nodiscard]] MediumRange result() const {
    return {sigma_t_.non_negative() * density_scale_, emission_ * density_scale_, svm_.work};
  }

  uint run(const SvmSkip &node) const { return svm_[node.weight].is(0) ? node.words : 0; }

  template <class Node> uint run(const Node &node) {
    svm_.work += 2;
    if constexpr (requires { this->apply(node); }) {
      apply(node);
    } else if constexpr (requires { bound(svm_, node); }) {
      bound(svm_, node);
    } else {
      // Which of its slots it writes is not known, so all that it names are lost.
      for (const uint word : std::bit_cast<std::array<uint, SVM_WORDS(Node)>>(node)) {
        if (word - SVM_SLOT_TAG < SVM_STACK_SIZE) {
          svm_.set(SvmFloat{word}, Range::unbounded());
        }
      }
    }
    return 0;
  }

private:
  void apply(const SvmVolume &node) {
    const Range weight = svm_[node.weight];
    svm_.work += 3;
    sigma_t_ =
        sigma_t_ + (svm_[node.scattering].non_negative() * weight + svm_[node.absorption] * weight);
    emission_ = emission_ + svm_[node.emission] * weight;
  }

  void apply(const SvmEmission &node) {
    emission_ = emission_ + svm_[node.color] * (svm_[node.weight] * svm_[node.strength]);
  }

  // Between the camera's or the object's space and the world's, at any time.
  Range3 carried(uint space, bool to_world, const Range3 &vector, bool is_point = true) {
    const SceneView *scene = &svm_.scene;
    if (space != SPACE_CAMERA && point_.object == NO_INDEX) {
      return vector;
    }
    const auto at = [&](float time) {
      return transformed_range(
          space == SPACE_CAMERA
              ? (to_world ? camera_to_world : world_to_camera)(scene, time)
              : (to_world ? object_to_world : world_to_object)(scene, point_.object, time),
          vector, is_point);
    };
    const uint steps = space == SPACE_CAMERA ? scene->constants->camera.motion.steps
                                             : scene->objects[point_.object].motion.steps;
    Range3 range = at(0);
    for (uint step = 1; step <= steps; step++) {
      range = hull(range, at(static_cast<float>(step) / static_cast<float>(steps)));
    }
    svm_.work += std::size_t{8} * steps;
    return range;
  }

  Range3 in_object(const Range3 &position) { return carried(SPACE_OBJECT, false, position); }

  // As kernel::advected().
  void advect(const KernelVolume &volume) {
    const Range3 span = (volume.grid_time - Range(0, 1)) * volume.velocity_scale;
    const Range3 here = in_object(position_);
    Range3 way = Range(0);
    for (int step = 0; step < 2; step++) {
      const ColorRange velocity =
          grid_range(svm_, svm_.scene.attribute_bindings[volume.first_binding - 1], here + way);
      way = Range3(velocity[0], velocity[1], velocity[2]) * span;
    }
    position_ = position_ + carried(SPACE_OBJECT, true, way, false);
  }

  Range3 coordinate_range(uint kind, const Range3 &position) {
    switch (kind) {
    case COORDINATE_POSITION:
      return position;
    case COORDINATE_OBJECT:
      return in_object(position);
    case COORDINATE_CAMERA:
      return carried(SPACE_CAMERA, false, position);
    case COORDINATE_NORMAL:
    case COORDINATE_TRUE_NORMAL:
    case COORDINATE_INCOMING:
    case COORDINATE_OBJECT_NORMAL:
    case COORDINATE_REFLECTION:
    case COORDINATE_PARAMETRIC:
    case COORDINATE_BACKFACING:
      return Range(-1, 1).widened(1e-5f);
    default:
      return Range::unbounded();
    }
  }

  void apply(const SvmCoordinate &node) {
    svm_.set(node.result, coordinate_range(node.kind, position_ + svm_[node.step]));
  }

  void apply(const SvmAttribute &node) {
    if (node.off_mesh == OFF_MESH_OBJECT_POSITION) {
      svm_.set(node.value, in_object(position_));
      svm_.set(node.alpha, 1.0f);
      return;
    }
    if (const auto *bindings = svm_.scene.attribute_bindings;
        point_.object != NO_INDEX &&
        bindings[point_.first_binding + node.slot].domain == ATTRIBUTE_GRID) {
      const ColorRange value =
          grid_range(svm_, bindings[point_.first_binding + node.slot], in_object(position_));
      svm_.set(node.value, {value[0], value[1], value[2]});
      svm_.set(node.alpha, value[3]);
      return;
    }
    SvmAttribute unshifted = node;
    unshifted.shift_u = unshifted.shift_v = {};
    std::array<float, SVM_STACK_SIZE> values;
    svm_attribute({&svm_.scene, &point_, values.data()}, &unshifted);
    take(values, {node.value.x, node.value.y, node.value.z, node.alpha});
  }

  void apply(const SvmObjectInfo &node) {
    std::array<float, SVM_STACK_SIZE> values;
    svm_object_info({&svm_.scene, &point_, values.data()}, &node);
    take(values, {node.color.x, node.color.y, node.color.z, node.alpha, node.object_index,
                  node.material_index, node.random});
  }

  // The outputs of an instruction that gives the same throughout the volume.
  void take(const std::array<float, SVM_STACK_SIZE> &values,
            std::initializer_list<SvmFloat> outputs) {
    for (const SvmFloat output : outputs) {
      svm_.set(output, values[output.word - SVM_SLOT_TAG]);
    }
  }

  void apply(const SvmTransform &node) {
    const bool turns = node.space == SPACE_CAMERA || point_.object != NO_INDEX;
    svm_.set(node.result, turns && node.kind == TRANSFORM_NORMAL
                              ? Range(-1, 1).widened(1e-5f)
                              : carried(node.space, node.to_world != 0, svm_[node.vector],
                                        node.kind == TRANSFORM_POINT));
  }

  void apply(const SvmLightPath &node) {
    // A path may go one bounce past its limit, and its shadow rays count as one more.
    const KernelIntegrator &limits = svm_.scene.constants->integrator;
    const uint max_bounces =
        2 + (node.question >= ASK_TRANSPARENT_DEPTH ? limits.max_transparent_bounces
                                                    : limits.max_bounces);
    const float most = node.question < ASK_RAY_LENGTH    ? 1
                       : node.question == ASK_RAY_LENGTH ? endless
                                                         : static_cast<float>(max_bounces);
    svm_.set(node.answer, {0, most});
  }

  void apply(const SvmViewWeight &node) { svm_.set(node.result, Range(0, 1).widened(1e-5f)); }

  RangeSvm svm_;
  ShadingPoint point_;
  Range3 position_;
  Range density_scale_;
  Range3 sigma_t_ = Range(0);
  Range3 emission_ = Range(0);
};

} // namespace

void MediumRanges::prepare(uint volume) {
  for_each_instruction(scene_, scene_.volumes[volume], [&]<class Node>(const Node &node) {
    if constexpr (std::is_same_v<Node, SvmImageSample>) {
      for (uint tile = 0; tile < node.tile_count; tile++) {
        if (const float entry = scene_.tables[node.texture + tile]; entry >= 0) {
          textures_.prepare(scene_, static_cast<uint>(entry), node.unpremultiply != 0);
        }
      }
      if (node.tile_count == 0) {
        textures_.prepare(scene_, node.texture, node.unpremultiply != 0);
      }
    } else if constexpr (std::is_same_v<Node, SvmImage>) {
      textures_.prepare(scene_, node.texture, node.unpremultiply != 0);
    }
    return 0U;
  });
}

MediumRange MediumRanges::over(uint volume, const Bounds &box, Certainty certainty) const {
  BoxShader shader(scene_, textures_, scene_.volumes[volume], box, certainty);
  for_each_instruction(scene_, scene_.volumes[volume],
                       [&](const auto &node) { return shader.run(node); });
  return shader.result();
}

} // namespace tandem::scene
