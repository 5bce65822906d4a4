// .tandem files from other writers, from later releases, and damaged ones.
#include "import/archive/archive_bytes.h"
#include "import/archive/full_scene.h"
#include "import/archive/scene_fields.h"
#include "scene/archive/archive.h"
#include "scene/model/node_files.h"
#include "scene/stage/stage.h"
#include "support/errors.h"
#include "support/scenes.h"
#include "support/temporary_folder.h"

#include <gmock/gmock.h>

#include <fstream>

namespace tandem::test::stored {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class ArchiveReading : public testing::Test {
protected:
  Scene read_bytes(const std::string &bytes) {
    std::filesystem::remove(path_); // Writing over a file waits for the disk.
    std::ofstream(path_, std::ios::binary) << bytes;
    return read_archive(path_, warnings_.log);
  }
  Scene read(const std::string &scene) { return read_bytes(whole_file(scene)); }
  std::string error_of_bytes(const std::string &bytes) {
    return input_error_of([&] { read_bytes(bytes); });
  }
  auto says(const std::string &words) const { return AllOf(StartsWith(path_), HasSubstr(words)); }

  static std::string mesh_with(const std::string &name, const std::string &value) {
    return field("meshes", list({field(name, value)}));
  }

  static std::string link(int node, const std::string &output) {
    return record({{"node", longs({node})}, {"output", text(output)}});
  }

  // The world's shader, whose surface comes from the node.
  static std::string world_of(const std::string &node,
                              const std::string &source = link(1, "emission")) {
    const std::string output =
        record({{"type", text("output")}, {"links", field("surface", source)}});
    return field("shaders", list({record({}), field("nodes", list({output, node}))}));
  }

  static std::string node_with(const std::string &type, const std::string &input,
                               const std::string &value) {
    return record({{"type", text(type)}, {"inputs", field(input, value)}});
  }

