#include "render/api/boundary.h"
#include "render/api/picture_data.h"
#include "render/api/provenance.h"
#include "render/denoise/denoise.h"
#include "render/film/part.h"
#include "render/output/finished.h"
#include "render/standby/standby.h"

#include <fmt/format.h>

namespace tandem {

Picture make_picture(const std::shared_ptr<const render::Film> &film,
                     const render::FramePlan &plan) {
  const auto data = std::make_shared<Picture::Data>();
  data->film = film;
  data->revision = plan.revision;
  data->is_live = plan.is_live;
  data->inputs = plan.inputs;
  data->devices = plan.devices;
  data->standby = plan.standby;
  data->content = {film->spec.width, film->spec.height, film->spec.region, layers_of(*film),
                   film.get(),       plan.is_part,      film->is_finished};
  return Picture(data);
}

Picture Picture::merge(const std::vector<std::filesystem::path> &parts, bool allow_missing,
                       const LogCallback &log) {
  if (parts.empty()) {
    throw UsageError("there are no parts to merge");
  }
  util::Log messages(to_sink(log));
  return with_public_errors([&] {
    const auto film =
        std::make_shared<render::Film>(render::merge_parts(parts, allow_missing, messages));
    return make_picture(film, render::FramePlan());
  });
}

bool Picture::is_finished_file(const std::filesystem::path &path) {
  return with_public_errors([&] { return render::finished_portion(path); }).has_value();
}

bool Picture::is_finished_file(const std::filesystem::path &path,
                               const std::optional<Region> &region,
                               const std::optional<std::array<int, 2>> &sample_range) {
  const auto portion = with_public_errors([&] { return render::finished_portion(path); });
  return portion &&
         (portion->empty() || portion == render::describe_portion(region, sample_range) ||
          portion == render::describe_portion(std::nullopt, sample_range));
}

void Picture::check_denoiser() {
  with_public_errors(render::check_denoiser);
}

Region Picture::region() const {
  const render::Region &region = data_->content.region;
  return {static_cast<int>(region.left), static_cast<int>(region.top),
          static_cast<int>(region.width), static_cast<int>(region.height)};
}

double Picture::mean_samples() const {
  return data_->film->mean_samples();
}

std::uint64_t Picture::revision() const {
  return data_->revision;
}

std::vector<PassInfo> Picture::passes() const {
  return {data_->content.layers.begin(), data_->content.layers.end()};
}

Value Picture::describe() const {
  Record channels;
  for (const PassInfo &pass : data_->content.layers) {
    channels[pass.name] = pass.channels;
  }
  return Record{{"width", region().width},   {"height", region().height},
                {"samples", mean_samples()}, {"finished", is_finished()},
                {"revision", revision()},    {"passes", channels}};
}

void Picture::read(const std::string &pass, std::span<float> values) const {
  const auto layer = std::ranges::find(data_->content.layers, pass, &PassInfo::name);
  if (layer == data_->content.layers.end()) {
    throw UsageError(fmt::format("the picture has no pass '{}'", pass));
  }
  if (const std::size_t size = data_->content.region.pixels() * layer->channels.size();
      values.size() != size) {
    throw UsageError(
        fmt::format("the pass '{}' has {} numbers, not {}", pass, size, values.size()));
  }
  read_layer(*layer, values);
}

Image Picture::image() const {
  Image image = {region().width, region().height,
                 std::vector<float>(4 * data_->content.region.pixels())};
  read("combined", image.pixels);
  convert_to_rec709(data_->content, image.pixels);
  return image;
}

Picture Picture::denoised(int threads, const LogCallback &log,
                          const std::function<bool()> &should_stop) const {
  if (log && !data_->film->has(kernel::PASS_GUIDE_ALBEDO)) {
    log(LogLevel::Warning,
        "it was rendered without the denoiser's guides, so textures and edges will blur; "
        "render with --denoise-guides (in the API, denoising_guides) to keep them");
  }
  const auto data = std::make_shared<Data>(*data_);
  with_public_errors([&] {
    try {
      const std::shared_ptr<Standby::State> shared = data->standby.lock();
      const auto standby = shared ? shared : std::make_shared<Standby::State>();
      const bool stays_on_cpu = !shared && !repays_starting_gpu(*data->film, threads);
      const render::DenoiserSetup setup =
          render::denoiser_setup(stays_on_cpu ? DeviceOptions{.devices = "cpu"} : data->devices,
                                 threads, standby->workers, {});
      util::Log messages(to_sink(log));
      data->content.layers =
          denoise_layers(*data->film, standby->denoiser, setup, messages, should_stop);
    } catch (const util::Cancelled &) {
      data->content.is_finished = false;
    }
  });
  return Picture(data);
}

bool Picture::wants_denoising() const {
  return data_->film->spec.finishing.denoise && !data_->content.is_part;
}

bool Picture::is_finished() const {
  return data_->content.is_finished;
}

Picture Picture::unfinished() const {
  const auto data = std::make_shared<Data>(*data_);
  data->content.is_finished = false;
  return Picture(data);
}

void Picture::write(const std::filesystem::path &path, const OutputOptions &options) const {
  if (data_->inputs) {
    refuse_input(*data_->inputs, path);
  }
  if (!is_finished() && !data_->is_live && is_finished_file(path)) {
    throw FileError(
        path.string() +
        ": it is a finished image, and this picture is not; remove it, or name another file");
  }
  with_public_errors([&] { write_image_file(path, data_->content, options); });
}

} // namespace tandem
