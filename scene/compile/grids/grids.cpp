#include "scene/compile/grids/grids.h"

#include "scene/compile/bvh/bounds.h"
#include "scene/compile/geometry/attributes.h"
#include "scene/compile/grids/bricks.h"
#include "scene/import/vdb/vdb.h"
#include "util/text.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace tandem::scene {
namespace {

// As in Cycles, the first that has a volume.
Index volume_shader_of(const Mesh &mesh, const kernel::FlatScene &flat) {
  const auto slot = std::ranges::find_if(mesh.slots, [&](const MaterialSlot &one) {
    return (flat.shaders[one.shader].flags & kernel::SHADER_HAS_VOLUME) != 0;
  });
  return slot != mesh.slots.end() ? slot->shader : NO_INDEX;
}

std::map<std::string, std::string> grid_names(const Volume &volume, const ShaderFacts &shader) {
  std::map<std::string, std::string> names;
  for (const std::string &attribute : shader.attributes) {
    const std::string stem(attribute_stem(attribute));
    const auto alias = volume.aliases.find(stem);
    names[stem] = alias != volume.aliases.end() ? alias->second : stem;
  }
  return names;
}

std::string without_prefix(const std::string &name) {
  return name.substr(name.starts_with(jittered_prefix) ? jittered_prefix.size() : 0);
}

// The volume's own grids, and those that are wanted of its file.
class GridFinder {
public:
  GridFinder(const Mesh &mesh, const Volume &volume, std::vector<std::string> wanted,
             util::Log &log)
      : volume_(volume) {
    if (!volume.vdb.empty()) {
      file_ = read_vdb_grids({volume.vdb, std::move(wanted), volume.clipping},
                             place_of_vdb(mesh, volume), log);
    }
    for (VoxelGrid &grid : file_.grids) {
      grid.transform = grid.transform * Matrix::translation(kernel::splat3(volume.vdb_shift));
    }
  }

  [[nodiscard]] const VoxelGrid *find(const std::string &name) const {
    for (const std::vector<VoxelGrid> *grids : {&volume_.grids, &file_.grids}) {
      if (const auto found = std::ranges::find(*grids, name, &VoxelGrid::name);
          found != grids->end()) {
        return &*found;
      }
    }
    return nullptr;
  }

  [[nodiscard]] std::vector<std::string> all_names() const {
    std::vector<std::string> names = file_.names;
    std::ranges::transform(volume_.grids, std::back_inserter(names), &VoxelGrid::name);
    return names;
  }

  [[nodiscard]] std::vector<GridChannel> channels_of(std::span<const std::string> names) const {
    std::vector<GridChannel> channels;
    for (const std::string &name : names) {
      const VoxelGrid *grid = find(name);
      for (kernel::uint i = 0; grid != nullptr && i < grid->width; i++) {
        channels.push_back({grid, i});
      }
    }
    return channels;
  }

private:
  const Volume &volume_;
  VdbContent file_;
};

float greatest_magnitude(const VoxelGrid &grid) {
  float greatest = 0;
  for (const auto *values : {&grid.values, &grid.tile_values, &grid.background}) {
    for (const float value : *values) {
      greatest = std::max(greatest, std::abs(value));
    }
  }
  return greatest;
}

Vector3 position_of(const VoxelIndex &index) {
  return {static_cast<float>(index[0]), static_cast<float>(index[1]), static_cast<float>(index[2])};
}

// Of two faces in one plane, a ray meets only one. So each mesh's box is a little larger in its own
// way, and askew, which parts the faces of copies that stand in a row.
Vector3 skewed_corner(const Bounds &box, kernel::uint corner, Index mesh) {
  constexpr float skew = 4e-4f;
  const Vector3 side = Bounds{kernel::splat3(-1), kernel::splat3(1)}.corner(corner);
  const auto own = static_cast<float>(std::fmod(mesh * std::numbers::phi, 1));
  const Vector3 shift = side * (1 + own) + Vector3{side.y, side.z, side.x} * 0.63f +
                        Vector3{side.z, side.x, side.y} * 0.37f;
  return box.corner(corner) + shift * (box.high - box.low) * skew;
}

} // namespace

