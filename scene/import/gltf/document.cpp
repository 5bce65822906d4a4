#include "scene/import/gltf/document.h"

#include "scene/import/base64.h"
#include "scene/import/gltf/meshopt.h"
#include "util/encoding.h"
#include "util/files.h"
#include "util/os/paths.h"
#include "util/text.h"

#include <fmt/format.h>

#include <cstdint>
#include <cstring>

namespace tandem::scene::gltf {
namespace {

constexpr double free_bytes = 256.0 * (1 << 20);
constexpr double max_expansion = 1000; // Draco reaches a few hundred on regular meshes.

struct GlbChunks {
  std::string_view json;
  std::optional<std::string_view> binary;
};

std::size_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof(word));
  return word;
}

[[noreturn]] void refuse_version(const util::Place &place, const std::string &version) {
  throw util::InputError(
      place, fmt::format("this is glTF {}, and only glTF 2.0 is supported", excerpt(version)));
}

GlbChunks split_glb(std::string_view file, const util::Place &place) {
  constexpr std::size_t header_size = 12;
  constexpr std::size_t chunk_header_size = 8;
  if (file.size() < header_size + chunk_header_size) {
    throw util::InputError(place, "the file is cut short within its GLB header");
  }
  if (word_at(file, 4) != 2) {
    refuse_version(place, fmt::format("{}.0", word_at(file, 4)));
  }
  if (word_at(file, 8) > file.size()) {
    throw util::InputError(place, fmt::format("the file is cut short: it has {} of its {} bytes",
                                              file.size(), word_at(file, 8)));
  }
  file = file.substr(0, std::max(word_at(file, 8), header_size + chunk_header_size));
  if (file.substr(header_size + 4, 4) != "JSON") {
    throw util::InputError(place, "the first GLB chunk is not JSON");
  }
  GlbChunks chunks;
  for (std::size_t at = header_size; at + chunk_header_size <= file.size() && !chunks.binary;) {
    const std::size_t length = word_at(file, at);
    const std::string_view chunk = file.substr(at + chunk_header_size, length);
    if (chunk.size() < length) {
      throw util::InputError(
          place, fmt::format("the GLB chunk at byte {} is cut short: it has {} of its {} bytes", at,
                             chunk.size(), length));
    }
    if (at == header_size) {
      chunks.json = chunk;
    } else if (file.substr(at + 4, 4) == std::string_view("BIN\0", 4)) {
      chunks.binary = chunk;
    }
    at += chunk_header_size + length;
  }
  return chunks;
}

// So that a large file of another kind is not read.
void check_start(std::string_view start, const util::Place &place) {
  using namespace std::string_view_literals;
  const std::size_t first = start.find_first_not_of(" \t\r\n\xef\xbb\xbf\xff\xfe\0"sv);
  const bool may_be_json = first != std::string_view::npos
                               ? start[first] == '{'
                               : start.find_first_of(" \t\r\n") != std::string_view::npos;
  if (!may_be_json && !start.starts_with("glTF")) {
    throw util::InputError(place,
                           "this is not glTF: it starts neither as a JSON object nor as GLB");
  }
}

void check_version(const Json &asset) {
  if (!asset) {
    throw util::InputError(asset.place(), "this is not glTF 2.0: it has no 'asset'");
  }
  const std::string version = asset["version"].text("1.0");
  if (version != "2" && !version.starts_with("2.")) {
    refuse_version(asset.place(), version);
  }
  if (const std::string least = asset["minVersion"].text("2.0"); least != "2.0" && least != "2") {
    refuse_version(asset.place(), least);
  }
}

std::string data_of_uri(const Json &uri) {
  const std::string_view text = uri.text();
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) {
    uri.fail("the 'data:' URI has no comma");
  }
  const std::string_view data = text.substr(comma + 1);
  if (!util::lower_case(text.substr(0, comma)).ends_with(";base64")) {
    return util::percent_decoded(data);
  }
  std::optional<std::string> bytes = data.find('%') == std::string_view::npos
                                         ? from_base64(data)
                                         : from_base64(util::percent_decoded(data));
  if (!bytes) {
    uri.fail("the data is not valid base64");
  }
  return std::move(*bytes);
}

} // namespace

Document::Document(const std::filesystem::path &path, util::Log &log)
    : place_{path.string()}, folder_(path.parent_path()), finder_(log) {
  constexpr std::size_t start_bytes = 4096;
  check_start(util::read_file(path, start_bytes), place_);
  std::string text = util::read_file(path);
  bytes_read_ = static_cast<double>(text.size());
  if (text.starts_with("glTF")) {
    glb_ = std::move(text);
    const GlbChunks chunks = split_glb(glb_, place_);
    binary_chunk_ = chunks.binary;
    text = chunks.json;
  }
  tree_.emplace(util::utf8_or_latin_1(util::to_utf8(std::move(text), place_)), place_);
  check_version(root()["asset"]);
}

