#include "import/meshes/model_folder.h"

namespace tandem::test {
namespace {

const std::string ply_points = "property float x\nproperty float y\nproperty float z\n";
const std::string ply_indices = "property list uchar int vertex_indices\n";
const std::string ply_start = "ply\nformat ascii 1.0\nelement vertex 4\n" + ply_points;
const std::string ply_point_data = "end_header\n0 0 0\n2 0 0\n2 1 0\n0 1 0\n";
const std::string ply_up_to_face = ply_start + "element face 1\n" + ply_indices + ply_point_data;
const std::string ply_quad = ply_up_to_face + "4 0 1 2 3\n";

TEST(Ply, ReadsTheSameHoweverItIsSaved) {
  ModelFolder folder;
  for (const std::string &form : saved_forms(ply_quad)) {
    EXPECT_THAT(corner_numbers(folder.mesh("A.PLY", form)),
                ElementsAre(0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 0, 0, 2, 1, 0, 0, 1, 0))
        << form;
  }
  EXPECT_THAT(folder.warnings.lines, IsEmpty());
}

// Its data starts with a line feed, and has a property and a list of no use.
std::string binary_ply(bool is_big) {
  std::string bytes = std::string("ply\nformat binary_") + (is_big ? "big" : "little") +
                      "_endian 1.0\nelement vertex 3\nproperty uchar quality\nproperty double x\n"
                      "property float32 y\nproperty short z\nproperty uchar red\n"
                      "property uchar green\nproperty uchar blue\nelement face 1\n"
                      "property list ushort float other\nproperty list uint8 uint32 vertex_index\n"
                      "end_header\n";
  for (const int i : {0, 1, 2}) {
    bytes += "\n" + bytes_of_number(i * 0.5, is_big) + bytes_of_number(i * i * 1.0f, is_big) +
             bytes_of_number(static_cast<std::int16_t>(-300 * i), is_big) + "\xff\x80" + '\0';
  }
  bytes += bytes_of_number(std::uint16_t{1}, is_big) + "skip\3";
  for (const std::uint32_t index : {2, 0, 1}) {
    bytes += bytes_of_number(index, is_big);
  }
  return bytes;
}

TEST(Ply, ReadsBothByteOrdersAndAnyTypes) {
  for (const bool is_big : {false, true}) {
    const Mesh mesh = ModelFolder().mesh("a.ply", binary_ply(is_big));
    EXPECT_THAT(corner_numbers(mesh), ElementsAre(1, 4, -600, 0, 0, 0, 0.5, 1, -300));
    const std::vector<float> &colors = mesh.attributes.at(0).values;
    EXPECT_TRUE(is_near({colors[0], colors[1], colors[2]}, {1, 0.2159f, 0}, 1e-3f));
  }
}

TEST(Ply, BinaryCutAnywhereIsRefused) {
  ModelFolder folder;
  const std::string whole = binary_ply(false);
  for (std::size_t size = whole.find("end_header"); size < whole.size(); size += 3) {
    EXPECT_THAT(folder.error("a.ply", whole.substr(0, size)), HasSubstr("cut short")) << size;
  }
}

TEST(Ply, ReadsNormalsAndUvs) {
  const Mesh mesh = ModelFolder().mesh(
      "a.ply", "ply\nformat ascii 1.0\nelement vertex 3\n" + ply_points +
                   "property float nx\nproperty float ny\nproperty float nz\nproperty float s\n"
                   "property float t\nelement face 1\n" +
                   ply_indices +
                   "end_header\n0 0 0 0 .6 .8 1 2\n1 0 0 0 0 1 3 4\n0 1 0 0 0 1 5 6\n3 0 1 2\n");
  EXPECT_TRUE(is_near(mesh.normals.at(0), {0, 0.6f, 0.8f}));
  EXPECT_THAT(mesh.attributes.at(0).values, ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(Ply, ReadsATextureWithUvsOnFaces) {
  ModelFolder folder;
  folder.write_pixel("skin.tga", {255, 0, 0, 255});
  const Scene scene =
      folder.read("a.ply", ply_start + "comment TextureFile Skin.TGA\nelement face 1\n" +
                               ply_indices + "property list uchar float texcoord\n" +
                               ply_point_data + "3 0 1 2 6 1 2 3 4 5 6\n");
  const Mesh &mesh = scene.meshes.at(0);
  EXPECT_THAT(mesh.attributes.at(0).values, ElementsAre(1, 2, 3, 4, 5, 6));
  const Node *image = node_of_type(scene.shaders[mesh.slots[0].shader].graph, "image_texture");
  EXPECT_EQ(input_value<std::string>(image, "filename"), folder / "skin.tga");
}

TEST(Ply, StripsKeepTheirWinding) {
  const Mesh mesh = ModelFolder().mesh("a.ply", ply_start + "element tristrips 1\n" + ply_indices +
                                                    ply_point_data + "7 0 1 3 2 -1 0 1\n");
  EXPECT_THAT(corner_numbers(mesh),
              ElementsAre(0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 1, 0, 2, 0, 0, 2, 1, 0));
}

// A strip of quads whose height is a function of the step.
template <class Height> std::string ply_ribbon(Height height) {
  constexpr int steps = 600;
  std::string points;
  std::string faces;
  for (int i = 0; i <= steps; i++) {
    for (const char *y : {" 0 ", " 1 "}) {
      points += std::to_string(i) + y + std::to_string(height(i)) + "\n";
    }
    faces += i < steps ? "4" : "";
    for (const int corner : {0, 2, 3, 1}) {
      faces += i < steps ? " " + std::to_string(2 * i + corner) : "";
    }
    faces += "\n";
  }
  return "ply\nformat ascii 1.0\nelement vertex 1202\n" + ply_points + "element face 600\n" +
         ply_indices + "end_header\n" + points + faces;
}

TEST(Ply, WithNoNormalsAScanIsSmoothAndAPartIsNot) {
  ModelFolder folder;
  EXPECT_TRUE(
      folder.mesh("a.ply", ply_ribbon([](int i) { return i / 4 % 2 * 0.2; })).slots[0].smooth);
  EXPECT_FALSE(folder.mesh("a.ply", ply_ribbon([](int i) { return i % 2; })).slots[0].smooth);
}

TEST(Ply, PointsAloneMakeNoObject) {
  EXPECT_THAT(ModelFolder().read("a.ply", ply_start + ply_point_data).objects, IsEmpty());
}

TEST(Ply, DataPastTheCountsWarns) {
  ModelFolder folder;
  folder.read("a.ply", ply_quad + "3 0 1 2\n");
  EXPECT_THAT(folder.warnings.lines, ElementsAre(HasSubstr("more data than the header declares")));
}

TEST(Ply, BrokenFilesNameTheCause) {
  ModelFolder folder;
  for (const auto &[text, cause] :
       {std::pair{ply_up_to_face + "3 0 1 4\n", "a.ply:14: vertex index 4 is out of range"},
        {ply_up_to_face + "3 0 1 -1\n", "a.ply:14: vertex index -1 is out of range"},
        {ply_up_to_face + "4000000000 0 1 2\n", "a.ply:14: a list has a length of 4000000000"},
        {ply_up_to_face + "3 0 1 2 3\n", "a.ply:14: the line has more numbers"},
        {ply_up_to_face + "3 0 1", "a.ply:14: the file is cut short"},
        {ply_start, "there is no 'end_header'"},
        {replace_all(ply_quad, "vertex 4", "vertex 400000000"), "too small for 400000000"},
        {replace_all(ply_quad, "face 1", "face -1"), "a.ply:7: the count of 'face' is negative"},
        {replace_all(ply_quad, "float y", "real y"), "a.ply:5: 'real' is not a type"},
        {replace_all(ply_quad, "float y", "float w"), "a.ply: the vertices lack x, y or z"},
        {"solid\n", "a.ply:1: this is not a PLY file"}}) {
    EXPECT_THAT(folder.error("a.ply", text), HasSubstr(cause));
  }
}

} // namespace
} // namespace tandem::test
