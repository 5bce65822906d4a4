// The image and environment textures.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/converter/color.h"
#include "scene/shader/nodes/coordinates.h"
#include "scene/shader/nodes/image/color_space.h"
#include "scene/shader/nodes/image/tiles.h"
#include "util/text.h"

#include <algorithm>
#include <map>

namespace tandem::scene {

using namespace socket;

namespace {

void set_color_space(NodeCompiler &node, TextureRequest &request) {
  const std::string &name = node.text("colorspace");
  if (const std::optional<ColorSpace> space = built_in_color_space(name)) {
    request.color_space = *space;
    return;
  }
  const util::ColorConfig *config = node.color_config();
  if (config == nullptr || !config->has_space(name)) {
    node.warn("the colour space '" + name + "' is not " +
              (config != nullptr ? "in the configuration that $OCIO names"
                                 : "supported without $OCIO (sRGB, linear and data are)") +
              "; the file's type decides instead");
  } else if (config->is_data(name)) {
    request.color_space = ColorSpace::Data;
  } else {
    request.color_space = ColorSpace::Linear;
    request.converted_from = name;
  }
}

// Indices of the choices of image_texture's "projection".
enum { FLAT, BOX, SPHERE };

TextureRequest texture_request(NodeCompiler &node, const std::string &file) {
  TextureRequest request = {.path = file,
                            .alpha = static_cast<AlphaMode>(node.choice("alpha_type"))};
  set_color_space(node, request);
  return request;
}

// With the texture and the filter filled in, and a weight of one.
kernel::SvmImageSample describe_image(NodeCompiler &node, const std::map<int, std::string> &tiles,
                                      kernel::uint extension, bool straight_color) {
  const TextureRequest request = texture_request(node, node.text("filename"));
  const bool stored_premultiplied = request.color_space != ColorSpace::Data &&
                                    request.alpha != AlphaMode::ChannelPacked &&
                                    request.alpha != AlphaMode::Ignored;
  std::vector<float> textures;
  for (const auto &[tile, file] : tiles) {
    textures.resize(static_cast<std::size_t>(tile - first_tile), -1);
    textures.push_back(static_cast<float>(node.texture(texture_request(node, file))));
  }
  return {.texture = tiles.empty() ? node.texture(request) : node.table(textures),
          .tile_count = static_cast<kernel::uint>(textures.size()),
          .interpolation =
              std::min<kernel::uint>(node.choice("interpolation"), kernel::INTERPOLATION_CUBIC),
          .extension = extension,
          .unpremultiply = straight_color && stored_premultiplied ? 1U : 0U,
          .weight = constant(1.0f),
          .color = new_vector,
          .alpha = new_float};
}

template <class Instruction> void set_outputs(NodeCompiler &node, const Instruction &result) {
  TextureRequest request;
  set_color_space(node, request);
  const bool is_final =
      request.color_space == ColorSpace::Data || has_working_primaries(node.text("colorspace"));
  node.set("color", is_final ? result.color : emit_from_rec709(node, result.color));
  node.set("alpha", result.alpha);
}

bool is_plain(const kernel::SvmImageSample &image) {
  return image.tile_count == 0 && image.interpolation != kernel::INTERPOLATION_CUBIC;
}

// Only a plain image can have a `projection` other than flat.
void look_up(NodeCompiler &node, kernel::SvmImageSample image, SvmVector coordinates,
             kernel::uint projection = kernel::PROJECTION_FLAT) {
  if (is_plain(image)) {
    set_outputs(node, node.emit(kernel::SvmImage{.texture = image.texture,
                                                 .projection = projection,
                                                 .interpolation = image.interpolation,
                                                 .extension = image.extension,
                                                 .unpremultiply = image.unpremultiply,
                                                 .vector = coordinates,
                                                 .color = new_vector,
                                                 .alpha = new_float}));
    return;
  }
  image.u = coordinates.x;
  image.v = coordinates.y;
  set_outputs(node, node.emit(image));
}

void look_up_box(NodeCompiler &node, kernel::SvmImageSample image, SvmVector coordinates) {
  const SvmVector normal = emit_coordinate(node, kernel::COORDINATE_OBJECT_NORMAL);
  const auto box = node.emit(kernel::SvmBoxProjection{
      coordinates, normal, node.number("projection_blend"), new_vector, new_vector});
  kernel::SvmImageSample sum{};
  for (const auto &[weight, u, v] : {std::array{box.weights.x, box.u.x, coordinates.z},
                                     std::array{box.weights.y, box.u.y, coordinates.z},
                                     std::array{box.weights.z, box.u.z, coordinates.x}}) {
    image.weight = weight;
    image.u = u;
    image.v = v;
    image.color_before = sum.color;
    image.alpha_before = sum.alpha;
    sum = node.emit(image);
  }
  set_outputs(node, sum);
}

void compile_image(NodeCompiler &node) {
  const SvmVector coordinates = texture_vector(node, emit_uv);
  const kernel::uint projection = node.choice("projection");
  const auto tiles =
      tile_files(node.text("filename"), node.numbers("tiles"), node.embedded_files());
  // As in Cycles, the colour stays premultiplied unless the graph uses the alpha too.
  auto image = describe_image(node, tiles, node.choice("extension"), node.is_used("alpha"));
  if (projection == FLAT) {
    look_up(node, image, coordinates);
  } else if (projection == BOX) {
    // As in Cycles, a box shows only the lowest tile.
    if (!tiles.empty()) {
      image.texture = node.texture(texture_request(node, tiles.begin()->second));
      image.tile_count = 0;
    }
    look_up_box(node, image, coordinates);
  } else {
    const auto round = node.emit(kernel::SvmRoundProjection{projection == SPHERE ? 1U : 0U,
                                                            coordinates, new_float, new_float});
    look_up(node, image, {round.u, round.v, {}});
  }
}

void compile_environment(NodeCompiler &node) {
  const SvmVector direction = texture_vector(node, emit_position);
  const kernel::uint projection = kernel::PROJECTION_EQUIRECTANGULAR + node.choice("projection");
  const auto image = describe_image(node, {}, kernel::EXTENSION_REPEAT, false);
  if (is_plain(image)) {
    look_up(node, image, direction, projection);
    return;
  }
  const auto flat =
      node.emit(kernel::SvmDirectionProjection{projection, direction, new_float, new_float});
  look_up(node, image, {flat.u, flat.v, {}});
}

NodeType image_node(const char *name, std::vector<Socket> inputs, void (*compile)(NodeCompiler &),
                    const char *differences) {
  inputs.insert(
      inputs.begin(),
      {file("filename"), text("colorspace"),
       choice("alpha_type", {"auto", "unassociated", "associated", "channel_packed", "ignore"}),
       initially(std::string("linear"),
                 choice("interpolation", {"closest", "linear", "cubic", "smart"})),
       dormant(boolean("animated")), vector("vector")});
  return {name, texture_inputs(inputs), {color("color"), number("alpha")}, compile, differences};
}

} // namespace

NodeType image_texture_node() {
  return image_node(
      "image_texture",
      {choice("extension", {"periodic", "clamp", "black", "mirror", "periodic_u", "periodic_v"}),
       choice("projection", {"flat", "box", "sphere", "tube"}),
       unlinkable(number("projection_blend")), numbers("tiles")},
      compile_image,
      "The colour spaces are sRGB, linear (Rec. 709), scene_linear (the working space) and data. "
      "If the file's name has `<UDIM>` "
      "or `<UVTILE>` and `tiles` is left out, the tiles are found on disk. `periodic_u` and "
      "`periodic_v` are not in Cycles: they repeat along one axis and clamp along the other.");
}

NodeType environment_texture_node() {
  return image_node("environment_texture",
                    {choice("projection", {"equirectangular", "mirror_ball"})}, compile_environment,
                    "The colour spaces are those of `image_texture`.");
}

} // namespace tandem::scene
