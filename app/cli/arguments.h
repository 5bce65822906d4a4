// The command line, parsed.
#pragma once

#include "frames.h"

#include <tandem/tandem.h>

#include <optional>
#include <variant>

namespace tandem::cli {

enum class Command {
  Render,
  Merge,
  Submit,
  View,
  Views,
  Serve,
  Convert,
  Devices,
  Info,
  Doctor,
  CacheList,
  CacheClear,
  CacheWarm
};

// For each flag, its long name and a word that gives it again.
using GivenFlags = std::vector<std::pair<std::string, std::string>>;

// Of 'tandem views'. Angles are in degrees.
struct ViewsArguments {
  int count = 12;
  std::vector<std::string> labels = {"depth", "normal", "instance_id"};
  bool coco = false;
  bool background = false;
  bool lamps = false;
  std::array<double, 2> elevations = {-10, 60};
  std::optional<double> distance;
  std::optional<double> time;
  std::optional<std::array<int, 2>> shard; // Which, from 0, of how many.
  int jobs = 0;
};

struct Arguments {
  std::vector<std::string> words;
  Command command = Command::Render;
  std::vector<std::string> scenes; // Or the parts to merge, or the models to view.
  std::string output;
  std::string report;
  LoadOptions load;
  SessionOptions session;
  bool json = false;
  LogLevel min_level = LogLevel::Info;

  OutputOptions image;
  bool denoise = false;
  bool no_denoise = false;
  bool json_progress = false;
  std::vector<int> frames;
  bool turntable = false;
  bool skip_existing = false;
  std::string skip_newer_than;
  std::string checkpoint;
  bool discard_checkpoint = false;
  bool allow_missing = false;

  int tasks = 8;
  std::vector<std::string> sbatch;
  std::vector<std::string> sbatch_finish;
  std::string work_folder;
  bool dry_run = false;
  GivenFlags given;

  std::string socket;
  ViewsArguments views;
};

inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

// Gives an exit status instead, after printing help, the version, or what is wrong.
std::variant<Arguments, int> parse_arguments(int count, const char *const *words);

bool is_exr(const std::string &path);

} // namespace tandem::cli