void GridCompiler::pack(const Mesh &mesh, const Volume &volume, Packed &packed,
                        kernel::FlatScene &flat, util::Log &log) {
  const auto step = log.time("read and pack grids");
  const std::vector<std::string> velocity =
      volume.velocity_scale != 0 ? volume.velocity : std::vector<std::string>();
  std::vector<std::string> wanted = velocity;
  for (const auto &[attribute, name] : packed.names) {
    wanted.push_back(without_prefix(name));
  }
  const GridFinder finder(mesh, volume, std::move(wanted), log);
  const util::Place place = volume.vdb.empty() ? mesh.place : place_of_vdb(mesh, volume);
  std::vector<kernel::uint> &words = flat.grid_words;
  packed.words.first = words.size();
  std::map<std::vector<std::string>, Grid> appended;
  const auto append = [&](const std::vector<std::string> &names) {
    const std::vector<GridChannel> channels = finder.channels_of(names);
    const auto [entry, is_new] = appended.try_emplace(
        names, Grid{words.size() - packed.words.first, static_cast<kernel::uint>(channels.size())});
    if (is_new) {
      append_channels(channels, words, place);
      for (const GridChannel &channel : channels) {
        const VoxelGrid &grid = *channel.grid;
        const VoxelBox box = grid.bounds();
        packed.extents.push_back({grid.transform, overlap_of(box, grid.active.value_or(box))});
      }
    }
    return entry->second;
  };
  for (const auto &[attribute, name] : packed.names) {
    if (finder.find(without_prefix(name)) != nullptr) {
      packed.grids[attribute] = append({without_prefix(name)});
      packed.grids[attribute].is_jittered = name.starts_with(jittered_prefix);
    }
  }
  if (const std::vector<std::string> all = finder.all_names();
      packed.grids.empty() && !all.empty()) {
    log.warn_once(place, fmt::format("the volume is not drawn, since its shader reads none of its "
                                     "grids: {}",
                                     util::join(all, ", ")));
  } else if (const std::vector<GridChannel> channels = finder.channels_of(velocity);
             channels.size() == 3) {
    packed.velocity = append(velocity);
    const float time = std::max(std::abs(volume.grid_time), std::abs(1 - volume.grid_time));
    for (const std::string &name : velocity) {
      const VoxelGrid *grid = finder.find(name);
      const float speed = grid != nullptr ? greatest_magnitude(*grid) : 0;
      packed.reach = std::max(packed.reach, speed * time * std::abs(volume.velocity_scale));
    }
  } else if (!velocity.empty() && !all.empty()) {
    log.warn_once(place, fmt::format("the volume does not blur, since it has no vectors in: {}",
                                     util::join(velocity, ", ")));
  }
  std::erase_if(packed.extents, [](const Extent &extent) { return !has_voxels(extent.box); });
  packed.words.end = words.size();
  flat.written.grid_words.note(packed.words.first, packed.words.end);
  packed.revision = next_revision();
}

// Along the axes of the first grid, and wide enough for each lookup to fade out.
Mesh GridCompiler::box_around(const Packed &packed, bool is_cubic, Index index) {
  Mesh mesh;
  if (packed.extents.empty()) {
    return mesh;
  }
  Matrix axes = packed.extents[0].transform;
  axes = axes * Matrix::translation(position_of(packed.extents[0].box[0]));
  const Matrix to_axes = axes.inverse().value_or(Matrix());
  const float margin = is_cubic ? 2 : 1;
  Bounds bounds;
  for (const Extent &extent : packed.extents) {
    const Bounds own = {position_of(extent.box[0]) - margin, position_of(extent.box[1]) + margin};
    for (kernel::uint i = 0; i < 8; i++) {
      bounds.grow((to_axes * extent.transform).apply(own.corner(i)));
    }
  }
  // As in Cycles, a few wild velocities do not make the box more than twice as large.
  const Matrix turn =
      Matrix::from_columns(to_axes.column(0), to_axes.column(1), to_axes.column(2), {});
  const Vector3 reach = fmin(transform_magnitude(turn.to_kernel(), kernel::splat3(packed.reach)),
                             kernel::splat3(0.5f * max_component(bounds.high - bounds.low)));
  bounds = {bounds.low - reach, bounds.high + reach};
  const kernel::uint mirror = axes.determinant() < 0 ? 1 : 0;
  for (kernel::uint i = 0; i < 8; i++) {
    mesh.positions.push_back(axes.apply(skewed_corner(bounds, i ^ mirror, index)));
  }
  mesh.triangles = {{0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}, {0, 1, 5}, {0, 5, 4},
                    {2, 6, 7}, {2, 7, 3}, {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}};
  return mesh;
}

void GridCompiler::close_gaps(kernel::FlatScene &flat) {
  std::map<std::size_t, Packed *> in_order;
  for (auto &[mesh, packed] : packed_) {
    if (packed.words.first < packed.words.end) {
      in_order[packed.words.first] = &packed;
    }
  }
  std::vector<kernel::uint> &words = flat.grid_words;
  std::size_t end = 0;
  for (const auto &[first, packed] : in_order) {
    const std::size_t size = packed->words.end - first;
    if (first != end) {
      std::copy_n(words.data() + first, size, words.data() + end);
      flat.written.grid_words.note(end, end + size);
      packed->words = {end, end + size};
      packed->revision = next_revision();
    }
    end += size;
  }
  words.resize(end);
  if (end == 0) {
    words.shrink_to_fit();
  }
}

