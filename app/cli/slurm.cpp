#include "slurm.h"

#include "../os/programs.h"
#include "shell_word.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <sstream>

namespace tandem::cli {
namespace {

// Without --threads. A GPU needs cores only to build its programs and to feed it.
constexpr int usual_cores = 8;
constexpr int cores_beside_gpu = 4;
constexpr int slurms_max_array_size = 1001;

using Words = std::vector<std::string>;

Words pieces_of(const std::string &text, char separator) {
  Words pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) {
    pieces.push_back(piece);
  }
  return pieces;
}

struct SbatchOption {
  std::string name; // The long one, if it matters here.
  std::string value;
  Words words; // As they were given.

  [[nodiscard]] bool starts_with(std::initializer_list<std::string_view> starts) const {
    return std::ranges::any_of(starts, [&](auto start) { return name.starts_with(start); });
  }
};

// An option's value may be joined to it, or be the next word.
std::vector<SbatchOption> parse_sbatch(const Words &words) {
  static constexpr std::array<std::pair<std::string_view, const char *>, 6> long_names = {{
      {"-a", "--array"},
      {"-c", "--cpus-per-task"},
      {"-d", "--dependency"},
      {"-G", "--gpus"},
      {"-M", "--clusters"},
      {"-p", "--partition"},
  }};
  std::vector<SbatchOption> options;
  for (const std::string &word : words) {
    if (word.starts_with("--")) {
      const std::size_t end = std::min(word.find('='), word.size());
      options.push_back({word.substr(0, end), word.substr(std::min(end + 1, word.size()))});
    } else if (word.starts_with('-') || options.empty()) {
      const auto *known = std::ranges::find_if(
          long_names, [&](const auto &names) { return word.starts_with(names.first); });
      options.push_back(known != long_names.end() ? SbatchOption{known->second, word.substr(2)}
                                                  : SbatchOption{word});
    } else {
      options.back().value = word;
    }
    options.back().words.push_back(word);
  }
  return options;
}

// As sbatch takes it: from the last option of that name, or else from the environment.
std::string value_of(const std::vector<SbatchOption> &options, const char *name,
                     const char *variable) {
  const auto last = std::ranges::find(options.rbegin(), options.rend(), name, &SbatchOption::name);
  const char *set = std::getenv(variable);
  return last != options.rend() ? last->value : set != nullptr ? set : "";
}

// Of a list of generic resources such as "gpu:a100:2,scratch:10".
std::string without_gpus(const std::string &resources) {
  static const std::regex gpu("(gres[:/])?(gpu|mps|shard)([:(].*)?");
  Words others = pieces_of(resources, ',');
  std::erase_if(others, [](const std::string &one) { return std::regex_match(one, gpu); });
  return fmt::format("{}", fmt::join(others, ","));
}

bool is_about_gpus(const SbatchOption &option) {
  return option.starts_with({"--gpu", "--gres-flags"}) || option.name.ends_with("-per-gpu") ||
         (option.name.starts_with("--tres-") && option.value.find("gpu") != std::string::npos);
}

bool is_about_cores(const SbatchOption &option) {
  return option.starts_with({"--cpus-per", "--mincpus", "--exclusive"}) ||
         (option.name == "--tres-per-task" && option.value.find("cpu") != std::string::npos);
}

// A kind of node in a partition.
struct SlurmNodes {
  bool is_chosen = false; // Whether the job may run there.
  int cores = 0;
  bool has_gpu = false;
};

std::vector<SlurmNodes> nodes_of_cluster(const std::string &partitions,
                                         const std::string &cluster) {
  // The default partition has a star.
  static const std::regex form(R"((\S+?)(\*?) (\d{1,9})\+? (\S+)\s*)");
  const Words chosen = pieces_of(partitions, ',');
  std::vector<SlurmNodes> nodes;
  for (const std::string &line :
       pieces_of(os::answer_of("sinfo --noheader --exact --format='%P %c %G'" + cluster), '\n')) {
    if (std::smatch fields; std::regex_match(line, fields, form)) {
      nodes.push_back(
          {chosen.empty() ? fields[2].length() > 0 : std::ranges::count(chosen, fields.str(1)) > 0,
           std::stoi(fields[3]), ("," + fields.str(4)).find(",gpu:") != std::string::npos});
    }
  }
  return nodes;
}

int max_array_tasks(const std::string &cluster) {
  const std::string settings = os::answer_of("scontrol" + cluster + " show config");
  const auto setting = [&](const char *name, int otherwise) {
    std::smatch match;
    return std::regex_search(settings, match, std::regex(name + std::string(R"( *= *(\d{1,9}))")))
               ? std::stoi(match[1])
               : otherwise;
  };
  const int size = setting("MaxArraySize", slurms_max_array_size);
  return std::min(size, setting("max_array_tasks", size));
}

struct DeviceWish {
  bool is_automatic = false;
  bool has_cpu = false;
  int gpus = 0; // A job's GPUs are numbered from 0, so opencl:1 needs two.
};

DeviceWish wish_of(std::string devices) {
  std::ranges::transform(devices, devices.begin(), [](unsigned char letter) {
    return letter == ' ' ? ',' : static_cast<char>(std::tolower(letter));
  });
  DeviceWish wish;
  for (const std::string &device : pieces_of(devices, ',')) {
    wish.is_automatic = wish.is_automatic || device == "auto";
    wish.has_cpu = wish.has_cpu || device == "auto" || device == "cpu";
    if (std::smatch match; std::regex_match(device, match, std::regex(R"(opencl(:(\d{1,9}))?)"))) {
      wish.gpus = std::max(wish.gpus, match[2].matched ? std::stoi(match[2]) + 1 : 1);
    }
  }
  return wish;
}

int gpus_to_ask_for(const DeviceWish &wish, const std::vector<SlurmNodes> &nodes) {
  if (wish.is_automatic) {
    const auto fits = [](const SlurmNodes &kind) { return kind.is_chosen && kind.has_gpu; };
    return std::ranges::any_of(nodes, fits) ? 1 : 0;
  }
  // A cluster that counts no GPUs refuses a request for one, whatever its nodes have.
  return nodes.empty() || std::ranges::any_of(nodes, &SlurmNodes::has_gpu) ? wish.gpus : 0;
}

// Few enough for every node that could take the task.
int cores_to_ask_for(const DeviceWish &wish, bool needs_gpu, const std::vector<SlurmNodes> &nodes) {
  int cores = wish.has_cpu ? usual_cores : cores_beside_gpu;
  for (const SlurmNodes &kind : nodes) {
    if (kind.is_chosen && (kind.has_gpu || !needs_gpu)) {
      cores = std::clamp(kind.cores, 1, cores);
    }
  }
  return cores;
}

} // namespace

