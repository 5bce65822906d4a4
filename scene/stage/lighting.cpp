#include "scene/stage/lighting.h"

#include "scene/stage/framing.h"
#include "scene/stage/own_light.h"
#include "util/image/decode.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tandem::scene {
namespace {

constexpr float usual_sun_elevation = 0.7f;
constexpr float sun_beside_camera = -0.8f;
// A camera is indoors if this share of its surroundings is surfaces.
constexpr float min_enclosure = 0.7f;
// A room that would need more than this times daylight is lit from inside.
constexpr float max_gain = 60;

// The names cannot be those of files.
constexpr const char *sky_image = "/\nbuilt-in sky";
constexpr const char *backdrop_image = "/\nbuilt-in backdrop";

Index append_shader(Scene &scene, const char *name, const char *type, const char *output,
                    const char *input, const SocketValue &value) {
  ShaderGraph &graph = scene.shaders.emplace_back(Shader{.name = name}).graph;
  const NodeId node = graph.add(type);
  graph.set(node, input, value);
  graph.connect(node, output, ShaderGraph::output, "surface");
  return static_cast<Index>(scene.shaders.size() - 1);
}

Light &append_lamp(Scene &scene, const Matrix &transform, Vector3 strength) {
  Light &lamp = scene.lights.emplace_back();
  lamp.shader = append_shader(scene, "built-in lamp", "emission", "emission", "strength", 1.0f);
  scene.shaders.back().graph.set(1, "color", Vector3{1, 1, 1});
  lamp.transform = transform;
  lamp.strength = strength;
  lamp.visible_to_bounces = true;
  return lamp;
}

// About X, then Y, then Z.
Vector3 euler_angles(const Matrix &rotation) {
  const auto &m = rotation.rows;
  const double level = std::hypot(m[0][0], m[1][0]);
  const bool locked = level < 1e-6;
  return {static_cast<float>(locked ? std::atan2(-m[1][2], m[1][1]) : std::atan2(m[2][1], m[2][2])),
          static_cast<float>(std::atan2(-m[2][0], level)),
          static_cast<float>(locked ? 0.0 : std::atan2(m[1][0], m[0][0]))};
}

// What the world's own shader gave to its surface is replaced; its volume stays.
NodeId show_in_world(Scene &scene, const std::string &image, const Matrix &to_image, float strength,
                     AddedLight &added) {
  ShaderGraph &graph = scene.shaders[world_shader].graph;
  const NodeId background = graph.add("background_shader");
  graph.set(background, "strength", strength);
  graph.connect(background, "background", ShaderGraph::output, "surface");
  scene.world = {.importance_sampled = strength > 0};
  if (strength > 0) {
    const NodeId texture = graph.add("environment_texture");
    graph.set(texture, "filename", image);
    graph.set(texture, "tex_mapping.type", std::string("vector"));
    graph.set(texture, "tex_mapping.rotation", euler_angles(to_image));
    graph.connect(texture, "color", background, "color");
    added.skies.emplace_back(texture, to_image);
  }
  return background;
}

// Takes two nodes from show_in_world().
void show_to_camera(Scene &scene, NodeId seen, NodeId to_other_rays) {
  ShaderGraph &graph = scene.shaders[world_shader].graph;
  const NodeId mix = graph.add("mix_closure");
  graph.connect(graph.add("light_path"), "is_camera_ray", mix, "fac");
  graph.connect(to_other_rays, "background", mix, "closure1");
  graph.connect(seen, "background", mix, "closure2");
  graph.connect(mix, "closure", ShaderGraph::output, "surface");
}

// The camera sees only the backdrop.
void show_studio(Scene &scene, const Sky &sky, const Matrix &to_sky, float strength,
                 float backdrop_gain, AddedLight &added) {
  scene.images[sky_image] = paint_sky(sky, to_sky);
  const NodeId lit = show_in_world(scene, sky_image, {}, strength, added);
  scene.images[backdrop_image] = paint_sky(studio_backdrop, to_sky);
  show_to_camera(scene, show_in_world(scene, backdrop_image, {}, strength * backdrop_gain, added),
                 lit);
}

class Lighter {
public:
  Lighter(Scene &scene, const LightPlan &plan, const FaceTracer *tracer, const Outline &subject,
          const Matrix &from_stage, util::Log &log)
      : scene_(scene), setup_(scene.setup), plan_(plan), tracer_(tracer), subject_(subject),
        from_stage_(from_stage), to_stage_(*from_stage.inverse()), log_(log),
        camera_azimuth_(camera_azimuth(scene, from_stage)),
        sun_azimuth_(setup_.sun_azimuth.value_or(camera_azimuth_ + sun_beside_camera)),
        sun_elevation_(setup_.sun_elevation.value_or(usual_sun_elevation)) {}

