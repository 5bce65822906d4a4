#include "import/meshes/model_folder.h"

namespace tandem::test {
namespace {

const std::string obj_points = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\n";
const std::string obj_quad = obj_points + "f 1 2 3 4\n";
const std::vector<float> obj_quad_corners = {0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 0, 0, 2, 1, 0, 0, 1, 0};

TEST(Obj, IsTurnedFromYUp) {
  const Scene scene = ModelFolder().read("a.obj", obj_quad);
  ASSERT_EQ(scene.objects.size(), 1U);
  EXPECT_TRUE(is_near(scene.objects[0].transform.apply({1, 2, 3}), {1, -3, 2}));
}

TEST(Obj, ReadsTheSameHoweverItIsSaved) {
  std::vector<std::string> forms = saved_forms(obj_quad);
  forms.insert(forms.end(), {obj_points + "f 1 2 \\\n 3 \\\r\n4\n",
                             "# a comment \\\n" + obj_points + "f 1 2 3 4 # more\n",
                             obj_points + "f -4 -3 -2 -1\nv 9 9 9\n", "f 1 2 3 4\n" + obj_points,
                             obj_points + "o a\ng b c\ns off\nF 1// 2// 3// 4//\n\x1a",
                             "v 0 -0 .0 1\nv +2. 0 0\nv 2e+000 10E-1 0\nv 1e-999 1 0\nf 1 2 3 4"});
  ModelFolder folder;
  for (const std::string &form : forms) {
    EXPECT_EQ(corner_numbers(folder.mesh("A.OBJ", form)), obj_quad_corners) << form;
  }
  EXPECT_THAT(folder.warnings.lines, IsEmpty());
}

TEST(Obj, LinesMayCrossThePiecesInWhichItIsRead) {
  ModelFolder folder;
  for (std::size_t length = 65530; length < 65538; length++) {
    const std::string text = "#" + std::string(length, '.') + "\r\n" + obj_points + "f 1 2 5\n";
    EXPECT_THAT(folder.error("a.obj", text), HasSubstr("a.obj:6: vertex index 5"));
  }
}

TEST(Obj, CornersKeepTheirOwnUvsAndNormals) {
  const Mesh mesh =
      ModelFolder().mesh("a.obj", obj_points + "vt 0 0\nvt 1 0.5\nvn 0 0.6 0.8\nvn 0.6 0 0.8\n"
                                               "f 1/1/1 2/1/1 3/2/2\nf 1/2/2 3/2/2 4/1/1\n");
  EXPECT_EQ(mesh.positions.size(), 5U);
  EXPECT_TRUE(is_near(mesh.normals[mesh.triangles[0][0]], {0, 0.6f, 0.8f}));
  EXPECT_TRUE(is_near(mesh.normals[mesh.triangles[1][0]], {0.6f, 0, 0.8f}));
  EXPECT_TRUE(mesh.slots.at(0).smooth);
  EXPECT_EQ(mesh.attributes.at(0).domain, Domain::Corner);
  EXPECT_THAT(mesh.attributes[0].values, ElementsAre(0, 0, 0, 0, 1, 0.5, 1, 0.5, 1, 0.5, 0, 0));
}

TEST(Obj, AFaceWoundAgainstItsNormalsIsTurnedOver) {
  const Mesh mesh = ModelFolder().mesh("a.obj", obj_points + "vn 0 0 -1\nf 1//1 2//1 3//1\n");
  EXPECT_THAT(corner_numbers(mesh), ElementsAre(0, 0, 0, 2, 1, 0, 2, 0, 0));
}

TEST(Obj, OnlyFacesOfOneSmoothingGroupShareVertices) {
  ModelFolder folder;
  const Mesh one = folder.mesh("a.obj", obj_points + "s 1\nf 1 2 3\nf 1 3 4\n");
  EXPECT_EQ(one.positions.size(), 4U);
  EXPECT_TRUE(one.slots.at(0).smooth);
  EXPECT_EQ(folder.mesh("a.obj", obj_points + "s 1\nf 1 2 3\ns 2\nf 1 3 4\n").positions.size(), 6U);
  EXPECT_FALSE(folder.mesh("a.obj", obj_quad).slots.at(0).smooth);
}

TEST(Obj, VertexColoursAreSrgbInEitherRange) {
  for (const char *orange : {"1 0.50196 0", "255 128 0"}) {
    const Scene scene = ModelFolder().read("a.obj", std::string("v 0 0 0 ") + orange +
                                                        "\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const Mesh &mesh = scene.meshes.at(0);
    EXPECT_THAT(mesh.attributes.at(0).values,
                testing::Pointwise(testing::FloatNear(1e-3f),
                                   std::vector<float>{1, 0.2159f, 0, 1, 1, 1, 1, 1, 1}));
    const Node *paint = node_of_type(scene.shaders[mesh.slots[0].shader].graph, "attribute");
    EXPECT_EQ(input_value<std::string>(paint, "attribute"), mesh.attributes[0].name);
  }
}

TEST(Obj, NumbersThatAreNotFiniteAreCleaned) {
  for (const std::string bad : {"nan", "-inf", "1e99", "-1.#IND00", "1.#QNAN"}) {
    ModelFolder folder;
    const Mesh mesh = folder.mesh("a.obj", obj_points + "v 0 " + bad + " 0\nvn " + bad +
                                               " 0 0\nf 1 2 5\nf 1//1 2//1 3//1 4//1\n");
    EXPECT_EQ(corner_numbers(mesh), obj_quad_corners);
    EXPECT_THAT(folder.warnings.lines,
                ElementsAre(HasSubstr("a.obj: some vertices"), HasSubstr("a.obj: some normals")));
  }
}

TEST(Obj, WhatIsNotDrawnOrRunIsReported) {
  ModelFolder folder;
  const Scene scene = folder.read("a.obj", obj_points + "l 1 2\nf 1 2\ncurv 0 1\ncsh ls\nodd 1\n");
  EXPECT_THAT(scene.objects, IsEmpty());
  EXPECT_THAT(folder.warnings.lines,
              ElementsAre(HasSubstr(":5: points and lines"), HasSubstr(":6: faces of fewer"),
                          HasSubstr(":7: free-form"), HasSubstr(":8: 'call' and 'csh'"),
                          HasSubstr(":9: the statement 'odd'")));
}

TEST(Obj, BrokenFilesNameTheLineAndCause) {
  ModelFolder folder;
  for (const auto &[ending, cause] :
       {std::pair{"f 1 2 9\nf 1 2 3\n", "vertex index 9 is out of range: the file has 4"},
        {"f 0 1 2\n", "vertex index 0 is out of range"},
        {"f -5 1 2\nv 0 0 0\n", "vertex index -5 is out of range"},
        {"f 1 2 4294967297\n", "vertex index 4294967297 is out of range"},
        {"f 1/2 2/1 3/1\nvt 0 0\n", "texture coordinate index 2 is out of range"},
        {"f 1//2 2//1 3//1\nvn 0 0 1\n", "normal index 2 is out of range"},
        {"f 1 2 x\n", "'x' is not a whole number"},
        {"v 1,5 0 0\n", "'1,5' is not a number: numbers need a decimal point"},
        {"v 1 2\n", "the line has too few numbers"},
        {"v 1 2", "the file is cut short"},
        {"f 1//1 2//1 3", "the file is cut short"},
        {"f 1/1 2/1 3/", "the file is cut short"},
        {"f 1 2", "the file is cut short"}}) {
    EXPECT_THAT(folder.error("a.obj", obj_points + ending),
                HasSubstr(std::string("a.obj:5: ") + cause));
  }
  EXPECT_THAT(folder.error("a.obj", "<html>\n"), HasSubstr("a.obj: this is not an OBJ file"));
}

} // namespace
} // namespace tandem::test
