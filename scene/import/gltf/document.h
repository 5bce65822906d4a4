// A glTF or GLB file: its JSON, and the bytes that this refers to.
#pragma once

#include "scene/import/gltf/json.h"
#include "util/file_finder.h"

#include <filesystem>
#include <map>

namespace tandem::scene::gltf {

// What a URI stands for: the bytes of a "data:" URI, a regular file, or neither.
struct Resource {
  std::optional<std::string> bytes;
  std::optional<std::filesystem::path> path;
  std::string problem; // If it is neither, why: such as "'wood.png' is not found".
};

// Buffers are read when first needed, and kept.
class Document {
public:
  // Throws unless this is glTF 2.
  Document(const std::filesystem::path &path, util::Log &log);

  [[nodiscard]] Json root() const { return tree_->root(); }
  [[nodiscard]] const util::Place &place() const { return place_; }

  // The bytes of the view that `reference` is the index of, uncompressed. They live as long as
  // the document.
  std::string_view buffer_view(const Json &reference);

  // A URL is never opened. Throws only for a "data:" URI that is damaged.
  Resource resolve(const Json &uri);

  // To be called before making anything that a small file could ask for any amount of. Throws
  // once the total is out of all proportion to the bytes that were read.
  void spend(std::size_t count, std::size_t bytes_each, const Json &culprit);
  [[nodiscard]] double bytes_read() const { return bytes_read_; }
  [[nodiscard]] std::vector<std::filesystem::path> buffer_files() const;

private:
  std::string_view buffer(const Json &reference);
  std::string_view load_buffer(const Json &description, std::size_t index);
  std::string_view load_file(const std::filesystem::path &path, std::size_t length);
  std::string_view slice(const Json &view);

  util::Place place_;
  std::filesystem::path folder_;
  util::FileFinder finder_;
  std::string glb_;
  std::optional<std::string_view> binary_chunk_;
  std::optional<JsonTree> tree_;
  std::map<std::size_t, std::string_view> buffers_;
  std::map<std::size_t, std::string> embedded_buffers_;
  std::map<std::size_t, std::string> decoded_views_;
  std::multimap<std::filesystem::path, std::string> files_;
  double bytes_read_ = 0;
  double bytes_spent_ = 0;
};

} // namespace tandem::scene::gltf
