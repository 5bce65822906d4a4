#include "scene/shader/nodes/lighting/photometry.h"

#include "util/error.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace tandem::scene {
namespace {

enum PhotometricType { TypeC = 1, TypeB = 2, TypeA = 3 };

// The numbers after the header, whose division into lines means nothing.
class Numbers {
public:
  // Files from DOS end in Control-Z.
  explicit Numbers(std::string_view text) : words_(util::split(text, " \t\r\n\f,;\x1a")) {}

  float next(const char *what) {
    if (position_ == words_.size()) {
      throw util::Error(fmt::format("it ends before {}", what));
    }
    const std::string_view word = words_[position_++];
    const auto number = util::parse_number<double>(word.substr(word[0] == '+' ? 1 : 0));
    if (!number || !(std::abs(*number) < 1e12)) {
      throw util::Error(fmt::format("it has '{:.20}' in place of {}", word, what));
    }
    return static_cast<float>(*number);
  }

  std::size_t next_count(const char *what, std::size_t least) {
    const float count = next(what);
    if (count < static_cast<float>(least) || count != std::floor(count)) {
      throw util::Error(fmt::format("it has {} as {}", count, what));
    }
    return static_cast<std::size_t>(count);
  }

  std::vector<float> next_list(std::size_t count, const char *what) {
    std::vector<float> list;
    while (list.size() < count) {
      list.push_back(next(what));
    }
    return list;
  }

  std::vector<float> next_angles(std::size_t count, const char *kind) {
    std::vector<float> angles = next_list(count, fmt::format("the last {} angle", kind).c_str());
    if (!std::is_sorted(angles.begin(), angles.end())) {
      throw util::Error(fmt::format("its {} angles do not rise", kind));
    }
    return angles;
  }

  [[nodiscard]] bool has_another() const {
    return position_ < words_.size() && util::parse_number<double>(words_[position_]);
  }

private:
  std::vector<std::string> words_;
  std::size_t position_ = 0;
};

// Tilt tells how a lamp's output changes as it is turned, which Cycles leaves out too.
Numbers numbers_after_tilt(std::string_view file) {
  // Dropping zero bytes turns UTF-16 into ASCII, which is all that matters here.
  std::string text = util::lower_case(file);
  std::erase(text, '\0');
  // The header may speak of tilt too, but the numbers cannot. XML may have joined the lines.
  for (std::size_t at = text.rfind("tilt"); at != std::string::npos && !text.empty();) {
    const std::size_t sign = text.find_first_not_of(" \t", at + 4);
    if (sign != std::string::npos && text[sign] == '=') {
      const std::size_t value = std::min(text.find_first_not_of(" \t", sign + 1), text.size());
      const bool included = text.compare(value, 7, "include") == 0;
      const bool one_word = included || text.compare(value, 4, "none") == 0;
      const std::size_t end = text.find_first_of(one_word ? " \t\r\n" : "\r\n", value);
      Numbers numbers(std::string_view(text).substr(std::min(end, text.size())));
      if (included) {
        numbers.next("the lamp's geometry");
        numbers.next_list(2 * numbers.next_count("the number of tilt angles", 0), "the tilt's end");
      }
      return numbers;
    }
    at = at > 0 ? text.rfind("tilt", at - 1) : std::string::npos;
  }
  throw util::Error("it has no line that starts with TILT=");
}

bool is_near(float angle, float other) {
  return std::abs(angle - other) < 1e-4f;
}

void turn_planes(Photometry &data, float degrees) {
  for (PhotometricPlane &plane : data.planes) {
    plane.azimuth += degrees;
  }
}

// Adds the mirror image of the planes in the last one.
void unfold(Photometry &data) {
  const float mirror = data.planes.back().azimuth;
  for (std::size_t i = data.planes.size() - 1; i-- > 0;) {
    data.planes.push_back({2 * mirror - data.planes[i].azimuth, data.planes[i].candelas});
  }
}

void reverse_planes(Photometry &data) {
  std::reverse(data.planes.begin(), data.planes.end());
  for (PhotometricPlane &plane : data.planes) {
    plane.azimuth = -plane.azimuth;
  }
}

// Types A and B may leave out the angles below zero, which are then the same as those above.
void unfold_about_zero(Photometry &data) {
  if (is_near(data.planes[0].azimuth, 0)) {
    reverse_planes(data);
    unfold(data);
  }
}

Photometry transposed(const Photometry &data) {
  Photometry result;
  for (const float angle : data.polar_angles) {
    result.planes.push_back({angle, {}});
  }
  for (const PhotometricPlane &plane : data.planes) {
    result.polar_angles.push_back(plane.azimuth);
    for (std::size_t i = 0; i < plane.candelas.size(); i++) {
      result.planes[i].candelas.push_back(plane.candelas[i]);
    }
  }
  return result;
}

void arrange_type_c(Photometry &data) {
  std::vector<PhotometricPlane> &planes = data.planes;
  if (planes.size() == 1) {
    planes = {{0, planes[0].candelas}, {360, planes[0].candelas}};
  }
  turn_planes(data, is_near(planes[0].azimuth, 90) ? -90.0f : 0.0f);
  for (const float mirror : {90.0f, 180.0f}) {
    if (is_near(planes.back().azimuth, mirror)) {
      unfold(data);
    }
  }
  // Evenly spaced planes often stop one short of the full turn.
  const float gap = 360 - planes.back().azimuth;
  const bool one_short = is_near(gap, planes[1].azimuth) ||
                         is_near(gap, planes.back().azimuth - planes[planes.size() - 2].azimuth);
  if (is_near(planes[0].azimuth, 0) && one_short) {
    planes.push_back({360, planes[0].candelas});
  }
}

void arrange_type_a_or_b(Photometry &data, bool is_type_b) {
  unfold_about_zero(data);
  if (is_type_b) {
    data = transposed(data);
    unfold_about_zero(data);
  } else {
    reverse_planes(data);
  }
  turn_planes(data, is_type_b ? 90.0f : 180.0f);
  for (float &angle : data.polar_angles) {
    angle += 90;
  }
}

} // namespace

