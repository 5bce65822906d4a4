// tandem-assimp: reads one FBX or Collada file, and writes it as a .tandem file for the host.
#include "scene/archive/archive.h"
#include "scene/import/assimp/helper/cameras_and_lamps.h"
#include "scene/import/assimp/helper/materials.h"
#include "scene/import/assimp/helper/objects.h"
#include "scene/import/assimp/messages.h"
#include "scene/import/common.h"
#include "scene/model/pose.h"
#include "util/files.h"
#include "util/os.h"

#include <algorithm>
#include <iostream>

namespace tandem::scene::assimp {
namespace {

void tell(util::Channel &host, Message kind, std::string_view text) {
  constexpr std::size_t longest = 8192;
  std::string bytes = static_cast<char>(kind) + std::string(text.substr(0, longest));
  std::replace(bytes.begin(), bytes.end(), '\0', '?');
  bytes += '\0';
  while (!bytes.empty() && !host.is_closed()) {
    host.wait(true, 1);
    bytes.erase(0, host.send_some(bytes, nullptr));
  }
}

Scene convert(const Source &source) {
  Scene scene = scene_for_model(UpAxis::Z);
  const Matrix &axes = source.axes;
  scene.setup.from_file_axes = axes.determinant() > 0 ? axes : Matrix::scale({-1, 1, 1}) * axes;
  const Nodes nodes(source, scene.rig);
  add_objects(source, nodes, scene);
  add_cameras(source, nodes, scene);
  validate_rig(scene);
  pose(scene, {}, 0);
  const Extent extent = extent_of(scene);
  assign_materials(source, extent.size, scene);
  add_lamps(source, nodes, extent, scene);
  if (scene.rig.animations.empty()) {
    scene.rig = {};
  }
  return scene;
}

void serve(util::Channel &host) {
  const util::Place place = {util::environment_variable(model_variable)};
  util::Log log([&](util::LogLevel level, const std::string &text) {
    if (level != util::LogLevel::Debug) {
      tell(host, level == util::LogLevel::Info ? Message::Info : Message::Warning, text);
    }
  });
  try {
    Source source = parse_source(place, log);
    tell(host, Message::Parsed, "");
    Scene scene = convert(source);
    source.scene.reset();
    write_archive(util::environment_variable(result_variable), std::move(scene), log);
    tell(host, Message::Done, source.is_fbx ? "FBX" : "Collada");
  } catch (const std::exception &error) {
    const std::string cause = error.what();
    tell(host, Message::Error, cause.starts_with(place.file) ? cause : place.describe(cause));
  }
}

} // namespace
} // namespace tandem::scene::assimp

int main() try {
  tandem::util::Channel host = tandem::util::connect_to_parent();
  tandem::scene::assimp::serve(host);
  return 0;
} catch (const std::exception &error) {
  std::cerr << "tandem-assimp: " << error.what() << '\n';
  return 1;
}
