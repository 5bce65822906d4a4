// Writes small glTF files from pieces of JSON, and reads them back.
#pragma once

#include "scene/import/import.h"
#include "support/errors.h"
#include "support/temporary_folder.h"
#include "util/text.h"

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

namespace tandem::test {

template <class Number> std::string bytes_of(const std::vector<Number> &numbers) {
  return {reinterpret_cast<const char *>(numbers.data()), numbers.size() * sizeof(Number)};
}

inline std::string to_base64(std::string_view bytes) {
  const char *digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    std::uint32_t bits = 0;
    for (std::size_t i = start; i < start + 3; i++) {
      bits = bits << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
    }
    for (std::size_t i = 0; i < 4; i++) {
      text += start + i <= bytes.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
  }
  return text;
}

// In all JSON given to it, ' stands for ". `more` is further members, each with a comma in front.
class GltfBuilder {
public:
  // Appends to an array of the root, such as "materials". Returns the index.
  int add(const std::string &list, const std::string &json) {
    lists_[list].push_back(json);
    return static_cast<int>(lists_[list].size()) - 1;
  }
  // Any other member of the root.
  void set(const std::string &key, const std::string &json) { members_[key] = json; }

  int view(std::string_view bytes, const std::string &more = "") {
    const std::size_t offset = binary.size();
    binary.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
    return add("bufferViews", fmt::format("{{'buffer':0,'byteOffset':{},'byteLength':{}{}}}",
                                          offset, bytes.size(), more));
  }

  template <class Number = float>
  int accessor(const std::string &type, const std::vector<Number> &numbers,
               const std::string &more = "") {
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    const int component = std::is_same_v<Number, float> ? 5126
                          : sizeof(Number) == 4         ? 5125
                                                : 5118 + 2 * static_cast<int>(sizeof(Number)) +
                                                      std::is_unsigned_v<Number>;
    return add("accessors",
               fmt::format("{{'bufferView':{},'type':'{}','componentType':{},'count':{}{}}}",
                           view(bytes_of(numbers)), type, component, numbers.size() / width, more));
  }

  // A mesh and its node: a square from -1 to 1 that faces glTF's +Z, with normals, and with the
  // whole of a texture on it, upright. Returns the node.
  int square(const std::string &more_primitive = "", const std::string &more_attributes = "",
             const std::string &more_node = "") {
    const int positions = accessor("VEC3", {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
    const int normals = accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    const int uvs = accessor("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
    const int indices = accessor<std::uint16_t>("SCALAR", {0, 1, 2, 0, 2, 3});
    const int mesh = add(
        "meshes", fmt::format("{{'primitives':[{{'attributes':{{'POSITION':{},'NORMAL':{},"
                              "'TEXCOORD_0':{}{}}},'indices':{}{}}}]}}",
                              positions, normals, uvs, more_attributes, indices, more_primitive));
    return add("nodes", fmt::format("{{'mesh':{}{}}}", mesh, more_node));
  }

  // With no URI, the buffer is that of a GLB.
  [[nodiscard]] std::string json(const std::string &buffer_uri) const {
    auto lists = lists_;
    if (!binary.empty()) {
      const std::string uri = buffer_uri.empty() ? "" : ",'uri':'" + buffer_uri + "'";
      lists["buffers"].insert(lists["buffers"].begin(),
                              fmt::format("{{'byteLength':{}{}}}", binary.size(), uri));
    }
    std::vector<std::string> members;
    members.reserve(members_.size() + lists.size());
    for (const auto &[key, value] : members_) {
      members.push_back(fmt::format("'{}':{}", key, value));
    }
    for (const auto &[key, list] : lists) {
      members.push_back(fmt::format("'{}':[{}]", key, util::join(list, ",")));
    }
    std::string text = "{" + util::join(members, ",\n") + "}";
    std::replace(text.begin(), text.end(), '\'', '"');
    return text;
  }
  [[nodiscard]] std::string gltf() const {
    return json("data:application/octet-stream;base64," + to_base64(binary));
  }
  [[nodiscard]] std::string glb() const {
    std::string text = json("");
    text.append((4 - text.size() % 4) % 4, ' ');
    const auto word = [](std::size_t size) {
      return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(size)});
    };
    const std::string chunks =
        word(text.size()) + "JSON" + text + word(binary.size()) + std::string("BIN\0", 4) + binary;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

  // Imports the bytes as a file of `folder`. A file with no scenes shows all its nodes.
  scene::Imported load_file(const std::string &name, std::string_view bytes,
                            const scene::ImportChoices &choices = {}) {
    warnings.clear();
    util::Log log([this](util::LogLevel level, const std::string &message) {
      if (level == util::LogLevel::Warning) {
        warnings.push_back(message);
      }
    });
    return scene::import_scene(folder.write(name, bytes), choices, log);
  }
  scene::Scene load(const scene::ImportChoices &choices = {}) {
    return load_file("model.glb", glb(), choices).scene;
  }
  std::string error() {
    return input_error_of([this] { load(); });
  }

  TemporaryFolder folder;
  std::string binary;
  std::vector<std::string> warnings; // Of the last load.

private:
  std::map<std::string, std::vector<std::string>> lists_;
  std::map<std::string, std::string> members_ = {{"asset", "{'version':'2.0'}"}};
};

} // namespace tandem::test
