#include "scene/compile/shaders/shader_programs.h"

#include "scene/compile/geometry/frame_motion.h"
#include "scene/compile/shaders/svm_assembler.h"
#include "scene/compile/shaders/svm_graph.h"
#include "scene/shader/nodes/closure/volume.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::scene {
namespace {

using kernel::uint;

template <class Operands>
std::vector<Instruction> leaves_of_type(const std::vector<Instruction> &leaves) {
  std::vector<Instruction> found;
  std::copy_if(leaves.begin(), leaves.end(), std::back_inserter(found),
               [](const Instruction &leaf) { return leaf[0] == opcode_of<Operands>; });
  return found;
}

// Of an SvmEmission, where every operand that varies counts as one.
Vector3 nominal_value(const Instruction &leaf) {
  const auto *emission = reinterpret_cast<const kernel::SvmEmission *>(&leaf[1]);
  const auto value = [](SvmFloat operand) {
    return is_register(operand.word) ? 1.0f : kernel::as_float(operand.word);
  };
  return Vector3{value(emission->color.x), value(emission->color.y), value(emission->color.z)} *
         (value(emission->weight) * value(emission->strength));
}

Vector3 nominal_emission(const std::vector<Instruction> &leaves) {
  Vector3 sum{};
  for (const Instruction &leaf : leaves_of_type<kernel::SvmEmission>(leaves)) {
    sum += fabs(nominal_value(leaf));
  }
  return sum;
}

// Removes the emission that is the same everywhere, and returns its sum.
Vector3 take_constant_emission(std::vector<Instruction> &leaves) {
  Vector3 sum{};
  std::erase_if(leaves, [&](const Instruction &leaf) {
    if (leaf[0] != opcode_of<kernel::SvmEmission> ||
        std::any_of(leaf.begin(), leaf.end(), is_register)) {
      return false;
    }
    sum += nominal_value(leaf);
    return true;
  });
  return sum;
}

bool is_lobe(const Instruction &leaf) {
  return leaf[0] >= kernel::FIRST_LOBE_OPCODE && leaf[0] != opcode_of<kernel::SvmVolume>;
}

Features lobe_features(const Instruction &leaf) {
  return is_lobe(leaf) ? features_in(kernel::PackedFeatures{leaf[2], leaf[3]}) : 0;
}

int max_lobes_of_a_kind(const std::vector<Instruction> &leaves) {
  int diffuse_lobes = 0;
  int microfacet_lobes = 0;
  for (const Instruction &leaf : leaves) {
    // A Principled BSDF may add a lobe for its coat, its metal, its glass and its specular layer.
    const int times = (lobe_features(leaf) & kernel::FEATURE_MANY_LOBES) != 0 ? 4 : 1;
#define COUNT_LOBES(type, function, diffuse, microfacet, ...)                                      \
  diffuse_lobes += leaf[0] == opcode_of<kernel::type> ? times * (diffuse) : 0;                     \
  microfacet_lobes += leaf[0] == opcode_of<kernel::type> ? times * (microfacet) : 0;
    SVM_LOBE_LIST(COUNT_LOBES)
#undef COUNT_LOBES
  }
  return std::max(diffuse_lobes, microfacet_lobes);
}

struct InstructionFacts {
  uint opcode;
  uint words;
  Features features;
  bool is_pure = true;
};

InstructionFacts facts_of(uint opcode) {
  using namespace kernel;
#define VALUE_FACTS(type, function, pure, number, feature)                                         \
  InstructionFacts{number, SVM_WORDS(type), feature, pure},
#define LOBE_FACTS(type, function, diffuse, microfacet, number, feature)                           \
  InstructionFacts{number, SVM_WORDS(type), feature},
#define PLAIN_FACTS(type) InstructionFacts{SVM_OPCODE(type), SVM_WORDS(type), 0},
  static constexpr std::array all = {SVM_VALUE_LIST(VALUE_FACTS) SVM_LOBE_LIST(LOBE_FACTS)
                                         PLAIN_FACTS(SvmSkip) PLAIN_FACTS(SvmEmission)
                                             PLAIN_FACTS(SvmTransparent) PLAIN_FACTS(SvmVolume)};
#undef VALUE_FACTS
#undef LOBE_FACTS
#undef PLAIN_FACTS
  return *std::find_if(all.begin(), all.end(),
                       [&](const InstructionFacts &facts) { return facts.opcode == opcode; });
}

std::vector<InstructionFacts> instructions_of(const std::vector<uint> &words, uint program) {
  std::vector<InstructionFacts> found;
  for (uint place = program; place != NO_INDEX && words[place] != kernel::OPCODE_END;) {
    place += 1 + found.emplace_back(facts_of(words[place])).words;
  }
  return found;
}

Features features_of(const std::vector<uint> &words, uint program) {
  Features features = 0;
  for (const InstructionFacts &facts : instructions_of(words, program)) {
    features |= facts.features;
  }
  return features;
}

// Whether the program can give different results along one ray in one object.
bool depends_on_place(const std::vector<uint> &words, uint program) {
  const std::vector<InstructionFacts> all = instructions_of(words, program);
  return std::any_of(all.begin(), all.end(), [](const InstructionFacts &facts) {
    return !facts.is_pure && facts.opcode != opcode_of<kernel::SvmLightPath> &&
           facts.opcode != opcode_of<kernel::SvmObjectInfo> &&
           facts.opcode != opcode_of<kernel::SvmCurve>;
  });
}

// Also adds the features that it needs to the scene's.
uint add_program(const SvmBuilder &builder, const std::vector<Instruction> &leaves,
                 kernel::FlatScene &flat) {
  const uint program = assemble_program(builder, leaves, flat.svm_words);
  flat.constants.features |= features_of(flat.svm_words, program);
  for (const Instruction &leaf : leaves) {
    flat.constants.features |= lobe_features(leaf);
  }
  return program;
}

void compile_surface(const SvmBuilder &builder, std::vector<Instruction> leaves,
                     kernel::KernelShader &record, kernel::FlatScene &flat) {
  record.constant_emission = pack3(take_constant_emission(leaves));
  record.surface_program = add_program(builder, leaves, flat);
  record.emission_program = add_program(builder, leaves_of_type<kernel::SvmEmission>(leaves), flat);
  record.transparency_program =
      add_program(builder, leaves_of_type<kernel::SvmTransparent>(leaves), flat);
  flat.constants.features |=
      record.transparency_program != NO_INDEX ? kernel::FEATURE_TRANSPARENCY : 0;
  flat.constants.features |= max_lobes_of_a_kind(leaves) > 1 ? kernel::FEATURE_MANY_LOBES : 0;
}

// Returns KernelShader::pass_words.
uint compile_for_passes(LoweredGraph &lowered, const kernel::PassChoice &passes,
                        kernel::FlatScene &flat) {
  const bool needs_uv = passes.kinds.contains(kernel::PASS_UV);
  if (!needs_uv && !passes.has_motion() && lowered.aovs.empty()) {
    return NO_INDEX;
  }
  std::vector<std::string> &attributes = lowered.attributes;
  std::vector<uint> words = {
      static_cast<uint>(std::ranges::find(attributes, uv_attribute) - attributes.begin())};
  if (needs_uv && words[0] == attributes.size()) {
    attributes.emplace_back(uv_attribute);
  }
  words.push_back(static_cast<uint>(attributes.size()));
  if (passes.has_motion()) {
    attributes.insert(attributes.end(), offset_attributes.begin(), offset_attributes.end());
  }
  for (const Closure aov : lowered.aovs) {
    words.push_back(add_program(lowered.builder, lowered.builder.weighted_leaves(aov), flat));
  }
  flat.svm_words.insert(flat.svm_words.end(), words.begin(), words.end());
  return static_cast<uint>(flat.svm_words.size() - words.size());
}

} // namespace

