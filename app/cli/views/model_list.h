// Which models 'tandem views' renders, and what their folders are called.
#pragma once

#include "../arguments.h"

namespace tandem::cli {

struct ListedModel {
  std::filesystem::path file;
  // Of its output: its path below the folder that all the models share, with its extension.
  std::filesystem::path folder;
  int class_id = 0;       // From 1, in the order of the names.
  std::string class_name; // The first folder of that path, or "object".
};

// This process's share, in an order that is the same on every machine. Throws UsageError or
// FileError.
std::vector<ListedModel> list_models(const Arguments &arguments);

} // namespace tandem::cli
