// One number through time: Bezier segments between keys.
#pragma once

#include "scene/import/fbx/document.h"

#include <cmath>

namespace tandem::scene::fbx {

// A take's own time, which counts in seconds from its start.
struct Clock {
  double start = 0; // In ticks.
  double ticks_a_second = 1;
  float length = 0; // Zero if the file does not say.
};

class Curve {
public:
  Curve() = default;
  explicit Curve(double constant);
  Curve(Document &document, const Element &curve, const Clock &clock);

  [[nodiscard]] bool is_empty() const { return keys_.empty(); }
  [[nodiscard]] bool varies() const;
  [[nodiscard]] double at(float time) const;
  // Appends times between which it is as good as straight. With `is_bent`, its straight parts are
  // divided too, since what it drives does not follow in proportion.
  void add_times(bool is_bent, std::vector<float> &times) const;

private:
  struct Key {
    float time = 0;
    double value = 0;
    // The rest are of the part from here to the next key.
    std::uint32_t flags = 0;
    std::array<double, 2> slopes = {0, 0};
    std::array<double, 2> weights = {1.0 / 3, 1.0 / 3};
  };

  // What it does before its first key, or after its last.
  struct Extrapolation {
    // Constant, keeping its slope, repeated, mirrored, or repeated and accumulating.
    std::string_view type = "C";
    double repetitions = HUGE_VAL;
  };

  [[nodiscard]] double between_keys(float time) const;
  void read_tangents(Document &document, const Record &curve);
  [[nodiscard]] double automatic_slope(std::size_t key) const;

  std::vector<Key> keys_;
  std::array<Extrapolation, 2> ends_;
  float take_length_ = 0;
};

} // namespace tandem::scene::fbx