  AddedLight light() {
    const std::size_t own_lamps = scene_.lights.size();
    if (plan_.lamps_are_unitless) {
      added_.emplace_back("its lamps taken as unitless");
    }
    std::string environment = setup_.environment;
    if (environment.empty() && setup_.needs_world && (plan_.lamps_are_dim || !has_lamps(scene_))) {
      environment = meter_room() || setup_.sun ? "daylight" : "studio";
    } else if (environment == "daylight") {
      meter_room();
    }
    if (!environment.empty()) {
      set_environment(environment);
      result_.has_environment = true;
    } else if (setup_.environment_strength != 1 || setup_.environment_rotation != 0) {
      log_.warn("the scene has its own light and no environment was chosen, so the environment's "
                "strength and rotation have no effect");
    }
    if (setup_.sun || (environment == "daylight" && !is_sealed_)) {
      add_sun(environment == "daylight");
    }
    if (plan_.has_cutaway) {
      added_.emplace_back("let in through the near walls");
    }
    if (plan_.lamps_are_dim) {
      added_.emplace_back("since its own lamps leave it dark");
    }
    for (std::size_t i = own_lamps; i < scene_.lights.size(); i++) {
      result_.lamps.emplace_back(static_cast<Index>(i), scene_.lights[i].transform);
    }
    result_.description = util::join(added_, ", ");
    return result_;
  }

private:
  [[nodiscard]] Vector3 to_sun() const {
    return direction_from_angles(sun_azimuth_, sun_elevation_);
  }

  // If the camera is indoors, brings the sun to the windows and brightens the day to suit.
  bool meter_room() {
    const Vector3 eye = to_stage_.apply(scene_.camera.transform.column(3));
    const Bounds &bounds = subject_.bounds;
    if (plan_.has_cutaway || !(max_component(fmax(bounds.low - eye, eye - bounds.high)) < 0)) {
      return false;
    }
    std::optional<FaceTracer> own_tracer;
    const LightMeter meter(scene_, tracer_ != nullptr ? *tracer_ : own_tracer.emplace(scene_),
                           subject_.size());
    if (meter.enclosure() < min_enclosure) {
      return false;
    }
    if (!setup_.sun_azimuth) {
      find_windows(meter);
    }
    const Sky sky = daylight_sky(to_sun());
    const float reading = meter.under_sky([&](Vector3 way) { return sky(to_stage_.apply(way)); }) +
                          meter.under_sun(from_stage_.apply(to_sun())) * sunlight(to_sun()).y;
    is_sealed_ = reading == 0 && setup_.environment.empty();
    if (reading * max_gain > good_reading) {
      gain_ = std::max(good_reading / reading, 1.0f);
    } else if (setup_.environment.empty() && !shines_enough(meter)) {
      add_lamp_at_camera(meter.subject_distance());
    }
    return true;
  }

  void find_windows(const LightMeter &meter) {
    constexpr int azimuths = 16;
    float most = 0;
    for (const float elevation : {0.45f, 0.7f}) {
      for (int i = 0; i < azimuths; i++) {
        const float azimuth = TWO_PI * (static_cast<float>(i) + 0.5f) / azimuths;
        const float reading =
            meter.under_sun(from_stage_.apply(direction_from_angles(azimuth, elevation)));
        if (reading > most) {
          most = reading;
          sun_azimuth_ = azimuth;
          sun_elevation_ = elevation;
        }
      }
    }
  }

  [[nodiscard]] bool shines_enough(const LightMeter &meter) const {
    return !plan_.lamps_are_dim && !is_dim(under_own_light(scene_, meter));
  }

  void add_lamp_at_camera(float distance) {
    // About half of the light in a closed room has bounced.
    const float direct = PI * good_reading / 2;
    const float power = 4 * PI * distance * distance * direct * setup_.environment_strength;
    append_lamp(scene_, Matrix::translation(scene_.camera.transform.column(3)),
                kernel::splat3(power));
    added_.emplace_back("a lamp at the camera");
  }

  void set_environment(const std::string &name) {
    const Matrix to_sky = Matrix::rotation(-setup_.environment_rotation, {0, 0, 1}) * to_stage_;
    const float strength = setup_.environment_strength * gain_;
    if (name == "none") {
      show_in_world(scene_, "", {}, 0, result_);
    } else if (name == "studio") {
      show_studio(scene_, studio_sky(camera_azimuth_, plan_.is_from_below), to_sky, strength,
                  plan_.backdrop_gain, result_);
    } else if (name == "daylight") {
      scene_.images[sky_image] = paint_sky(daylight_sky(to_sun()), to_sky);
      show_in_world(scene_, sky_image, {}, strength, result_);
    } else {
      // A texture that cannot be read only warns, but this the user asked for.
      const auto embedded = scene_.files.find(name);
      scene_.images[environment_image] = embedded != scene_.files.end()
                                             ? util::decode_image(embedded->second, name)
                                             : util::read_image(name);
      show_in_world(scene_, environment_image, to_sky, strength, result_);
    }
    added_.push_back(name == "none" ? "no environment"
                     : gain_ > 1
                         ? fmt::format("{}, {:.2g} times as bright for an interior", name, gain_)
                         : name);
  }

