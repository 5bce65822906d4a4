// What a material reads from its textures.
#pragma once

#include "scene/import/gltf/materials/graph_writer.h"
#include "scene/import/gltf/materials/materials.h"

namespace tandem::scene::gltf {

enum class Encoding { Srgb, Linear };

struct Texel {
  Term color = 1.0f;
  Term alpha = 1.0f;
};

// `info` is a textureInfo, here and below.
int uv_set_of(const Json &info);

// A graph writer for one material on one kind of primitive.
class TextureWriter : public GraphWriter {
public:
  TextureWriter(ShaderGraph &graph, Document &document, Images &images, PrimitiveFacts facts,
                util::Log &log)
      : GraphWriter(graph), document_(document), images_(images), facts_(facts), log_(log) {}

  // White with no `info`, and `if_missing` where its image cannot be had.
  Texel look_up(const Json &info, Encoding encoding, const Term &if_missing = 1.0f);

  // The members NAMEFactor, from 0 to 1, and one channel of NAMETexture, multiplied. Alpha is
  // channel 3.
  Term number(const Json &owner, const std::string &name, float fallback, std::size_t index);
  // The same for a colour, which may be over 1.
  Term color(const Json &owner, const std::string &name, float fallback);
  // The product of a factor, a texture and the vertex colours.
  Texel base_color(const Json &factor, const Json &info);
  // Nothing if there is no such map.
  std::optional<Term> mapped_normal(const Json &info);
  // In the world, of a vector whose components are packed into 0 to 1.
  Term from_tangent_space(const Term &packed, int uv_set);

private:
  Term coordinates(const Json &info);
  Term wrapped(const Term &coordinate, std::string_view extension);

  Document &document_;
  Images &images_;
  PrimitiveFacts facts_;
  util::Log &log_;
};

// A number of the file, kept from 0 to 1.
float fraction(const Json &number, float fallback);
// Three numbers of the file, with none under 0.
Vector3 color_of(const Json &numbers, float fallback);

} // namespace tandem::scene::gltf
