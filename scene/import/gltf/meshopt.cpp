#include "scene/import/gltf/meshopt.h"

#include "scene/import/gltf/meshopt_version_1.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

namespace tandem::scene::gltf {
namespace {

// The library asserts all this rather than checking it.
void check_meshopt_layout(const Json &compression, std::size_t compressed_size) {
  const std::string_view mode = compression["mode"].text();
  const std::size_t count = compression["count"].whole();
  const std::size_t stride = compression["byteStride"].whole();
  if (mode != "ATTRIBUTES" && mode != "TRIANGLES" && mode != "INDICES") {
    compression["mode"].fail(fmt::format("'{}' is not known", excerpt(mode)));
  }
  if (mode == "ATTRIBUTES" ? stride == 0 || stride > 256 || stride % 4 != 0
                           : stride != 2 && stride != 4) {
    compression["byteStride"].fail(fmt::format("{} does not suit the mode {}", stride, mode));
  }
  if (mode == "TRIANGLES" && count % 3 != 0) {
    compression["count"].fail("this must be a multiple of 3");
  }
  constexpr std::size_t best_ratio = 1024; // That of elements that are all the same.
  if (count * stride > compressed_size * best_ratio) {
    compression["count"].fail(
        fmt::format("{} bytes cannot hold {} elements", compressed_size, count));
  }
}

bool expand_meshopt(std::string_view mode, std::string_view compressed, std::size_t stride,
                    std::string &bytes) {
  if (mode == "ATTRIBUTES" && compressed.starts_with(meshopt_version_1_mark)) {
    return decode_meshopt_attributes(compressed, stride, bytes);
  }
  using Decoder = decltype(&meshopt_decodeVertexBuffer);
  const Decoder decode = mode == "ATTRIBUTES"  ? meshopt_decodeVertexBuffer
                         : mode == "TRIANGLES" ? static_cast<Decoder>(meshopt_decodeIndexBuffer)
                                               : static_cast<Decoder>(meshopt_decodeIndexSequence);
  const auto *source = reinterpret_cast<const unsigned char *>(compressed.data());
  return decode(bytes.data(), bytes.size() / stride, stride, source, compressed.size()) == 0;
}

void undo_meshopt_filter(const Json &filter, std::string &bytes, std::size_t stride) {
  const std::string name = filter.text("NONE");
  const std::size_t count = bytes.size() / stride;
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (name == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (name == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (name == "COLOR" && (stride == 4 || stride == 8)) {
    undo_meshopt_color_filter(bytes, stride);
  } else if (name != "NONE") {
    filter.fail(fmt::format("'{}' is not known for elements of {} bytes", excerpt(name), stride));
  }
}

} // namespace

Json meshopt_compression(const Json &view) {
  const Json ratified = view.extension("KHR_meshopt_compression");
  return ratified ? ratified : view.extension("EXT_meshopt_compression");
}

std::string decode_meshopt(Document &document, const Json &compression,
                           std::string_view compressed) {
  check_meshopt_layout(compression, compressed.size());
  const std::size_t stride = compression["byteStride"].whole();
  document.spend(compression["count"].whole(), stride, compression);
  std::string bytes(compression["count"].whole() * stride, '\0');
  if (!expand_meshopt(compression["mode"].text(), compressed, stride, bytes)) {
    compression.fail("the compressed data is damaged");
  }
  undo_meshopt_filter(compression["filter"], bytes, stride);
  return bytes;
}

} // namespace tandem::scene::gltf
