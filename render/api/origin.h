// What tells one scene from another, so that only samples of the same one are added up.
#pragma once

#include "scene/model/scene.h"

#include <tandem/load_options.h>

#include <filesystem>

namespace tandem {

// It goes by the files and the options, not by the compiled scene, which is rounded differently on
// different machines. Where the files are does not matter.
class Origin {
public:
  Origin() = default;
  Origin(const std::filesystem::path &file, std::vector<std::filesystem::path> sources,
         const scene::Scene &scene, const LoadOptions &options);

  // Reads all the files. Leaves out the samples, and what a film says itself: size, seed and frame.
  [[nodiscard]] std::string digest() const;

private:
  std::filesystem::path main_file_;
  std::vector<std::filesystem::path> files_;
  std::string settings_;
};

} // namespace tandem
