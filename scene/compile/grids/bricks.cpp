#include "scene/compile/grids/bricks.h"

#include "scene/model/require.h"
#include "util/os/machine.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <cmath>
#include <cstring>

namespace tandem::scene {
namespace {

using namespace kernel;

constexpr double max_table_entries = 1 << 24;
// So that the difference of two values is finite.
constexpr float greatest_voxel = 1e37f;

using BrickValues = std::array<float, std::size_t{BRICK_SIDE} * BRICK_SIDE * BRICK_SIDE>;

template <class Visit> void for_each_index(const VoxelBox &box, const Visit &visit) {
  for (int x = box[0][0]; x <= box[1][0]; x++) {
    for (int y = box[0][1]; y <= box[1][1]; y++) {
      for (int z = box[0][2]; z <= box[1][2]; z++) {
        visit(VoxelIndex{x, y, z});
      }
    }
  }
}

// Cubes of 2^bits cells, from `origin` on. Neighbours share the voxels of a face.
struct Lattice {
  VoxelIndex origin;
  int bits;
  VoxelIndex size;

  [[nodiscard]] std::size_t count() const { return std::size_t{1} * size[0] * size[1] * size[2]; }

  [[nodiscard]] std::size_t number_of(const VoxelIndex &cube) const {
    return (std::size_t{1} * cube[0] * size[1] + cube[1]) * size[2] + cube[2];
  }

  [[nodiscard]] VoxelBox voxels_of(std::size_t number) const {
    VoxelBox box{};
    for (std::size_t axis = 3; axis-- > 0; number /= size[axis]) {
      box[0][axis] = origin[axis] + (static_cast<int>(number % size[axis]) << bits);
      box[1][axis] = box[0][axis] + (1 << bits);
    }
    return box;
  }

  [[nodiscard]] VoxelBox cubes_with(VoxelBox voxels) const {
    for (std::size_t axis = 0; axis < 3; axis++) {
      voxels[0][axis] = std::max((voxels[0][axis] - 1 - origin[axis]) >> bits, 0);
      voxels[1][axis] = std::min((voxels[1][axis] - origin[axis]) >> bits, size[axis] - 1);
    }
    return voxels;
  }
};

// The grid's tiles and then its blocks are numbered as its pieces.
class ChannelPacker {
public:
  ChannelPacker(GridChannel channel, const util::Place &place)
      : grid_(*channel.grid), channel_(channel.index), place_(place),
        background_(grid_.background.empty() ? 0 : grid_.background[channel_]),
        nodes_(lay_out_nodes()) {}

  // The record is words[start], and the tree goes at the end.
  void append_to(std::vector<uint> &words, std::size_t start) const {
    const double room = std::min(0x1p32 - 8, util::usable_memory_bytes() / (3 * sizeof(uint)));
    std::atomic<std::size_t> size = words.size() + nodes_.count() + 2;
    const auto claim = [&](std::size_t more) {
      require(static_cast<double>(size += more) < room, place_,
              fmt::format("with grid '{}', the scene's voxels take more than {:.1f} GiB",
                          grid_.name, room * sizeof(uint) / 0x1p30));
    };
    // At first each is its node's number, and its pieces.
    std::vector<std::pair<std::size_t, std::vector<uint>>> nodes;
    std::vector<uint> table(nodes_.count(), NO_INDEX);
    for (uint piece = 0; piece < grid_.tiles.size() + grid_.block_count(); piece++) {
      for_each_index(nodes_.cubes_with(box_of(piece)), [&](const VoxelIndex &node) {
        uint &entry = table[nodes_.number_of(node)];
        if (entry == NO_INDEX) {
          entry = static_cast<uint>(nodes.size());
          nodes.emplace_back(nodes_.number_of(node), std::vector<uint>());
        }
        add_piece(piece, nodes_.voxels_of(nodes[entry].first), nodes[entry].second);
      });
    }
    tbb::parallel_for(std::size_t{0}, nodes.size(), [&](std::size_t i) {
      nodes[i].second = pack_node(nodes_.voxels_of(nodes[i].first), nodes[i].second);
      claim(nodes[i].second.size());
    });
    words.reserve(size + 3);
    std::ranges::fill(table, static_cast<uint>(words.size() - start));
    words.insert(words.end(), 2, as_uint(background_));
    for (auto &[number, node] : nodes) {
      table[number] = static_cast<uint>(words.size() - start);
      words.insert(words.end(), node.begin(), node.end());
      node = std::vector<uint>();
    }
    const KernelGrid record = make_record(static_cast<uint>(words.size() - start));
    std::memcpy(&words[start], &record, sizeof(record));
    words.insert(words.end(), table.begin(), table.end());
  }

private:
  [[nodiscard]] Lattice lay_out_nodes() const {
    const VoxelBox box = grid_.bounds();
    Lattice nodes = {{}, GRID_NODE_BITS, {}};
    for (std::size_t axis = 0; has_voxels(box) && axis < 3; axis++) {
      nodes.origin[axis] = (box[0][axis] - 1) & -BRICK_CELLS;
      nodes.size[axis] = ((box[1][axis] - nodes.origin[axis]) >> GRID_NODE_BITS) + 1;
    }
    require(1.0 * nodes.size[0] * nodes.size[1] * nodes.size[2] <= max_table_entries &&
                std::ranges::max(nodes.size) <= 1 << (24 - GRID_NODE_BITS),
            place_,
            fmt::format("grid '{}' spans {} by {} by {} voxels; the most is 32768 cubed, and 16 "
                        "million along a side",
                        grid_.name, box[1][0] - box[0][0] + 1, box[1][1] - box[0][1] + 1,
                        box[1][2] - box[0][2] + 1));
    return nodes;
  }

