#include "scene/import/vdb/vdb.h"

#include "scene/import/common.h"
#include "scene/import/helper.h"
#include "scene/model/require.h"
#include "scene/model/validate_mesh.h"
#include "util/files.h"
#include "util/text.h"

#include <fmt/format.h>

namespace tandem::scene {
namespace {

constexpr float cloud_albedo = 0.9f;
constexpr int cloud_bounces = 16;
// Across the longest side of a level set's box.
constexpr float depth_of_solid = 200;

// Its values are distances, which are negative inside.
bool is_level_set(const VoxelGrid &grid) {
  return grid.background[0] > 0 &&
         std::ranges::any_of(grid.values, [](float value) { return value < 0; });
}

float longest_side(const VoxelGrid &grid) {
  const VoxelBox box = grid.bounds();
  float longest = 0;
  for (int axis = 0; axis < 3; axis++) {
    longest = std::max(longest, static_cast<float>(box[1][axis] - box[0][axis] + 1) *
                                    length(grid.transform.column(axis)));
  }
  return longest;
}

Shader cloud_shader(const VoxelGrid &density) {
  Shader shader = {.name = "cloud"};
  ShaderGraph &graph = shader.graph;
  const NodeId cloud = graph.add("principled_volume");
  graph.set(cloud, "color", kernel::splat3(cloud_albedo));
  graph.set(cloud, "color_attribute", std::string("color"));
  graph.connect(cloud, "volume", ShaderGraph::output, "volume");
  if (!is_level_set(density)) {
    graph.set(cloud, "density_attribute", density.name);
    return shader;
  }
  const NodeId distance = graph.add("attribute");
  graph.set(distance, "attribute", density.name);
  // The density rises over the first voxel under the surface.
  const NodeId inside = graph.add("map_range");
  graph.set(inside, "from_max", -length(density.transform.column(0)));
  graph.set(inside, "to_max", depth_of_solid / longest_side(density));
  graph.set(inside, "clamp", true);
  graph.connect(distance, "fac", inside, "value");
  graph.connect(inside, "result", cloud, "density");
  return shader;
}

// The first of `content.grids` becomes the one to show.
void choose_density(const VdbRequest &request, VdbContent &content, const util::Place &file,
                    util::Log &log) {
  for (std::size_t i = 0; content.grids.empty() && i < content.names.size(); i++) {
    content.grids = read_vdb_grids({request.bytes, {content.names[i]}}, file, log).grids;
    std::erase_if(content.grids, [](const VoxelGrid &grid) { return grid.width != 1; });
  }
  require(!content.grids.empty(), file, "it has no grid of numbers, so there is nothing to render");
}

} // namespace

VdbContent read_vdb_grids(const VdbRequest &request, const util::Place &file, util::Log &log) {
  require(request.bytes.starts_with(vdb_signature), file, "this is not an OpenVDB file");
  const util::SharedMemory input = vdb::packed(request);
  const auto limits = HelperLimits::for_file_of(static_cast<double>(request.bytes.size()));
  auto content =
      vdb::unpacked<VdbContent>(run_helper({"tandem-vdb", "OpenVDB", file, limits, &input}, log));
  for (const VoxelGrid &grid : content.grids) {
    validate_grid(grid, file);
  }
  return content;
}

util::Place place_of_vdb(const Mesh &mesh, const Volume &volume) {
  return {volume.vdb_name.empty() ? mesh.place.describe("the volume's 'vdb'") : volume.vdb_name};
}

Scene read_vdb(const std::filesystem::path &path, util::Log &log) {
  const util::Place file = {path.string()};
  const std::string bytes = util::read_file(path);
  const VdbRequest request = {bytes, {"density"}};
  VdbContent content = read_vdb_grids(request, file, log);
  choose_density(request, content, file, log);
  VoxelGrid &density = content.grids[0];
  require(has_voxels(density.active.value_or(no_voxels)), file,
          fmt::format("its grid '{}' is empty, so there is nothing to render", density.name));
  std::erase(content.names, density.name);
  if (density.name.empty()) {
    density.name = "density";
  }
  // Houdini, which writes most of them, has Y up.
  Scene scene = scene_for_model(UpAxis::Y);
  scene.shaders.push_back(cloud_shader(density));
  if (std::erase(content.names, "color") > 0) {
    std::ranges::move(read_vdb_grids({bytes, {"color"}}, file, log).grids,
                      std::back_inserter(content.grids));
  }
  if (!content.names.empty()) {
    log.info(file.describe(
        fmt::format("these grids are not shown: {}", util::join(content.names, ", "))));
  }
  scene.integrator.max_bounces = scene.integrator.max_volume_bounces = cloud_bounces;
  Mesh &mesh = scene.meshes.emplace_back();
  mesh.place = file;
  mesh.slots[0].shader = static_cast<Index>(scene.shaders.size() - 1);
  mesh.volume.emplace().grids = std::move(content.grids);
  scene.objects.push_back({0, scene.setup.from_file_axes});
  return scene;
}

} // namespace tandem::scene
