#include "pixels.h"

#include <fmt/format.h>
#include <tandem/error.h>

#include <algorithm>
#include <cstring>
#include <map>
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
constexpr std::size_t max_kept_bytes = 160 << 20;

Value in_line(std::string_view type, std::span<const float> words) {
  if (type == "$f4") {
    return std::vector<float>(words.begin(), words.end());
  }
  std::vector<std::uint32_t> integers(words.size());
  std::memcpy(integers.data(), words.data(), words.size_bytes());
  return integers;
}

} // namespace

Value PixelBuffers::read(const Picture &picture, const Value &request) {
  const Value description = picture.describe();
  const auto rows = static_cast<std::size_t>(picture.region().height);
  const std::size_t pixel_count = rows * picture.region().width;
  const bool has_display = !request["display"].is_null();
  const bool is_bottom_up = !request["bottom_up"].is_null() && request["bottom_up"].flag();
  const List names = !request["passes"].is_null() ? request["passes"].list()
                     : has_display                ? List()
                                                  : List(1, "combined");

  std::map<std::string, std::size_t> counts;
  std::size_t total = has_display ? pixel_count : 0;
  for (const Value &name : names) {
    const Value &channels = description["passes"][name.text()];
    const std::size_t count = channels.is_null() ? 0 : pixel_count * channels.text().size();
    total += counts.emplace(name.text(), count).second ? count : 0;
  }
  const std::span<float> words = room_for(total, request["slot"]);

  std::size_t used = 0;
  // Calls `fill` with room for the array, and returns the value that points to it.
  const auto append = [&](const char *type, std::size_t count, const auto &fill) -> Value {
    const std::span<float> room = words.subspan(used, count);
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
  for (const auto &pass : counts) {
    pixels[pass.first] =
        append("$f4", pass.second, [&](std::span<float> room) { picture.read(pass.first, room); });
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
  used_bytes_ = used * sizeof(float);
  return result;
}

std::span<float> PixelBuffers::room_for(std::size_t words, const Value &slot) {
  shared_ = nullptr;
  if (!slot.is_null()) {
    if (slot.integer() < 0 || slot.integer() >= std::ssize(slots_)) {
      throw UsageError(fmt::format("'slot' is {}, not 0 to {}", slot.integer(), slots_.size() - 1));
    }
    os::SharedFile &file = slots_.at(slot.integer());
    // A slot is kept as long as its session, which may then stand idle.
    const std::size_t size = words * sizeof(float);
    if (const auto bytes = file.room(size <= max_kept_bytes ? size : 0); !bytes.empty()) {
      shared_ = &file;
      return {reinterpret_cast<float *>(bytes.data()), words};
    }
  }
  payload_.resize(std::max(payload_.size(), words));
  return std::span(payload_).first(words);
}

void PixelBuffers::describe(Record &reply) const {
  if (shared_ != nullptr && used_bytes_ > 0) {
    reply["shared"] = Record{{"path", shared_->path()}, {"bytes", used_bytes_}};
  }
}

std::string_view PixelBuffers::payload() const {
  return {reinterpret_cast<const char *>(payload_.data()), shared_ != nullptr ? 0 : used_bytes_};
}

void PixelBuffers::end_reply() {
  used_bytes_ = 0;
  if (payload_.capacity() * sizeof(float) > max_kept_bytes) {
    payload_ = std::vector<float>();
  }
}

void PixelBuffers::end_session() {
  std::size_t bytes = 0;
  for (os::SharedFile &slot : slots_) {
    bytes += slot.size();
    if (bytes > max_kept_bytes) {
      slot.discard();
    }
  }
}

} // namespace tandem::cli
