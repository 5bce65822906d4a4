#include "scene/compile/shaders.h"

#include "scene/compile/svm_assembler.h"
#include "scene/compile/svm_graph.h"

#include <fmt/core.h>

#include <algorithm>

namespace tandem::scene {
namespace {

using kernel::uint;

std::vector<bool> find_used_shaders(const Scene &scene) {
  std::vector<bool> used(scene.shaders.size());
  used[world_shader] = true;
  for (const Mesh &mesh : scene.meshes) {
    for (const MaterialSlot &slot : mesh.slots) {
      used[slot.shader] = true;
    }
  }
  for (const Light &light : scene.lights) {
    used[light.shader] = true;
  }
  return used;
}

template <class Operands>
std::vector<Instruction> leaves_of_type(const std::vector<Instruction> &leaves) {
  std::vector<Instruction> found;
  std::copy_if(leaves.begin(), leaves.end(), std::back_inserter(found),
               [](const Instruction &leaf) { return leaf[0] == opcode_of<Operands>; });
  return found;
}

// Removes the emission that is the same everywhere, and returns its sum.
Vector3 take_constant_emission(std::vector<Instruction> &leaves) {
  Vector3 sum{};
  std::erase_if(leaves, [&](const Instruction &leaf) {
    if (leaf[0] != opcode_of<kernel::SvmEmission> ||
        std::any_of(leaf.begin(), leaf.end(), is_register)) {
      return false;
    }
    const auto *emission = reinterpret_cast<const kernel::SvmEmission *>(&leaf[1]);
    const auto value = [](SvmFloat operand) { return kernel::as_float(operand.word); };
    sum += Vector3{value(emission->color.x), value(emission->color.y), value(emission->color.z)} *
           (value(emission->weight) * value(emission->strength));
    return true;
  });
  return sum;
}

int most_lobes_of_a_kind(const std::vector<Instruction> &leaves) {
  int diffuse_lobes = 0;
  int microfacet_lobes = 0;
  for (const Instruction &leaf : leaves) {
#define COUNT_LOBES(type, function, diffuse, microfacet)                                           \
  diffuse_lobes += leaf[0] == opcode_of<kernel::type> ? (diffuse) : 0;                             \
  microfacet_lobes += leaf[0] == opcode_of<kernel::type> ? (microfacet) : 0;
    SVM_LOBE_LIST(COUNT_LOBES)
#undef COUNT_LOBES
  }
  return std::max(diffuse_lobes, microfacet_lobes);
}

// Those that the program's instructions need.
uint features_of(const std::vector<uint> &words, uint program) {
  uint features = 0;
  for (uint place = program; place != NO_INDEX && words[place] != kernel::OPCODE_END;) {
    const uint opcode = words[place++];
#define PASS_OPERANDS(type, ...) place += opcode == kernel::SVM_OPCODE(type) ? SVM_WORDS(type) : 0;
#define ADD_FEATURE(type, function, pure, number, feature)                                         \
  features |= opcode == (number) ? uint{feature} : 0;
    using namespace kernel;
    SVM_VALUE_LIST(ADD_FEATURE)
    SVM_VALUE_LIST(PASS_OPERANDS)
    SVM_LOBE_LIST(PASS_OPERANDS)
    PASS_OPERANDS(SvmSkip, )
    PASS_OPERANDS(SvmEmission, )
    PASS_OPERANDS(SvmTransparent, )
#undef ADD_FEATURE
#undef PASS_OPERANDS
  }
  return features;
}

ShaderFacts compile_shader(const Shader &shader, kernel::KernelShader &record,
                           TextureList &textures, TableList &tables, kernel::FlatScene &flat,
                           util::Log &log) {
  LoweredGraph lowered = lower_graph(shader, textures, tables, log);
  std::vector<Instruction> leaves = lowered.builder.weighted_leaves(lowered.surface);
  const auto assemble = [&](const std::vector<Instruction> &chosen) {
    return assemble_program(lowered.builder, chosen, flat.svm_words);
  };
  record.constant_emission = pack3(take_constant_emission(leaves));
  record.surface_program = assemble(leaves);
  record.emission_program = assemble(leaves_of_type<kernel::SvmEmission>(leaves));
  record.transparency_program = assemble(leaves_of_type<kernel::SvmTransparent>(leaves));

  record.index = static_cast<float>(shader.pass_index);
  flat.constants.features |= lowered.features | features_of(flat.svm_words, record.surface_program);

  const bool transparent = record.transparency_program != NO_INDEX;
  const int lobes = most_lobes_of_a_kind(leaves);
  flat.constants.features |= transparent ? kernel::FEATURE_TRANSPARENCY : 0;
  flat.constants.features |= lobes > 1 ? kernel::FEATURE_MANY_LOBES : 0;
  if (lobes > MAX_LOBES) {
    log.warn_once(shader.graph.place(),
                  fmt::format("shader '{}' has {} BSDFs of a kind; where more than {} are mixed at "
                              "one point, the rest are dropped",
                              shader.name, lobes, MAX_LOBES));
  }
  return {lowered.attributes, lowered.textures, transparent && shader.transparent_shadows};
}

} // namespace

std::vector<ShaderFacts> compile_shaders(const Scene &scene, kernel::FlatScene &flat,
                                         util::Log &log) {
  const std::vector<bool> used = find_used_shaders(scene);
  std::vector<ShaderFacts> facts(scene.shaders.size());
  flat.shaders.assign(scene.shaders.size(), {{}, NO_INDEX, NO_INDEX, NO_INDEX});
  TextureList textures;
  TableList tables(flat.tables);
  for (std::size_t i = 0; i < scene.shaders.size(); i++) {
    const Shader &shader = scene.shaders[i];
    try {
      facts[i] =
          used[i] ? compile_shader(shader, flat.shaders[i], textures, tables, flat, log) : facts[i];
    } catch (const util::Error &error) {
      throw util::InputError(shader.graph.place(),
                             fmt::format("shader '{}': {}", shader.name, error.what()));
    }
  }
  textures.load(scene.images, flat, log);
  return facts;
}

} // namespace tandem::scene
