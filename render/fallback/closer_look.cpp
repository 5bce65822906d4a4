#include "render/fallback/closer_look.h"

#include "device/fault.h"
#include "kernel/sampling/sobol.h"

#include <fmt/format.h>

#include <numeric>

namespace tandem::render {
namespace {

using kernel::float3;

constexpr float least_error = 0.02f;
constexpr std::size_t max_trail_pixels = 1024;
constexpr std::size_t shader_pixels_a_round = 6;
constexpr std::size_t max_shader_rays = 16384;
constexpr std::size_t enough_in_the_dark = 96;
constexpr std::size_t max_paths_in_the_dark = 1 << 20;
// So many are a verdict if they are all the lit pixels, and all wrong in one way.
constexpr double unanimous_pixels = 12;

float color_channel(float3 color, std::size_t channel) {
  return std::array{color.x, color.y, color.z}[channel];
}

void count_sign(int sign, SignCount &count) {
  count.higher += sign > 0 ? 1 : 0;
  count.lower += sign < 0 ? 1 : 0;
  count.total++;
}

[[noreturn]] void condemn(const SignCount &count, std::size_t channel, const std::string &where) {
  throw device::Fault(device::Phase::Check, device::FaultKind::WrongOutput,
                      fmt::format("a spot check failed: {} of {} pixels {} are too {} in {}",
                                  std::max(count.higher, count.lower), count.total, where,
                                  count.higher > count.lower ? "high" : "low", "RGB"[channel]));
}

} // namespace

float3 light_at(const kernel::KernelFilm &film, std::span<const float> values, std::size_t spot) {
  float3 sum{};
  for (const kernel::uint start :
       {film.starts[kernel::PASS_COMBINED], film.starts[kernel::PASS_CATCHER_LIT]}) {
    const float *color = start != NO_INDEX ? &values[spot * film.channels + start] : nullptr;
    sum += color != nullptr ? float3{color[0], color[1], color[2]} : float3{};
  }
  return sum;
}

PixelStride::PixelStride(const device::Batch &batch, std::uint32_t width)
    : batch_(&batch), width_(width),
      stride_(
          static_cast<std::size_t>(0.6180339887 * static_cast<double>(batch.pixel_count(width))) +
          1),
      start_(kernel::hash_uint(batch.first_sample * 65537U + batch.first_row)) {
  while (std::gcd(stride_, batch.pixel_count(width)) != 1) {
    stride_++;
  }
}

std::vector<std::uint32_t> PixelStride::take(std::size_t count) {
  const std::size_t all = batch_->pixel_count(width_);
  std::vector<std::uint32_t> pixels;
  for (; step_ < all && pixels.size() < count; step_++) {
    if (const std::size_t pixel = (start_ + step_ * stride_) % all; batch_->is_active(pixel)) {
      pixels.push_back(static_cast<std::uint32_t>(pixel) + batch_->first_row * width_);
    }
  }
  return pixels;
}

CloserLook::CloserLook(CheckReference &reference, const device::Batch &batch, std::uint32_t width,
                       std::span<const float> result, PixelStride stride,
                       const std::stop_token &stop)
    : reference_(reference), batch_(batch), width_(width), result_(result), stride_(stride),
      stop_(stop), light_passes_(passes_in(reference.cpu().film())) {
  std::erase_if(light_passes_, [](const kernel::PassPlace &pass) {
    return pass.kind != kernel::PASS_COMBINED && pass.kind != kernel::PASS_CATCHER_LIT;
  });
}

float3 CloserLook::given_light(std::uint32_t pixel) const {
  float3 sum{};
  for (const kernel::PassPlace &pass : light_passes_) {
    const float *color = &result_[pass.start * batch_.pixel_count(width_) +
                                  std::size_t{pixel - batch_.first_row * width_} * pass.channels];
    sum += float3{color[0], color[1], color[2]};
  }
  return sum;
}

auto CloserLook::examine(std::span<const std::uint32_t> pixels, std::span<const float> expected)
    -> std::vector<Finding> {
  const kernel::KernelFilm &film = reference_.cpu().film();
  // Beside a bright colour, a faint one may hold that one's rounding error.
  const auto allowed = [](float3 right) {
    return fabs(right) * least_error + (1e-3f * max_component(fabs(right)) + 1e-20f);
  };
  std::vector<Finding> findings;
  std::vector<std::uint32_t> differing;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < pixels.size(); i++) {
    const float3 right = light_at(film, expected, i);
    const float3 given = given_light(pixels[i]);
    findings.push_back({pixels[i], !is_zero(right) || !is_zero(given), !is_zero(right)});
    if (max_component(fabs(given - right) - allowed(right)) > 0) {
      differing.push_back(pixels[i]);
      places.push_back(i);
    }
  }
  if (differing.empty()) {
    return findings;
  }
  rendered_ += differing.size();
  const std::vector<float> nudged =
      reference_.nudged().render_pixels(differing, batch_.first_sample, batch_.sample_count, stop_);
  for (std::size_t i = 0; i < differing.size(); i++) {
    const float3 right = light_at(film, expected, places[i]);
    const bool is_firm =
        max_component(fabs(light_at(film, nudged, i) - right) - allowed(right) * 0.5f) <= 0;
    for (std::size_t c = 0; c < 3 && is_firm; c++) {
      const float error = color_channel(given_light(differing[i]) - right, c);
      const bool is_wrong = std::abs(error) > color_channel(allowed(right), c);
      findings[places[i]].signs[c] = !is_wrong ? 0 : error > 0 ? 1 : -1;
    }
  }
  return findings;
}

