// All that two films must share for their samples to be added.
#pragma once

#include "scene/compile/film/passes.h"

#include <memory>
#include <optional>

namespace tandem::render {

// From the image's top left.
struct Region {
  std::uint32_t left = 0;
  std::uint32_t top = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  [[nodiscard]] std::size_t pixels() const { return std::size_t{width} * height; }
  bool operator==(const Region &) const = default;
};

struct SceneDigest {
  // Of its files' names and contents, in no order, and of the options that change its picture.
  std::string contents;
  // Of which file is used where, and of how textures' colours are converted. Films of the first
  // release have none, and then only the first is compared.
  std::string arrangement;
};

inline constexpr const char *from_first_release =
    "it is from an earlier release, whose picture of some scenes differs: see CHANGELOG.md";

// What is done with the sums to make the frame, as the scene's file asks. It goes with the parts.
struct Finishing {
  bool denoise = false;
  bool is_whole_frame = true; // Any region is the scene's own, not one piece of a job.
  bool pads_region = false;   // A format that cannot place a region gets the frame around it.
  std::shared_ptr<const scene::BakedView> view = std::make_shared<scene::BakedView>();
  scene::WorkingSpace working_space = scene::WorkingSpace::Rec709;
};

// It is copied for every frame, so the view and the names, which may be large, are shared.
struct FilmSpec {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Region region;
  SceneDigest scene;
  std::optional<double> frame;
  int seed = 0;
  float exposure = 1;
  bool is_transparent = false;
  kernel::PassChoice passes;
  std::set<std::string> layers; // Those that the user asked for: see render/output/layers.h.
  std::shared_ptr<const scene::MatteNames> names = std::make_shared<scene::MatteNames>();
  Finishing finishing; // Films need not share it.
};

// How `other` differs, such as "its seed is 3, not 0". Empty if it does not.
std::string first_difference(const FilmSpec &expected, const FilmSpec &other);

} // namespace tandem::render
