#include "../programs.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace tandem::os {

std::filesystem::path this_program() {
  return std::filesystem::read_symlink("/proc/self/exe");
}

void become(const std::filesystem::path &program, std::vector<std::string> words) {
  std::vector<char *> pointers(words.size() + 1, nullptr);
  std::ranges::transform(words, pointers.begin(), [](std::string &word) { return word.data(); });
  ::execv(program.c_str(), pointers.data());
  throw std::system_error(errno, std::system_category());
}

std::string answer_of(const std::string &command) {
  // NOLINTNEXTLINE(bugprone-command-processor): to run a command is its purpose.
  std::FILE *pipe = ::popen((command + " 2>/dev/null </dev/null").c_str(), "r");
  if (pipe == nullptr) {
    return "";
  }
  std::string answer;
  for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) {
    answer += static_cast<char>(letter);
  }
  return ::pclose(pipe) == 0 ? answer : "";
}

int run_bash(std::string script) {
  std::string shell = "bash";
  std::string option = "-c";
  const std::array<char *, 4> words = {shell.data(), option.data(), script.data(), nullptr};
  pid_t id = 0;
  if (const int error = ::posix_spawnp(&id, "bash", nullptr, nullptr, words.data(), environ);
      error != 0) {
    throw std::system_error(error, std::system_category());
  }
  int status = 0;
  return ::waitpid(id, &status, 0) == id && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

} // namespace tandem::os