  [[nodiscard]] KernelGrid make_record(uint table) const {
    Matrix to_index = grid_.transform.inverse().value_or(Matrix());
    for (std::size_t axis = 0; axis < 3; axis++) {
      to_index.rows[axis][3] -= nodes_.origin[axis];
    }
    KernelGrid record = {to_index.to_kernel(),
                         static_cast<uint>(nodes_.size[0]),
                         static_cast<uint>(nodes_.size[1]),
                         static_cast<uint>(nodes_.size[2]),
                         table,
                         background_};
    for (const auto *values : {&grid_.values, &grid_.tile_values, &grid_.background}) {
      for (std::size_t i = 0; grid_.width == 4 && i < values->size(); i += 4) {
        const float alpha = (*values)[i + 3];
        const float color = (*values)[i + channel_] / (alpha > 0 ? alpha : 1e-6f);
        record.least_color = std::min(record.least_color, color);
        record.greatest_color = std::max(record.greatest_color, color);
      }
    }
    return record;
  }

  [[nodiscard]] bool is_tile(uint piece) const { return piece < grid_.tiles.size(); }

  [[nodiscard]] VoxelBox box_of(uint piece) const {
    return is_tile(piece) ? grid_.tiles[piece] : grid_.block(piece - grid_.tiles.size());
  }

  [[nodiscard]] float tile_value(uint piece) const {
    return grid_.tile_values[std::size_t{piece} * grid_.width + channel_];
  }

  // One that covers a cube hides those before it.
  void add_piece(uint piece, const VoxelBox &cube, std::vector<uint> &pieces) const {
    if (overlap_of(box_of(piece), cube) == cube) {
      pieces.clear();
    }
    pieces.push_back(piece);
  }

  [[nodiscard]] std::optional<float> evident_value(const VoxelBox &cube,
                                                   std::span<const uint> pieces) const {
    if (pieces.size() == 1 && is_tile(pieces[0]) && overlap_of(box_of(pieces[0]), cube) == cube) {
      return tile_value(pieces[0]);
    }
    return pieces.empty() ? std::optional(background_) : std::nullopt;
  }

  void paint(uint piece, const VoxelBox &brick, BrickValues &values) const {
    const VoxelBox box = box_of(piece);
    const Lattice from = {box[0], 0, grid_.block_size};
    const Lattice to = {brick[0], 0, {BRICK_SIDE, BRICK_SIDE, BRICK_SIDE}};
    const auto number_in = [](const Lattice &lattice, const VoxelIndex &voxel) {
      const VoxelIndex &low = lattice.origin;
      return lattice.number_of({voxel[0] - low[0], voxel[1] - low[1], voxel[2] - low[2]});
    };
    VoxelBox starts = overlap_of(box, brick);
    const int length = std::exchange(starts[1][2], starts[0][2]) - starts[0][2] + 1;
    for_each_index(starts, [&](const VoxelIndex &voxel) {
      float *row = &values[number_in(to, voxel)];
      if (is_tile(piece)) {
        std::fill_n(row, length, tile_value(piece));
        return;
      }
      const std::size_t first =
          (piece - grid_.tiles.size()) * from.count() + number_in(from, voxel);
      for (int i = 0; i < length; i++) {
        row[i] = grid_.values[(first + i) * grid_.width + channel_];
      }
    });
  }

