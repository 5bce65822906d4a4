// What is written to a .tandem file comes back.
#include "import/archive/full_scene.h"
#include "import/archive/scene_fields.h"
#include "scene/archive/archive.h"
#include "scene/model/node_files.h"
#include "support/errors.h"
#include "support/scenes.h"
#include "support/temporary_folder.h"
#include "util/text.h"

#include <gmock/gmock.h>

namespace tandem::test {
namespace {

namespace fs = std::filesystem;
using testing::ContainerEq;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ArchiveRoundTrip : public testing::Test {
protected:
  Scene through_file(const Scene &scene) {
    write_archive(path_, scene, warnings_.log);
    return import_scene(path_, {}, warnings_.log).scene;
  }

  static Index add_image_shader(Scene &scene, const std::string &file) {
    return add_shader(
        scene, Recipe("emission").with("color", Recipe("image_texture").with("filename", file)));
  }

  static std::string file_of(const Shader &shader) {
    const Node &node = shader.graph.nodes().back();
    return std::get<std::string>(
        node.values.at(find_socket(node.type->inputs, "filename").value()));
  }

  void expect_same_compiled_scenes(const fs::path &scenes, std::size_t least) {
    std::size_t count = 0;
    for (const fs::directory_entry &entry : fs::directory_iterator(scenes)) {
      const fs::path &file = entry.path();
      if (file.extension() != ".xml") {
        continue;
      }
      util::Log quiet;
      const Scene original = import_scene(file, {}, quiet).scene;
      const Scene copy = through_file(original);
      EXPECT_THAT(files_read_by(copy), IsEmpty()) << file;
      const Compiled before(original);
      const Compiled after(copy);
      const auto expected = buffers_of(before.flat, {});
      const auto actual = buffers_of(after.flat, {});
      for (std::size_t i = 0; i < expected.size(); i++) {
        EXPECT_TRUE(std::ranges::equal(actual[i], expected[i])) << file << ", array " << i;
      }
      EXPECT_EQ(after.warnings.lines.size(), before.warnings.lines.size()) << file;
      count++;
    }
    EXPECT_GE(count, least);
    EXPECT_THAT(warnings_.lines, IsEmpty());
  }

  TemporaryFolder folder_;
  std::string path_ = folder_ / "scene.tandem";
  Warnings warnings_;
};

TEST_F(ArchiveRoundTrip, KeepsEveryFieldOfTheModel) {
  Scene scene = full_scene();
  std::map<std::string, bool> is_changed;
  for (const SceneField &field : fields_of(scene)) {
    is_changed[field.member] |= field.text != field.default_text;
  }
  for (const auto &[member, changed] : is_changed) {
    EXPECT_TRUE(changed) << "full_scene() must set " << member;
  }
  const Scene copy = through_file(scene);
  EXPECT_THAT(lines_of(copy), ContainerEq(lines_of(scene)));
  EXPECT_EQ(copy.objects[1].hidden_from, RAY_GLOSSY | RAY_SHADOW);
  EXPECT_THAT(warnings_.lines, IsEmpty());

  const std::string bytes = util::read_file(path_);
  through_file(copy);
  EXPECT_EQ(util::read_file(path_), bytes);
}

TEST_F(ArchiveRoundTrip, KeepsAnEmptySceneAndOneLargerThanTheBuffers) {
  Scene scene;
  EXPECT_THAT(lines_of(through_file(scene)), ContainerEq(lines_of(scene)));
  add_object(scene, sphere_mesh(60), diffuse(0.5f));
  for (int i = 0; i < 3000; i++) {
    scene.objects.push_back({.transform = placed({0.5f * static_cast<float>(i), 0, 0})});
  }
  const Scene copy = through_file(scene);
  EXPECT_EQ(copy.meshes.at(0).triangles, scene.meshes[0].triangles);
  EXPECT_EQ(copy.objects.at(3000).transform.rows, scene.objects[3000].transform.rows);
}

TEST_F(ArchiveRoundTrip, ConformanceScenesCompileToTheSameBytes) {
  expect_same_compiled_scenes(TESTS_FOLDER "/conformance/scenes", 58);
}

TEST_F(ArchiveRoundTrip, BlenderScenesCompileToTheSameBytes) {
  expect_same_compiled_scenes(TESTS_FOLDER "/blender/scenes", 70);
}

TEST_F(ArchiveRoundTrip, TakesInFilesButNotTheNamesOfTheirFolders) {
  Scene scene;
  const auto png = [&](int grey) {
    const std::string file = folder_ / "grey.png";
    util::write_image(file, "png",
                      {1, 1, 1, util::ChannelType::Byte, false, {static_cast<std::byte>(grey)}});
    return util::read_file(file);
  };
  const Index oak = add_image_shader(scene, folder_.write("secret/oak/wood.png", png(1)));
  const Index ash = add_image_shader(scene, folder_.write("secret/ash/wood.png", png(2)));
  folder_.write("secret/skin.1001.png", png(3));
  folder_.write("secret/skin.1012.png", png(4));
  scene.setup.environment = folder_.write("secret/skies/noon.png", png(5));
  const Index skin = add_image_shader(scene, folder_ / "secret/skin.<UDIM>.png");
  for (const Index shader : {oak, ash, skin}) {
    scene.meshes.push_back(square_mesh());
    scene.meshes.back().slots[0].shader = shader;
    scene.objects.push_back({.mesh = static_cast<Index>(scene.meshes.size() - 1)});
  }
  write_archive(path_, scene, warnings_.log);
  fs::remove_all(folder_ / "secret");

  const Scene copy = read_archive(path_, warnings_.log);
  EXPECT_EQ(copy.files.at(file_of(copy.shaders[oak])), png(1));
  EXPECT_EQ(copy.files.at(file_of(copy.shaders[ash])), png(2));
  EXPECT_EQ(copy.files.at(copy.setup.environment), png(5));
  std::string tile = file_of(copy.shaders[skin]);
  EXPECT_EQ(copy.files.at(tile.replace(tile.find("<UDIM>"), 6, "1012")), png(4));
  EXPECT_EQ(copy.files.size(), 5U);
  EXPECT_EQ(util::read_file(path_).find("secret"), std::string::npos);
  EXPECT_THAT(warnings_.lines, IsEmpty());
}

TEST_F(ArchiveRoundTrip, AMissingFileWarnsOnWritingAndOnRendering) {
  Scene scene;
  scene.meshes = {square_mesh()};
  scene.meshes[0].slots[0].shader = add_image_shader(scene, folder_ / "lost.png");
  scene.objects.emplace_back();
  const Scene copy = through_file(scene);
  EXPECT_THAT(warnings_.lines, ElementsAre(HasSubstr("lost.png")));
  EXPECT_THAT(Compiled(copy).warnings.lines,
              ElementsAre(HasSubstr("lost.png: the file was missing")));
}

TEST_F(ArchiveRoundTrip, AWriteThatFailsMidwayLeavesTheOldFile) {
  folder_.write("scene.tandem", "old");
  Scene scene;
  add_object(scene, sphere_mesh(60), diffuse(0.5f));
  scene.setup.lamp_units = static_cast<LampUnits>(99);
  EXPECT_THAT(input_error_of([&] { write_archive(path_, scene, warnings_.log); }),
              HasSubstr("none of its choices"));
  EXPECT_EQ(util::read_file(path_), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

// Neither file may ever change. The text also has the defaults, which files leave out.
TEST_F(ArchiveRoundTrip, AFileOfVersion1StillMeansTheSame) {
  const std::string stem = TESTS_FOLDER "/import/archive/version-1";
  const std::vector<std::string> lines = lines_of(read_archive(stem + ".tandem", warnings_.log));
  const std::set<std::string> actual(lines.begin(), lines.end());
  const std::vector<std::string> expected = util::split(util::read_file(stem + ".txt"), "\n");
  EXPECT_GT(expected.size(), 500U);
  for (const std::string &line : expected) {
    EXPECT_TRUE(actual.contains(line)) << line;
  }
  EXPECT_THAT(warnings_.lines, IsEmpty());
}

TEST_F(ArchiveRoundTrip, EveryFieldIsInTheManual) {
  const std::string manual = util::read_file(TESTS_FOLDER "/../docs/tandem-format.md");
  Scene scene = full_scene();
  for (const SceneField &field : fields_of(scene)) {
    const std::string name = field.member.substr(field.member.rfind('.') + 1);
    EXPECT_NE(manual.find('`' + name + '`'), std::string::npos) << name;
  }
}

} // namespace
} // namespace tandem::test
