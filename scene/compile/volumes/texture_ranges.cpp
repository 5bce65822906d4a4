#include "scene/compile/volumes/texture_ranges.h"

#include "scene/compile/volumes/range_svm.h"

#include <oneapi/tbb/parallel_for.h>

namespace tandem::scene {
namespace {

using namespace kernel;

// With blocks of 8 by 8, a pyramid takes two thirds of a byte for a texel.
constexpr int finest_shift = 3;

const ColorRange no_color = {
    {{endless, -endless}, {endless, -endless}, {endless, -endless}, {endless, -endless}}};

void include_color(ColorRange &all, const ColorRange &more) {
  for (uint i = 0; i < 4; i++) {
    all[i] = hull(all[i], more[i]);
  }
}

// A blend of colours over the same blend of alphas lies among the single quotients.
ColorRange color_of(float4 texel, bool unpremultiply) {
  const auto channel = [&](float value) {
    if (!unpremultiply || (value == 0 && texel.w == 0)) {
      return Range(value);
    }
    return texel.w > 0 ? Range(value / texel.w) : Range::unbounded();
  };
  return {channel(texel.x), channel(texel.y), channel(texel.z), texel.w};
}

// The texels that look-ups along one axis read.
struct TexelSpans {
  std::array<std::array<int, 2>, 2> spans{}; // First and last.
  uint count = 1;
  bool leaves_image = false;
};

TexelSpans texel_spans(Range coordinate, uint size, uint interpolation, uint extension) {
  coordinate = clamped(coordinate, -FAR_AWAY, FAR_AWAY);
  const int last = static_cast<int>(size) - 1;
  TexelSpans found = {.spans = {{{0, last}}}};
  const double reach =
      0.5 * ((1 << interpolation) - 1) + 4.0 * ROUNDING_ERROR * (2 + coordinate.magnitude()) * size;
  double from = std::floor(double{coordinate.low} * size - reach);
  double to = std::floor(double{coordinate.high} * size + reach);
  if (extension == EXTENSION_CLAMP || extension == EXTENSION_BLACK) {
    found.spans[0] = {static_cast<int>(std::clamp<double>(from, 0, last)),
                      static_cast<int>(std::clamp<double>(to, 0, last))};
    found.leaves_image = extension == EXTENSION_BLACK && (from < 0 || to > last);
    found.count = extension == EXTENSION_BLACK && (to < 0 || from > last) ? 0 : 1;
  } else if (to - from < size) {
    const double period = std::floor(from / size);
    from -= period * size;
    to -= period * size;
    found.spans = {{{static_cast<int>(from), std::min(static_cast<int>(to), last)},
                    {0, static_cast<int>(to) - last - 1}}};
    found.count = to > last ? 2 : 1;
    if (extension == EXTENSION_MIRROR) {
      auto &[first, second] = found.spans[std::fmod(period, 2) == 0 ? 1 : 0];
      std::tie(first, second) = std::pair(last - second, last - first);
    }
  }
  return found;
}

// The ends of a range of coordinates, and the middles of the texels between; none if they are many.
std::vector<float> linear_breaks(Range coordinate, uint size) {
  const auto texels = static_cast<float>(size);
  if (!(coordinate.width() * texels < 2 && coordinate.magnitude() * texels < 1e5f)) {
    return {};
  }
  std::vector<float> breaks = {coordinate.low, coordinate.high};
  for (auto i = static_cast<int>(std::round(coordinate.low * texels));
       static_cast<float>(i) + 0.5f < coordinate.high * texels; i++) {
    breaks.push_back((static_cast<float>(i) + 0.5f) / texels);
  }
  return breaks;
}

void set_color(RangeSvm &svm, SvmVector color, SvmFloat alpha, const ColorRange &value) {
  svm.set(color, {value[0], value[1], value[2]});
  svm.set(alpha, value[3]);
}

ColorRange over_tiles(RangeSvm &svm, const SvmImageSample &node, TextureLookup lookup) {
  const Range u = svm[node.u];
  const Range v = svm[node.v];
  const ColorRange magenta = {1.0f, 0.0f, 1.0f, 1.0f};
  const bool is_inside = u.low > -1 && u.high < UDIM_COLUMNS && v.low > -1 && v.high < UDIM_ROWS;
  ColorRange all = is_inside ? no_color : magenta;
  const auto place = [](float x, int count) {
    return static_cast<int>(std::clamp<float>(x, 0, static_cast<float>(count - 1)));
  };
  for (int row = place(v.low, UDIM_ROWS); row <= place(v.high, UDIM_ROWS); row++) {
    for (int column = place(u.low, UDIM_COLUMNS); column <= place(u.high, UDIM_COLUMNS); column++) {
      const auto tile = static_cast<uint>(row * UDIM_COLUMNS + column);
      const float entry = tile < node.tile_count ? svm.scene.tables[node.texture + tile] : -1;
      const auto within = [](Range x, int start) {
        return clamped(x - static_cast<float>(start), start == 0 ? -1.0f : 0.0f, 1.0f);
      };
      lookup.texture = static_cast<uint>(std::max(entry, 0.0f));
      include_color(all, entry < 0
                             ? magenta
                             : svm.textures.over(svm, lookup, within(u, column), within(v, row)));
      svm.work++;
    }
  }
  return all;
}

const Range whole_image = Range(0, 1).widened(1e-5f);

} // namespace

void TextureRanges::prepare(const SceneView &scene, uint texture, bool unpremultiply) {
  std::vector<Level> &levels = pyramids_[{texture, unpremultiply}];
  if (!levels.empty()) {
    return;
  }
  const KernelTexture record = scene.textures[texture];
  const auto count = [](uint texels, int shift) {
    return static_cast<int>((texels - 1) >> shift) + 1;
  };
  for (int shift = finest_shift; levels.empty() || levels.back().blocks.size() > 1; shift++) {
    const Level *finer = levels.empty() ? nullptr : &levels.back();
    const int finer_shift = finer != nullptr ? finer->shift : 0;
    const int step = shift - finer_shift;
    Level level = {shift, count(record.width, shift)};
    level.blocks.assign(static_cast<std::size_t>(level.width) * count(record.height, shift),
                        no_color);
    tbb::parallel_for(0, count(record.height, shift), [&](int row) {
      for (int y = row << step; y < std::min((row + 1) << step, count(record.height, finer_shift));
           y++) {
        for (int x = 0; x < count(record.width, finer_shift); x++) {
          include_color(level.blocks[row * level.width + (x >> step)],
                        finer != nullptr
                            ? finer->blocks[y * finer->width + x]
                            : color_of(texture_texel(&scene, record, x, y), unpremultiply));
        }
      }
    });
    levels.push_back(std::move(level));
  }
}

ColorRange TextureRanges::over_texels(RangeSvm &svm, const TextureLookup &lookup,
                                      std::array<int, 2> columns, std::array<int, 2> rows) const {
  const auto count = [&](int shift) {
    return std::int64_t{(columns[1] >> shift) - (columns[0] >> shift) + 1} *
           ((rows[1] >> shift) - (rows[0] >> shift) + 1);
  };
  constexpr int max_reads = 128;
  const Level *level = nullptr;
  if (count(0) > max_reads) {
    level = &*std::ranges::find_if(
        pyramids_.at({lookup.texture, lookup.unpremultiply}),
        [&](const Level &coarser) { return count(coarser.shift) <= max_reads; });
  }
  const int shift = level != nullptr ? level->shift : 0;
  const KernelTexture record = svm.scene.textures[lookup.texture];
  ColorRange all = no_color;
  for (int y = rows[0] >> shift; y <= rows[1] >> shift; y++) {
    for (int x = columns[0] >> shift; x <= columns[1] >> shift; x++) {
      include_color(all, level != nullptr ? level->blocks[y * level->width + x]
                                          : color_of(texture_texel(&svm.scene, record, x, y),
                                                     lookup.unpremultiply));
    }
  }
  svm.work += count(shift) / 2;
  return all;
}

ColorRange TextureRanges::over(RangeSvm &svm, const TextureLookup &lookup, Range u, Range v) const {
  const KernelTexture record = svm.scene.textures[lookup.texture];
  const TexelSpans across =
      texel_spans(u, record.width, lookup.interpolation, extension_along(lookup.extension, 0));
  const TexelSpans up =
      texel_spans(v, record.height, lookup.interpolation, extension_along(lookup.extension, 1));
  ColorRange all = across.leaves_image || up.leaves_image ? color_of({}, false) : no_color;
  for (uint i = 0; i < across.count * up.count; i++) {
    include_color(
        all, over_texels(svm, lookup, across.spans[i % across.count], up.spans[i / across.count]));
  }
  // Between the middles of texels a linear filter is bilinear, so its extremes are at the breaks.
  ColorRange filtered = no_color;
  if (lookup.interpolation == INTERPOLATION_LINEAR && !lookup.unpremultiply) {
    const std::vector<float> rows = linear_breaks(v, record.height);
    for (const float x : linear_breaks(u, record.width)) {
      for (const float y : rows) {
        include_color(filtered, color_of(texture_filter(&svm.scene, record, x, y,
                                                        lookup.interpolation, lookup.extension),
                                         false));
        svm.work += 4;
      }
    }
  }
  // A share of a texel by which two ways to find the place in the image may differ.
  const float slip = 8 * ROUNDING_ERROR *
                     ((2 + u.magnitude()) * static_cast<float>(record.width) +
                      (2 + v.magnitude()) * static_cast<float>(record.height));
  for (uint i = 0; i < 4; i++) {
    if (filtered[i].low <= filtered[i].high) {
      all[i] = clamped(filtered[i].widened(slip * all[i].width()), all[i].low, all[i].high);
    }
    if (i < 3 && (record.format & TEXTURE_SRGB) != 0) {
      all[i] = all[i].through(srgb_to_linear);
    }
  }
  return all;
}

void bound(RangeSvm &svm, const SvmImage &node) {
  const bool is_flat = node.projection == PROJECTION_FLAT;
  const TextureLookup lookup = {node.texture, node.unpremultiply != 0, node.interpolation,
                                node.extension};
  set_color(svm, node.color, node.alpha,
            svm.textures.over(svm, lookup, is_flat ? svm[node.vector.x] : whole_image,
                              is_flat ? svm[node.vector.y] : whole_image));
}

void bound(RangeSvm &svm, const SvmImageSample &node) {
  const TextureLookup lookup = {node.texture, node.unpremultiply != 0, node.interpolation,
                                node.extension};
  ColorRange sum = node.tile_count != 0 ? over_tiles(svm, node, lookup)
                                        : svm.textures.over(svm, lookup, svm[node.u], svm[node.v]);
  for (uint i = 0; i < 4; i++) {
    sum[i] = sum[i] * greater(svm[node.weight], 0.0f) +
             (i < 3 ? svm[node.color_before][i] : svm[node.alpha_before]);
  }
  set_color(svm, node.color, node.alpha, sum);
}

void bound(RangeSvm &svm, const SvmRoundProjection &node) {
  const Range3 p = svm[node.vector] - Range(0.5f);
  const Range height = p[2] + 0.5f;
  const bool meets_axis = (squared(p[0]) + squared(p[1])).low == 0;
  svm.set(node.v, node.sphere != 0 ? whole_image : meets_axis ? hull(height, 0.0f) : height);
  svm.set(node.u, whole_image);
}

// In a volume the normal is the ray's, so any side may show.
void bound(RangeSvm &svm, const SvmBoxProjection &node) {
  const Range3 either_way = svm[node.vector].each([](Range x) { return hull(x, 1.0f - x); });
  svm.set(node.weights, Range(0, 1).widened(1e-4f));
  svm.set(node.u, {either_way[1], either_way[0], either_way[1]});
}

void bound(RangeSvm &svm, const SvmDirectionProjection &node) {
  svm.set(node.u, whole_image);
  svm.set(node.v, whole_image);
}

} // namespace tandem::scene