Photometry parse_photometry(std::string_view text) {
  Numbers numbers = numbers_after_tilt(text);
  numbers.next_list(2, "the number of lamps and their lumens");
  float scale = numbers.next("the candela multiplier");
  const std::size_t vertical_count = numbers.next_count("the number of vertical angles", 1);
  const std::size_t horizontal_count = numbers.next_count("the number of horizontal angles", 1);
  const std::size_t type = numbers.next_count("the photometric type", TypeC);
  if (type > TypeA) {
    throw util::Error(fmt::format("its photometric type is {}, not 1, 2 or 3", type));
  }
  numbers.next_list(4, "the luminaire's size");
  scale *= numbers.next("the ballast factor");
  scale *= numbers.next("the ballast-lamp factor");
  numbers.next("the input watts");

  Photometry data;
  data.polar_angles = numbers.next_angles(vertical_count, "vertical");
  for (const float azimuth : numbers.next_angles(horizontal_count, "horizontal")) {
    data.planes.push_back({azimuth, numbers.next_list(vertical_count, "the last candela value")});
    for (float &candelas : data.planes.back().candelas) {
      candelas = std::clamp(candelas * scale, -1e30f, 1e30f);
    }
  }
  // Commas part numbers, so decimal ones would have been misread.
  if (numbers.has_another() && text.substr(text.rfind('=')).find(',') != std::string_view::npos) {
    throw util::Error("it has more numbers than it declares; decimals need a point, not a comma");
  }
  if (type == TypeC) {
    arrange_type_c(data);
  } else {
    arrange_type_a_or_b(data, type == TypeB);
  }
  if (data.planes.size() < 2 || data.polar_angles.size() < 2) {
    throw util::Error("it has too few angles to cover any directions");
  }
  return data;
}

bool has_photometry_header(std::string_view start) {
  std::string text = util::lower_case(start);
  std::erase_if(text,
                [](char letter) { return letter == '\0' || letter == ' ' || letter == '\t'; });
  return text.find("tilt=") != std::string::npos;
}

} // namespace tandem::scene
