#include "util/file_finder.h"

#include "util/encoding.h"
#include "util/os/machine.h"
#include "util/os/paths.h"
#include "util/text.h"

#include <fmt/format.h>

#include <array>

namespace tandem::util {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t max_reference_bytes = 4096;

fs::file_type type_of(const fs::path &path) {
  std::error_code error;
  const fs::file_type type = file_type_of(path, error);
  throw_if_machine_failed(error, path);
  return error ? fs::file_type::not_found : type;
}

} // namespace

bool is_url(std::string_view reference) {
  const std::size_t colon = reference.find("://");
  return colon != std::string_view::npos && colon > 1 && reference.find_first_of("/\\") > colon &&
         lower_case(reference.substr(0, colon)) != "file";
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); i++) {
    unsigned char byte = 0;
    const char *digits = text.data() + i + 1;
    const bool encoded = text[i] == '%' && i + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += encoded ? static_cast<char>(byte) : text[i];
    i += encoded ? 2 : 0;
  }
  return decoded;
}

std::optional<fs::path> FileFinder::find(const fs::path &folder, const std::string &reference) {
  if (reference.empty() || reference.size() > max_reference_bytes || is_url(reference) ||
      percent_decoded(reference).find('\0') != std::string::npos) {
    return std::nullopt;
  }
  if (const fs::path exact = path_from(folder, reference);
      type_of(exact) == fs::file_type::regular) {
    return note_use(exact, {reference});
  }
  std::string written = reference.substr(lower_case(reference).starts_with("file://") ? 7 : 0);
  std::array spellings = {written, percent_decoded(written),
                          utf8_or_latin_1(percent_decoded(written))};
  for (std::string &spelling : spellings) {
    std::replace(spelling.begin(), spelling.end(), '\\', '/');
  }
  const Use guess = {reference, lower_case(fs::path(spellings[2]).lexically_normal().string())};
  for (bool shortened = true, is_whole = true; shortened; is_whole = false) {
    shortened = false;
    for (std::string &spelling : spellings) {
      if (auto found = find_in_any_case(folder, path_from({}, spelling))) {
        return note_use(*found, is_whole ? Use{reference} : guess);
      }
      if (const std::size_t slash = spelling.find('/'); slash != std::string::npos) {
        spelling.erase(0, spelling.find_first_not_of('/', slash));
        shortened = true;
      }
    }
  }
  // Where exporters and model sites gather images.
  const auto gathered = find_in_any_case(folder, path_from("textures", spellings[1]));
  return gathered ? std::optional(note_use(*gathered, guess)) : std::nullopt;
}

fs::path FileFinder::note_use(const fs::path &found, const Use &use) {
  // Then it is one texture however it is named, and has the same digest on every system.
  fs::path file = stored_spelling(found);
  const Use &first = first_uses_.try_emplace(normal_path(absolute_path(file)), use).first->second;
  if (first.guessed_from != use.guessed_from) {
    const auto [missing, other] =
        use.guessed_from.empty() ? std::tie(first, use) : std::tie(use, first);
    log_->warn_once({}, fmt::format("there is no file '{}'; {} is taken for it, but may be another "
                                    "one, as it also stands for '{}'",
                                    missing.reference, file.string(), other.reference));
  }
  return file;
}

std::optional<fs::path> FileFinder::find_in_any_case(fs::path folder, const fs::path &relative) {
  for (const fs::path &step : relative) {
    if (type_of(folder / step) != fs::file_type::not_found) {
      folder /= step;
      continue;
    }
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
      std::error_code error;
      for (const std::string &name : names_in(folder.empty() ? "." : folder, error)) {
        // Of two that differ only in case, the same one is taken every time.
        std::string &kept = listing->second[lower_case(name)];
        kept = std::max(kept, name);
      }
      throw_if_machine_failed(error, folder);
    }
    const auto found = listing->second.find(lower_case(step.string()));
    if (found == listing->second.end()) {
      return std::nullopt;
    }
    folder /= found->second;
  }
  return type_of(folder) == fs::file_type::regular ? std::optional(folder) : std::nullopt;
}

} // namespace tandem::util
