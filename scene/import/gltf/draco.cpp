#include "scene/import/gltf/draco.h"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <fmt/format.h>

#include <cstring>
#include <type_traits>

namespace tandem::scene::gltf {
namespace {

// Draco allocates for the counts in its data before it knows whether they are true. This looks at
// them first.
template <class Decoder> class GuardedDecoder : public Decoder {
public:
  GuardedDecoder(Document &document, const Json &extension)
      : document_(document), extension_(extension) {}

protected:
  bool DecodeGeometryData() override {
    constexpr std::size_t bytes_a_face = 48;
    constexpr std::size_t bytes_a_face_for_seams = 24;
    draco::DecoderBuffer ahead = *this->buffer();
    const bool is_old = this->bitstream_version() < DRACO_BITSTREAM_VERSION(2, 2);
    std::uint32_t faces = 0;
    std::uint32_t points = 0;
    std::uint8_t seam_sets = 0;
    bool is_whole = false;
    if constexpr (std::is_same_v<Decoder, draco::MeshEdgebreakerDecoder>) {
      is_whole = (!is_old || draco::DecodeVarint(&points, &ahead)) &&
                 draco::DecodeVarint(&points, &ahead) && draco::DecodeVarint(&faces, &ahead) &&
                 ahead.Decode(&seam_sets);
    } else {
      is_whole = is_old
                     ? ahead.Decode(&faces) && ahead.Decode(&points)
                     : draco::DecodeVarint(&faces, &ahead) && draco::DecodeVarint(&points, &ahead);
    }
    document_.spend(faces, bytes_a_face + bytes_a_face_for_seams * seam_sets, extension_);
    document_.spend(points, 4 * sizeof(Index), extension_);
    return is_whole && Decoder::DecodeGeometryData();
  }

  bool DecodeAllAttributes() override {
    const draco::PointCloud &cloud = *this->point_cloud();
    for (int i = 0; i < cloud.num_attributes(); i++) {
      // As integers, as they are meant, and in our copy.
      const std::size_t bytes = 3 * sizeof(float) * cloud.attribute(i)->num_components();
      document_.spend(cloud.num_points(), bytes, extension_);
    }
    return Decoder::DecodeAllAttributes();
  }

private:
  Document &document_;
  const Json &extension_;
};

void decode_draco_mesh(Document &document, const Json &extension, draco::Mesh &mesh) {
  const std::string_view bytes = document.buffer_view(extension["bufferView"]);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  draco::DecoderBuffer ahead = buffer;
  draco::DracoHeader header;
  if (!draco::PointCloudDecoder::DecodeHeader(&ahead, &header).ok() ||
      header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2) {
    extension.fail("the data is not a Draco mesh of version 2");
  }
  const draco::DecoderOptions options;
  draco::Status status;
  try {
    status = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING
                 ? GuardedDecoder<draco::MeshEdgebreakerDecoder>(document, extension)
                       .Decode(options, &buffer, &mesh)
                 : GuardedDecoder<draco::MeshSequentialDecoder>(document, extension)
                       .Decode(options, &buffer, &mesh);
  } catch (const std::logic_error &) {
    extension.fail("the Draco data is damaged: it has an impossible size");
  } catch (const std::bad_alloc &) {
    extension.fail("the Draco data needs more memory than there is");
  }
  if (!status.ok()) {
    extension.fail("the Draco data is damaged or cut short: " + status.error_msg_string());
  }
}

Component draco_component(draco::DataType type, const Json &reference) {
  switch (type) {
  case draco::DT_INT8:
    return Component::Int8;
  case draco::DT_UINT8:
    return Component::Uint8;
  case draco::DT_INT16:
    return Component::Int16;
  case draco::DT_UINT16:
    return Component::Uint16;
  case draco::DT_INT32:
    return Component::Int32;
  case draco::DT_UINT32:
    return Component::Uint32;
  case draco::DT_FLOAT32:
    return Component::Float;
  default:
    reference.fail("the Draco attribute has a type that glTF lacks");
  }
}

// The counts in the JSON are often those from before compression, so Draco's own are used.
Accessor draco_attribute(Document &document, const draco::Mesh &mesh, const Json &reference) {
  const draco::PointAttribute *source =
      reference.whole() < NO_INDEX ? mesh.GetAttributeByUniqueId(reference.whole()) : nullptr;
  if (source == nullptr || source->buffer() == nullptr) {
    reference.fail(fmt::format("the Draco data has no attribute {}", reference.whole()));
  }
  Accessor accessor = {.count = mesh.num_points(),
                       .width = source->num_components(),
                       .component = draco_component(source->data_type(), reference)};
  accessor.stride = accessor.width * size_of(accessor.component);
  document.spend(accessor.count, accessor.stride, reference);
  accessor.owned_data.resize(accessor.count * accessor.stride);
  for (Index i = 0; i < accessor.count; i++) {
    const bool is_mapped = source->is_mapping_identity() || i < source->indices_map_size();
    const std::size_t value =
        is_mapped ? source->mapped_index(draco::PointIndex(i)).value() : NO_INDEX;
    if ((value + 1) * accessor.stride > source->buffer()->data_size()) {
      reference.fail("the Draco data is damaged: a vertex has no value");
    }
    std::memcpy(&accessor.owned_data[i * accessor.stride],
                source->buffer()->data() + value * accessor.stride, accessor.stride);
  }
  return accessor;
}

Accessor draco_indices(const draco::Mesh &mesh) {
  Accessor accessor = {.count = std::size_t{3} * mesh.num_faces(),
                       .component = Component::Uint32,
                       .stride = sizeof(Index)};
  accessor.owned_data.resize(accessor.count * sizeof(Index));
  for (std::size_t i = 0; i < accessor.count; i++) {
    const Index vertex = mesh.face(draco::FaceIndex(i / 3))[i % 3].value();
    std::memcpy(&accessor.owned_data[i * sizeof(Index)], &vertex, sizeof(Index));
  }
  return accessor;
}

} // namespace

DracoPrimitive decode_draco(Document &document, const Json &primitive) {
  const Json extension = primitive.extension(draco_extension);
  draco::Mesh mesh;
  decode_draco_mesh(document, extension, mesh);
  DracoPrimitive decoded = {draco_indices(mesh)};
  for (const std::string &name : extension["attributes"].keys()) {
    if (const Json declared = primitive["attributes"][name]) {
      Accessor &accessor = decoded.attributes[name] =
          draco_attribute(document, mesh, extension["attributes"][name]);
      accessor.normalized =
          declared.follow(document.root()["accessors"])["normalized"].boolean(false);
    }
  }
  return decoded;
}

} // namespace tandem::scene::gltf
