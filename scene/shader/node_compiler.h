// What a node's compile function works with.
#pragma once

#include "kernel/svm/surface.h"
#include "scene/shader/node_type.h"
#include "scene/shader/working_space.h"
#include "util/color_config.h"

#include <array>
#include <bit>
#include <map>
#include <span>

namespace tandem::scene {

using kernel::SvmFloat;
using kernel::SvmVector;

// Until stack slots are assigned, an operand is a constant, a register, or an output to be made.
inline constexpr kernel::uint register_tag = 0xffd00000U;
inline constexpr kernel::uint output_tag = 0xffe00000U;
inline constexpr kernel::uint tag_mask = 0xfff00000U;

// Put these in an instruction's outputs. emit() replaces them with the results.
inline constexpr SvmFloat new_float = {output_tag};
inline constexpr SvmVector new_vector = {new_float, new_float, new_float};

inline SvmFloat constant(float value) {
  return {kernel::as_uint(kernel::is_finite(value) ? value : 0.0f)};
}

inline SvmVector constant(kernel::float3 value) {
  return {constant(value.x), constant(value.y), constant(value.z)};
}

inline std::optional<float> constant_value(SvmFloat operand) {
  return operand.word < SVM_SLOT_TAG ? std::optional(kernel::as_float(operand.word)) : std::nullopt;
}

// Refers to a closure or a mix of them. The default is none.
struct Closure {
  kernel::uint index = NO_INDEX;
};

template <class Instruction> inline constexpr kernel::uint opcode_of = kernel::OPCODE_END;
#define DEFINE_OPCODE(type, ...)                                                                   \
  template <> inline constexpr kernel::uint opcode_of<kernel::type> = kernel::SVM_OPCODE(type);
SVM_VALUE_LIST(DEFINE_OPCODE)
SVM_LOBE_LIST(DEFINE_OPCODE)
DEFINE_OPCODE(SvmEmission, )
DEFINE_OPCODE(SvmTransparent, )
#undef DEFINE_OPCODE

enum class AlphaMode { Automatic, Straight, Premultiplied, ChannelPacked, Ignored };
// Cycles blends sRGB texels as they are stored. With SrgbBlendedAsLight, an image so small that
// this would show is made linear first.
enum class ColorSpace { Automatic, Srgb, SrgbBlendedAsLight, Linear, Data };

struct TextureRequest {
  std::string path;
  ColorSpace color_space = ColorSpace::Automatic;
  AlphaMode alpha = AlphaMode::Automatic;
  std::string converted_from; // A space of the OpenColorIO configuration, or empty.

  auto operator<=>(const TextureRequest &) const = default;
};

// Where values are computed. Bump moves it, to find the heights near the shading point.
struct Viewpoint {
  SvmFloat x{}, y{};               // The step along the surface, in footprints.
  SvmVector normal{};              // Replaces the shading normal, unless it is zero.
  kernel::uint is_undisplaced = 0; // Positions are then those before true displacement.

  [[nodiscard]] bool is_shifted() const { return (x.word | y.word) != 0; }
  [[nodiscard]] bool has_normal() const {
    return (normal.x.word | normal.y.word | normal.z.word) != 0;
  }
};

// Inputs are compiled when they are first asked for, so what a node does not ask for costs nothing.
class NodeCompiler {
public:
  NodeCompiler() = default;
  NodeCompiler(const NodeCompiler &) = delete;
  NodeCompiler &operator=(const NodeCompiler &) = delete;
  virtual ~NodeCompiler() = default;

  virtual SvmFloat number(std::string_view input) = 0;
  virtual SvmVector vector(std::string_view input) = 0;
  virtual Closure closure(std::string_view input) = 0;
  [[nodiscard]] virtual const std::string &text(std::string_view input) const = 0;
  [[nodiscard]] virtual const SocketValue &value(std::string_view input) const = 0;
  [[nodiscard]] bool flag(std::string_view input) const { return std::get<bool>(value(input)); }
  [[nodiscard]] int integer(std::string_view input) const { return std::get<int>(value(input)); }
  [[nodiscard]] const std::vector<float> &numbers(std::string_view input) const {
    return std::get<std::vector<float>>(value(input));
  }
  // The position among the socket's choices.
  [[nodiscard]] virtual kernel::uint choice(std::string_view input) const = 0;
  [[nodiscard]] virtual bool has_input(std::string_view input) const = 0;
  [[nodiscard]] virtual bool is_linked(std::string_view input) const = 0;
  [[nodiscard]] virtual bool is_used(std::string_view output) const = 0;

  // A node is compiled once for each viewpoint that its readers have. It may move on from there:
  // the inputs and coordinates that it asks for afterwards are those at the new viewpoint.
  [[nodiscard]] const Viewpoint &viewpoint() const { return viewpoint_; }
  void move_to(const Viewpoint &viewpoint) { viewpoint_ = viewpoint; }

  // A node that leads to both is compiled once for the surface, and once for the volume.
  [[nodiscard]] virtual bool is_in_volume() const = 0;

  // Whether any of the shader's meshes has grids of voxels.
  [[nodiscard]] virtual bool has_grids() const = 0;

  // Whether the shader moves the vertices of its meshes.
  [[nodiscard]] virtual bool is_displaced() const = 0;

  [[nodiscard]] virtual WorkingSpace working_space() const = 0;

  // An output that is not set is zero.
  virtual void set(std::string_view output, SvmVector value) = 0;
  virtual void set(std::string_view output, Closure value) = 0;
  void set(std::string_view output, SvmFloat value) { set(output, SvmVector{value, value, value}); }

  // Returns the instruction with its outputs filled in: constants, if it could be run at once.
  template <class Instruction> Instruction emit(Instruction instruction) {
    auto words = to_words(instruction);
    emit_words(opcode_of<Instruction>, words);
    return std::bit_cast<Instruction>(words);
  }

  // For an instruction that starts with a weight, which is filled in later.
  template <class Instruction> Closure make_closure(Instruction instruction) {
    return closure_from_words(opcode_of<Instruction>, to_words(instruction));
  }
  virtual Closure mix(SvmFloat factor, Closure first, Closure second) = 0;
  virtual Closure add(Closure first, Closure second) = 0;

  virtual kernel::uint attribute_slot(const std::string &name) = 0;
  virtual kernel::uint texture(const TextureRequest &request) = 0;
  // Scene::files.
  [[nodiscard]] virtual const std::map<std::string, std::string> &embedded_files() const = 0;
  // Null if there is none.
  virtual const util::ColorConfig *color_config() = 0;
  // Where the numbers start in the array `tables`. Equal lists are stored once.
  virtual kernel::uint table(const std::vector<float> &numbers) = 0;
  // For an instruction with a mode that needs more FEATURE_* bits than its list gives it.
  virtual void require(kernel::Features features) = 0;
  virtual void warn(const std::string &message) = 0;

private:
  template <class Instruction> static auto to_words(Instruction instruction) {
    static_assert(opcode_of<Instruction> != kernel::OPCODE_END, "not in a list of instructions");
    constexpr std::size_t count = sizeof(Instruction) / sizeof(kernel::uint);
    return std::bit_cast<std::array<kernel::uint, count>>(instruction);
  }

  virtual void emit_words(kernel::uint opcode, std::span<kernel::uint> words) = 0;
  virtual Closure closure_from_words(kernel::uint opcode, std::span<const kernel::uint> words) = 0;

  Viewpoint viewpoint_;
};

} // namespace tandem::scene
