#include "scene/compile/textures/texture_budget.h"

#include "util/os/machine.h"

#include <fmt/format.h>

#include <deque>

namespace tandem::scene {
namespace {

using kernel::uint;
using StoredImage = TextureCompiler::Image;

constexpr int proxy_side = 256;
// Offsets into the texels have 32 bits.
constexpr std::size_t max_texture_bytes = std::size_t{15} << 30;
// Any card holds a scene of this size.
constexpr std::size_t small_scene_bytes = std::size_t{256} << 20;
// A card that has less than this share left after the geometry is not worth planning for.
constexpr std::size_t useful_share = 16;
constexpr std::size_t bvh_bytes_a_primitive = 100;
// At this bias every image is at its coarsest.
constexpr float coarsest_bias = 32;

std::string in_mebibytes(std::size_t bytes) {
  return fmt::format("{:.0f} MiB", std::ceil(static_cast<double>(bytes) / 0x1p20));
}

std::size_t bytes_without_texels(const kernel::FlatScene &flat) {
  std::size_t bytes = bvh_bytes_a_primitive * (flat.primitive_count() + flat.objects.size());
  for (const std::span<const std::byte> array : buffers_of(flat, {})) {
    bytes += array.size();
  }
  return bytes - flat.texture_words.size() * sizeof(uint);
}

std::size_t whole_bytes_of(const TextureCompiler &store) {
  std::size_t bytes = 0;
  for (const StoredImage *image : store.images()) {
    bytes += image->weight.whole_bytes;
  }
  return bytes;
}

std::size_t left_of(std::size_t room, std::size_t taken) {
  return room - std::min(room, taken);
}

} // namespace

std::size_t TextureBudget::room_for(std::size_t bytes) const {
  const bool asks = limits_.card_bytes && bytes > 0 && bytes + other_bytes_ > small_scene_bytes;
  const std::size_t card = asks ? limits_.card_bytes() : 0;
  const std::size_t left = left_of(card, other_bytes_);
  return left > card / useful_share ? std::min(left, limits_.max_bytes) : limits_.max_bytes;
}

JobLimits TextureBudget::job_limits() {
  static const auto working_bytes = static_cast<std::size_t>(util::usable_memory_bytes() / 4);
  return {.working_bytes = working_bytes};
}

bool TextureBudget::is_pinned(std::span<const uint> textures, bool is_surveyed) const {
  return std::ranges::any_of(textures, [&](uint texture) {
    return pinned_.always.contains(texture) ||
           (!is_surveyed && pinned_.until_survey.contains(texture));
  });
}

bool TextureBudget::load_levels(int max_side, const JobLimits &limits, TextureCompiler &store,
                                kernel::FlatScene &flat, util::Log &log) {
  if (std::exchange(max_side_, max_side) != max_side) {
    revision_ = next_revision();
  }
  const auto choose = [&](std::span<const uint> textures) {
    return ImageDetail{.max_side = is_pinned(textures, false) ? 0 : max_side};
  };
  return store.load(choose, limits, flat, log);
}

void TextureBudget::begin(TextureLimits limits, TextureCompiler &store, kernel::FlatScene &flat) {
  static const auto half_of_memory = static_cast<std::size_t>(util::usable_memory_bytes() / 2);
  limits_ = std::move(limits);
  limits_.max_bytes =
      std::min(limits_.max_bytes > 0 ? limits_.max_bytes : half_of_memory, max_texture_bytes);
  if (std::exchange(has_tiles_, false)) {
    store.swap_stores(flat);
    revision_ = next_revision();
  } else {
    store.clear_other_store();
  }
}

void TextureBudget::load(PinnedTextures pinned, TextureCompiler &store, kernel::FlatScene &flat,
                         util::Log &log) {
  pinned_ = std::move(pinned);
  JobLimits limits = job_limits();
  if (max_side_ == 0) {
    limits.fits = [&](std::size_t bytes) { return bytes <= room_for(bytes); };
  }
  if (!load_levels(max_side_, limits, store, flat, log)) {
    load_levels(proxy_side, job_limits(), store, flat, log);
  }
}

int TextureBudget::live_side(const TextureCompiler &store, std::size_t room, util::Log &log) const {
  std::vector<ImageNeeds> needs;
  for (const StoredImage *image : store.images()) {
    if (is_pinned(image->textures, false)) {
      room = left_of(room, image->weight.whole_bytes);
    } else {
      needs.push_back({image->weight.size, image->weight.texel_bytes});
    }
  }
  const int side = side_that_fits(needs, room);
  if (std::ranges::any_of(
          needs, [&](const ImageNeeds &image) { return image.size.level_within(side) > 0; })) {
    log.warn_once({},
                  fmt::format("the textures do not fit in memory, so a live view shows them at "
                              "most {} texels wide; a final render loads the detail that it needs",
                              side));
  }
  return side;
}

bool TextureBudget::settle(TextureCompiler &store, kernel::FlatScene &flat, util::Log &log) {
  other_bytes_ = bytes_without_texels(flat);
  const std::size_t whole = whole_bytes_of(store);
  const std::size_t room = room_for(whole);
  const int side = whole <= room ? 0 : is_live_ ? live_side(store, room, log) : proxy_side;
  if (side != max_side_) {
    load_levels(side, job_limits(), store, flat, log);
  }
  if (side == 0) {
    store.clear_other_store();
  }
  return side != 0 && !is_live_;
}

void TextureBudget::load_tiles(const Survey &survey, TextureCompiler &store,
                               kernel::FlatScene &flat, util::Log &log) {
  std::vector<const StoredImage *> images;
  std::deque<TileDemand> demands;
  std::vector<TileDemand *> for_each_texture(flat.textures.size());
  std::size_t pinned_bytes = 0;
  for (const StoredImage *image : store.images()) {
    if (is_pinned(image->textures, true)) {
      pinned_bytes += image->weight.whole_bytes;
      continue;
    }
    images.push_back(image);
    demands.emplace_back(image->weight.size);
    for (const uint texture : image->textures) {
      for_each_texture[texture] = &demands.back();
    }
  }
  survey(for_each_texture);
  std::vector<ImageNeeds> needs;
  needs.reserve(images.size());
  for (std::size_t i = 0; i < images.size(); i++) {
    needs.push_back({demands[i].size(), images[i]->weight.texel_bytes, demands[i].cell_levels()});
  }

  // A card is not worth a blurred picture: without it, the CPU renders.
  const std::size_t whole = whole_bytes_of(store);
  const std::size_t room = left_of(room_for(whole), pinned_bytes);
  TilePlan plan = plan_tiles(needs, room, 0);
  const bool stays_whole = plan.bytes > room && whole <= limits_.max_bytes;
  if (plan.bytes > room && !stays_whole) {
    plan = plan_tiles(needs, left_of(limits_.max_bytes, pinned_bytes), coarsest_bias);
  }
  std::map<uint, ImageDetail> details;
  for (std::size_t i = 0; i < images.size() && !stays_whole; i++) {
    const bool is_srgb = std::ranges::any_of(images[i]->textures, [&](uint texture) {
      return (flat.textures[texture].format & kernel::TEXTURE_SRGB) != 0;
    });
    details[images[i]->textures[0]] = {proxy_side, std::move(plan.cell_levels[i]), !is_srgb};
  }
  const auto step = log.time("load the textures' tiles");
  store.swap_stores(flat);
  has_tiles_ = true;
  revision_ = next_revision();
  store.load([&](std::span<const uint> textures) { return details[textures[0]]; }, job_limits(),
             flat, log);

  const std::size_t stored = flat.texture_words.size() * sizeof(uint);
  if (plan.bias > 0 || pinned_bytes > limits_.max_bytes) {
    log.warn_once(
        {},
        fmt::format(
            "the picture needs more than {} of textures, so some are {}: raise --texture-memory",
            in_mebibytes(limits_.max_bytes), plan.bias > 0 ? "blurred" : "stored beyond that"));
  } else if (!stays_whole) {
    log.info_once(
        {}, fmt::format("the textures take {}, so only the detail that the picture needs is loaded",
                        in_mebibytes(whole)));
  }
  log.debug(fmt::format("the textures' tiles take {}, at a bias of {} levels", in_mebibytes(stored),
                        plan.bias));
}

} // namespace tandem::scene