auto CloserLook::examine(std::span<const std::uint32_t> pixels) -> std::vector<Finding> {
  rendered_ += pixels.size();
  return examine(pixels, reference_.cpu().render_pixels(pixels, batch_.first_sample,
                                                        batch_.sample_count, stop_));
}

std::vector<std::uint32_t> CloserLook::neighbours_of(std::span<const std::uint32_t> pixels) {
  std::vector<std::uint32_t> found;
  for (const std::uint32_t pixel : pixels) {
    for (std::uint32_t i = 0; i < 9; i++) {
      // These wrap around below zero.
      const std::uint32_t x = pixel % width_ + i % 3 - 1;
      const std::uint32_t row = pixel / width_ - batch_.first_row + i / 3 - 1;
      if (x < width_ && row < batch_.row_count && batch_.is_active(std::size_t{row} * width_ + x) &&
          seen_.insert((batch_.first_row + row) * width_ + x).second) {
        found.push_back((batch_.first_row + row) * width_ + x);
      }
    }
  }
  return found;
}

std::vector<std::uint32_t> CloserLook::more_with_shader(kernel::uint shader) {
  std::vector<std::uint32_t> found;
  while (found.size() < shader_pixels_a_round && rays_++ < max_shader_rays) {
    const std::vector<std::uint32_t> next = stride_.take(1);
    if (next.empty()) {
      break;
    }
    if (reference_.shader_at(next[0]) == shader && seen_.insert(next[0]).second) {
      found.push_back(next[0]);
    }
  }
  return found;
}

// Each pixel is chosen before it is looked at, so for a sound device its error is as likely up as
// down. The lead itself was chosen by its error, and does not count.
void CloserLook::follow(const Finding &lead, const Trail &trail, const char *where) {
  const auto channel = static_cast<std::size_t>(
      std::ranges::find_if(lead.signs, [](int sign) { return sign != 0; }) - lead.signs.begin());
  const int sign = lead.signs[channel];
  SignCount count;
  std::vector<std::uint32_t> wrong = {lead.pixel};
  while (!wrong.empty() && count.total < max_trail_pixels) {
    const std::vector<Finding> findings = examine(trail(wrong));
    wrong.clear();
    for (const Finding &finding : findings) {
      count_sign(finding.signs[channel], count);
      if (finding.signs[channel] == sign) {
        wrong.push_back(finding.pixel);
      }
    }
    if (count.is_lopsided()) {
      condemn(count, channel, where);
    }
    if (sign * (count.higher - count.lower) <= 0.15 * static_cast<double>(count.total)) {
      return;
    }
  }
}

