// The meshes of a Cycles XML scene. Those that take much more room than their text are made last,
// so that a scene that asks for too many is refused before the work is done.
#pragma once

#include "scene/import/xml_element.h"
#include "scene/model/scene.h"
#include "scene/model/subdivision.h"

#include <map>

namespace tandem::scene {

// What a <mesh> says.
struct XmlMesh {
  PolygonMesh polygons;
  Subdivision scheme = Subdivision::Linear;
  int level = 0;
  bool is_smooth = false;       // Whatever the <state> says.
  std::optional<Dicing> dicing; // In place of a level.
};

// Without a `dicing_rate`, which the element's own overrides, subdivision is uniform.
XmlMesh read_mesh(XmlElement &element, std::optional<float> dicing_rate);

class XmlMeshes {
public:
  explicit XmlMeshes(util::Log &log) : log_(log) {}

  // Returns the index of the object's mesh. An element that comes up again, in a file that is
  // included again, may give an instance. `file` is a number that tells files apart.
  Index add(XmlElement &element, std::size_t file, MaterialSlot material, const Shader &shader,
            const Object &object, std::optional<float> dicing_rate);
  std::vector<Mesh> take();

private:
  struct Original {
    Index index = 0;
    double bytes = 0;
    bool is_smooth = false;
    std::map<std::pair<Index, bool>, Index> shared; // By shader and smoothness.
  };

  Original read(XmlElement &element, std::optional<float> dicing_rate);
  void claim(const XmlElement &element, double bytes);

  util::Log &log_;
  std::vector<Mesh> meshes_;
  std::vector<MaterialSlot> materials_;
  std::map<std::pair<std::size_t, std::size_t>, Original> originals_; // By file and offset.
  std::map<Index, XmlMesh> to_subdivide_;
  std::map<Index, Index> to_copy_; // From the second to the first.
  double made_bytes_ = 0;
  double copied_bytes_ = 0;
  double copied_emissive_bytes_ = 0;
};

} // namespace tandem::scene
