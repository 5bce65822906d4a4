// What the tests of glTF's geometry and structure share.
#pragma once

#include "import/gltf_builder.h"
#include "scene/model/pose.h"
#include "support/scenes.h"

#include <gmock/gmock.h>

namespace tandem::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Numbers = std::vector<float>;

class Gltf : public testing::Test, public GltfBuilder {
protected:
  // Accessor 0, if it is called first.
  int triangle_positions() { return accessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

  // A mesh and a node for it.
  void place(const std::string &primitives, const std::string &more_node = "",
             const std::string &more_mesh = "") {
    const int mesh = add("meshes", "{'primitives':[" + primitives + "]" + more_mesh + "}");
    add("nodes", fmt::format("{{'mesh':{}{}}}", mesh, more_node));
  }
  void place_triangle(const std::string &more_node = "") {
    place(fmt::format("{{'attributes':{{'POSITION':{}}}}}", triangle_positions()), more_node);
  }

  // An animation of one channel.
  void animate(int node, const std::string &path, const Numbers &times, const Numbers &values,
               const std::string &interpolation = "LINEAR") {
    const int input = accessor("SCALAR", times);
    const int output = accessor(path == "weights"    ? "SCALAR"
                                : path == "rotation" ? "VEC4"
                                                     : "VEC3",
                                values);
    add("animations",
        fmt::format("{{'samplers':[{{'input':{},'output':{},'interpolation':'{}'}}],'channels':"
                    "[{{'sampler':0,'target':{{'node':{},'path':'{}'}}}}]}}",
                    input, output, interpolation, node, path));
  }

  void expect_refusal(const std::string &cause) {
    EXPECT_THAT(error(), AllOf(HasSubstr("model.glb: "), HasSubstr(cause)));
  }
  void expect_warning(const std::string &cause) {
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("model.glb: "), HasSubstr(cause))));
  }
};

inline Matrix in_file_axes(const Scene &scene, const Matrix &transform) {
  return *scene.setup.from_file_axes.inverse() * transform;
}

// The x, y and z of each corner of each object's triangles, in the file's axes.
inline Numbers corners(const Scene &scene) {
  Numbers all;
  for (const Object &object : scene.objects) {
    const Mesh &mesh = scene.meshes[object.mesh];
    const Matrix transform = in_file_axes(scene, object.transform);
    for (const auto &triangle : mesh.triangles) {
      for (const Index vertex : triangle) {
        const Vector3 point = transform.apply(mesh.positions[vertex]);
        all.insert(all.end(), {point.x, point.y, point.z});
      }
    }
  }
  return all;
}

inline Numbers values_of(const Mesh &mesh, const std::string &attribute) {
  const auto found = std::find_if(mesh.attributes.begin(), mesh.attributes.end(),
                                  [&](const Attribute &one) { return one.name == attribute; });
  return found == mesh.attributes.end() ? Numbers{} : found->values;
}

inline testing::AssertionResult are_near(const Numbers &actual, const Numbers &expected,
                                         float tolerance = 1e-5f) {
  if (std::equal(actual.begin(), actual.end(), expected.begin(), expected.end(),
                 [&](float a, float b) { return std::abs(a - b) <= tolerance; })) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << testing::PrintToString(actual) << " should be " << testing::PrintToString(expected);
}

inline const Numbers unit_triangle = {0, 0, 0, 1, 0, 0, 0, 1, 0};

} // namespace tandem::test
