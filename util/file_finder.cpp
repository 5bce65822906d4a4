#include "util/file_finder.h"

#include "util/text.h"

#include <array>
#include <climits>

namespace tandem::util {

namespace fs = std::filesystem;

namespace {

// Older Windows programs write names so.
std::string from_latin_1(std::string_view text) {
  std::string converted;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code >= 0x80) {
      converted += static_cast<char>(0xc0 | code >> 6);
    }
    converted += static_cast<char>(code & (code >= 0x80 ? 0xbf : 0x7f));
  }
  return converted;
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
  if (reference.empty() || reference.size() > PATH_MAX || is_url(reference) ||
      percent_decoded(reference).find('\0') != std::string::npos) {
    return std::nullopt;
  }
  if (std::error_code error; fs::is_regular_file(folder / reference, error)) {
    return folder / reference;
  }
  std::string written = reference.substr(lower_case(reference).starts_with("file://") ? 7 : 0);
  std::array spellings = {written, percent_decoded(written), from_latin_1(written)};
  for (std::string &spelling : spellings) {
    std::replace(spelling.begin(), spelling.end(), '\\', '/');
  }
  for (bool shortened = true; shortened;) {
    shortened = false;
    for (std::string &spelling : spellings) {
      if (auto found = find_in_any_case(folder, spelling)) {
        return found;
      }
      if (const std::size_t slash = spelling.find('/'); slash != std::string::npos) {
        spelling.erase(0, spelling.find_first_not_of('/', slash));
        shortened = true;
      }
    }
  }
  // Where exporters and model sites gather images.
  return find_in_any_case(folder, fs::path("textures") / spellings[1]);
}

std::optional<fs::path> FileFinder::find_in_any_case(fs::path folder, const fs::path &relative) {
  std::error_code error;
  for (const fs::path &step : relative) {
    if (fs::exists(folder / step, error)) {
      folder /= step;
      continue;
    }
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
      for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
           !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        // Of two that differ only in case, the same one is taken every time.
        std::string &kept = listing->second[lower_case(name)];
        kept = std::max(kept, name);
      }
    }
    const auto found = listing->second.find(lower_case(step.string()));
    if (found == listing->second.end()) {
      return std::nullopt;
    }
    folder /= found->second;
  }
  return fs::is_regular_file(folder, error) ? std::optional(folder) : std::nullopt;
}

} // namespace tandem::util
