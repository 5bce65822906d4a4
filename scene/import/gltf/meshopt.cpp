#include "scene/import/gltf/meshopt.h"

#include <fmt/core.h>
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
  constexpr std::size_t best_ratio = MESHOPTIMIZER_VERSION < 230 ? 64 : 1024;
  if (count * stride > compressed_size * best_ratio) {
    compression["count"].fail(
        fmt::format("{} bytes cannot hold {} elements", compressed_size, count));
  }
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
  } else if (name != "NONE") {
    filter.fail(fmt::format("'{}' is not known for elements of {} bytes", excerpt(name), stride));
  }
}

} // namespace

Json meshopt_compression(const Json &view) {
  const Json ratified = view.extension("KHR_meshopt_compression");
  return ratified ? ratified : view.extension("EXT_meshopt_compression");
}

bool can_decode_meshopt(const Json &compression, std::string_view compressed) {
  return MESHOPTIMIZER_VERSION >= 230 || compression["mode"].text() != "ATTRIBUTES" ||
         !compressed.starts_with('\xa1');
}

std::string decode_meshopt(const Json &compression, std::string_view compressed) {
  check_meshopt_layout(compression, compressed.size());
  const std::string_view mode = compression["mode"].text();
  const std::size_t count = compression["count"].whole();
  const std::size_t stride = compression["byteStride"].whole();
  const auto decode =
      mode == "ATTRIBUTES" ? meshopt_decodeVertexBuffer
      : mode == "TRIANGLES"
          ? static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexBuffer)
          : static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexSequence);
  std::string bytes(count * stride, '\0');
  const auto *source = reinterpret_cast<const unsigned char *>(compressed.data());
  if (decode(bytes.data(), count, stride, source, compressed.size()) != 0) {
    compression.fail("the compressed data is damaged");
  }
  undo_meshopt_filter(compression["filter"], bytes, stride);
  return bytes;
}

} // namespace tandem::scene::gltf
