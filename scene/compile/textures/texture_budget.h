// Decides how much of each image is stored, when not all of them fit the card or the host.
#pragma once

#include "scene/compile/textures/textures.h"
#include "scene/compile/textures/tile_plan.h"

namespace tandem::scene {

struct TextureLimits {
  // Textures are blurred rather than take more. Zero: half of the machine's memory.
  std::size_t max_bytes = 0;
  // What the whole scene may take on a card, or zero if there is none. It may have to wait for a
  // driver, so it is asked only about large scenes. Any thread may call it.
  std::function<std::size_t()> card_bytes;
};

// Those that the survey cannot speak for, and which so stay whole.
struct PinnedTextures {
  std::set<kernel::uint> always;       // Of lamps and volumes.
  std::set<kernel::uint> until_survey; // Of displacement, which is done by then.
};

// Images that fit are stored whole. Otherwise a frame is first compiled with a small proxy of each,
// and a survey then finds the tiles that it needs. A live session, whose view keeps changing, gets
// one mip level of each.
class TextureBudget {
public:
  explicit TextureBudget(bool is_live) : is_live_(is_live) {}

  // The steps of a compilation, in order. The second is needed only if the shaders have changed.
  void begin(TextureLimits limits, TextureCompiler &store, kernel::FlatScene &flat);
  void load(PinnedTextures pinned, TextureCompiler &store, kernel::FlatScene &flat, util::Log &log);
  // Once the rest of the scene is in `flat`. Returns whether load_tiles() is to follow.
  bool settle(TextureCompiler &store, kernel::FlatScene &flat, util::Log &log);
  using Survey = std::function<void(std::span<TileDemand *const> for_each_texture)>;
  void load_tiles(const Survey &survey, TextureCompiler &store, kernel::FlatScene &flat,
                  util::Log &log);

  // Changes when images that are the same get other texels.
  [[nodiscard]] Revision revision() const { return revision_; }

private:
  // For textures that would take this much.
  [[nodiscard]] std::size_t room_for(std::size_t bytes) const;
  static JobLimits job_limits();
  [[nodiscard]] bool is_pinned(std::span<const kernel::uint> textures, bool is_surveyed) const;
  bool load_levels(int max_side, const JobLimits &limits, TextureCompiler &store,
                   kernel::FlatScene &flat, util::Log &log);
  int live_side(const TextureCompiler &store, std::size_t room, util::Log &log) const;

  bool is_live_;
  TextureLimits limits_;
  PinnedTextures pinned_;
  std::size_t other_bytes_ = 0; // Of the rest of the scene, when it was last known.
  int max_side_ = 0;            // Zero while images are whole.
  bool has_tiles_ = false;      // The proxies are then in the other store.
  Revision revision_ = 0;
};

} // namespace tandem::scene
