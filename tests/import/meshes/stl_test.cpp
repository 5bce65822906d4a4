#include "import/meshes/model_folder.h"

namespace tandem::test {
namespace {

const std::string stl_facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\n"
                              "vertex 2 1e0 0\nendloop\nendfacet\n";
const std::string stl_solid = "solid my part\n" + stl_facet + "endsolid my part\n";
const std::vector<float> stl_corners = {0, 0, 0, 2, 0, 0, 2, 1, 0};

// The same triangle with each colour.
std::string binary_stl(std::string title, std::uint32_t count,
                       const std::vector<std::uint16_t> &colors) {
  title.resize(80, ' ');
  std::string bytes = title + bytes_of_number(count);
  for (const std::uint16_t color : colors) {
    bytes.append(12, '\0');
    for (const float number : stl_corners) {
      bytes += bytes_of_number(number);
    }
    bytes += bytes_of_number(color);
  }
  return bytes;
}

TEST(Stl, ReadsTheSameHoweverItIsSaved) {
  std::vector<std::string> forms = saved_forms(stl_solid);
  forms.insert(forms.end(), {replace_all(stl_solid, "\n", " "),
                             replace_all(replace_all(stl_solid, "solid", "SOLID"), "ver", "VER"),
                             binary_stl("", 1, {0}), binary_stl("solid part\n", 1, {0}),
                             binary_stl("glTF export", 1, {0xffff})});
  ModelFolder folder;
  for (const std::string &form : forms) {
    const Mesh mesh = folder.mesh("A.STL", form);
    EXPECT_EQ(corner_numbers(mesh), stl_corners) << form;
    EXPECT_THAT(mesh.attributes, IsEmpty());
  }
  EXPECT_THAT(folder.warnings.lines, IsEmpty());
}

TEST(Stl, SolidsAreJoinedAndShareVertices) {
  const Mesh mesh = ModelFolder().mesh("a.stl", stl_solid + stl_solid);
  EXPECT_EQ(mesh.triangles.size(), 2U);
  EXPECT_EQ(mesh.positions.size(), 3U);
  EXPECT_FALSE(mesh.slots.at(0).smooth);
}

TEST(Stl, ReadsBothKindsOfColour) {
  ModelFolder folder;
  EXPECT_THAT(folder.mesh("a.stl", binary_stl("", 2, {0xfc00, 0x801f})).attributes.at(0).values,
              testing::Pointwise(testing::FloatNear(1e-5f), {1, 0, 0, 0, 0, 1}));
  const std::string green_part("COLOR=\0\xff\0\xff", 10);
  EXPECT_THAT(
      folder.mesh("a.stl", binary_stl(green_part, 2, {0x1f, 0x8000})).attributes.at(0).values,
      testing::Pointwise(testing::FloatNear(1e-5f), {1, 0, 0, 0, 1, 0}));
}

TEST(Stl, DoubtfulFilesWarn) {
  ModelFolder folder;
  EXPECT_EQ(folder.mesh("a.stl", binary_stl("", 0, {0, 0})).triangles.size(), 2U);
  EXPECT_EQ(folder.mesh("a.stl", "solid\n" + stl_facet).triangles.size(), 1U);
  EXPECT_EQ(folder.mesh("a.stl", stl_solid + replace_all(stl_solid, "1e0", "nan")).triangles.size(),
            1U);
  EXPECT_THAT(folder.warnings.lines,
              ElementsAre(HasSubstr("says that it has 0 triangles"), HasSubstr("no 'endsolid'"),
                          HasSubstr("some vertices are NaN")));
}

TEST(Stl, BrokenFilesNameTheCause) {
  ModelFolder folder;
  for (const auto &[bytes, cause] :
       {std::pair{binary_stl("solid", 4000000000, {0}), "has 4000000000 triangles, but has room"},
        {binary_stl("", 2, {0, 0}).substr(0, 150), "a.stl: the file is cut short"},
        {"tiny", "a.stl: the file is cut short"},
        {stl_solid.substr(0, 64), "a.stl:5: the file is cut short"},
        {replace_all(stl_solid, "vertex 0 0 0\n", ""), "a.stl:7: a facet has 2 vertices"},
        {replace_all(stl_solid, "1e0", "1,0"), "a.stl:6: '1,0' is not a number"}}) {
    EXPECT_THAT(folder.error("a.stl", bytes), HasSubstr(cause));
  }
}

} // namespace
} // namespace tandem::test