  TemporaryFolder folder_;
  std::string path_ = folder_ / "scene.tandem";
  Warnings warnings_;
};

TEST_F(ArchiveReading, TakesAnyKindOfNumberThatFits) {
  const std::string mesh = record(
      {{"triangles", doubles({0, 1, 2})}, {"positions", longs({0, 0, 0, -2, 0, 0, 0, 3, 0})}});
  const std::string columns = record(
      {{"pass_index", numbers<std::uint8_t>('B', {4, 5, 6})}, {"hidden_from", longs({1 + 32})}});
  const Scene scene = read(record({{"objects", head('T', 3) + columns}, {"meshes", list({mesh})}}));
  EXPECT_THAT(scene.meshes.at(0).triangles, ElementsAre(std::array<Index, 3>{0, 1, 2}));
  EXPECT_TRUE(is_near(scene.meshes[0].positions.at(1), {-2, 0, 0}));
  EXPECT_EQ(scene.objects.at(2).pass_index, 6);
  EXPECT_EQ(scene.objects.at(2).hidden_from, RAY_CAMERA | RAY_SHADOW);
  const Scene lit = read(world_of(node_with("emission", "color", longs({2, 3, 4}))));
  const Node &node = lit.shaders[world_shader].graph.nodes().at(1);
  const SocketValue &color = node.values.at(find_socket(node.type->inputs, "color").value());
  EXPECT_TRUE(is_near(std::get<Vector3>(color), {2, 3, 4}));
}

TEST_F(ArchiveReading, RefusesEveryTruncationAndEveryChangedByte) {
  const std::string bytes = whole_file(world_of(node_with("emission", "strength", doubles({2}))));
  read_bytes(bytes);
  for (std::size_t i = 0; i < bytes.size(); i++) {
    EXPECT_THAT(error_of_bytes(bytes.substr(0, i)), says("cut short")) << i;
    std::string changed = bytes;
    changed[i] = static_cast<char>(changed[i] ^ 1 << i % 8);
    const char *cause = i < 8 ? "not a Tandem scene" : i < bytes_at_start ? "version" : "damaged";
    EXPECT_THAT(error_of_bytes(changed), says(cause)) << i;
  }
  EXPECT_THAT(error_of_bytes(bytes + '\n'), says("damaged"));
}

TEST_F(ArchiveReading, RefusesWhatNeedsALaterRelease) {
  EXPECT_THAT(error_of_bytes(whole_file("anything", 2)),
              AllOf(says("version 2"), says("newer Tandem")));
  EXPECT_THAT(error_of_bytes(whole_file(mesh_with("!packed_positions", text("")))),
              AllOf(says("meshes[0].packed_positions"), says("newer Tandem")));
  EXPECT_EQ(read(field("!film", field("!exposure", doubles({2})))).film.exposure, 2);
}

TEST_F(ArchiveReading, WarnsOfFieldsNodesAndSocketsThatItDoesNotKnow) {
  const std::string curves = list({head('T', 9) + field("keys", doubles({1, 2})), text("x")});
  EXPECT_EQ(
      read(record({{"curves", curves}, {"film", field("exposure", doubles({2}))}})).film.exposure,
      2);
  const Scene scene = read(world_of(node_with("new_bsdf", "glow", list({})), link(1, "BSDF")));
  EXPECT_EQ(scene.shaders[world_shader].graph.nodes().back().type->name, "diffuse_bsdf");
  read(world_of(node_with("emission", "flicker", doubles({1}))));
  EXPECT_THAT(warnings_.lines,
              ElementsAre(says("'curves'"), says("'new_bsdf'"), says("'flicker'")));
}

TEST_F(ArchiveReading, RefusesNonsenseThatHasTheRightChecksum) {
  constexpr std::uint64_t absurd = std::uint64_t{1} << 62;
  std::string deep = record({});
  for (int i = 0; i < 100; i++) {
    deep = list({deep});
  }
  const std::vector<std::pair<std::string, const char *>> cases = {
      {mesh_with("positions", head('f', absurd)), "meshes[0].positions: a count of"},
      {field("meshes", head('L', absurd)), "room for"},
      {field("files", field("a", head('s', ~std::uint64_t{0}))), "room for"},
      {field("unknown", head('d', absurd)), "room for"},
      {head('R', absurd), "room for"},
      {head('R', 1) + raw(~std::uint32_t{0}) + head('R', 0), "room for"},
      {field("objects", head('T', absurd) + record({})), "more memory"},
      {field("objects", head('T', 3) + field("mesh", longs({0, 0}))), "2 values for 3 objects"},
      {field("objects", list({record({})})), "mesh of object 0"},
      {field("unknown", deep), "nest more than"},
      {field("film", head('?', 0)), "does not start a value"},
      {field("film", text("")), "film: it must be a record"},
      {field("film", field("filter", text("sinc"))), "box, gaussian"},
      {field("film", field("exposure", doubles({1e300}))), "cannot hold"},
      {field("film", field("exposure", doubles({1, 2}))), "needs 1"},
      {record({{"film", record({})}, {"film", record({})}}), "only once"},
      {record({}) + "x", "follow the scene"},
      {mesh_with("positions", doubles({1, 2})), "multiple of 3"},
      {mesh_with("positions", doubles({0, NAN, 0})), "finite"},
      {mesh_with("triangles", longs({0, -1, 2})), "cannot hold the number -1"},
      {mesh_with("triangles", longs({0, 1, 2})), "index 2"},
      {field("images", field("a", field("width", longs({1 << 30})))), "image 'a'"},
      {field("shaders", list({})), "built-in shaders"},
      {world_of(field("type", text("output"))), "first node"},
      {world_of(field("type", text("emission")), link(2, "emission")), "linked to node 2"},
      {world_of(node_with("emission", "color", doubles({1, 1}))), "another type"},
      {world_of(node_with("emission", "strength", doubles({INFINITY}))), "not finite"},
  };
  for (const auto &[scene, cause] : cases) {
    EXPECT_THAT(error_of_bytes(whole_file(scene)), says(cause));
  }
}

TEST_F(ArchiveReading, NeverReadsAnotherFile) {
  const std::string other = folder_.write("other.1001.png", "private");
  for (const std::string &name : {other, folder_ / "other.<UDIM>.png"}) {
    const Scene scene =
        read(world_of(node_with("image_texture", "filename", text(name)), link(1, "color")));
    EXPECT_THAT(files_read_by(scene), IsEmpty());
    EXPECT_EQ(scene.files.at(other), "");
  }
  EXPECT_EQ(read(field("setup", field("environment", text(other)))).files.at(other), "");
}

// A file can put any number in any field, so validation is all that guards what comes after.
TEST_F(ArchiveReading, AnyNumberInAnyFieldIsRefusedOrRenders) {
  Scene changed = full_scene();
  changed.world.importance_sampled = false; // Its map may be large, which takes time.
  int refused = 0;
  int rendered = 0;
  for (const SceneField &field : fields_of(changed)) {
    for (const double number : {0.0, 1e-30, -1e300, 1e300, double{NAN}}) {
      if (!field.exchange) {
        break;
      }
      const double old = field.exchange(number);
      Scene scene = changed;
      field.exchange(old);
      // The setup would replace the camera.
      scene.setup = field.path.starts_with("camera.") ? scene::Setup{} : scene.setup;
      if (field.path.starts_with("camera")) {
        scene.setup.look_from = scene.setup.look_at = std::nullopt;
      }
      try {
        validate(scene);
        const Stage stage(scene, {}, warnings_.log);
        for (const Vector3 pixel : render(scene, 1)) {
          ASSERT_TRUE(all_finite(pixel)) << field.path << " = " << number;
        }
        rendered++;
      } catch (const util::InputError &) {
        refused++;
      }
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_GT(rendered, 100);
}

} // namespace
} // namespace tandem::test::stored
