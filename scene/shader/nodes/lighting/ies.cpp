// The IES texture.
#include "scene/shader/node_list.h"
#include "scene/shader/nodes/coordinates.h"
#include "scene/shader/nodes/lighting/photometry.h"
#include "util/error.h"
#include "util/files.h"

#include <fmt/format.h>

#include <numbers>
#include <optional>

namespace tandem::scene {

using namespace socket;

namespace {

// Cycles takes the light to be daylight of 177.83 lumens a watt, and spreads it over the sphere.
constexpr float watts_per_candela = 4 * PI / 177.83f;
// What Cycles gives in every direction when it has no data.
constexpr float factor_without_data = 100;

std::string read_named_file(const NodeCompiler &node, const std::string &path) {
  const auto embedded = node.embedded_files().find(path);
  if (embedded != node.embedded_files().end()) {
    return embedded->second;
  }
  // A large file of another kind is not read: no header is this long.
  constexpr std::size_t max_header_bytes = 1 << 18;
  std::string start = util::read_file(path, max_header_bytes);
  return start.size() == max_header_bytes && has_photometry_header(start) ? util::read_file(path)
                                                                          : start;
}

std::optional<Photometry> load_photometry(NodeCompiler &node) {
  const std::string &path = node.text("filename");
  const auto do_without = [&](const std::string &cause) {
    node.warn(fmt::format("{}; a factor of {} in every direction is used instead", cause,
                          factor_without_data));
    return std::nullopt;
  };
  std::string text = node.text("ies");
  if (text.empty() && path.empty()) {
    return do_without("an ies_light has neither 'filename' nor 'ies'");
  }
  try {
    text = path.empty() ? text : read_named_file(node, path);
  } catch (const util::InputError &error) {
    return do_without(error.what());
  }
  try {
    return parse_photometry(text);
  } catch (const util::Error &error) {
    return do_without((path.empty() ? "the text in 'ies'" : path) +
                      " is not valid IES data: " + error.what());
  }
}

float radians(float degrees) {
  return static_cast<float>(degrees * (std::numbers::pi / 180));
}

// The outer points of the splines at each end are those that Cycles takes. It does not go on round
// a full turn, but does go back down the far side of the lower pole.
void pad_for_spline(Photometry &data) {
  std::vector<float> &angles = data.polar_angles;
  for (PhotometricPlane &plane : data.planes) {
    std::vector<float> &row = plane.candelas;
    const float before = row[angles.front() <= 0 ? 1 : 0];
    const float after = row.back();
    row.insert(row.begin(), before);
    row.push_back(after);
  }
  angles.insert(angles.begin(), 0);
  angles.push_back(0);

  const PhotometricPlane before = data.planes.front();
  const PhotometricPlane after = data.planes[data.planes.size() - 2];
  data.planes.insert(data.planes.begin(), before);
  data.planes.push_back(after);
}

SvmVector emit_object_incoming(NodeCompiler &node) {
  return node.emit(kernel::SvmObjectIncoming{.result = new_vector}).result;
}

void compile_ies(NodeCompiler &node) {
  constexpr float even = factor_without_data / watts_per_candela;
  Photometry data = load_photometry(node).value_or(
      Photometry{{0, 180}, {{0, {even, even}}, {360, {even, even}}}});
  pad_for_spline(data);
  std::vector<float> table;
  table.reserve(data.planes.size());
  for (const PhotometricPlane &plane : data.planes) {
    table.push_back(radians(plane.azimuth));
  }
  for (const float angle : data.polar_angles) {
    table.push_back(radians(angle));
  }
  for (const PhotometricPlane &plane : data.planes) {
    for (const float candelas : plane.candelas) {
      table.push_back(candelas * watts_per_candela);
    }
  }
  const kernel::SvmIes ies = {.table = node.table(table),
                              .azimuth_count = static_cast<kernel::uint>(data.planes.size()),
                              .polar_count = static_cast<kernel::uint>(data.polar_angles.size()),
                              .vector = texture_vector(node, emit_object_incoming),
                              .strength = node.number("strength"),
                              .factor = new_float};
  node.set("fac", node.emit(ies).factor);
}

} // namespace

NodeType ies_light_node() {
  return {.name = "ies_light",
          .inputs = texture_inputs(
              {text("ies"), file("filename"), number("strength", 1), vector("vector")}),
          .outputs = {number("fac")},
          .compile = compile_ies,
          .differences = "Data that cannot be read gives a warning with the cause."};
}

} // namespace tandem::scene
