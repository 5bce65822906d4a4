#include "import/materials/swatch.h"

#include "kernel/svm/surface.h"
#include "scene/stage/framing.h"
#include "support/rasters.h"
#include "util/files.h"

namespace tandem::test {

std::string Swatch::image_file(const util::Raster &image) const {
  const std::filesystem::path path = folder / "scratch";
  util::write_image(path, "png", image);
  return util::read_file(path);
}

Swatch &Swatch::embed(const std::string &file, const std::string &sampler) {
  const int image = add("images", fmt::format("{{'bufferView':{}}}", view(file)));
  add("textures", fmt::format("{{'source':{},'sampler':{}}}", image, add("samplers", sampler)));
  return *this;
}

Swatch &Swatch::texture(int width, int channels, const Octets &values, const std::string &sampler) {
  return embed(image_file(make_raster(width, channels, util::ChannelType::Byte, values)), sampler);
}

Swatch &Swatch::linked_texture(const std::string &uri) {
  add("textures", fmt::format("{{'source':{}}}", add("images", "{'uri':'" + uri + "'}")));
  return *this;
}

Swatch &Swatch::wear(const std::string &members, const std::string &more_attributes) {
  square(fmt::format(",'material':{}", add("materials", "{" + members + "}")), more_attributes);
  return *this;
}

Closures Swatch::closures(float u, float v) {
  const Compiled compiled(load());
  warnings.insert(warnings.end(), compiled.warnings.lines.begin(), compiled.warnings.lines.end());
  // A square's attributes are linear, so its first triangle can be extended over all of it.
  const Vector3 place = {2 * u - 1, 0, 1 - 2 * v};
  ShadingPoint point;
  const auto position = [&](float first, float second) {
    point_on_triangle(&compiled.view, {0, NO_INDEX}, first, second, MID_SHUTTER, &point);
    return point.position;
  };
  const Vector3 origin = position(0, 0);
  const Vector3 first = position(1, 0) - origin;
  const Vector3 second = position(0, 1) - origin;
  const float area = cross(first, second).y;
  position(cross(place - origin, second).y / area, cross(first, place - origin).y / area);
  point_face(&point, swatch_front);
  Closures result;
  shader_closures(&compiled.view, &point, true, &result);
  return result;
}

kernel::Features Swatch::features() {
  Scene scene = load();
  scene.film.filter = Filter::Box;
  scene.integrator.filter_glossy = 0;
  return Compiled(scene).flat.constants.features;
}

std::string extended(const std::string &name, const std::string &members) {
  return fmt::format("'extensions':{{'KHR_materials_{}':{{{}}}}}", name, members);
}

std::string unlit_with(const std::string &info) {
  return extended("unlit", "") + ",'pbrMetallicRoughness':{'baseColorTexture':" + info + "}";
}

Vector3 seen_from(Scene scene, Vector3 eye, uint samples) {
  scene.camera = probe_scene().camera;
  scene.camera.transform = looking(eye, -eye);
  set_world(scene, emission(1).with("color", splat3(1)));
  return render(scene, samples).front();
}

} // namespace tandem::test