Resource Document::resolve(const Json &uri) {
  if (util::lower_case(uri.text().substr(0, 5)) == "data:") {
    return {.bytes = data_of_uri(uri)};
  }
  const std::string reference(uri.text());
  if (util::is_url(reference)) {
    return {.problem =
                fmt::format("'{}' is a URL, and those are never opened", excerpt(reference))};
  }
  // A URI is percent-encoded, so that reading comes before the name as it is written.
  const std::string decoded = util::percent_decoded(reference);
  const bool is_exact =
      decoded.find('\0') == std::string::npos && util::is_file(util::path_from(folder_, decoded));
  if (auto path = finder_.find(folder_, is_exact ? decoded : reference)) {
    return {.path = std::move(path)};
  }
  return {.problem = fmt::format("'{}' is not found", excerpt(reference))};
}

void Document::spend(std::size_t count, std::size_t bytes_each, const Json &culprit) {
  bytes_spent_ += static_cast<double>(count) * static_cast<double>(bytes_each);
  if (bytes_spent_ > free_bytes + max_expansion * bytes_read_) {
    culprit.fail(fmt::format("this is too large: a file of {:.0f} bytes would expand to {:.0f} MB",
                             bytes_read_, bytes_spent_ / 1e6));
  }
}

std::vector<std::filesystem::path> Document::buffer_files() const {
  std::vector<std::filesystem::path> paths;
  for (auto file = files_.begin(); file != files_.end(); file = files_.upper_bound(file->first)) {
    paths.push_back(file->first);
  }
  return paths;
}

// However many buffers name a file, it is read twice at most: in part, and whole.
std::string_view Document::load_file(const std::filesystem::path &path, std::size_t length) {
  const std::filesystem::path key = util::resolved_path(path);
  const auto [first, last] = files_.equal_range(key);
  if (first != last && (std::prev(last)->second.size() >= length || std::next(first) != last)) {
    return std::prev(last)->second;
  }
  std::string bytes = first == last ? util::read_file(path, length) : util::read_file(path);
  bytes_read_ += static_cast<double>(bytes.size());
  return files_.emplace(key, std::move(bytes))->second;
}

std::string_view Document::load_buffer(const Json &description, std::size_t index) {
  const Json uri = description["uri"];
  if (!uri) {
    if (index != 0 || !binary_chunk_) {
      description.fail("the buffer has no 'uri', and no GLB chunk holds it");
    }
    return *binary_chunk_;
  }
  Resource resource = resolve(uri);
  if (resource.bytes) {
    return embedded_buffers_[index] = std::move(*resource.bytes);
  }
  if (!resource.path) {
    uri.fail(resource.problem);
  }
  try {
    return load_file(*resource.path, description["byteLength"].whole());
  } catch (const util::InputError &error) {
    uri.fail(error.what());
  }
}

std::string_view Document::buffer(const Json &reference) {
  const std::size_t index = reference.index_into(root()["buffers"]);
  if (!buffers_.contains(index)) {
    const Json description = root()["buffers"].at(index);
    const std::size_t length = description["byteLength"].whole();
    const std::string_view bytes = load_buffer(description, index);
    if (bytes.size() < length) {
      const std::string name = description["uri"] && !embedded_buffers_.contains(index)
                                   ? "'" + excerpt(description["uri"].text()) + "'"
                                   : "the buffer";
      description.fail(
          fmt::format("{} is cut short: it has {} of its {} bytes", name, bytes.size(), length));
    }
    buffers_[index] = bytes.substr(0, length);
  }
  return buffers_[index];
}

std::string_view Document::slice(const Json &view) {
  const std::string_view bytes = buffer(view["buffer"]);
  const std::size_t offset = view["byteOffset"].whole(0);
  const std::size_t length = view["byteLength"].whole();
  if (offset + length > bytes.size()) {
    view.fail(fmt::format("the view ends at byte {}, but its buffer has only {}", offset + length,
                          bytes.size()));
  }
  return bytes.substr(offset, length);
}

std::string_view Document::buffer_view(const Json &reference) {
  const std::size_t index = reference.index_into(root()["bufferViews"]);
  if (const auto found = decoded_views_.find(index); found != decoded_views_.end()) {
    return found->second;
  }
  const Json view = root()["bufferViews"].at(index);
  const Json compression = meshopt_compression(view);
  if (!compression) {
    return slice(view);
  }
  std::string decoded = decode_meshopt(*this, compression, slice(compression));
  return decoded_views_[index] = std::move(decoded);
}

} // namespace tandem::scene::gltf
