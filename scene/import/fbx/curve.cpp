#include "scene/import/fbx/curve.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tandem::scene::fbx {
namespace {

// A key's flags.
constexpr std::uint32_t key_steps = 0x2;
constexpr std::uint32_t key_is_cubic = 0x8;
constexpr std::uint32_t key_steps_at_once = 0x100;
constexpr std::uint32_t key_has_slopes = 0x400;
constexpr std::uint32_t key_never_overshoots = 0x4000;
constexpr std::array<std::uint32_t, 2> key_is_weighted = {0x1000000, 0x2000000};

std::uint32_t bits_in(double number) {
  return std::abs(number) < 0x1p32 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(number))
                                   : 0;
}

double bezier(double a, double b, double c, double d, double t) {
  const double s = 1 - t;
  return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

} // namespace

Curve::Curve(double constant) : keys_{{.value = constant}} {}

Curve::Curve(Document &document, const Element &curve, const Clock &clock)
    : take_length_(clock.length) {
  const Record &record = *curve.record;
  document.spend(record.children.size(), sizeof(Record));
  const std::vector<double> ticks = document.numbers(record["KeyTime"]);
  const std::vector<double> values = document.numbers(record["KeyValueFloat"]);
  document.spend(ticks.size(), sizeof(Key));
  for (std::size_t i = 0; i < std::min(ticks.size(), values.size()); i++) {
    keys_.push_back(
        {static_cast<float>((ticks[i] - clock.start) / clock.ticks_a_second), values[i]});
  }
  read_tangents(document, record);
  float latest = -FAR_AWAY;
  const auto is_unusable = [&](const Key &key) {
    const bool is_usable = key.time >= latest && key.time < FAR_AWAY &&
                           kernel::is_finite(static_cast<float>(key.value));
    latest = is_usable ? key.time : latest;
    return !is_usable;
  };
  if (std::erase_if(keys_, std::ref(is_unusable)) > 0) {
    document.warn("keys that are NaN, infinite or out of order are left out");
  }
  for (std::size_t i = 0; i < keys_.size(); i++) {
    if ((keys_[i].flags & (key_is_cubic | key_has_slopes)) == key_is_cubic) {
      // In place of a slope, such a key has a bias or a tension.
      if (keys_[i].slopes[0] != 0) {
        document.warn("the bias and tension of keys are ignored; export the animation baked");
      }
      keys_[i].slopes[0] = automatic_slope(i);
      if (i > 0) {
        keys_[i - 1].slopes[1] = keys_[i].slopes[0];
      }
    }
  }
  for (std::size_t end = 0; end < ends_.size(); end++) {
    const Record &rule = record[end == 0 ? "Pre-Extrapolation" : "Post-Extrapolation"];
    if (rule && varies() && keys_.back().time > keys_[0].time) {
      const double count = rule["Repetition"].value().number().value_or(-1);
      ends_[end] = {rule["Type"].text(), count >= 0 ? count : HUGE_VAL};
    }
  }
}

// Runs of keys share their flags and four numbers: two slopes, two weights in one, and speeds.
void Curve::read_tangents(Document &document, const Record &curve) {
  const std::vector<double> flags = document.numbers(curve["KeyAttrFlags"]);
  const std::vector<double> lengths = document.numbers(curve["KeyAttrRefCount"]);
  const std::vector<double> data = document.numbers(curve["KeyAttrDataFloat"]);
  const bool has_bits = document.is_text() && document.version() >= 7200;
  const auto datum = [&](std::size_t i) {
    const float number =
        has_bits ? std::bit_cast<float>(bits_in(data[i])) : static_cast<float>(data[i]);
    return kernel::is_finite(number) ? number : 0.0f;
  };
  auto key = keys_.begin();
  for (std::size_t run = 0; run < std::min({flags.size(), lengths.size(), data.size() / 4});
       run++) {
    for (std::uint32_t i = 0; i < bits_in(lengths[run]) && key != keys_.end(); i++, ++key) {
      key->flags = bits_in(flags[run]);
      for (std::size_t end = 0; end < 2; end++) {
        key->slopes[end] = datum(4 * run + end);
        if ((key->flags & key_is_weighted[end]) != 0) {
          const auto both = std::bit_cast<std::uint32_t>(datum(4 * run + 2));
          key->weights[end] = std::min((both >> (16 * end) & 0xffffU) / 1e4, 1.0);
        }
      }
    }
  }
}

