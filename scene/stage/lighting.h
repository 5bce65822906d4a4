// Gives a scene the light that it lacks, or that the user asks for.
#pragma once

#include "scene/stage/light_plan.h"
#include "util/log.h"

namespace tandem::scene {

struct AddedLight {
  std::string description; // In a few words; empty if the scene is lit as its file says.
  bool has_environment = false;
  // The world's texture nodes, each with the rotation from the world to its image.
  std::vector<std::pair<NodeId, Matrix>> skies;
  std::vector<std::pair<Index, Matrix>> lamps;

  // Puts all of it where `turn` takes it from its first place.
  void turn(Scene &scene, const Matrix &turn) const;
  void turn_skies(ShaderGraph &world, const Matrix &turn) const;
  // Whether the second of two states of the world's shader still has them, turned as in the first.
  [[nodiscard]] bool has_same_skies(const ShaderGraph &before, const ShaderGraph &after) const;
};

// The camera must be in place. `from_stage` turns the subject's axes into the world's.
// `tracer` spares building another, and may be null.
AddedLight light_scene(Scene &scene, const LightPlan &plan, const FaceTracer *tracer,
                       const Outline &subject, const Matrix &from_stage, util::Log &log);

// What a stage calls the image of an environment's file.
inline constexpr const char *environment_image = "/\nenvironment";

// A scene of nothing but that world: "studio", "none", or for any other name `environment_image`,
// which it does not hold.
Scene only_environment(const std::string &name, float strength, float rotation);

// A wide matt floor that the subject stands on.
void add_ground(Scene &scene, const Outline &subject, const Matrix &from_stage, util::Log &log);

} // namespace tandem::scene
