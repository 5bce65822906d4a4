// tandem-assimp: reads one Collada file, and hands the scene to the host.
#include "scene/archive/archive.h"
#include "scene/import/assimp/helper/cameras_and_lamps.h"
#include "scene/import/assimp/helper/materials.h"
#include "scene/import/assimp/helper/objects.h"
#include "scene/import/common.h"
#include "scene/import/helper_side.h"

#include <cstring>
#include <iostream>

namespace tandem::scene::assimp {
namespace {

Scene convert(const Source &source) {
  Scene scene = scene_for_model(UpAxis::Z);
  scene.setup.from_file_axes = source.facts.axes;
  const Nodes nodes(source, scene.rig);
  add_objects(source, nodes, scene);
  add_cameras(source, nodes, scene);
  const Dimming dimming = add_lamps(source, nodes, scene);
  come_to_rest(scene, source.place, source.log);
  const Extent extent = extent_of(scene);
  assign_materials(source, extent.size, scene);
  give_lamps_watts(scene, extent, dimming);
  return scene;
}

util::SharedMemory read_model(util::Channel &host, const util::Place &place, util::Log &log) {
  Source source = parse_source(place, log);
  tell(host, helper::Message::Parsed);
  const std::string bytes = scene_to_bytes(convert(source));
  source.scene.reset();
  util::SharedMemory result(bytes.size());
  std::memcpy(result.bytes().data(), bytes.data(), bytes.size());
  return result;
}

} // namespace
} // namespace tandem::scene::assimp

int main() try {
  tandem::scene::helper::serve(tandem::scene::assimp::read_model);
  return 0;
} catch (const std::exception &error) {
  std::cerr << "tandem-assimp: " << error.what() << '\n';
  return 1;
}
