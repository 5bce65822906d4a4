#include "pixels.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace tandem::cli {
namespace {

void turn_upside_down(std::span<float> words, std::size_t rows) {
  const std::size_t length = words.size() / rows;
  for (std::size_t row = 0; row < rows / 2; row++) {
    std::ranges::swap_ranges(words.subspan(row * length, length),
                             words.subspan((rows - 1 - row) * length, length));
  }
}

// As in any other message, an array of so few numbers is a part of the JSON.
constexpr std::size_t max_inline = 16;

Value in_line(std::string_view type, std::span<const float> words) {
  if (type == "$f4") {
    return std::vector<float>(words.begin(), words.end());
  }
  std::vector<std::uint32_t> integers(words.size());
  std::memcpy(integers.data(), words.data(), words.size_bytes());
  return integers;
}

} // namespace

Value PixelPayload::read(const Picture &picture, const Value &request) {
  const Value description = picture.describe();
  const auto rows = static_cast<std::size_t>(picture.region().height);
  const std::size_t pixel_count = rows * picture.region().width;
  const bool has_display = !request["display"].is_null();
  const bool is_bottom_up = !request["bottom_up"].is_null() && request["bottom_up"].flag();
  const List names = !request["passes"].is_null() ? request["passes"].list()
                     : has_display                ? List()
                                                  : List(1, "combined");

  std::size_t used = 0;
  // Calls `fill` with room for the array, and returns the value that points to it.
  const auto append = [&](const char *type, std::size_t count, const auto &fill) -> Value {
    words_.resize(std::max(words_.size(), used + count));
    const std::span<float> room = std::span(words_).subspan(used, count);
    fill(room);
    if (is_bottom_up) {
      turn_upside_down(room, rows);
    }
    if (count <= max_inline) {
      return in_line(type, room);
    }
    const std::size_t start = std::exchange(used, used + count) * sizeof(float);
    return Record{{type, List{Value(start), Value(count)}}};
  };

  Record result = description.record();
  Record pixels;
  for (const Value &name : names) {
    const Value &channels = description["passes"][name.text()];
    if (!pixels.contains(name.text())) {
      pixels[name.text()] =
          append("$f4", channels.is_null() ? 0 : pixel_count * channels.text().size(),
                 [&](std::span<float> room) { picture.read(name.text(), room); });
    }
  }
  result["pixels"] = std::move(pixels);
  if (has_display) {
    OutputOptions options;
    options.update(request["display"]);
    const std::vector<std::uint8_t> bytes = picture.image().to_display(options);
    result["display"] = append("$u4", pixel_count, [&](std::span<float> room) {
      std::memcpy(room.data(), bytes.data(), room.size_bytes());
    });
  }
  used_ = used;
  return result;
}

void PixelPayload::clear() {
  constexpr std::size_t max_kept_bytes = 160 << 20;
  used_ = 0;
  if (words_.capacity() * sizeof(float) > max_kept_bytes) {
    words_ = std::vector<float>();
  }
}

} // namespace tandem::cli
