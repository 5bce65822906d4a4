#include "render/session/frame_plan.h"

#include "render/output/pass_names.h"

#include <tandem/error.h>

namespace tandem {
namespace {

void require_option(bool holds, const std::string &message) {
  if (!holds) {
    throw UsageError(message);
  }
}

render::Region region_in(const scene::Camera &camera, const std::optional<Region> &wish) {
  const auto [left, top, width, height] = wish.value_or(Region{0, 0, camera.width, camera.height});
  require_option(width <= camera.width - left && height <= camera.height - top,
                 fmt::format("the region {},{},{},{} is not within the image, which is {}x{}", left,
                             top, width, height, camera.width, camera.height));
  return {static_cast<std::uint32_t>(left), static_cast<std::uint32_t>(top),
          static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

// Nothing if it is the whole image.
std::optional<Region> own_region(const scene::Scene &model) {
  const auto span_of = [](float from, float to, int size) {
    const auto edge = [&](float share) {
      return static_cast<int>(std::lround(static_cast<double>(share) * size));
    };
    const int first = std::min(edge(from), size - 1);
    return std::pair(first, std::max(edge(to) - first, 1));
  };
  const std::array<float, 4> &edges = model.output.region;
  const auto [left, width] = span_of(edges[0], edges[2], model.camera.width);
  const auto [top, height] = span_of(edges[1], edges[3], model.camera.height);
  return width == model.camera.width && height == model.camera.height
             ? std::nullopt
             : std::optional(Region{left, top, width, height});
}

// The scene's file decides what the session leaves at its default.
SessionOptions with_settings_of(const scene::Scene &model, SessionOptions options) {
  const scene::OutputSettings &own = model.output;
  const SessionOptions usual;
  const auto fill = [&](auto SessionOptions::*option, const auto &value) {
    if (options.*option == usual.*option) {
      options.*option = value;
    }
  };
  render::check_pass_names(own.passes);
  fill(&SessionOptions::passes, own.passes);
  fill(&SessionOptions::noise_threshold, own.noise_threshold);
  fill(&SessionOptions::min_samples, own.min_samples);
  fill(&SessionOptions::time_limit_seconds, own.time_limit_seconds);
  fill(&SessionOptions::denoising_guides, own.denoise);
  if (options.mist_start == usual.mist_start && options.mist_depth == usual.mist_depth) {
    options.mist_start = own.mist_start;
    options.mist_depth = own.mist_depth;
  }
  options.region = options.region ? options.region : own_region(model);
  return options;
}

} // namespace

void SessionOptions::check() const {
  device.check();
  require_option(threads >= 0, "the number of threads must not be negative");
  render::check_pass_names(passes);
  require_option(mist_start >= 0 && mist_start < 1e30 && mist_depth > 1e-30 && mist_depth < 1e30,
                 "the mist's start must not be negative, and its depth must be more than 0");
  require_option(!region || (std::min(region->left, region->top) >= 0 &&
                             std::min(region->width, region->height) > 0),
                 "a region must start within the image, and be at least a pixel wide and high");
  if (sample_range) {
    const auto [first, end] = *sample_range;
    require_option(
        first >= 0 && first < end && end <= scene::max_samples,
        fmt::format("the sample range is {}:{}, but must have a sample, and lie within 0:{}", first,
                    end, scene::max_samples));
  }
  require_option(noise_threshold >= 0 && noise_threshold <= 1,
                 "the noise threshold must be 0 to 1");
  require_option(min_samples >= 0 && min_samples <= scene::max_samples,
                 fmt::format("the least number of samples must be 0 to {}", scene::max_samples));
  require_option(time_limit_seconds >= 0, "the time limit must not be negative");
  require_option(checkpoint_seconds >= 0, "the time between checkpoints must not be negative");
}

void SessionOptions::check(const Scene &scene) const {
  check();
  plan_frame(scene.model(), *this);
}

render::FramePlan plan_frame(const Scene::Model &whole, const SessionOptions &given, int divisor) {
  const scene::Scene &model = whole.scene();
  scene::Camera camera;
  camera.width = std::max((model.camera.width + divisor / 2) / divisor, 1);
  camera.height = std::max((model.camera.height + divisor / 2) / divisor, 1);
  const SessionOptions options = given.interactive ? given : with_settings_of(model, given);
  render::FramePlan plan;
  render::FilmSpec &spec = plan.spec;
  spec.width = camera.width;
  spec.height = camera.height;
  spec.region = region_in(camera, options.region);
  spec.frame = model.setup.frame;
  spec.seed = model.integrator.seed;
  spec.exposure = model.film.exposure;
  spec.is_transparent = model.film.transparent_background;
  spec.layers = render::choose_layers(options.passes, model);
  spec.passes =
      scene::with_needed_passes(render::passes_for(spec.layers, options.denoising_guides, model),
                                whole.authored().has_shadow_catcher());
  if (spec.passes.kinds.contains(kernel::PASS_CLARITY)) {
    spec.passes.mist_start = options.mist_start;
    spec.passes.mist_depth = options.mist_depth;
  }
  spec.finishing = {.denoise = model.output.denoise,
                    .is_whole_frame =
                        !given.region || spec.region == region_in(camera, std::nullopt),
                    .pads_region = !given.region && !model.output.crop_to_region,
                    .working_space = model.film.working_space};

  const int samples = model.integrator.samples;
  const auto [first, end] = options.sample_range.value_or(std::array{0, samples});
  require_option(end <= samples || !whole.samples_are_chosen,
                 fmt::format("the sample range {}:{} goes beyond the {} samples asked for", first,
                             end, samples));
  plan.samples = {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end)};
  plan.is_part = options.sample_range.has_value();
  // An archive's samples were chosen in Blender, or by a flag of 'convert'.
  const bool are_authors =
      whole.of_file.format == "Tandem" &&
      (samples != scene::Integrator().samples || !model.output.view.table.empty());
  plan.samples_of_all_parts = whole.samples_are_chosen || are_authors ? samples : 0;
  plan.is_live = options.interactive;
  plan.rules = {options.noise_threshold, static_cast<std::uint32_t>(options.min_samples),
                options.time_limit_seconds};
  plan.inputs = whole.provenance.file_set();
  if (!options.checkpoint.empty()) {
    refuse_input(*plan.inputs, options.checkpoint);
  }
  plan.devices = options.device;
  plan.standby = options.standby ? options.standby->state() : nullptr;
  plan.checkpoint = options.checkpoint;
  plan.checkpoint_seconds = options.checkpoint_seconds;
  return plan;
}

} // namespace tandem
