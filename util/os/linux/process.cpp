// A helper is started by posix_spawn() in a process group of its own, and measured through /proc.
#include "util/os/process.h"

#include "util/error.h"
#include "util/files.h"
#include "util/os/linux/posix.h"
#include "util/stopwatch.h"
#include "util/text.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <thread>

namespace tandem::util {
namespace {

// The child's end of the channel.
constexpr int channel_number = 3;

// Above the numbers that the child's descriptors are moved to, even in a host that closed its own.
Handle out_of_the_way(int number) {
  const Handle original(number);
  return Handle(::fcntl(number, F_DUPFD_CLOEXEC, channel_number + 1));
}

Channel channel_over(Handle socket) {
  return Channel(std::make_shared<Channel::End>(Channel::End{std::move(socket), {}}));
}

std::vector<std::string> words_of(const std::string &path) {
  try {
    return split(read_file(path), " \n");
  } catch (const Error &) {
    return {};
  }
}

double number_at(const std::vector<std::string> &words, std::size_t index) {
  return index < words.size() ? parse_number<double>(words[index]).value_or(0) : 0;
}

void add_usage(const std::string &id, ProcessUsage &usage) {
  // Counted from the end of the command's name, which may hold spaces.
  constexpr std::size_t minor_faults = 8;
  constexpr std::size_t resident_pages = 22;
  std::vector<std::string> fields = words_of("/proc/" + id + "/stat");
  const auto name_end = std::find_if(fields.rbegin(), fields.rend(),
                                     [](const std::string &word) { return word.ends_with(')'); });
  if (name_end != fields.rend()) {
    fields.erase(fields.begin(), name_end.base() - 1);
  }
  usage.page_faults += static_cast<std::uint64_t>(number_at(fields, minor_faults));
  usage.resident_bytes += number_at(fields, resident_pages) * ::getpagesize();
  // A child is listed under the thread that started it.
  std::error_code gone;
  for (std::filesystem::directory_iterator thread("/proc/" + id + "/task", gone), end;
       !gone && thread != end; thread.increment(gone)) {
    for (const std::string &child : words_of(thread->path() / "children")) {
      add_usage(child, usage);
    }
  }
}

// The packages run on glibc 2.28, which has no sigabbrev_np().
std::string signal_name(int number) {
  static const std::map<int, std::string> names = {
      {SIGHUP, "HUP"},   {SIGINT, "INT"},   {SIGQUIT, "QUIT"}, {SIGILL, "ILL"},   {SIGTRAP, "TRAP"},
      {SIGABRT, "ABRT"}, {SIGBUS, "BUS"},   {SIGFPE, "FPE"},   {SIGKILL, "KILL"}, {SIGSEGV, "SEGV"},
      {SIGPIPE, "PIPE"}, {SIGALRM, "ALRM"}, {SIGTERM, "TERM"}, {SIGXCPU, "XCPU"}, {SIGXFSZ, "XFSZ"},
      {SIGUSR1, "USR1"}, {SIGUSR2, "USR2"}, {SIGSYS, "SYS"}};
  return names.contains(number) ? names.at(number) : std::to_string(number);
}

// Nor has it closefrom().
void close_above(int last_kept) {
  std::vector<int> numbers;
  std::error_code ignored;
  for (const auto &entry : std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
    numbers.push_back(parse_number<int>(entry.path().filename().string()).value_or(0));
  }
  for (const int number : numbers) {
    if (number > last_kept) {
      ::close(number);
    }
  }
}

std::vector<std::string> child_environment(std::map<std::string, std::string> changes) {
  changes["LC_ALL"] = "C";
  std::vector<std::string> entries;
  for (char **entry = environ; entry != nullptr && *entry != nullptr; entry++) {
    const std::string text = *entry;
    if (!changes.contains(text.substr(0, text.find('=')))) {
      entries.push_back(text);
    }
  }
  for (const auto &[name, value] : changes) {
    if (!value.empty()) {
      entries.emplace_back(name).append("=").append(value);
    }
  }
  return entries;
}

int spawn(std::string program, std::vector<std::string> environment, int socket, int output) {
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, socket, channel_number);

  // A process group of its own keeps Ctrl-C from it, and lets one signal end its compilers too.
  posix_spawnattr_t attributes;
  sigset_t signals;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
  ::sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  ::sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);