  // Daylight's sun goes with its sky.
  void add_sun(bool of_daylight) {
    constexpr float sun_diameter = 0.02f;
    if (!plan_.lamps_are_dim &&
        std::ranges::count(scene_.lights, LightType::Sun, &Light::type) > 0) {
      log_.warn("the scene has a sun already, and now gets a second; to change the first, set its "
                "strength or transform instead");
    }
    const Matrix turn =
        Matrix::rotation(of_daylight ? setup_.environment_rotation : 0.0f, {0, 0, 1});
    const float strength =
        setup_.sun_strength * (of_daylight ? setup_.environment_strength * gain_ : 1.0f);
    Light &sun = append_lamp(scene_, from_stage_ * turn * looking({0, 0, 0}, to_sun()),
                             sunlight(to_sun()) * strength);
    sun.type = LightType::Sun;
    sun.sun_angle = sun_diameter;
    if (!of_daylight) {
      added_.emplace_back("a sun");
    }
  }

  Scene &scene_;
  const Setup &setup_;
  const LightPlan &plan_;
  const FaceTracer *tracer_;
  const Outline &subject_;
  Matrix from_stage_;
  Matrix to_stage_;
  util::Log &log_;
  float camera_azimuth_;
  float sun_azimuth_;
  float sun_elevation_;
  float gain_ = 1;
  bool is_sealed_ = false; // A sun would only take samples from the lights inside.
  std::vector<std::string> added_;
  AddedLight result_;
};

} // namespace

void AddedLight::turn_skies(ShaderGraph &world, const Matrix &turn) const {
  for (const auto &[node, to_image] : skies) {
    world.set(node, "tex_mapping.rotation",
              euler_angles(to_image * turn.inverse().value_or(Matrix{})));
  }
}

bool AddedLight::has_same_skies(const ShaderGraph &before, const ShaderGraph &after) const {
  return std::ranges::all_of(skies, [&](const auto &sky) {
    const Node &old = before.nodes()[sky.first];
    if (sky.first >= after.nodes().size() || after.nodes()[sky.first].type != old.type) {
      return false;
    }
    const std::size_t input = find_socket(old.type->inputs, "tex_mapping.rotation").value_or(0);
    return is_zero(std::get<Vector3>(old.values[input]) -
                   std::get<Vector3>(after.nodes()[sky.first].values[input]));
  });
}

void AddedLight::turn(Scene &scene, const Matrix &turn) const {
  turn_skies(scene.shaders[world_shader].graph, turn);
  for (const auto &[lamp, transform] : lamps) {
    scene.lights.at(lamp).transform = turn * transform;
  }
}

AddedLight light_scene(Scene &scene, const LightPlan &plan, const FaceTracer *tracer,
                       const Outline &subject, const Matrix &from_stage, util::Log &log) {
  return Lighter(scene, plan, tracer, subject, from_stage, log).light();
}

Scene only_environment(const std::string &name, float strength, float rotation) {
  Scene scene;
  AddedLight added;
  const Matrix to_sky = Matrix::rotation(-rotation, {0, 0, 1});
  if (name == "studio") {
    show_studio(scene, studio_sky(0, false), to_sky, strength, 1, added);
  } else {
    show_in_world(scene, environment_image, to_sky, name == "none" ? 0 : strength, added);
  }
  return scene;
}

void add_ground(Scene &scene, const Outline &subject, const Matrix &from_stage, util::Log &log) {
  // Rings keep the triangles under the subject small, and so the points on them precise.
  constexpr Index rings = 4;
  Mesh mesh;
  mesh.slots = {
      {append_shader(scene, "ground", "diffuse_bsdf", "BSDF", "color", kernel::splat3(0.4f))}};
  mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
  float reach = subject.size();
  for (Index ring = 0; ring < rings; ring++, reach *= 6) {
    mesh.positions.insert(
        mesh.positions.end(),
        {{-reach, -reach, 0}, {reach, -reach, 0}, {reach, reach, 0}, {-reach, reach, 0}});
    for (Index side = 0; side < 4 && ring > 0; side++) {
      const Index from = 4 * ring + side;
      const Index to = 4 * ring + (side + 1) % 4;
      mesh.triangles.insert(mesh.triangles.end(), {{from, to, to - 4}, {from, to - 4, from - 4}});
    }
  }
  // A hair lower, since the subject may have a floor of its own.
  const float height =
      (subject.points.empty() ? 0.0f : subject.bounds.low.z) - 1e-4f * subject.size();
  if (from_stage.inverse()->apply(scene.camera.transform.column(3)).z <= height) {
    log.warn("the camera is under the ground; if the scene lies on its side, say which way is up");
  }
  const Vector3 center = subject.center();
  scene.objects.push_back(
      {.mesh = static_cast<Index>(scene.meshes.size()),
       .transform = from_stage * Matrix::translation({center.x, center.y, height}),
       .catches_shadows = scene.setup.ground_catches_shadows,
       .name = "ground"});
  scene.meshes.push_back(std::move(mesh));
}

} // namespace tandem::scene
