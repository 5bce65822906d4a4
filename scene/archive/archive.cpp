#include "scene/archive/archive.h"

#include "scene/archive/own_files.h"
#include "scene/archive/reader.h"
#include "scene/archive/stream.h"
#include "scene/archive/writer.h"

namespace tandem::scene {

Scene read_archive(const std::filesystem::path &path, util::Log &log) {
  archive::Input input(path);
  return read_scene(input, log);
}

Scene read_scene(archive::Source &source, util::Log &log) {
  const std::string name = source.place().file;
  Scene scene;
  scene.camera.place = source.place();
  archive::Reader(source, log).read_next(scene);
  source.require_end();
  try {
    validate(scene);
    archive::shut_out_other_files(scene);
  } catch (const util::InputError &error) {
    // Not all parts of a scene know their place.
    const bool has_place = std::string_view(error.what()).starts_with(name);
    throw util::InputError({has_place ? "" : name}, error.what());
  }
  return scene;
}

void write_archive(const std::filesystem::path &path, Scene scene, util::Log &log) {
  validate(scene);
  archive::take_in_files(scene, log);
  write_scene(path, scene);
}

void write_scene(const std::filesystem::path &path, const Scene &scene) {
  archive::Output output(path);
  archive::Writer(output, false).write_next(scene);
  output.finish();
}

std::string scene_to_bytes(const Scene &scene) {
  archive::Output output;
  archive::Writer(output, false).write_next(scene);
  return output.take();
}

Scene scene_from_bytes(std::string_view bytes, const util::Place &place, util::Log &log) {
  archive::Input input(bytes, place);
  Scene scene;
  scene.camera.place = place;
  archive::Reader(input, log).read_next(scene);
  return scene;
}

} // namespace tandem::scene