SlurmRequest plan_slurm_request(const Arguments &arguments) {
  const std::vector<SbatchOption> options = parse_sbatch(arguments.sbatch);
  const std::string clusters = value_of(options, "--clusters", "SBATCH_CLUSTERS");
  const std::string cluster = clusters.empty() ? "" : " " + shell_word("--clusters=" + clusters);
  const std::vector<SlurmNodes> nodes =
      nodes_of_cluster(value_of(options, "--partition", "SBATCH_PARTITION"), cluster);
  SlurmRequest request = {max_array_tasks(cluster)};

  const std::string resources = value_of(options, "--gres", "SBATCH_GRES");
  const std::string other_resources = without_gpus(resources);
  bool has_own_gpus = other_resources != resources || std::ranges::any_of(options, [](auto &one) {
                        return one.starts_with({"--gpus", "--tres-per"}) && is_about_gpus(one);
                      });
  bool has_own_cores = std::ranges::any_of(options, is_about_cores);
  for (const std::string variable :
       {"SBATCH_GRES", "SBATCH_GRES_FLAGS", "SBATCH_GPUS", "SBATCH_GPUS_PER_NODE",
        "SBATCH_GPUS_PER_SOCKET", "SBATCH_GPUS_PER_TASK", "SBATCH_GPU_BIND", "SBATCH_GPU_FREQ",
        "SBATCH_MEM_PER_GPU", "SBATCH_CPUS_PER_GPU", "SBATCH_EXCLUSIVE"}) {
    if (std::getenv(variable.c_str()) != nullptr) {
      request.finish_environment += (request.finish_environment.empty() ? "env -u " : "-u ");
      request.finish_environment += variable + " ";
      has_own_gpus = has_own_gpus || variable.starts_with("SBATCH_GPUS");
      has_own_cores =
          has_own_cores || variable == "SBATCH_CPUS_PER_GPU" || variable == "SBATCH_EXCLUSIVE";
    }
  }

  const DeviceWish wish = wish_of(arguments.session.device.devices);
  const int gpus = has_own_gpus || resources == "none" ? 0 : gpus_to_ask_for(wish, nodes);
  if (const int threads = arguments.session.threads; !has_own_cores) {
    request.task_options.push_back(fmt::format(
        "--cpus-per-task={}",
        threads > 0 ? threads : cores_to_ask_for(wish, has_own_gpus || gpus > 0, nodes)));
  }
  // Only the last --gres counts, so there is one, with the user's other resources in it.
  if (gpus > 0) {
    request.task_options.push_back(
        fmt::format("--gres=gpu:{}{}{}", gpus, resources.empty() ? "" : ",", resources));
  }
  if (!other_resources.empty()) {
    request.finish_options.push_back("--gres=" + other_resources);
  }
  for (const SbatchOption &option : options) {
    const auto add_to = [&](Words &all) {
      all.insert(all.end(), option.words.begin(), option.words.end());
    };
    if (option.name != "--gres" || gpus == 0) {
      add_to(request.task_options);
    }
    if (!is_about_gpus(option) && !is_about_cores(option) &&
        !option.starts_with({"--gres", "--array", "--depend"})) {
      add_to(request.finish_options);
    }
  }
  request.finish_options.insert(request.finish_options.end(), arguments.sbatch_finish.begin(),
                                arguments.sbatch_finish.end());
  return request;
}

} // namespace tandem::cli