  std::vector<char *> entries(environment.size() + 1, nullptr);
  std::transform(environment.begin(), environment.end(), entries.begin(),
                 [](std::string &entry) { return entry.data(); });
  const std::array<char *, 2> arguments = {program.data(), nullptr};
  pid_t id = 0;
  const int error =
      ::posix_spawn(&id, program.c_str(), &actions, &attributes, arguments.data(), entries.data());
  ::posix_spawn_file_actions_destroy(&actions);
  ::posix_spawnattr_destroy(&attributes);
  if (error != 0) {
    errno = error;
    throw_system_error("cannot start " + program);
  }
  return id;
}

} // namespace

struct ChildProcess::Handles {
  Handle output;
};

std::string program_file_name(const std::string &stem) {
  return stem;
}

ChildProcess::ChildProcess(const std::filesystem::path &program,
                           const std::map<std::string, std::string> &environment_changes)
    : handles_(std::make_unique<Handles>()) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("cannot make a socket");
  }
  channel_ = channel_over(out_of_the_way(ends[0]));
  const Handle child_socket = out_of_the_way(ends[1]);
  // Neither end blocks: a driver that prints faster than we read loses text rather than time.
  if (::pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
    throw_system_error("cannot make a pipe");
  }
  handles_->output = out_of_the_way(ends[0]);
  const Handle child_output = out_of_the_way(ends[1]);
  id_ = spawn(program.string(), child_environment(environment_changes), number_of(child_socket),
              number_of(child_output));
}

ChildProcess::~ChildProcess() {
  kill();
}

void ChildProcess::kill() {
  if (id_ == 0) {
    return;
  }
  ::kill(-id_, SIGKILL);
  // A process that is stuck inside a kernel driver does not die at once, and must not hold us up.
  constexpr double patience_seconds = 5;
  const Stopwatch watch;
  while (::waitpid(id_, nullptr, WNOHANG) == 0 && watch.seconds() < patience_seconds) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  id_ = 0;
}

std::optional<std::string> ChildProcess::ending() const {
  // The child stays a zombie, so that its number cannot pass to another process before kill().
  siginfo_t info{};
  if (id_ == 0 ||
      ::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
    // A host that ignores SIGCHLD, or reaps all children itself, leaves us nothing to ask.
    return "ended";
  }
  if (info.si_pid == 0) {
    return std::nullopt;
  }
  if (info.si_code == CLD_EXITED) {
    return "exited with status " + std::to_string(info.si_status);
  }
  return "died with SIG" + signal_name(info.si_status);
}

ProcessUsage ChildProcess::usage() const {
  ProcessUsage usage;
  add_usage(std::to_string(id_), usage);
  return usage;
}

void ChildProcess::limit_growth(double /*bytes*/) const {}

const std::string &ChildProcess::output() {
  constexpr std::size_t kept = 16384;
  std::array<char, 65536> buffer;
  const ssize_t count = ::read(number_of(handles_->output), buffer.data(), buffer.size());
  output_.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  output_.erase(0, output_.size() - std::min(output_.size(), kept));
  return output_;
}

Channel connect_to_parent() {
  struct stat status {};
  if (::fstat(channel_number, &status) != 0 || !S_ISSOCK(status.st_mode) ||
      ::getpgrp() != ::getpid()) {
    throw Error("this program is started by Tandem, not by hand");
  }
  // Whatever the host left inheritable is not ours to keep open.
  close_above(channel_number);
  ::fcntl(channel_number, F_SETFD, FD_CLOEXEC);
  // A scheduler sends these to every process of a job. The parent decides what they mean.
  std::signal(SIGTERM, SIG_IGN);
  std::signal(SIGINT, SIG_IGN);
  const rlimit no_core = {0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  // If memory runs out, the system should kill this process rather than the host.
  std::ofstream("/proc/self/oom_score_adj") << 1000;

  // PR_SET_PDEATHSIG would fire when the thread that started us ends, so the socket is watched. So
  // is the parent itself: a fork of it may hold the socket open.
  std::thread([parent = ::getppid()] {
    constexpr int check_milliseconds = 250;
    pollfd hang_up = {channel_number, POLLRDHUP, 0};
    while (::poll(&hang_up, 1, check_milliseconds) <= 0 && ::getppid() == parent) {
    }
    ::kill(0, SIGKILL);
  }).detach();
  return channel_over(Handle(channel_number));
}

} // namespace tandem::util
