#include "scene/compile/volumes/grid_ranges.h"

namespace tandem::scene {
namespace {

using namespace kernel;

// In a box of more cells, the bounds of whole bricks are tight enough.
constexpr double max_scanned_cells = 512;

// Its first cell and its last.
using CellBox = std::array<std::array<uint, 3>, 2>;

// Calls `visit` with the part of `box` in each cube of 2^bits cells.
template <class Visit> void for_each_cube(const CellBox &box, uint bits, const Visit &visit) {
  const uint last = (1U << bits) - 1;
  for (uint x = box[0][0]; x <= box[1][0]; x = (x | last) + 1) {
    for (uint y = box[0][1]; y <= box[1][1]; y = (y | last) + 1) {
      for (uint z = box[0][2]; z <= box[1][2]; z = (z | last) + 1) {
        visit(CellBox{{{x, y, z},
                       {std::min(x | last, box[1][0]), std::min(y | last, box[1][1]),
                        std::min(z | last, box[1][2])}}});
      }
    }
  }
}

double count_cells(const CellBox &box) {
  return (box[1][0] - box[0][0] + 1.0) * (box[1][1] - box[0][1] + 1.0) *
         (box[1][2] - box[0][2] + 1.0);
}

class ChannelRange {
public:
  ChannelRange(RangeSvm &svm, uint grid) : svm_(svm), scene_(&svm.scene), grid_(grid) {}

  Range over(const Range3 &index, bool is_cubic) {
    const KernelGrid &record = *grid_record(scene_, grid_);
    const std::array sizes = {record.size_x, record.size_y, record.size_z};
    CellBox box{};
    for (std::size_t axis = 0; axis < 3; axis++) {
      const Range cells = floored(index[axis].rounded_outwards()).widened(is_cubic ? 1 : 0);
      const auto last = static_cast<float>(sizes[axis] * GRID_NODE_CELLS) - 1;
      if (cells.high < 0 || cells.low > last || sizes[axis] == 0) {
        return record.background;
      }
      if (cells.low < 0 || cells.high > last) {
        add(record.background, record.background);
      }
      box[0][axis] = static_cast<uint>(std::max(cells.low, 0.0f));
      box[1][axis] = static_cast<uint>(std::min(cells.high, last));
    }
    const double cells = count_cells(box);
    for_each_cube(box, GRID_NODE_BITS, [&](const CellBox &part) { add_node(part, cells); });
    // A voxel is its brick's least value plus a step, each with its rounding.
    return Range(low_, high_).widened(16 * ROUNDING_ERROR * (high_ - low_)).rounded_outwards();
  }

private:
  void add(float low, float high) {
    low_ = std::min(low_, low);
    high_ = std::max(high_, high);
  }

  [[nodiscard]] bool holds(float low, float high) const { return low >= low_ && high <= high_; }

  void add_node(const CellBox &box, double all_cells) {
    const auto [x, y, z] = box[0];
    const uint node = grid_node_at(scene_, grid_, x, y, z);
    const float low = grid_number(scene_, node);
    const float high = grid_number(scene_, node + 1);
    svm_.work += 2;
    if (low == high || count_cells(box) > 0.5 * (1 << (3 * GRID_NODE_BITS))) {
      add(low, high);
    } else if (!holds(low, high)) {
      for_each_cube(box, BRICK_BITS, [&](const CellBox &part) {
        add_brick(brick_of(node, brick_entry(scene_, node, part[0][0], part[0][1], part[0][2])),
                  part, all_cells <= max_scanned_cells);
      });
    }
  }

  void add_brick(uint brick, const CellBox &box, bool scans) {
    const float low = grid_number(scene_, brick);
    const float step = grid_number(scene_, brick + 1);
    float least = 0;
    float greatest = BRICK_LEVELS;
    svm_.work += 1;
    if (scans && step != 0 && !holds(low, low + step * greatest)) {
      std::swap(least, greatest);
      const uint first = voxel_at(box[0][0], box[0][1], box[0][2]);
      for (uint x = 0; x <= box[1][0] - box[0][0] + 1; x++) {
        for (uint y = 0; y <= box[1][1] - box[0][1] + 1; y++) {
          for (uint z = 0; z <= box[1][2] - box[0][2] + 1; z++) {
            const float level =
                voxel_level(scene_, brick, first + (x * BRICK_SIDE + y) * BRICK_SIDE + z);
            least = std::min(least, level);
            greatest = std::max(greatest, level);
          }
          svm_.work += 1;
        }
      }
    }
    add(low + step * least, low + step * greatest);
  }

  RangeSvm &svm_;
  const SceneView *scene_;
  uint grid_;
  float low_ = endless;
  float high_ = -endless;
};

} // namespace

Range3 transformed_range(const Transform &matrix, const Range3 &vector, bool is_point) {
  const Range3 turned = {dot(Range3(xyz(matrix.x)), vector), dot(Range3(xyz(matrix.y)), vector),
                         dot(Range3(xyz(matrix.z)), vector)};
  return is_point ? turned + transform_origin(matrix) : turned;
}

ColorRange grid_range(RangeSvm &svm, const KernelAttributeBinding &binding,
                      const Range3 &position) {
  ColorRange channels = {0.0f, 0.0f, 0.0f, 1.0f};
  for (uint i = 0; i < binding.width; i++) {
    const uint grid = binding.offset + i * GRID_WORDS;
    const KernelGrid &record = *grid_record(&svm.scene, grid);
    channels[i] = ChannelRange(svm, grid).over(transformed_range(record.to_index, position),
                                               (binding.lookup & GRID_CUBIC) != 0);
    if (binding.width == 4 && i < 3 && !channels[i].is(0)) {
      channels[i] = Range(record.least_color, record.greatest_color).rounded_outwards();
    }
  }
  if (binding.width == 1 || (binding.lookup & GRID_MEAN) != 0) {
    const Range mean = binding.width == 1
                           ? channels[0]
                           : ((channels[0] + channels[1] + channels[2]) / 3.0f).rounded_outwards();
    channels = {mean, mean, mean, channels[3]};
  }
  return channels;
}

} // namespace tandem::scene
