// 'submit': a shell script that gives Slurm a job array, and a job that follows it.
#include "../os/programs.h"
#include "commands.h"
#include "outputs.h"
#include "shell_word.h"
#include "slurm.h"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <regex>

namespace tandem::cli {
namespace {

using Names = std::initializer_list<std::string_view>;

// A task whose render is killed or crashes tries again from its checkpoint. If Slurm itself ends
// the task, the trap makes the shell wait until the render is saved.
constexpr const char *with_retries = R"bash(ending=no
trap ending=yes TERM INT HUP USR1 USR2 XCPU
for attempt in 1 2 3; do
  "${render[@]}"
  status=$?
  if [ "$status" -le 128 ] || [ "$ending" = yes ]; then break; fi
  echo "attempt $attempt was ended by signal $((status - 128))" >&2
done
if [ "$status" = 0 ] && [ -n "$receipt" ]; then touch "$receipt" || exit; fi
exit "$status"
)bash";

struct Jobs {
  std::vector<std::string> shares; // For each task.
  std::string preparation;
  std::string task_preparation;
  std::string render; // In terms of $share, $task and $run.
  std::string dependency;
  std::string last;
};

std::string shell_words(const std::vector<std::string> &texts) {
  std::string words;
  for (const std::string &text : texts) {
    words += " " + shell_word(text);
  }
  return words;
}

class ScriptWriter {
public:
  ScriptWriter(const Arguments &arguments, const SlurmRequest &request)
      : arguments_(arguments), request_(request),
        tasks_(std::min(arguments.tasks, request.max_tasks)), work_(work_folder(arguments)),
        program_(shell_word(os::this_program().string())) {}

  [[nodiscard]] Jobs by_samples(int samples) const {
    Jobs jobs;
    const int tasks = std::min(tasks_, samples);
    for (std::int64_t i = 0; i < tasks; i++) {
      jobs.shares.push_back(fmt::format("{}:{}", samples * i / tasks, samples * (i + 1) / tasks));
    }
    const std::string part = in_work("part-");
    const std::string parts = fmt::format("{}{{0..{}}}", part, tasks - 1);
    // Each submission has parts of its own, so none that an earlier one left is ever merged.
    jobs.task_preparation =
        fmt::format("rm -f {0}\"$task\".exr {0}\"$task\".*.exr\nreceipt=\n", part);
    jobs.render = fmt::format(
        R"({}{} --samples={} --sample-range="$share" --output={}"$task.$run".exr --checkpoint={}"$task".checkpoint)",
        render_command({"--samples", "--denoise", "--view", "--look", "--display", "--exposure",
                        "--depth", "--skip-existing", "--skip-newer-than"}),
        arguments_.denoise ? " --denoise-guides" : "", samples, part, part);
    // Also after a failure, so that its log names what is missing.
    jobs.dependency = "afterany";
    jobs.last = fmt::format(
        "{} merge {}.\"$run\".exr {}{} || exit\nrm -f {}.*\n", program_, parts,
        shell_word("--output=" + shots_of(arguments_)[0].output),
        flags({"--denoise", "--view", "--look", "--display", "--exposure", "--depth", "--threads"},
              true),
        parts);
    return jobs;
  }

  // Each task has frames that follow one another, and keeps its scene and programs between them.
  [[nodiscard]] Jobs by_frames() const {
    Jobs jobs;
    const std::span frames(arguments_.frames);
    const std::size_t tasks = std::min<std::size_t>(tasks_, frames.size());
    for (std::size_t i = 0; i < tasks; i++) {
      const std::size_t first = frames.size() * i / tasks;
      jobs.shares.push_back(
          describe_frames(frames.subspan(first, frames.size() * (i + 1) / tasks - first)));
    }
    const std::string stamp = in_work("submitted.") + "\"$run\"";
    jobs.preparation = fmt::format("touch {}\n", stamp);
    jobs.render = fmt::format(
        R"({} --frames="$share" {} --checkpoint={} --discard-checkpoint --skip-newer-than={})",
        render_command({"--frame", "--frames"}), shell_word("--output=" + arguments_.output),
        in_work("####.checkpoint"), stamp);
    jobs.dependency = "afterok";
    // The user's own --array may have left tasks out.
    jobs.task_preparation = fmt::format("receipt={}.\"$task\"\n", stamp);
    jobs.last = fmt::format(R"(for task in {{0..{0}}}; do
  [ -e {1}."$task" ] || {{ echo "task $task did not run, so its frames are missing" >&2; exit 1; }}
done
rm -f {1} {1}.*
echo 'all {2} frames are done'
)",
                            tasks - 1, stamp, frames.size());
    return jobs;
  }

