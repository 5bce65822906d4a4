// Finds the files that a scene names, as people write their names.
#pragma once

#include "util/log.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace tandem::util {

// Such as "https://...". A "file:" URL does not count, nor does a Windows drive.
bool is_url(std::string_view reference);

// Each %20 and the like becomes its byte.
std::string percent_decoded(std::string_view text);

// Lists each folder at most once.
class FileFinder {
public:
  // The log is warned if dropping folders makes one file of two that the scene tells apart.
  explicit FileFinder(Log &log) : log_(&log) {}

  // A regular file, relative to `folder` unless the reference is absolute. The name as written
  // comes first. Then backslashes, percent-encoding and letter case are forgiven; and then folders
  // are dropped from the front, since they may be those of the author's machine. Never a URL.
  std::optional<std::filesystem::path> find(const std::filesystem::path &folder,
                                            const std::string &reference);

private:
  struct Use {
    std::string reference;
    std::string guessed_from; // The reference in a standard spelling; empty if it was no guess.
  };

  std::filesystem::path note_use(const std::filesystem::path &found, const Use &use);
  std::optional<std::filesystem::path> find_in_any_case(std::filesystem::path folder,
                                                        const std::filesystem::path &relative);

  Log *log_;
  std::map<std::filesystem::path, Use> first_uses_;
  // For each folder, its names by their lower case.
  std::map<std::filesystem::path, std::map<std::string, std::string>> listings_;
};

} // namespace tandem::util
