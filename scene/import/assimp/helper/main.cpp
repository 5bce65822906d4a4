// tandem-assimp: reads one Collada file, and hands the scene to the host.
#include "scene/archive/archive.h"
#include "scene/import/assimp/helper/cameras_and_lamps.h"
#include "scene/import/assimp/helper/materials.h"
#include "scene/import/assimp/helper/objects.h"
#include "scene/import/assimp/messages.h"
#include "scene/import/common.h"
#include "util/files.h"
#include "util/os/process.h"

#include <algorithm>
#include <cstring>
#include <iostream>

namespace tandem::scene::assimp {
namespace {

void tell(util::Channel &host, Message kind, std::string_view text,
          const util::SharedMemory *attachment = nullptr) {
  constexpr std::size_t longest = 8192;
  std::string bytes = static_cast<char>(kind) + std::string(text.substr(0, longest));
  std::replace(bytes.begin(), bytes.end(), '\0', '?');
  bytes += '\0';
  while (!bytes.empty() && !host.is_closed()) {
    host.wait(true, 1);
    const std::size_t sent = host.send_some(bytes, attachment);
    attachment = sent > 0 ? nullptr : attachment;
    bytes.erase(0, sent);
  }
}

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
    const std::string bytes = scene_to_bytes(convert(source));
    source.scene.reset();
    const util::SharedMemory result(bytes.size());
    std::memcpy(result.bytes().data(), bytes.data(), bytes.size());
    tell(host, Message::Done, "", &result);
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