void GridCompiler::update_meshes(const EvaluatedScene &scene,
                                 const std::vector<ShaderFacts> &shaders, kernel::FlatScene &flat,
                                 util::Log &log) {
  std::map<Index, Index> shown; // Meshes, and their shaders.
  std::map<Index, Packed> missing;
  auto before = std::exchange(packed_, {});
  for (const Object &object : scene.objects) {
    const Mesh &mesh = scene.meshes[object.mesh];
    if (!mesh.volume || shown.contains(object.mesh)) {
      continue;
    }
    const Index shader = volume_shader_of(mesh, flat);
    if (shader == NO_INDEX) {
      log.warn_once(mesh.place, "the volume is not drawn, since its shader has no volume output");
      continue;
    }
    shown[object.mesh] = shader;
    Packed wanted = {scene.meshes.revision(object.mesh), grid_names(*mesh.volume, shaders[shader])};
    auto kept = before.extract(scene.meshes.id(object.mesh));
    if (kept && kept.mapped().mesh_revision == wanted.mesh_revision &&
        kept.mapped().names == wanted.names) {
      packed_.insert(std::move(kept));
    } else {
      missing[object.mesh] = std::move(wanted);
    }
  }
  close_gaps(flat);
  for (auto &[index, packed] : missing) {
    if (const Mesh &mesh = scene.meshes[index]; mesh.volume) {
      pack(mesh, *mesh.volume, packed, flat, log);
    }
    packed_[scene.meshes.id(index)] = std::move(packed);
  }
  std::erase_if(meshes_.entries, [&](const auto &entry) { return !shown.contains(entry.first); });
  std::vector<Revision> results = {scene.meshes.revision()};
  features_ = 0;
  for (const auto &[index, slot] : shown) {
    const Mesh &mesh = scene.meshes[index];
    const Packed &packed = packed_.at(scene.meshes.id(index));
    const Index place = index;
    const Index shader = slot;
    const bool is_cubic = scene.shaders[shader].cubic_grids;
    auto &entry = meshes_.entries[index];
    entry.work.update({packed.revision, shader, is_cubic ? 1U : 0U}, [&] {
      Mesh box = box_around(packed, is_cubic, place);
      box.place = mesh.place;
      box.slots[0].shader = shader;
      std::ranges::copy_if(mesh.attributes, std::back_inserter(box.attributes),
                           [](const Attribute &one) { return one.domain == Domain::Constant; });
      entry.item = std::make_shared<Mesh>(std::move(box));
    });
    results.push_back(entry.work.revision());
    features_ |= kernel::FEATURE_GRIDS | (packed.velocity ? kernel::FEATURE_MOTION : 0);
  }
  meshes_.work.join(std::move(results));
}

EvaluatedScene GridCompiler::update(const EvaluatedScene &scene, const ShaderCompiler &shaders,
                                    kernel::FlatScene &flat, util::Log &log) {
  looking_.update({scene.meshes.revision(), scene.objects.revision(), shaders.revision()},
                  [&] { update_meshes(scene, shaders.facts(), flat, log); });
  EvaluatedScene boxed = scene;
  boxed.meshes = scene.meshes.with_derived(meshes_);
  return boxed;
}

std::optional<kernel::KernelAttributeBinding>
GridCompiler::binding(Id mesh, std::string_view attribute, bool is_cubic) const {
  const Packed &packed = packed_.at(mesh);
  const std::string_view stem = attribute_stem(attribute);
  const std::string_view ending = attribute.substr(stem.size());
  const auto found = packed.grids.find(stem);
  if (found == packed.grids.end()) {
    return std::nullopt;
  }
  kernel::KernelAttributeBinding binding = {
      kernel::ATTRIBUTE_GRID, found->second.width,
      static_cast<kernel::uint>(packed.words.first + found->second.offset),
      static_cast<kernel::uint>((is_cubic ? kernel::GRID_CUBIC : 0) |
                                (found->second.is_jittered ? kernel::GRID_JITTERED : 0) |
                                (ending.starts_with(factor_suffix) ? kernel::GRID_MEAN : 0))};
  if (!ending.starts_with(alpha_suffix)) {
    return binding;
  }
  binding.offset += 3 * kernel::GRID_WORDS;
  return std::exchange(binding.width, 1) == 4 ? std::optional(binding) : std::nullopt;
}

std::optional<kernel::KernelAttributeBinding> GridCompiler::velocity(Id mesh) const {
  const Packed &packed = packed_.at(mesh);
  if (!packed.velocity) {
    return std::nullopt;
  }
  return kernel::KernelAttributeBinding{
      kernel::ATTRIBUTE_GRID, 3,
      static_cast<kernel::uint>(packed.words.first + packed.velocity->offset)};
}

} // namespace tandem::scene
