// FBX files that a test writes, as text.
#pragma once

#include <fmt/ranges.h>

#include <array>
#include <bit>
#include <map>
#include <string>
#include <vector>

namespace tandem::test {

// Metres with Z up, so that the file's axes are the scene's.
struct FbxBuilder {
  using Properties = std::map<std::string, std::string>;

  static std::string array(const char *name, const std::vector<double> &numbers) {
    return fmt::format("{}: *{} {{\n a: {}\n}}\n", name, numbers.size(), fmt::join(numbers, ","));
  }
  static std::string layer(const char *name, const char *mapping, const std::string &arrays) {
    return fmt::format("LayerElement{}: 0 {{\n MappingInformationType: \"{}\"\n"
                       " ReferenceInformationType: \"IndexToDirect\"\n{}}}\n",
                       name, mapping, arrays);
  }

  // Returns its ID, which is also its name.
  int add(const char *kind, const char *type, const Properties &properties = {},
          const std::string &more = "") {
    objects += fmt::format("{0}: {1}, \"{0}::{1}\", \"{2}\" {{\nProperties70: {{\n", kind,
                           ++last_id, type);
    for (const auto &[name, value] : properties) {
      objects += fmt::format(" P: \"{}\", \"\", \"\", \"A\",{}\n", name, value);
    }
    objects += "}\n" + more + "}\n";
    return last_id;
  }
  void connect(int from, int to, const std::string &property = "") {
    connections += property.empty() ? fmt::format("C: \"OO\",{},{}\n", from, to)
                                    : fmt::format("C: \"OP\",{},{}, \"{}\"\n", from, to, property);
  }
  // Of the whole of `owner`.
  int add_part(int owner, const char *kind, const char *type, const Properties &properties = {},
               const std::string &more = "") {
    connect(add(kind, type, properties, more), owner);
    return last_id;
  }

  int node(const Properties &properties = {}, int parent = 0, const char *type = "Null") {
    return add_part(parent, "Model", type, properties);
  }
  int triangle(const std::string &layers = "") {
    return add("Geometry", "Mesh", {},
               array("Vertices", {0, 0, 0, 2, 0, 0, 0, 1, 0}) +
                   array("PolygonVertexIndex", {0, 1, -3}) + layers);
  }
  int place(int geometry, const Properties &properties = {}, int parent = 0) {
    const int model = node(properties, parent, "Mesh");
    connect(geometry, model);
    return model;
  }

  // `keys` has a time in seconds and a value for each. Flags of 2 step, and 4 are straight.
  void animate(int element, const std::string &property, const std::string &axis,
               const std::vector<std::array<double, 2>> &keys, double flags = 4,
               const std::array<float, 4> &tangents = {}, const std::string &more = "") {
    if (animation_layer == 0) {
      take = add("AnimationStack", "", {{"LocalStop", "461861580000"}});
      animation_layer = add_part(take, "AnimationLayer", "");
    }
    std::vector<double> times;
    std::vector<double> values;
    std::vector<double> bits;
    for (const auto &[time, value] : keys) {
      times.push_back(time * 46186158000);
      values.push_back(value);
    }
    bits.reserve(tangents.size());
    for (const float number : tangents) {
      bits.push_back(std::bit_cast<std::int32_t>(number));
    }
    const int channel = add_part(animation_layer, "AnimationCurveNode", "");
    connect(channel, element, property);
    connect(add("AnimationCurve", "", {},
                array("KeyTime", times) + array("KeyValueFloat", values) +
                    array("KeyAttrFlags", {flags}) + array("KeyAttrDataFloat", bits) +
                    array("KeyAttrRefCount", {static_cast<double>(keys.size())}) + more),
            channel, "d|" + axis);
  }

  [[nodiscard]] std::string text() const {
    return "FBXHeaderExtension: {\n FBXVersion: 7400\n Creator: \"" + creator + "\"\n}\n" +
           R"(GlobalSettings: {
 Properties70: {
  P: "UpAxis", "int", "", "",2
  P: "FrontAxis", "int", "", "",1
  P: "FrontAxisSign", "int", "", "",-1
  P: "UnitScaleFactor", "double", "", "",100
 }
}
Objects: {
)" + objects +
           "}\nConnections: {\n" + connections + "}\n";
  }

  std::string creator = "a test";
  std::string objects;
  std::string connections;
  int last_id = 0;
  int take = 0; // It lasts ten seconds.
  int animation_layer = 0;
};

} // namespace tandem::test
