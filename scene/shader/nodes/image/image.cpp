// The image and environment textures.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"
#include "util/text.h"

#include <map>

namespace tandem::scene {

using namespace socket;

namespace {

ColorSpace color_space(NodeCompiler &node) {
  static const std::map<std::string, ColorSpace> names = {
      {"", ColorSpace::Automatic},
      {"auto", ColorSpace::Automatic},
      {"srgb", ColorSpace::Srgb},
      {"__builtin_srgb", ColorSpace::Srgb},
      {"scene_linear_srgb", ColorSpace::Srgb},
      {"linear", ColorSpace::Linear},
      {"linear rec.709", ColorSpace::Linear},
      {"scene_linear", ColorSpace::Linear},
      {"__builtin_raw", ColorSpace::Linear},
      {"data", ColorSpace::Data},
      {"non-color", ColorSpace::Data},
      {"raw", ColorSpace::Data},
  };
  const auto found = names.find(util::lower_case(node.text("colorspace")));
  if (found == names.end()) {
    node.warn("the colour space '" + node.text("colorspace") +
              "' is not supported (sRGB, linear and data are); the file's type decides instead");
    return ColorSpace::Automatic;
  }
  return found->second;
}

void emit_image(NodeCompiler &node, SvmVector coordinates, kernel::uint projection,
                kernel::uint extension, bool straight_color) {
  const TextureRequest request = {node.text("filename"), color_space(node),
                                  static_cast<AlphaMode>(node.choice("alpha_type"))};
  const bool stored_premultiplied = request.color_space != ColorSpace::Data &&
                                    request.alpha != AlphaMode::ChannelPacked &&
                                    request.alpha != AlphaMode::Ignored;
  const bool closest = node.text("interpolation") == "closest";
  const auto image = node.emit(kernel::SvmImage{
      .texture = node.texture(request),
      .projection = projection,
      .interpolation = closest ? kernel::INTERPOLATION_CLOSEST : kernel::INTERPOLATION_LINEAR,
      .extension = extension,
      .unpremultiply = straight_color && stored_premultiplied ? 1U : 0U,
      .vector = coordinates,
      .color = new_vector,
      .alpha = new_float});
  node.set("color", image.color);
  node.set("alpha", image.alpha);
}

// As in Cycles, the colour stays premultiplied unless the graph uses the alpha too.
void compile_image(NodeCompiler &node) {
  emit_image(node, texture_vector(node, emit_uv), kernel::PROJECTION_FLAT, node.choice("extension"),
             node.is_used("alpha"));
}

void compile_environment(NodeCompiler &node) {
  emit_image(node, texture_vector(node, emit_position),
             kernel::PROJECTION_EQUIRECTANGULAR + node.choice("projection"),
             kernel::EXTENSION_REPEAT, false);
}

NodeType image_node(const char *name, std::vector<Socket> inputs, void (*compile)(NodeCompiler &)) {
  inputs.insert(inputs.begin(), {file("filename"), text("colorspace"),
                                 choice("alpha_type", {"auto", "unassociated", "associated",
                                                       "channel_packed", "ignore"}),
                                 choice("interpolation", {"linear", "closest"}, {"cubic", "smart"}),
                                 dormant(boolean("animated")), vector("vector")});
  return {name, inputs, {color("color"), number("alpha")}, compile};
}

} // namespace

NodeType image_texture_node() {
  return image_node("image_texture",
                    {choice("extension", {"periodic", "clamp", "black", "mirror"}),
                     choice("projection", {"flat"}, {"box", "sphere", "tube"}),
                     dormant(unlinkable(number("projection_blend"))), unsupported(text("tiles"))},
                    compile_image);
}

NodeType environment_texture_node() {
  return image_node("environment_texture",
                    {choice("projection", {"equirectangular", "mirror_ball"})},
                    compile_environment);
}

} // namespace tandem::scene
