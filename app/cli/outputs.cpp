#include "outputs.h"

#include "../os/paths.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace tandem::cli {
namespace {

namespace fs = std::filesystem;

struct JobFile {
  const char *role;
  std::string name;
};

std::vector<JobFile> files_of(const Arguments &arguments, std::span<const Shot> shots) {
  std::vector<JobFile> files;
  for (const Shot &shot : shots) {
    files.insert(
        files.end(),
        {{"report", shot.report}, {"checkpoint", shot.checkpoint}, {"image", shot.output}});
  }
  if (!shots.empty() && shots[0].report.empty()) {
    files.insert(files.begin(), {"report", arguments.report});
  }
  std::erase_if(files, [](const JobFile &file) { return file.name.empty(); });
  return files;
}

void refuse_twins(std::vector<JobFile> files, const std::string &scene) {
  files.push_back({"scene", scene});
  std::map<fs::path, const JobFile *> places;
  for (const JobFile &file : files) {
    if (const auto [first, is_new] = places.try_emplace(os::resolved_path(file.name), &file);
        !is_new) {
      throw UsageError(fmt::format("{} cannot be both the {} and the {}", first->second->name,
                                   first->second->role, file.role));
    }
  }
}

} // namespace

void refuse_same_file(const fs::path &a, const fs::path &b, const char *roles) {
  if (os::resolved_path(a) == os::resolved_path(b)) {
    throw UsageError(fmt::format("{} cannot be both {}", a.string(), roles));
  }
}

void check_image(const std::string &image, const OutputOptions &options) {
  check_text_writable(image);
  try {
    Image::check_writable(image, options);
  } catch (const FileError &) {
    // That leaves $OCIO, which a scene with a view of its own does not need.
    if (!(options.display + options.view + options.look).empty()) {
      throw;
    }
  }
}

void prepare_files(const Arguments &arguments, std::span<const Shot> shots) {
  const std::vector<JobFile> files = files_of(arguments, shots);
  refuse_twins(files, arguments.scenes[0]);
  // In one folder, one new file is as good as another.
  std::set<fs::path> tried;
  for (const JobFile &file : files) {
    std::error_code error;
    const fs::path folder = fs::path(file.name).parent_path();
    const bool is_new =
        fs::symlink_status(os::system_path(file.name), error).type() == fs::file_type::not_found;
    if (is_new && !tried.insert(folder).second) {
      continue;
    }
    if (!arguments.frames.empty()) {
      os::make_folders(folder);
    }
    check_text_writable(file.name);
  }
  if (!shots.empty()) {
    check_image(shots[0].output, arguments.image);
  }
}

void refuse_inputs(const Arguments &arguments, std::span<const Shot> shots, const Scene &scene) {
  std::vector<fs::path> outputs;
  for (const JobFile &file : files_of(arguments, shots)) {
    outputs.emplace_back(file.name);
  }
  for (const Shot &shot : shots) {
    outputs.emplace_back(unfinished_name(shot.output));
  }
  scene.check_outputs(outputs);
}

std::string unfinished_name(const std::string &image) {
  fs::path beside = image;
  return beside.replace_extension(".unfinished" + beside.extension().string()).string();
}

std::string write_picture(const Picture &picture, const std::string &image,
                          const OutputOptions &options) {
  const auto may_be_finished = [&] {
    try {
      return Picture::is_finished_file(image);
    } catch (const Error &) {
      return true;
    }
  };
  std::string name = !picture.is_finished() && may_be_finished() ? unfinished_name(image) : image;
  picture.write(name, options);
  return name;
}

} // namespace tandem::cli
