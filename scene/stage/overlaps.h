// Finds the faces that lie on one another, by casting short rays through each. To keep the cost low
// where there are none, an object is searched only if a sample of its largest faces has some.
#pragma once

#include "scene/stage/face_tracer.h"

namespace tandem::scene {

struct Overlap {
  PlacedFace face;
  PlacedFace other;
  float clearance; // How far apart the two must be for rays to meet them in order.
  bool is_opposed; // They look in opposite directions.
  bool is_exact;   // They have the same corners.
};

// Of a mesh's triangle: at how many of its instances opposed faces cover the whole of it.
enum class Backing : std::uint8_t { None, Some, All };

struct Overlaps {
  std::vector<Overlap> pairs; // A pair may be there both ways round.
  // By mesh and triangle; empty for a mesh that was not searched.
  std::vector<std::vector<Backing>> backing;
  bool is_complete = true; // False if a mesh was too tangled to search.
};

// Of a mesh with very many instances, the first stand for the rest.
Overlaps find_overlaps(const Scene &scene, const FaceTracer &tracer);

} // namespace tandem::scene
