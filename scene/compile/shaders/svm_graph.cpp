#include "scene/compile/shaders/svm_graph.h"

#include "scene/compile/shaders/graph_cycles.h"
#include "scene/shader/nodes/surface_input/bump.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace tandem::scene {
namespace {

using kernel::uint;

// Nodes compile their inputs by recursion, which must fit a thread's stack.
constexpr int deepest_chain = 1000;
// Each bump within the height of another can treble them.
constexpr int max_viewpoints = 256;

using ViewpointKey = std::array<uint, sizeof(Viewpoint) / sizeof(uint)>;

struct Output {
  SvmVector value{};
  Closure closure;
};

struct GraphState {
  const ShaderGraph &graph;
  TextureCompiler &textures;
  TableList &tables;
  util::Log &log;
  LoweredGraph result;
  std::set<std::pair<NodeId, std::size_t>> used_outputs;
  std::map<ViewpointKey, std::map<NodeId, std::vector<Output>>> finished;
  int depth = 0;
  bool is_in_volume = false;
  bool is_displaced = false;
  bool has_grids = false;
  WorkingSpace working_space = WorkingSpace::Rec709;
};

bool equal(const SocketValue &a, const SocketValue &b) {
  return std::visit(
      [&]<class Value>(const Value &value) {
        if constexpr (std::is_same_v<Value, kernel::float3>) {
          return is_zero(value - std::get<Value>(b));
        } else {
          return value == std::get<Value>(b);
        }
      },
      a);
}

template <class Item> uint position_in(const std::vector<Item> &items, const Item &item) {
  return static_cast<uint>(std::find(items.begin(), items.end(), item) - items.begin());
}

class GraphNodeCompiler final : public NodeCompiler {
public:
  GraphNodeCompiler(GraphState &state, NodeId id)
      : state_(state), id_(id), node_(state.graph.nodes()[id]),
        outputs_(node_.type->outputs.size()) {
    warn_about_unsupported_sockets();
  }

  SvmFloat number(std::string_view input) override {
    const std::optional<Link> &link = node_.links[index_of(input)];
    if (!link) {
      return constant(std::get<float>(node_.values[index_of(input)]));
    }
    const SvmVector value = follow(*link).value;
    if (type_of(*link) == SocketType::Float) {
      return value.x;
    }
    const bool is_color = type_of(*link) == SocketType::Color;
    const kernel::float3 weights =
        is_color ? luminance_weights_in(working_space()) : kernel::splat3(1.0f / 3);
    return emit(kernel::SvmDot{value, constant(weights), new_float}).result;
  }

  SvmVector vector(std::string_view input) override {
    const std::optional<Link> &link = node_.links[index_of(input)];
    return link ? follow(*link).value
                : constant(std::get<kernel::float3>(node_.values[index_of(input)]));
  }

  Closure closure(std::string_view input) override {
    const std::optional<Link> &link = node_.links[index_of(input)];
    if (!link) {
      return {};
    }
    if (type_of(*link) == SocketType::Closure) {
      return follow(*link).closure;
    }
    // As in Cycles, a value in a closure's place shines.
    return make_closure(
        kernel::SvmEmission{.color = follow(*link).value, .strength = constant(1.0f)});
  }

  [[nodiscard]] const std::string &text(std::string_view input) const override {
    return std::get<std::string>(node_.values[index_of(input)]);
  }

  [[nodiscard]] const SocketValue &value(std::string_view input) const override {
    return node_.values[index_of(input)];
  }

  [[nodiscard]] uint choice(std::string_view input) const override {
    const Socket &socket = node_.type->inputs[index_of(input)];
    const uint position = position_in(socket.choices, text(input));
    return position < socket.choices.size()
               ? position
               : position_in(socket.choices, std::get<std::string>(socket.initial));
  }

  [[nodiscard]] bool has_input(std::string_view input) const override {
    return find_socket(node_.type->inputs, input).has_value();
  }

  [[nodiscard]] bool is_linked(std::string_view input) const override {
    return node_.links[index_of(input)].has_value();
  }

  [[nodiscard]] bool is_used(std::string_view output) const override {
    return state_.used_outputs.contains({id_, output_index(output)});
  }

