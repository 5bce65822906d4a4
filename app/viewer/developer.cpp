#include "developer.h"

#include <tandem/error.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace tandem::viewer {
namespace {

// So that what is not the background runs from 0 to 1.
void normalise(std::vector<float> &values) {
  constexpr float background = 1e10f;
  float low = background;
  float high = -background;
  for (const float value : values) {
    low = std::min(low, value);
    high = value < background ? std::max(high, value) : high;
  }
  for (float &value : values) {
    value = high > low ? (value - low) / (high - low) : 1;
  }
}

// Each id gets a colour from its own bits.
void colour_ids(std::vector<float> &values) {
  for (std::size_t i = 0; i < values.size(); i += 4) {
    const auto id = std::bit_cast<std::uint32_t>(values[i]);
    for (std::size_t channel = 0; channel < 3; channel++) {
      values[i + channel] = static_cast<float>((id >> (8 * channel)) & 0xffU) / 255;
    }
  }
}

// Data is shown as it is, and light through the view.
Image image_of_pass(const Picture &picture, const PassInfo &pass, OutputOptions &output) {
  const std::size_t channels = pass.channels.size();
  const std::size_t pixels =
      static_cast<std::size_t>(picture.region().width) * picture.region().height;
  std::vector<float> values(pixels * channels);
  picture.read(pass.name, values);
  if (!pass.channels.starts_with("RGB")) {
    output = {.view = "Raw"};
  }
  if (pass.name.ends_with("normal")) {
    std::ranges::transform(values, values.begin(), [](float value) { return (value + 1) / 2; });
  } else if (pass.name.starts_with("crypto")) {
    colour_ids(values);
  } else if (pass.name == "depth" || pass.name == "position") {
    normalise(values);
  }
  Image image = {picture.region().width, picture.region().height,
                 std::vector<float>(4 * pixels, 1)};
  for (std::size_t i = 0; i < 3 * pixels; i++) {
    image.pixels[i / 3 * 4 + i % 3] = values[i / 3 * channels + std::min(i % 3, channels - 1)];
  }
  return image;
}

} // namespace

Image image_for(const Picture &picture, const Look &look, OutputOptions &output) {
  const std::vector<PassInfo> passes = picture.passes();
  const auto pass = std::ranges::find_if(
      passes, [&](const PassInfo &info) { return info.name.starts_with(look.pass); });
  return pass == passes.end() || pass == passes.begin() ? picture.image()
                                                        : image_of_pass(picture, *pass, output);
}

Developer::Developer(std::function<void()> has_print, LogCallback log)
    : has_print_(std::move(has_print)), log_(std::move(log)),
      thread_([this](const std::stop_token &stop) { work(stop); }) {}

void Developer::set_picture(const Picture &picture) {
  const double samples = picture.mean_samples();
  const std::scoped_lock lock(mutex_);
  restarts_ += samples <= std::exchange(samples_, samples) ? 1 : 0;
  picture_ = picture;
  has_news_ = true;
  changed_.notify_all();
}

void Developer::set_look(const Look &look) {
  const std::scoped_lock lock(mutex_);
  look_ = look;
  has_news_ = picture_.has_value();
  restarts_++;
  changed_.notify_all();
}

std::optional<Print> Developer::take_print() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(print_, std::nullopt);
}

void Developer::work(const std::stop_token &stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return has_news_; }) && picture_) {
    has_news_ = false;
    const Picture picture = *picture_;
    const Look look = look_;
    const std::uint64_t restart = restarts_;
    lock.unlock();
    try {
      develop(picture, look, restart, stop);
    } catch (const std::exception &error) {
      log_(LogLevel::Warning, error.what());
    }
    lock.lock();
  }
}

// Once a denoised picture is up, noisy ones of the same render are not shown.
void Developer::develop(const Picture &picture, const Look &look, std::uint64_t restart,
                        const std::stop_token &stop) {
  if (denoised_restart_ != restart) {
    deliver(picture, look);
  }
  if (look.denoise && look.pass == "combined" &&
      (picture.mean_samples() > 1 || picture.is_finished())) {
    const auto is_outdated = [&] { return restarts_ != restart || stop.stop_requested(); };
    const Picture clean = picture.denoised(0, {}, is_outdated);
    if (!is_outdated()) {
      denoised_restart_ = restart;
      deliver(clean, look);
    }
  }
}

void Developer::deliver(const Picture &picture, const Look &look) {
  OutputOptions output = look.output;
  const Image image = image_for(picture, look, output);
  std::vector<std::uint8_t> bytes = image.to_display(output);
  std::vector<float> depth;
  if (std::ranges::count(picture.passes(), "depth", &PassInfo::name) > 0) {
    depth.resize(bytes.size() / 4);
    picture.read("depth", depth);
  }
  {
    const std::scoped_lock lock(mutex_);
    print_ = {image.width, image.height, std::move(bytes), std::move(depth)};
  }
  has_print_();
}

} // namespace tandem::viewer
