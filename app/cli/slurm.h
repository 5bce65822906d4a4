// What 'submit' asks Slurm for: the cluster's limits, and the options of its two jobs.
#pragma once

#include "arguments.h"

namespace tandem::cli {

struct SlurmRequest {
  int max_tasks = 0;                     // In one job array.
  std::vector<std::string> task_options; // Ours, and then the user's, which so win.
  std::vector<std::string> finish_options;
  // A command to put before the second sbatch, for what the environment asks for only the tasks.
  std::string finish_environment;
};

// Asks sinfo and scontrol, which change nothing. Where they do not answer, Slurm's defaults hold.
SlurmRequest plan_slurm_request(const Arguments &arguments);

} // namespace tandem::cli