bool may_read_camera(const Shader &shader) {
  const std::vector<Node> &nodes = shader.graph.nodes();
  const auto is_from_camera = [&](const std::optional<Link> &link) {
    if (!link) {
      return false;
    }
    const NodeType &type = *nodes[link->node].type;
    const auto &output = type.outputs[link->output].name;
    return type.name == "camera_info" || type.name == "vector_transform" || output == "camera" ||
           output == "window";
  };
  return std::ranges::any_of(
      nodes, [&](const Node &node) { return std::ranges::any_of(node.links, is_from_camera); });
}

ShaderFacts compile_shader(const Shader &shader, bool has_grids, const ShaderContext &context,
                           kernel::KernelShader &record, TextureCompiler &textures,
                           TableList &tables, kernel::FlatScene &flat, util::Log &log) {
  const auto warn = [&](const std::string &rest) {
    log.warn_once(shader.graph.place(), fmt::format("shader '{}' {}", shader.name, rest));
  };
  flat.constants.features = 0;
  LoweredGraph lowered = lower_graph(shader, has_grids, context, textures, tables, log);
  std::vector<Instruction> surface = lowered.builder.weighted_leaves(lowered.surface);
  std::vector<Instruction> volume = lowered.builder.weighted_leaves(lowered.volume);
  if (std::erase_if(surface, [](const Instruction &leaf) {
        return leaf[0] == opcode_of<kernel::SvmVolume>;
      }) > 0) {
    warn("has a volume linked to its surface, where it does nothing");
  }
  if (std::erase_if(volume, [](const Instruction &leaf) {
        return is_lobe(leaf) || leaf[0] == opcode_of<kernel::SvmTransparent>;
      }) > 0) {
    warn("has a BSDF linked to its volume, where it does nothing");
  }
  if (const int lobes = max_lobes_of_a_kind(surface); lobes > MAX_LOBES) {
    warn(fmt::format("may have {} lobes of a kind; where more than {} are mixed at one point, the "
                     "rest are dropped",
                     lobes, MAX_LOBES));
  }

  compile_surface(lowered.builder, surface, record, flat);
  const bool has_surface =
      record.surface_program != NO_INDEX || !is_zero(unpack3(record.constant_emission));
  if (lowered.has_volume_link && volume.empty() && !has_surface) {
    // A volume that is switched off leaves its mesh unseen, not black.
    volume.emplace_back(1 + SVM_WORDS(kernel::SvmVolume)).front() = opcode_of<kernel::SvmVolume>;
  }
  record.volume_program = add_program(lowered.builder, volume, flat);
  record.pass_words = compile_for_passes(lowered, context.passes, flat);
  record.index = static_cast<float>(shader.pass_index);
  const bool only_volume = !volume.empty() && !has_surface;
  const Features emission_features =
      record.emission_program == NO_INDEX
          ? 0
          : features_of(flat.svm_words, record.emission_program) | lowered.features;
  const bool traces =
      (emission_features & (kernel::FEATURE_OCCLUSION | kernel::FEATURE_PROBES)) != 0;
  record.flags = (traces ? kernel::SHADER_EMISSION_TRACES : 0) |
                 (volume.empty() ? 0 : kernel::SHADER_HAS_VOLUME) |
                 (only_volume ? kernel::SHADER_ONLY_VOLUME : 0) |
                 (shader.bump_correction ? kernel::SHADER_BUMP_CORRECTION : 0) |
                 (shader.cull_back_faces ? kernel::SHADER_CULL_BACK_FACES : 0);
  flat.constants.features |=
      lowered.features | (shader.bump_correction ? 0 : kernel::FEATURE_SURFACE_NODES);
  // As in Cycles, a volume needs transparent shadows whatever the shader says.
  // A boundary with no volume node behind it is unseen, but casts a shadow.
  const bool lets_shadows_through =
      record.transparency_program != NO_INDEX && (shader.transparent_shadows || !volume.empty());
  LoweredGraph displacement = {SvmBuilder(shader.optimise)};
  uint displacement_program = NO_INDEX;
  if (displaces(shader)) {
    displacement = lower_displacement(shader, context.working_space, textures, tables, log);
    displacement_program = assemble_program(
        displacement.builder, displacement.builder.weighted_leaves(displacement.surface),
        flat.svm_words);
    std::ranges::copy(displacement.textures, std::back_inserter(lowered.textures));
  }
  return {.attributes = lowered.attributes,
          .textures = lowered.textures,
          .transparent_shadows = (only_volume && lowered.has_volume_node) || lets_shadows_through,
          .volume_varies = depends_on_place(flat.svm_words, record.volume_program),
          .volume_reads_camera = may_read_camera(shader),
          .emits =
              record.emission_program != NO_INDEX || !is_zero(unpack3(record.constant_emission)),
          .nominal_emission = nominal_emission(surface),
          .features = flat.constants.features,
          .emission_features = emission_features,
          .displacement_program = displacement_program,
          .displacement_attributes = displacement.attributes,
          .displacement_textures = displacement.textures};
}

} // namespace tandem::scene
