#include "scene/compile/shaders/shaders.h"

#include "scene/compile/film/pixel_filter.h"
#include "scene/compile/shaders/shader_programs.h"
#include "scene/shader/nodes/path/raycast.h"

#include <fmt/format.h>

namespace tandem::scene {
namespace {

constexpr kernel::KernelShader unused_shader = {{}, NO_INDEX, NO_INDEX, NO_INDEX};

// Its own, and those of the images and files that it names.
std::vector<Revision> revisions_read_by(const EvaluatedScene &scene, Index shader) {
  const SceneStamps &stamps = *scene.stamps;
  std::vector<Revision> revisions = {scene.shaders.id(shader), scene.shaders.revision(shader)};
  for (const Node &node : scene.shaders[shader].graph.nodes()) {
    for (std::size_t i = 0; i < node.values.size(); i++) {
      if (node.type->inputs[i].type != SocketType::File) {
        continue;
      }
      // The name of a tiled image is a pattern, which any entry may match.
      const auto &name = std::get<std::string>(node.values[i]);
      const bool is_pattern = name.find('<') != std::string::npos;
      revisions.push_back(is_pattern ? stamps.files.revision : stamps.files.of(name));
      revisions.push_back(is_pattern ? stamps.images.revision : stamps.images.of(name));
    }
  }
  return revisions;
}

kernel::uint class_flag(Features features) {
  features = kernel::with_implied_features(features);
  if ((features & kernel::FEATURE_RARE_SHADERS) != 0) {
    return kernel::SHADER_RARE;
  }
  return (features & kernel::FEATURE_RICH_SHADERS) != 0 ? kernel::uint{kernel::SHADER_RICH} : 0;
}

// Shading any surface may run the shader of any light.
void classify_shaders(const std::vector<ShaderFacts> &facts, kernel::FlatScene &flat) {
  Features of_lights = 0;
  for (const ShaderFacts &shader : facts) {
    of_lights |= shader.emission_features;
  }
  for (std::size_t i = 0; i < facts.size(); i++) {
    kernel::uint &flags = flat.shaders[i].flags;
    const kernel::uint others = flags & ~kernel::uint{kernel::SHADER_RARE | kernel::SHADER_RICH};
    const kernel::uint wanted = others | class_flag(facts[i].features | of_lights);
    if (flags != wanted) {
      flags = wanted;
      flat.written.shaders.note(i, i + 1);
    }
  }
}

} // namespace

void ShaderCompiler::find_used(const EvaluatedScene &scene) {
  std::vector<Use> used(scene.shaders.size());
  const auto note = [&](Index shader, Use use) { used[shader] = std::max(used[shader], use); };
  note(world_shader, Use::Plain);
  for (const Mesh &mesh : scene.meshes) {
    for (const MaterialSlot &slot : mesh.slots) {
      note(slot.shader, mesh.volume ? Use::OnGrids : Use::Plain);
    }
  }
  for (const Light &light : scene.lights) {
    note(light.shader, Use::Plain);
  }
  if (used != used_) {
    used_ = std::move(used);
    used_revision_ = next_revision();
  }
}

void ShaderCompiler::update_context(const EvaluatedScene &scene) {
  ShaderContext context = {context_.passes, scene.film.working_space, {}};
  for (Index i = 0; i < used_.size(); i++) {
    if (used_[i] != Use::None) {
      context.sampled_attributes.merge(sampled_attributes(scene.shaders[i].graph));
    }
  }
  if (context != context_) {
    context_ = std::move(context);
    context_revision_ = next_revision();
  }
}

void ShaderCompiler::start_afresh(kernel::FlatScene &flat) {
  entries_.assign(entries_.size(), {});
  tables_ = {};
  flat.svm_words.clear();
  flat.written.svm_words.note_all();
  flat.written.tables.note_all();
}

void ShaderCompiler::set_facts(Index index, ShaderFacts facts) {
  const ShaderFacts &old = facts_[index];
  const bool suits_meshes =
      facts.attributes == old.attributes && facts.transparent_shadows == old.transparent_shadows;
  facts.mesh_revision = suits_meshes ? old.mesh_revision : (mesh_revision_ = next_revision());
  if (facts.emits || old.emits) {
    emission_revision_ = next_revision();
  }
  facts_[index] = std::move(facts);
}

void ShaderCompiler::compile(const Shader &shader, Index index, kernel::FlatScene &flat,
                             util::Log &log) {
  const std::size_t first_word = flat.svm_words.size();
  const std::size_t first_number = tables_.size();
  kernel::KernelShader record = unused_shader;
  try {
    ShaderFacts facts = compile_shader(shader, used_[index] == Use::OnGrids, context_, record,
                                       textures_, tables_, flat, log);
    facts.revision = next_revision();
    set_facts(index, std::move(facts));
  } catch (const util::Error &error) {
    throw util::InputError(shader.graph.place(),
                           fmt::format("shader '{}': {}", shader.name, error.what()));
  }
  flat.shaders[index] = record;
  flat.written.shaders.note(index, index + 1);
  flat.written.svm_words.note(first_word, flat.svm_words.size());
  entries_[index].words = flat.svm_words.size() - first_word + tables_.size() - first_number;
}

void ShaderCompiler::update_all(const EvaluatedScene &scene, kernel::FlatScene &flat,
                                util::Log &log) {
  constexpr std::size_t spare_words = 1 << 16;
  std::size_t live_words = 0;
  for (const Entry &entry : entries_) {
    live_words += entry.words;
  }
  if (flat.svm_words.size() + tables_.size() > 2 * live_words + spare_words) {
    start_afresh(flat);
  }
  const std::size_t count = scene.shaders.size();
  for (std::size_t i = count; i < facts_.size(); i++) {
    set_facts(static_cast<Index>(i), {});
  }
  flat.written.shaders.note(flat.shaders.size(), count);
  flat.shaders.resize(count, unused_shader);
  entries_.resize(count);
  facts_.resize(count);
  features_ = 0;
  update_context(scene);
  for (Index i = 0; i < count; i++) {
    if (used_[i] != Use::None) {
      std::vector<Revision> inputs = revisions_read_by(scene, i);
      inputs.insert(inputs.end(),
                    {passes_revision_, context_revision_, static_cast<Revision>(used_[i])});
      entries_[i].work.update(std::move(inputs), [&] { compile(scene.shaders[i], i, flat, log); });
      features_ |= facts_[i].features;
    } else if (facts_[i].revision != 0) {
      entries_[i] = {};
      set_facts(i, {});
      flat.shaders[i] = unused_shader;
      flat.written.shaders.note(i, i + 1);
    }
  }
  classify_shaders(facts_, flat);
  const Filter filter = scene.film.filter;
  filter_table_ = filter == Filter::Box ? NO_INDEX : tables_.add(filter_quantiles(filter));
  tables_.write_to(flat);

  std::vector<kernel::uint> textures;
  for (const ShaderFacts &facts : facts_) {
    textures.insert(textures.end(), facts.textures.begin(), facts.textures.end());
  }
  textures_.keep_only(textures);
}

PinnedTextures ShaderCompiler::pinned_textures(const EvaluatedScene &scene) const {
  PinnedTextures pinned;
  for (const ShaderFacts &facts : facts_) {
    pinned.until_survey.insert(facts.displacement_textures.begin(),
                               facts.displacement_textures.end());
    if (facts.volume_varies) {
      pinned.always.insert(facts.textures.begin(), facts.textures.end());
    }
  }
  for (const Light &light : scene.lights) {
    pinned.always.insert(facts_[light.shader].textures.begin(),
                         facts_[light.shader].textures.end());
  }
  return pinned;
}

void ShaderCompiler::follow_texels() {
  if (std::exchange(followed_texels_, budget_.revision()) == budget_.revision()) {
    return;
  }
  for (ShaderFacts &facts : facts_) {
    if (facts.emits && !facts.textures.empty()) {
      facts.revision = emission_revision_ = next_revision();
    }
  }
}

bool ShaderCompiler::settle_textures(kernel::FlatScene &flat, util::Log &log) {
  const bool needs_tiles = budget_.settle(textures_, flat, log);
  follow_texels();
  return needs_tiles;
}

void ShaderCompiler::load_tiles(const TextureBudget::Survey &survey, kernel::FlatScene &flat,
                                util::Log &log) {
  budget_.load_tiles(survey, textures_, flat, log);
  follow_texels();
}

void ShaderCompiler::update(const EvaluatedScene &scene, const kernel::PassChoice &passes,
                            TextureLimits limits, kernel::FlatScene &flat, util::Log &log) {
  textures_.begin(scene);
  budget_.begin(std::move(limits), textures_, flat);
  finding_used_.update({scene.meshes.revision(), scene.lights.revision(), scene.shaders.size()},
                       [&] { find_used(scene); });
  if (passes != context_.passes) {
    context_.passes = passes;
    passes_revision_ = next_revision();
  }
  const SceneStamps &stamps = *scene.stamps;
  work_.update({scene.shaders.revision(), stamps.images.revision, stamps.files.revision,
                stamps.film, used_revision_, passes_revision_},
               [&] { update_all(scene, flat, log); });
  loading_.update({work_.revision(), scene.lights.revision()},
                  [&] { budget_.load(pinned_textures(scene), textures_, flat, log); });
}

} // namespace tandem::scene