// Catmull and Rom's, limited as by Fritsch and Carlson (1980) if the key asks.
double Curve::automatic_slope(std::size_t key) const {
  const auto slope = [&](std::size_t from, std::size_t to) {
    const double seconds = double{keys_[to].time} - keys_[from].time;
    return seconds > 0 ? (keys_[to].value - keys_[from].value) / seconds : 0.0;
  };
  const std::size_t before = key > 0 ? key - 1 : key;
  const std::size_t after = key + 1 < keys_.size() ? key + 1 : key;
  if ((keys_[key].flags & key_never_overshoots) == 0) {
    return slope(before, after);
  }
  const double in = slope(before, key);
  const double out = slope(key, after);
  const double steepest = in * out > 0 ? 3 * std::min(std::abs(in), std::abs(out)) : 0;
  return std::clamp(slope(before, after), -steepest, steepest);
}

bool Curve::varies() const {
  return std::ranges::any_of(keys_, [&](const Key &key) { return key.value != keys_[0].value; });
}

double Curve::at(float time) const {
  const Key &first = keys_.front();
  const Key &last = keys_.back();
  const bool is_after = time > last.time;
  const auto &[type, repetitions] = ends_[is_after ? 1 : 0];
  if (!is_after && time >= first.time) {
    return between_keys(time);
  }
  const Key &end = is_after ? last : first;
  const double way = is_after ? 1 : -1;
  const double beyond = std::abs(double{time} - end.time);
  if (type == "K") {
    return end.value + way * beyond * end.slopes[0];
  }
  if ((type != "R" && type != "M" && type != "A") || repetitions == 0) {
    return end.value;
  }
  const double period = double{last.time} - first.time;
  const double cycles = std::min(beyond / period, repetitions);
  const double begun = std::ceil(cycles);
  const double share = cycles - (begun - 1);
  const bool is_mirrored = type == "M" && std::fmod(begun, 2) == 1;
  const double within = first.time + period * (is_after != is_mirrored ? share : 1 - share);
  return between_keys(static_cast<float>(within)) +
         (type == "A" ? way * begun * (last.value - first.value) : 0);
}

double Curve::between_keys(float time) const {
  const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
  if (next == keys_.begin()) {
    return next->value;
  }
  const Key &key = next[-1];
  if (next == keys_.end() || time == key.time) {
    return key.value;
  }
  if ((key.flags & key_steps) != 0) {
    return (key.flags & key_steps_at_once) != 0 ? next->value : key.value;
  }
  const double seconds = double{next->time} - key.time;
  const double share = (double{time} - key.time) / seconds;
  if ((key.flags & key_is_cubic) == 0) {
    return std::lerp(key.value, next->value, share);
  }
  // Weights bend time too. Bisection finds the place on the curve.
  double along = share;
  if ((key.flags & (key_is_weighted[0] | key_is_weighted[1])) != 0) {
    along = 0.5;
    for (int halving = 2; halving < 30; halving++) {
      const bool is_past = bezier(0, key.weights[0], 1 - key.weights[1], 1, along) > share;
      along += std::ldexp(is_past ? -1.0 : 1.0, -halving);
    }
  }
  return bezier(key.value, key.value + key.slopes[0] * key.weights[0] * seconds,
                next->value - key.slopes[1] * key.weights[1] * seconds, next->value, along);
}

void Curve::add_times(bool is_bent, std::vector<float> &times) const {
  const auto divide = [&](double from, double to, int max_steps) {
    constexpr double finest_step = 1.0 / 120; // It meets every frame at 24, 30 and 60 a second.
    const double step = finest_step * std::ceil((to - from) / (finest_step * max_steps));
    const double first = from < to ? std::ceil(from / step) : 0;
    for (int count = 0; from < to && count < max_steps && (first + count) * step < to; count++) {
      times.push_back(static_cast<float>((first + count) * step));
    }
  };
  constexpr double longest_frame = 1.0 / 23;
  constexpr int max_steps_between_keys = 4096;
  constexpr int max_steps_beyond_keys = 1 << 16;
  for (std::size_t i = 0; i < keys_.size(); i++) {
    const Key &key = keys_[i];
    const Key &next = keys_[std::min(i + 1, keys_.size() - 1)];
    const bool is_cubic = (key.flags & key_is_cubic) != 0;
    const bool moves = next.value != key.value || (is_cubic && key.slopes != std::array{0.0, 0.0});
    times.push_back(key.time);
    if ((key.flags & key_steps) != 0) {
      times.push_back((key.flags & key_steps_at_once) != 0 ? std::nextafter(key.time, next.time)
                                                           : std::nextafter(next.time, key.time));
    } else if (moves && (is_cubic || is_bent) && next.time - key.time > longest_frame) {
      divide(key.time, next.time, max_steps_between_keys);
    }
  }
  if (ends_[0].type != "C") {
    divide(0, keys_.front().time, max_steps_beyond_keys);
  }
  if (ends_[1].type != "C") {
    divide(keys_.back().time, take_length_, max_steps_beyond_keys);
    times.push_back(take_length_);
  }
}

} // namespace tandem::scene::fbx