  [[nodiscard]] bool is_in_volume() const override { return state_.is_in_volume; }
  [[nodiscard]] bool has_grids() const override { return state_.has_grids; }
  [[nodiscard]] bool is_displaced() const override { return state_.is_displaced; }
  [[nodiscard]] WorkingSpace working_space() const override { return state_.working_space; }

  void set(std::string_view output, SvmVector value) override {
    outputs_[output_index(output)].value = value;
  }

  void set(std::string_view output, Closure value) override {
    outputs_[output_index(output)].closure = value;
  }

  Closure mix(SvmFloat factor, Closure first, Closure second) override {
    return state_.result.builder.mix(factor, first, second);
  }

  Closure add(Closure first, Closure second) override {
    return state_.result.builder.add(first, second);
  }

  uint attribute_slot(const std::string &name) override {
    std::vector<std::string> &names = state_.result.attributes;
    if (position_in(names, name) == names.size()) {
      names.push_back(name);
    }
    return position_in(names, name);
  }

  uint texture(const TextureRequest &request) override {
    return state_.result.textures.emplace_back(state_.textures.add(request, node_.place));
  }

  [[nodiscard]] const std::map<std::string, std::string> &embedded_files() const override {
    return state_.textures.embedded_files();
  }

  const util::ColorConfig *color_config() override { return state_.textures.color_config(); }

  uint table(const std::vector<float> &numbers) override { return state_.tables.add(numbers); }

  void require(kernel::Features features) override { state_.result.features |= features; }

  void warn(const std::string &message) override { state_.log.warn_once(node_.place, message); }

private:
  void emit_words(uint opcode, std::span<uint> words) override {
    state_.result.builder.emit(opcode, words);
  }

  Closure closure_from_words(uint opcode, std::span<const uint> words) override {
    return state_.result.builder.leaf(opcode, words);
  }

  [[nodiscard]] std::size_t index_of(std::string_view input) const {
    return find_socket(node_.type->inputs, input).value();
  }

  [[nodiscard]] std::size_t output_index(std::string_view output) const {
    return find_socket(node_.type->outputs, output).value();
  }

  [[nodiscard]] SocketType type_of(Link link) const {
    return state_.graph.nodes()[link.node].type->outputs[link.output].type;
  }

  Output follow(Link link) {
    auto &finished = state_.finished[std::bit_cast<ViewpointKey>(viewpoint())];
    if (state_.finished.size() > max_viewpoints) {
      throw util::Error(
          fmt::format("its bump nodes need heights at more than {} places", max_viewpoints));
    }
    if (!finished.contains(link.node)) {
      const NodeType &type = *state_.graph.nodes()[link.node].type;
      if (++state_.depth > deepest_chain) {
        throw util::Error(fmt::format("it has a chain of more than {} nodes", deepest_chain));
      }
      GraphNodeCompiler source(state_, link.node);
      source.move_to(viewpoint());
      type.compile(source);
      state_.depth--;
      finished[link.node] = source.outputs_;
    }
    return finished[link.node][link.output];
  }

  void warn_about_unsupported_sockets() {
    const NodeType &type = *node_.type;
    for (std::size_t i = 0; i < type.inputs.size(); i++) {
      const Socket &socket = type.inputs[i];
      const bool changed = node_.links[i] || !equal(node_.values[i], socket.initial);
      if (changed && socket.support == Support::None) {
        warn(fmt::format("'{}' of {} is not supported, and is ignored", socket.name, type.name));
      } else if (socket.type == SocketType::Choice &&
                 socket.choices[choice(socket.name)] != text(socket.name)) {
        warn(fmt::format("{}=\"{}\" of {} is not supported; \"{}\" is used", socket.name,
                         text(socket.name), type.name, socket.choices[choice(socket.name)]));
      }
    }
    for (const Socket &socket : type.outputs) {
      if (socket.support == Support::None && is_used(socket.name)) {
        warn(fmt::format("the output '{}' of {} is not supported, and is zero", socket.name,
                         type.name));
      }
    }
  }

