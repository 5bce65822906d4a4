// What tells one scene from another, so that only samples of the same one are added up.
#pragma once

#include "scene/model/scene.h"

#include <tandem/load_options.h>

#include <filesystem>
#include <set>

namespace tandem {

// It goes by the files and the options, not by the compiled scene, which is rounded differently on
// different machines. Where the files are does not matter.
class Origin {
public:
  Origin() = default;
  Origin(const std::filesystem::path &file, std::vector<std::filesystem::path> sources,
         const scene::Scene &scene, const LoadOptions &options);

  void note_edit(std::string_view path, std::string_view value);
  void note_options(const LoadOptions &options);

  [[nodiscard]] const std::vector<std::filesystem::path> &files() const { return files_; }

  // Reads all the files, the first time. Leaves out the samples, and what a film says itself: size,
  // seed and frame.
  std::string digest(const scene::Scene &scene);

private:
  std::vector<std::filesystem::path> files_; // The main one first.
  bool has_main_file_ = false;
  std::size_t files_read_ = 0;
  std::set<std::string> contents_; // Digests.
  std::string settings_;
  std::string edits_; // A digest.
};

} // namespace tandem
