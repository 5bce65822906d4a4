#include "frames.h"

#include <fmt/format.h>
#include <tandem/error.h>

#include <charconv>
#include <filesystem>
#include <set>

namespace tandem::cli {
namespace {

bool take_letter(std::string_view &text, std::string_view letters) {
  const bool is_there = !text.empty() && letters.find(text[0]) != std::string_view::npos;
  text.remove_prefix(is_there ? 1 : 0);
  return is_there;
}

bool take_number(std::string_view &text, int &number) {
  constexpr int largest = 100000000;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  text = {end, text.end()};
  return error == std::errc() && number >= -largest && number <= largest;
}

// Where the number goes: a start and an end, which are equal if there is no such place.
std::pair<std::size_t, std::size_t> place_of_number(const std::string &path) {
  const std::size_t name = path.size() - std::filesystem::path(path).filename().string().size();
  for (std::size_t end = path.size(); end > name; end--) {
    std::size_t start = end;
    while (start > name && path[start - 1] == '#') {
      start--;
    }
    const bool means_number =
        end - start == 1 && std::isdigit(static_cast<unsigned char>(path[end])) != 0;
    if (start < end && !means_number) {
      return {start, end};
    }
  }
  return {};
}

} // namespace

std::vector<int> parse_frames(std::string_view text) {
  const std::string refusal =
      fmt::format("'{}' is not a list of frames such as 1-240, 1-240x2 or 1,5,10-12", text);
  std::vector<int> frames;
  std::set<int> seen;
  do {
    int first = 0;
    int step = 1;
    bool is_read = take_number(text, first);
    int last = first;
    if (is_read && take_letter(text, "-")) {
      is_read = take_number(text, last) && (!take_letter(text, "x") || take_number(text, step));
    }
    if (!is_read || last < first || step < 1) {
      throw UsageError(refusal);
    }
    if (frames.size() + (last - first) / step >= max_frames) {
      throw UsageError(fmt::format("there may be at most {} frames", max_frames));
    }
    for (int frame = first; frame <= last; frame += step) {
      if (seen.insert(frame).second) {
        frames.push_back(frame);
      }
    }
  } while (take_letter(text, ","));
  if (!text.empty()) {
    throw UsageError(refusal);
  }
  return frames;
}

std::string describe_frames(std::span<const int> frames) {
  std::string text;
  while (!frames.empty()) {
    const int step = frames.size() > 1 ? frames[1] - frames[0] : 0;
    std::size_t count = 1;
    while (step > 0 && count < frames.size() && frames[count] - frames[count - 1] == step) {
      count++;
    }
    text += fmt::format("{}{}", text.empty() ? "" : ",", frames[0]);
    if (count > 1) {
      text += fmt::format("-{}{}", frames[count - 1], step > 1 ? fmt::format("x{}", step) : "");
    }
    frames = frames.subspan(count);
  }
  return text;
}

bool is_frame_pattern(const std::string &path) {
  const auto [start, end] = place_of_number(path);
  return start < end;
}

std::string file_of_frame(const std::string &path, int frame) {
  std::string name = path;
  if (!is_frame_pattern(name)) {
    name.insert(name.size() - std::filesystem::path(name).extension().string().size(), ".####");
  }
  const auto [start, end] = place_of_number(name);
  return name.replace(start, end - start, fmt::format("{:0{}}", frame, end - start));
}

} // namespace tandem::cli