  GraphState &state_;
  NodeId id_;
  const Node &node_;
  std::vector<Output> outputs_;
};

// The last node that writes it.
std::optional<NodeId> find_aov_node(const ShaderGraph &graph, const kernel::Aov &aov) {
  for (NodeId id = graph.nodes().size(); !aov.is_light_group && id-- > 0;) {
    const Node &node = graph.nodes()[id];
    if (node.type->name == "aov_output" &&
        std::get<std::string>(node.values[find_socket(node.type->inputs, "name").value_or(0)]) ==
            aov.name) {
      return id;
    }
  }
  return std::nullopt;
}

Closure lower_aov(GraphState &state, const kernel::Aov &aov) {
  const std::optional<NodeId> id = find_aov_node(state.graph, aov);
  if (!id) {
    return {};
  }
  GraphNodeCompiler node(state, *id);
  const SvmVector color = aov.is_color ? node.vector("color") : constant(kernel::splat3(1));
  const SvmFloat strength = aov.is_color ? constant(1.0f) : node.number("value");
  return node.make_closure(kernel::SvmEmission{.color = color, .strength = strength});
}

// A node that does not lead to an output uses nothing.
std::set<std::pair<NodeId, std::size_t>> find_used_outputs(const ShaderGraph &graph,
                                                           std::span<const kernel::Aov> aovs) {
  std::set<std::pair<NodeId, std::size_t>> used;
  std::vector<NodeId> open = {ShaderGraph::output};
  for (const kernel::Aov &aov : aovs) {
    open.push_back(find_aov_node(graph, aov).value_or(ShaderGraph::output));
  }
  while (!open.empty()) {
    const Node &node = graph.nodes()[open.back()];
    open.pop_back();
    for (const std::optional<Link> &link : node.links) {
      if (link && used.emplace(link->node, link->output).second) {
        open.push_back(link->node);
      }
    }
  }
  return used;
}

} // namespace

LoweredGraph lower_graph(const Shader &shader, bool has_grids, const ShaderContext &context,
                         TextureCompiler &textures, TableList &tables, util::Log &log) {
  const ShaderGraph &graph = shader.graph;
  refuse_cycles(graph);
  GraphState state = {graph, textures, tables, log, {SvmBuilder(shader.optimise)}};
  state.used_outputs = find_used_outputs(graph, context.passes.aovs);
  state.working_space = context.working_space;
  state.result.attributes.assign(context.sampled_attributes.begin(),
                                 context.sampled_attributes.end());
  GraphNodeCompiler output(state, ShaderGraph::output);
  state.has_grids = has_grids;
  state.is_in_volume = true;
  state.result.volume = output.closure("volume");
  state.is_in_volume = false;
  state.finished.clear();
  state.result.has_volume_link = output.is_linked("volume");
  state.result.has_volume_node = std::ranges::any_of(state.used_outputs, [&](const auto &used) {
    const std::string &name = graph.nodes()[used.first].type->outputs[used.second].name;
    return name == "volume" || name == "emission";
  });
  state.is_displaced = displaces(shader);
  apply_output_normal(output, shader.displacement != DisplacementMethod::True);
  state.result.surface = output.closure("surface");
  if (output.viewpoint().has_normal() && state.result.surface.index != NO_INDEX) {
    const kernel::SvmSurfaceNormal displaced = {.normal = output.viewpoint().normal};
    state.result.surface = output.add(output.make_closure(displaced), state.result.surface);
  }
  for (const kernel::Aov &aov : context.passes.aovs) {
    state.result.aovs.push_back(lower_aov(state, aov));
  }
  return std::move(state.result);
}

LoweredGraph lower_displacement(const Shader &shader, WorkingSpace working_space,
                                TextureCompiler &textures, TableList &tables, util::Log &log) {
  GraphState state = {shader.graph, textures, tables, log, {SvmBuilder(shader.optimise)}};
  state.used_outputs = find_used_outputs(shader.graph, {});
  state.working_space = working_space;
  GraphNodeCompiler output(state, ShaderGraph::output);
  state.result.surface = output.make_closure(
      kernel::SvmEmission{.color = output.vector("displacement"), .strength = constant(1.0f)});
  return std::move(state.result);
}

} // namespace tandem::scene
