#include "model_list.h"

#include "../../os/paths.h"
#include "../model_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <set>
#include <sstream>

namespace tandem::cli {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path &path) {
  std::error_code ignored;
  return os::file_type_of(path, ignored) == fs::file_type::directory;
}

class ModelSearch {
public:
  // A model that is missing is listed, and then reported as any bad one is.
  void add(const fs::path &given) {
    const fs::path path = os::normal_path(os::absolute_path(given) / ".").parent_path();
    const bool is_searched = is_folder(path);
    share(is_searched ? path : path.parent_path());
    if (is_searched) {
      search(path);
    } else {
      files.insert(path);
    }
  }

  // A line for each, which counts from the list's folder.
  void add_list(const fs::path &list) {
    std::istringstream lines(read_text(list));
    for (std::string line; std::getline(lines, line);) {
      const std::size_t first = line.find_first_not_of(" \t\r");
      if (first != std::string::npos && line[first] != '#') {
        add(os::path_from(list.parent_path(),
                          line.substr(first, line.find_last_not_of(" \t\r") + 1 - first)));
      }
    }
  }

  std::set<fs::path> files;
  fs::path shared_folder;

private:
  void share(const fs::path &folder) {
    if (!std::exchange(has_any_, true)) {
      shared_folder = folder;
    }
    while (shared_folder.has_relative_path() &&
           std::ranges::mismatch(shared_folder, folder).in1 != shared_folder.end()) {
      shared_folder = shared_folder.parent_path();
    }
  }

  void search(const fs::path &folder) {
    // A link may lead back up.
    if (!searched_.insert(os::resolved_path(folder)).second) {
      return;
    }
    std::error_code error;
    std::vector<std::string> names = os::names_in(folder, error);
    if (error) {
      throw FileError(folder.string() + ": cannot read: " + error.message());
    }
    std::ranges::sort(names);
    for (const std::string &name : names) {
      if (const fs::path path = folder / name; !name.starts_with('.') && is_folder(path)) {
        search(path);
      } else if (is_model(path)) {
        files.insert(path);
      }
    }
  }

  bool has_any_ = false;
  std::set<fs::path> searched_;
};

std::optional<int> slurm_number(const char *name) {
  const char *value = std::getenv(name);
  const std::string_view text = value != nullptr ? value : "";
  int number = 0;
  const bool is_read = std::from_chars(text.begin(), text.end(), number).ec == std::errc();
  return is_read ? std::optional(number) : std::nullopt;
}

std::array<int, 2> shard_of_slurm_task() {
  const std::optional<int> task = slurm_number("SLURM_ARRAY_TASK_ID");
  if (!task) {
    return {0, 1};
  }
  const int first = slurm_number("SLURM_ARRAY_TASK_MIN").value_or(0);
  const int count = slurm_number("SLURM_ARRAY_TASK_COUNT").value_or(0);
  if (*task < first || *task - first >= count ||
      slurm_number("SLURM_ARRAY_TASK_MAX") != first + count - 1) {
    throw UsageError("this Slurm array's tasks are not numbered one after another, so each must be "
                     "told its share with --shard");
  }
  return {*task - first, count};
}

} // namespace

std::vector<ListedModel> list_models(const Arguments &arguments) {
  ModelSearch search;
  for (const fs::path given : arguments.scenes) {
    extension_of(given) == ".txt" ? search.add_list(given) : search.add(given);
  }
  if (search.files.empty()) {
    throw UsageError(fmt::format("there is no model in {}", fmt::join(arguments.scenes, ", ")));
  }
  const auto [shard, shards] =
      arguments.views.shard ? *arguments.views.shard : shard_of_slurm_task();
  std::map<std::string, int> class_ids;
  std::vector<ListedModel> models;
  int number = 0;
  for (const fs::path &file : search.files) {
    fs::path folder = file.lexically_relative(search.shared_folder);
    // On another drive.
    folder =
        folder.empty() ? file.root_name().string().substr(0, 1) / file.relative_path() : folder;
    const std::string class_name = folder.has_parent_path() ? folder.begin()->string() : "object";
    class_ids[class_name] = 0;
    if (number++ % shards == shard) {
      models.push_back({file, folder, 0, class_name});
    }
  }
  number = 0;
  for (auto &[name, id] : class_ids) {
    id = ++number;
  }
  for (ListedModel &model : models) {
    model.class_id = class_ids[model.class_name];
  }
  return models;
}

} // namespace tandem::cli