  [[nodiscard]] std::string script(const Jobs &jobs) const {
    const std::string enter =
        fmt::format("cd {} || exit\n", shell_word(std::filesystem::current_path().string()));
    std::string sbatch = "sbatch --parsable " + shell_word("--chdir=" + work_.string());
    std::string shares;
    for (const std::string &share : jobs.shares) {
      shares += (shares.empty() ? "" : " ") + share;
    }
    const std::filesystem::path folder = std::filesystem::absolute(arguments_.output).parent_path();
    return fmt::format(
        R"(#!/bin/bash
# Submits a render to Slurm: an array of {count} tasks, and a job that follows them.
set -eu
mkdir -p {work} {folder}
run=$(date +%Y%m%d-%H%M%S)-$$
job() {{ printf '#!/bin/bash\nrun=%s\n' "$run"; cat; }}
{preparation}
tasks=$(job <<'TASK' | {sbatch} --job-name=tandem --array=0-{last_task} --requeue --open-mode=append --output=%A_%a.log{task_options}
{enter}task=$SLURM_ARRAY_TASK_ID
shares=({shares})
share=${{shares[task]}}
{task_preparation}render=({render})
{retries}TASK
)
tasks=${{tasks%%;*}}

last=$(job <<'FINISH' | {finish_environment}{sbatch} --job-name=tandem-finish --dependency={dependency}:"$tasks" --kill-on-invalid-dep=yes --output=%j.log{finish_options}
{enter}{last}FINISH
) || {{ scancel "$tasks"; exit 1; }}
echo "$tasks ${{last%%;*}}"
)",
        fmt::arg("count", jobs.shares.size()), fmt::arg("work", shell_word(work_.string())),
        fmt::arg("folder", shell_word(folder.string())), fmt::arg("preparation", jobs.preparation),
        fmt::arg("sbatch", sbatch), fmt::arg("last_task", jobs.shares.size() - 1),
        fmt::arg("task_options", shell_words(request_.task_options)),
        fmt::arg("finish_options", shell_words(request_.finish_options)),
        fmt::arg("finish_environment", request_.finish_environment),
        fmt::arg("task_preparation", jobs.task_preparation), fmt::arg("enter", enter),
        fmt::arg("shares", shares), fmt::arg("render", jobs.render),
        fmt::arg("retries", with_retries), fmt::arg("dependency", jobs.dependency),
        fmt::arg("last", jobs.last));
  }

  static std::filesystem::path work_folder(const Arguments &arguments) {
    std::filesystem::path usual = arguments.output + ".job";
    if (is_frame_pattern(arguments.output)) {
      usual.replace_filename(
          std::regex_replace(usual.filename().string(), std::regex("#+"), "frames"));
    }
    return std::filesystem::absolute(
        arguments.work_folder.empty() ? usual : std::filesystem::path(arguments.work_folder));
  }

private:
  [[nodiscard]] std::string in_work(const char *name) const {
    return shell_word((work_ / name).string());
  }

  // Those among `names`, or else all others that 'render' is to get.
  [[nodiscard]] std::string flags(Names names, bool among) const {
    const Names ours = {"--tasks",   "--sbatch", "--sbatch-finish", "--work-dir",
                        "--dry-run", "--output", "--turntable"};
    std::string words;
    for (const auto &[name, word] : arguments_.given) {
      if ((std::ranges::count(names, name) > 0) == among && std::ranges::count(ours, name) == 0) {
        words += " " + shell_word(word);
      }
    }
    return words;
  }

  [[nodiscard]] std::string render_command(Names without) const {
    const std::optional<double> &turn = arguments_.load.turntable_frames;
    return fmt::format("{} render {}{}{}", program_,
                       shell_word(std::filesystem::absolute(arguments_.scenes[0]).string()),
                       flags(without, false),
                       turn ? fmt::format(" --turntable={:.0f}", *turn) : "");
  }

  const Arguments &arguments_;
  const SlurmRequest &request_;
  int tasks_;
  std::filesystem::path work_;
  std::string program_;
};

void run_script(std::string script) {
  int status = 0;
  try {
    status = os::run_bash(std::move(script));
  } catch (const std::system_error &error) {
    throw Error("cannot run bash: " + error.code().message() + "; --dry-run prints the script");
  }
  constexpr int not_found = 127;
  if (status != 0) {
    throw Error(status == not_found
                    ? "sbatch was not found: submit from a machine of the Slurm cluster"
                    : "Slurm did not take the job; --dry-run prints the script");
  }
}

void refuse_flags_of_tasks(const Arguments &arguments) {
  if (arguments.session.sample_range || !arguments.checkpoint.empty()) {
    throw UsageError(
        "'submit' gives each task its own --sample-range and --checkpoint; --work-dir says where");
  }
  if (!arguments.report.empty() &&
      (arguments.frames.size() < 2 || !is_frame_pattern(arguments.report))) {
    throw UsageError("all tasks would write the same report; in a sequence, put #### in its name");
  }
}

} // namespace

void submit(const Arguments &given, Console &console) {
  const Arguments arguments = settled(given);
  refuse_flags_of_tasks(arguments);
  warn_of_unused_flags(arguments, console);
  std::vector<Shot> shots = shots_of(arguments);
  const Shot first = shots[0];
  if (arguments.frames.size() < 2 && skips(arguments, first, console)) {
    return;
  }
  // What can be seen to be wrong now should not wait in a queue first.
  LoadOptions load = arguments.load;
  load.frame = first.frame;
  const Scene scene = Scene::load(arguments.scenes[0], console.logger(), load);
  const int samples = scene.samples();
  refuse_inputs(arguments, shots, scene);
  check_against_scene(arguments, scene, console);

  const SlurmRequest request = plan_slurm_request(arguments);
  if (request.max_tasks < 1) {
    throw Error("this cluster allows no job arrays: its MaxArraySize is 0");
  }
  const ScriptWriter writer(arguments, request);
  const Jobs jobs = arguments.frames.size() > 1 ? writer.by_frames() : writer.by_samples(samples);
  if (arguments.tasks > request.max_tasks && std::ssize(jobs.shares) == request.max_tasks) {
    console.log(LogLevel::Warning,
                fmt::format("a job array may have only {} tasks here, so they share all the work",
                            request.max_tasks));
  }
  if (arguments.dry_run) {
    std::cout << writer.script(jobs);
    return;
  }
  std::erase_if(shots, [&](const Shot &shot) { return is_done(arguments, shot); });
  prepare_files(arguments, shots);
  if (arguments.denoise) {
    Picture::check_denoiser();
  }
  run_script(writer.script(jobs));
  console.log(LogLevel::Info,
              fmt::format("submitted {} tasks and a job that follows them; their logs go to {}",
                          jobs.shares.size(), ScriptWriter::work_folder(arguments).string()));
}

} // namespace tandem::cli
