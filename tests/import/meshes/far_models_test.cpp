#include "import/meshes/model_folder.h"

#include <fmt/format.h>

namespace tandem::test {
namespace {

// A triangle of a few centimetres, whose first corner is at x.
std::map<std::string, std::string> small_triangles_at(double x) {
  const std::array corners = {fmt::format("{:.3f} 7 0\n", x), fmt::format("{:.3f} 7 0\n", x + 0.03),
                              fmt::format("{:.3f} 7.02 0\n", x)};
  const std::string header = " 1.0\nelement vertex 3\nproperty double x\nproperty double y\n"
                             "property double z\nelement face 1\n"
                             "property list uchar uchar vertex_indices\nend_header\n";
  std::string binary = "ply\nformat binary_little_endian" + header;
  for (const double number : {x, 7.0, 0.0, x + 0.03, 7.0, 0.0, x, 7.02, 0.0}) {
    binary += bytes_of_number(number);
  }
  return {
      {"a.obj", "v " + corners[0] + "v " + corners[1] + "v " + corners[2] + "v 0 0 0\nf 1 2 3\n"},
      {"a.ply", "ply\nformat ascii" + header + corners[0] + corners[1] + corners[2] + "3 0 1 2\n"},
      {"b.ply", binary + std::string("\3\0\1\2", 4)},
      {"a.stl", "solid\nfacet\nouter loop\nvertex " + corners[0] + "vertex " + corners[1] +
                    "vertex " + corners[2] + "endloop\nendfacet\nendsolid\n"}};
}

TEST(FarModels, KeepTheirDigitsInEveryFormat) {
  for (const auto &[name, bytes] : small_triangles_at(5400000.01)) {
    ModelFolder folder;
    const Scene scene = folder.read(name, bytes);
    const Mesh &mesh = scene.meshes.at(0);
    for (const auto &[corner, x] : {std::pair{0, 5400000.01}, {1, 5400000.04}}) {
      const Vector3 point =
          scene.objects[0].transform.apply(mesh.positions[mesh.triangles[0][corner]]);
      EXPECT_LT(length(point), 1) << name;
      EXPECT_NEAR(scene.setup.origin[0] + point.x, x, 1e-6) << name;
    }
    EXPECT_NEAR(scene.setup.origin[1], 7, 0.1) << name;
    EXPECT_THAT(folder.warnings.lines, IsEmpty());
  }
}

TEST(FarModels, OthersStayWhereTheyAre) {
  for (const auto &[name, bytes] : small_triangles_at(20)) {
    const Scene scene = ModelFolder().read(name, bytes);
    EXPECT_THAT(scene.setup.origin, ElementsAre(0, 0, 0));
    EXPECT_EQ(scene.objects.at(0).transform.apply(scene.meshes[0].positions[0]).x, 20);
  }
}

TEST(FarModels, ACrowdOfFineDetailIsNotTheWholeModel) {
  const Scene scene =
      ModelFolder().read("a.obj", "v 3 0 0\nv 3.00001 0 0\nv 3 0.00001 0\nv -3 1 0\n"
                                  "f 1 2 3\nf 2 3 1\nf 1 3 4\n");
  EXPECT_THAT(scene.setup.origin, ElementsAre(0, 0, 0));
}

// The files have no blocks on the disk. One that was read whole would not fit in memory.
TEST(HugeFiles, OfTheWrongKindAreRefusedByTheirStart) {
  std::string table;
  while (table.size() < 100000) {
    table += "2024,north,17.5\n";
  }
  ModelFolder folder;
  for (const std::string &start : {std::string(), table, saved_forms(table).back()}) {
    for (const char *name : {"a.obj", "a.ply", "a.fbx", "a.dae"}) {
      const std::filesystem::path path = folder.write_huge(name, start);
      EXPECT_THAT(input_error_of([&] { import_scene(path, {}, folder.warnings.log); }),
                  HasSubstr("this is not a"));
    }
  }
  const std::filesystem::path path = folder.write_huge("a.stl", table);
  EXPECT_THAT(input_error_of([&] { import_scene(path, {}, folder.warnings.log); }),
              HasSubstr("this is not an STL file"));
}

} // namespace
} // namespace tandem::test
