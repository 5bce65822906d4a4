// Walks a shader graph from its output, and lets each node that matters compile itself.
#pragma once

#include "scene/compile/shaders/shader_context.h"
#include "scene/compile/shaders/svm_builder.h"
#include "scene/compile/shaders/tables.h"
#include "scene/compile/textures/textures.h"
#include "scene/model/scene.h"
#include "util/log.h"

namespace tandem::scene {

struct LoweredGraph {
  SvmBuilder builder;
  Closure surface;
  Closure volume;
  std::vector<Closure> aovs; // Each an emission, or none.
  bool has_volume_link = false;
  bool has_volume_node = false;

  kernel::Features features = 0; // Those that nodes asked for, beyond those of their instructions.
  std::vector<std::string> attributes; // By slot.
  std::vector<kernel::uint> textures;
};

// Warns about what is not supported. Throws util::Error on a cycle.
LoweredGraph lower_graph(const Shader &shader, bool has_grids, const ShaderContext &context,
                         TextureCompiler &textures, TableList &tables, util::Log &log);
// The same for the vector by which it moves a vertex, as a surface that emits that. Call it second.
LoweredGraph lower_displacement(const Shader &shader, WorkingSpace working_space,
                                TextureCompiler &textures, TableList &tables, util::Log &log);

} // namespace tandem::scene
