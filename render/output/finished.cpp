#include "render/output/finished.h"

#include "util/files.h"
#include "util/image/decode.h"
#include "util/image/exr.h"
#include "util/os/paths.h"
#include "util/text.h"

#include <fmt/format.h>

namespace tandem::render {
namespace {

constexpr const char *unfinished_mark = "tandem/unfinished";
constexpr const char *portion_mark = "tandem/portion";

std::optional<std::string> finished_portion_of_exr(const std::filesystem::path &path) {
  util::ExrLayout layout = util::read_exr_layout(path);
  if (layout.texts.contains(unfinished_mark) || layout.channels.empty()) {
    return std::nullopt;
  }
  // All channels are packed together.
  util::read_exr(path, {layout.channels[0].name}, [](int, std::span<float>) {});
  return layout.texts[portion_mark];
}

std::optional<std::string> finished_portion_by_comment(const std::filesystem::path &path) {
  constexpr std::size_t header_bytes = 1 << 16;
  const std::string header = util::read_file(path, header_bytes);
  if (header.find(unfinished_mark) != std::string::npos) {
    return std::nullopt;
  }
  util::require_image_format(header, path.string());
  util::decode_image(util::read_file(path), path.string(), true);
  const std::string opening = std::string(portion_mark) + "=";
  const std::size_t found = header.find(opening);
  const std::size_t start = found + opening.size();
  return found == std::string::npos ? "" : header.substr(start, header.find(';', start) - start);
}

} // namespace

std::string describe_portion(const std::optional<tandem::Region> &region,
                             const std::optional<std::array<int, 2>> &sample_range) {
  std::vector<std::string> words;
  if (region) {
    words.push_back(fmt::format("region {},{},{},{}", region->left, region->top, region->width,
                                region->height));
  }
  if (sample_range) {
    words.push_back(fmt::format("samples {}:{}", (*sample_range)[0], (*sample_range)[1]));
  }
  return util::join(words, " ");
}

std::map<std::string, std::string> marks_of(const ImageContent &content) {
  std::map<std::string, std::string> marks;
  if (!content.is_finished) {
    marks[unfinished_mark] = "yes";
  }
  if (content.film == nullptr) {
    return marks;
  }
  const auto whole = [](std::uint32_t number) { return static_cast<int>(number); };
  const Region &pixels = content.region;
  const tandem::Region region = {whole(pixels.left), whole(pixels.top), whole(pixels.width),
                                 whole(pixels.height)};
  const std::array samples = {whole(content.film->wanted.first), whole(content.film->wanted.end)};
  const std::string portion = describe_portion(
      content.film->spec.finishing.is_whole_frame ? std::nullopt : std::optional(region),
      content.is_part ? std::optional(samples) : std::nullopt);
  if (!portion.empty()) {
    marks[portion_mark] = portion;
  }
  return marks;
}

std::string marks_as_comment(const ImageContent &content) {
  std::string comment;
  for (const auto &[name, value] : marks_of(content)) {
    comment += fmt::format("{}={};", name, value);
  }
  return comment;
}

std::optional<std::string> finished_portion(const std::filesystem::path &path) {
  if (!util::is_file(path)) {
    return std::nullopt;
  }
  // One that cannot be opened may well be finished, so that is an error.
  const util::InputFile readable(path);
  try {
    return util::lower_case(path.extension().string()) == ".exr"
               ? finished_portion_of_exr(path)
               : finished_portion_by_comment(path);
  } catch (const util::InputError &) {
    return std::nullopt;
  }
}

} // namespace tandem::render
