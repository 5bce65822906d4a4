#include "render/fallback/test_scene/parts.h"

namespace tandem::render::test_scene {
namespace {

using namespace kernel;
using Makers = std::vector<ShaderMaker>;

ShaderMaker diffuse() {
  return {"diffuse_bsdf", "BSDF"};
}

ShaderMaker colored_by(const char *type, const char *output, ShaderMaker::Values values = {}) {
  return diffuse().feed("color", type, output, values);
}

void add_node_tiles(Makers &tiles, Features features) {
  if ((features & FEATURE_MATH_NODES) != 0) {
    tiles.push_back(
        colored_by("hsv", "color", {{"hue", 0.3f}})
            .from("color", "mix_color", "result", {{"blend_type", "overlay"}, {"a", splat3(0.4f)}})
            .from("b", "vector_math", "vector", {{"math_type", "fraction"}})
            .from("vector1", "geometry", "position"));
  }
  if ((features & FEATURE_PATTERNS) != 0) {
    tiles.push_back(colored_by("noise_texture", "fac", {{"detail", 1.0f}})
                        .from("vector", "voronoi_texture", "position"));
  }
  if ((features & FEATURE_RARE_PATTERNS) != 0) {
    tiles.push_back(
        colored_by("voronoi_texture", "color", {{"dimensions", "2D"}, {"feature", "smooth_f1"}}));
  }
  if ((features & FEATURE_SURFACE_NODES) != 0) {
    tiles.push_back(colored_by("layer_weight", "facing")
                        .feed("normal", "bump", "normal", {{"distance", 0.5f}})
                        .from("height", "image_texture", "color", {{"filename", image_name}}));
  }
  if ((features & FEATURE_IMAGE_MODES) != 0) {
    tiles.push_back(colored_by("image_texture", "color",
                               {{"filename", image_name}, {"interpolation", "cubic"}}));
  }
  if ((features & FEATURE_SKY) != 0) {
    tiles.push_back(colored_by(
        "ies_light", "fac", {{"ies", "TILT=NONE\n1 -1 1 3 1 1 2 0 0 0 1 1 1 0 90 180 0 3 9 5"}}));
  }
  if ((features & FEATURE_PATH_STATE) != 0) {
    tiles.push_back(colored_by("light_path", "is_camera_ray"));
  }
  if ((features & FEATURE_OCCLUSION) != 0) {
    tiles.push_back(colored_by("ambient_occlusion", "color", {{"samples", 2}, {"distance", 3.0f}}));
  }
  if ((features & FEATURE_PROBES) != 0) {
    tiles.push_back(colored_by("raycast", "hit_distance", {{"length", 0.9f}})
                        .from("direction", "bevel", "bevel", {{"samples", 1}}));
    tiles.push_back(colored_by("raycast", "attribute_color", {{"attribute", "uv"}})
                        .from("direction", "combine_xyz", "vector", {{"z", -1.0f}}));
  }
}

void add_closure_tiles(Makers &tiles, Features features) {
  if ((features & FEATURE_LAYERS) != 0) {
    tiles.push_back((features & FEATURE_MANY_LOBES) != 0 ? ShaderMaker("principled_bsdf", "BSDF")
                                                               .set("coat_weight", 1.0f)
                                                               .set("sheen_weight", 1.0f)
                                                               .set("transmission_weight", 0.3f)
                                                         : ShaderMaker("sheen_bsdf", "BSDF"));
  }
  if ((features & FEATURE_RARE_CLOSURES) != 0) {
    tiles.push_back(ShaderMaker("add_closure", "closure")
                        .feed("closure1", "metallic_bsdf", "BSDF",
                              {{"distribution", "beckmann"}, {"thin_film_thickness", 300.0f}})
                        .feed("closure2", "diffuse_bsdf", "BSDF",
                              {{"roughness", 1.0f}, {"color", splat3(0.3f)}}));
  }
  if ((features & FEATURE_SPECIAL_TRANSMISSION) != 0) {
    tiles.push_back(
        ShaderMaker("mix_closure", "closure")
            .feed("closure1", "ray_portal_bsdf", "BSDF", {{"direction", Vector3{0, 1, 1}}})
            .feed("closure2", "principled_bsdf", "BSDF",
                  {{"transmission_weight", 0.7f}, {"transmission_dispersion_scale", 1.0f}}));
    tiles.push_back(ShaderMaker("principled_bsdf", "BSDF")
                        .set("transmission_weight", 0.7f)
                        .set("thin_wall", 1.0f));
  }
  if ((features & FEATURE_HAIR) != 0) {
    const ShaderMaker hair = ShaderMaker("principled_hair_bsdf", "BSDF").set("aspect_ratio", 1.0f);
    tiles.push_back(hair);
    tiles.push_back(ShaderMaker(hair).set("model", "Chiang"));
    tiles.emplace_back("hair_bsdf", "BSDF");
  }
}

void add_solids(Scene &scene, Features features) {
  if ((features & FEATURE_SUBSURFACE) != 0) {
    ShaderMaker wax("subsurface_scattering", "BSSRDF");
    wax.set("scale", 40.0f);
    add_octahedron(scene, {-2.4f, 1.4f, 1}, wax, 0.8f);
    if ((features & FEATURE_BURLEY) != 0) {
      add_octahedron(scene, {0, 1.8f, 1}, wax.set("method", "burley").set("scale", 10.0f), 0.6f);
    }
  }
  if ((features & FEATURE_VOLUMES) != 0) {
    add_octahedron(scene, {-0.4f, -1.4f, 2},
                   ShaderMaker("scatter_volume", "volume", "volume").set("anisotropy", 0.4f), 0.8f);
  }
  if ((features & FEATURE_TRACKING) != 0) {
    add_octahedron(scene, {0.5f, -1.2f, 2},
                   ShaderMaker("principled_volume", "volume", "volume").checkered("color"), 0.8f);
  }
  if ((features & FEATURE_VISIBILITY) != 0) {
    add_octahedron(scene, {1.8f, -1, 2}, diffuse(), 0.6f);
    scene.objects.back().hidden_from = RAY_CAMERA;
  }
}

} // namespace

void add_materials(Scene &scene, Features features) {
  Makers tiles;
  add_node_tiles(tiles, features);
  add_closure_tiles(tiles, features);
  // In two rows, in front of the other things.
  const float width = std::min(1.0f, 12 / static_cast<float>(tiles.size() + 1));
  for (std::size_t i = 0; i < tiles.size(); i++) {
    const std::size_t column = i / 2;
    const Vector3 corner = {width * static_cast<float>(column) - 2.5f, i % 2 == 0 ? -2.1f : -1.2f,
                            0.15f};
    add_quad(scene, corner, {width, 0, 0}, {0, 0.9f, 0}, tiles[i]);
  }
  add_solids(scene, features);
}

} // namespace tandem::render::test_scene
