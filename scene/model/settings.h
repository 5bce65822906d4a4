// How paths are traced. Defaults are those of Cycles.
#pragma once

namespace tandem::scene {

// Counts are floats, which hold every whole number up to here.
inline constexpr int max_samples = 1 << 24;

enum class LightStrategy { MultipleImportance, BsdfOnly, LightOnly };
// The Oren-Nayar models of Cycles 4.3 to 5.2, of 5.3, and of 4.2: see kernel/closure/oren_nayar.h.
enum class RoughDiffuse { DarkenedEon, Eon, Fujii };

struct Integrator {
  int samples = 128;
  int seed = 0;
  int min_bounces = 0;
  int max_bounces = 7; // Zero is direct light only.
  int max_diffuse_bounces = 7;
  int max_glossy_bounces = 7;
  int max_transmission_bounces = 7;
  int max_volume_bounces = 7;
  int min_transparent_bounces = 0;
  int max_transparent_bounces = 7;
  float clamp_direct = 0; // Zero turns a clamp off.
  float clamp_indirect = 10;
  LightStrategy strategy = LightStrategy::MultipleImportance;
  bool use_light_tree = true;
  float filter_glossy = 0;
  bool reflective_caustics = true;
  bool refractive_caustics = true;
  RoughDiffuse rough_diffuse = RoughDiffuse::DarkenedEon;
  bool cubic_bump_correction = false; // As in Cycles before 4.5: see bump_shadowing().
  bool widens_beams = false;          // As in Cycles since 5.2: see widen_beam().

  // Fast GI. From this bounce on, a ray sees the world times the factor unless something is near.
  int ambient_bounces = 0; // Zero: never.
  float ambient_factor = 1;
  float ambient_added = 0;    // White light on diffuse surfaces, where nothing is near.
  float ambient_distance = 0; // What counts as near, also for ambient occlusion. Zero: everything.
};

} // namespace tandem::scene
