// Finds errors that are too few for a spot check's own verdict: those of one region or one shader,
// and those of a dark picture.
#pragma once

#include "kernel/host/pass_choice.h"
#include "render/fallback/check_reference.h"

#include <functional>
#include <unordered_set>

namespace tandem::render {

// The picture's, with that of any shadow catcher. `values` has each pixel's channels together.
kernel::float3 light_at(const kernel::KernelFilm &film, std::span<const float> values,
                        std::size_t spot);

// Goes through a batch's active pixels, each once, so that any run of them is spread evenly.
class PixelStride {
public:
  PixelStride(const device::Batch &batch, std::uint32_t width);

  // The image's numbers for them; fewer at the end.
  std::vector<std::uint32_t> take(std::size_t count);

private:
  const device::Batch *batch_;
  std::uint32_t width_;
  std::size_t stride_;
  std::size_t start_;
  std::size_t step_ = 0;
};

// All calls throw a device::Fault if they find the result wrong, and util::Cancelled when stopped.
class CloserLook {
public:
  // Keeps all its arguments. `stride` is past the pixels that were checked.
  CloserLook(CheckReference &reference, const device::Batch &batch, std::uint32_t width,
             std::span<const float> result, PixelStride stride, const std::stop_token &stop);

  // Looks at the neighbours of each wrong pixel among these, and at others with its shader.
  void follow_leads(std::span<const std::uint32_t> pixels, std::span<const float> expected);
  // For when few of these are lit: looks for more that are.
  void search_the_dark(std::span<const std::uint32_t> pixels, std::span<const float> expected);

private:
  struct Finding {
    std::uint32_t pixel = 0;
    bool is_lit = false;
    bool is_lit_on_cpu = false;
    // For each colour, 1 if it is too high and -1 if too low, in a way that rounding cannot
    // explain.
    std::array<int, 3> signs{};
  };
  // Returns the next pixels to look at. It is given the last ones that were wrong like the lead.
  using Trail = std::function<std::vector<std::uint32_t>(std::span<const std::uint32_t>)>;

  [[nodiscard]] kernel::float3 given_light(std::uint32_t pixel) const;
  std::vector<Finding> examine(std::span<const std::uint32_t> pixels,
                               std::span<const float> expected);
  std::vector<Finding> examine(std::span<const std::uint32_t> pixels);
  void follow(const Finding &lead, const Trail &trail, const char *where);
  std::vector<std::uint32_t> neighbours_of(std::span<const std::uint32_t> pixels);
  std::vector<std::uint32_t> more_with_shader(kernel::uint shader);
  std::vector<std::uint32_t> lit_on_the_device();

  CheckReference &reference_;
  const device::Batch &batch_;
  std::uint32_t width_;
  std::span<const float> result_;
  PixelStride stride_;
  const std::stop_token &stop_;
  std::vector<kernel::PassPlace> light_passes_;
  std::unordered_set<std::uint32_t> seen_;
  std::size_t rendered_ = 0;
  std::size_t rays_ = 0;
};

} // namespace tandem::render