void CloserLook::follow_leads(std::span<const std::uint32_t> pixels,
                              std::span<const float> expected) {
  const std::size_t channels = reference_.cpu().film().channels;
  for (std::size_t i = 0; i < pixels.size() && rendered_ < pixels.size(); i++) {
    const Finding lead = examine(pixels.subspan(i, 1), expected.subspan(i * channels, channels))[0];
    if (lead.signs == std::array{0, 0, 0}) {
      continue;
    }
    seen_ = {lead.pixel};
    follow(
        lead, [&](std::span<const std::uint32_t> wrong) { return neighbours_of(wrong); },
        "in one region");
    const kernel::uint shader = reference_.shader_at(lead.pixel);
    follow(
        lead, [&](std::span<const std::uint32_t>) { return more_with_shader(shader); },
        "of one material");
  }
}

std::vector<std::uint32_t> CloserLook::lit_on_the_device() {
  std::vector<std::uint32_t> lit;
  for (std::size_t i = 0; i < batch_.pixel_count(width_); i++) {
    const auto pixel = static_cast<std::uint32_t>(i) + batch_.first_row * width_;
    if (batch_.is_active(i) && !is_zero(given_light(pixel))) {
      lit.push_back(pixel);
    }
  }
  std::vector<std::uint32_t> picked;
  const std::size_t count = std::min(lit.size(), enough_in_the_dark);
  for (std::size_t i = 0; i < count; i++) {
    if (const std::uint32_t pixel = lit[i * lit.size() / count]; seen_.insert(pixel).second) {
      picked.push_back(pixel);
    }
  }
  return picked;
}

void CloserLook::search_the_dark(std::span<const std::uint32_t> pixels,
                                 std::span<const float> expected) {
  std::array<SignCount, 3> counts{};
  const auto add = [&](const std::vector<Finding> &findings, bool Finding::*counts_if) {
    for (const Finding &finding : findings) {
      for (std::size_t c = 0; c < 3 && finding.*counts_if; c++) {
        count_sign(finding.signs[c], counts[c]);
        count_sign(finding.signs[c], reference_.dark_batches[c]);
      }
    }
  };
  const auto leans = [](const SignCount &count) {
    return std::abs(count.higher - count.lower) > 0.2 * static_cast<double>(count.total);
  };
  seen_ = {pixels.begin(), pixels.end()};
  add(examine(pixels, expected), &Finding::is_lit);
  // To count those that only the device has lit would count its high errors and not its low ones.
  const std::vector<std::uint32_t> lit = lit_on_the_device();
  add(examine(lit), &Finding::is_lit_on_cpu);
  // Light that the device has lost can only be found by chance.
  for (std::size_t paths = 0; std::ranges::any_of(counts, leans) && paths < max_paths_in_the_dark &&
                              counts[0].total < enough_in_the_dark;) {
    std::vector<std::uint32_t> more = stride_.take(max_trail_pixels);
    if (more.empty()) {
      break;
    }
    std::erase_if(more, [&](std::uint32_t pixel) { return seen_.contains(pixel); });
    add(examine(more), &Finding::is_lit);
    paths += max_trail_pixels * batch_.sample_count;
  }
  for (std::size_t c = 0; c < 3; c++) {
    const double most = std::max(counts[c].higher, counts[c].lower);
    if (counts[c].is_lopsided() ||
        (most >= unanimous_pixels && most == static_cast<double>(counts[c].total))) {
      condemn(counts[c], c, "that are lit");
    }
    if (reference_.dark_batches[c].is_lopsided()) {
      condemn(reference_.dark_batches[c], c, "that were lit in this and earlier batches");
    }
  }
}

} // namespace tandem::render