  void append_levels(const BrickValues &values, float low, float high,
                     std::vector<uint> &words) const {
    words.insert(words.end(), {as_uint(low), as_uint((high - low) / BRICK_LEVELS)});
    const std::size_t first = words.size();
    words.resize(first + (values.size() + 1) / 2);
    // Colours round down and alpha up, so that their ratio stays within its bounds.
    const double rounding = grid_.width != 4 ? 0.5 : channel_ == 3 ? 1 - 1e-9 : 0;
    const double scale = BRICK_LEVELS / (double{high} - low);
    for (std::size_t i = 0; i < values.size(); i++) {
      const double level = std::clamp((values[i] - double{low}) * scale, 0.0, 1.0 * BRICK_LEVELS);
      words[first + i / 2] |= static_cast<uint>(level + rounding) << (16 * (i % 2));
    }
  }

  [[nodiscard]] std::vector<uint> pack_node(const VoxelBox &node,
                                            std::span<const uint> pieces) const {
    if (const std::optional<float> value = evident_value(node, pieces)) {
      return {as_uint(*value), as_uint(*value)};
    }
    const Lattice bricks = {node[0], BRICK_BITS, {GRID_NODE_SIDE, GRID_NODE_SIDE, GRID_NODE_SIDE}};
    std::vector<std::vector<uint>> lists(bricks.count());
    for (const uint piece : pieces) {
      for_each_index(bricks.cubes_with(box_of(piece)), [&](const VoxelIndex &brick) {
        const std::size_t number = bricks.number_of(brick);
        add_piece(piece, bricks.voxels_of(number), lists[number]);
      });
    }
    std::vector<uint> words(2 + bricks.count());
    std::map<float, uint> uniform_bricks;
    float least = greatest_voxel;
    float greatest = -greatest_voxel;
    BrickValues values;
    for (std::size_t i = 0; i < lists.size(); i++) {
      const auto [low, high] = fill_brick(bricks.voxels_of(i), lists[i], values);
      least = std::min(least, low);
      greatest = std::max(greatest, high);
      words[2 + i] = static_cast<uint>(words.size()) | (low < high ? 0 : BRICK_IS_UNIFORM);
      if (low < high) {
        append_levels(values, low, high, words);
      } else if (const auto [kept, is_new] = uniform_bricks.try_emplace(low, words[2 + i]);
                 is_new) {
        words.insert(words.end(), {as_uint(low), 0});
      } else {
        words[2 + i] = kept->second;
      }
    }
    words[0] = as_uint(least);
    words[1] = as_uint(least < greatest ? greatest : least);
    return {words.begin(), least < greatest ? words.end() : words.begin() + 2};
  }

  // Returns the least and the greatest value. If they are the same, `values` may be stale.
  std::pair<float, float> fill_brick(const VoxelBox &brick, std::span<const uint> pieces,
                                     BrickValues &values) const {
    const std::optional<float> evident = evident_value(brick, pieces);
    float low = evident.value_or(greatest_voxel);
    float high = evident.value_or(-greatest_voxel);
    if (!evident) {
      values.fill(background_);
      for (const uint piece : pieces) {
        paint(piece, brick, values);
      }
      for (const float value : values) {
        low = std::min(low, value);
        high = std::max(high, value);
      }
    }
    return {std::clamp(low, -greatest_voxel, greatest_voxel),
            std::clamp(high, -greatest_voxel, greatest_voxel)};
  }

  const VoxelGrid &grid_;
  uint channel_;
  const util::Place &place_;
  float background_;
  Lattice nodes_;
};

} // namespace

void append_channels(std::span<const GridChannel> channels, std::vector<uint> &words,
                     const util::Place &place) {
  const std::size_t first = words.size();
  words.resize(first + channels.size() * GRID_WORDS);
  for (std::size_t i = 0; i < channels.size(); i++) {
    ChannelPacker(channels[i], place).append_to(words, first + i * GRID_WORDS);
  }
  words.resize((words.size() + 3) / 4 * 4);
}

} // namespace tandem::scene
