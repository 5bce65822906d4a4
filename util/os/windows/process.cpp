// A helper runs in a job object, which measures it and ends it with its parent. It inherits no
// handle, since another thread's child would get those too. It copies its own from the parent, and
// a variable tells it which.
#include "util/os/process.h"

#include "util/error.h"
#include "util/os/places.h"
#include "util/os/windows/win32.h"
#include "util/text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <psapi.h>
#include <timeapi.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <random>

namespace tandem::util {
namespace {

constexpr const char *parent_variable = "TANDEM_PARENT";
constexpr DWORD abort_status = 0xc0000409;
constexpr DWORD pipe_bytes = 1 << 20;

// It has room for one client, so no other process can get in.
std::pair<Handle, Handle> connected_pipe() {
  std::random_device random;
  const std::wstring name = to_wide(
      fmt::format(R"(\\.\pipe\tandem-{}-{}-{})", ::GetCurrentProcessId(), random(), random()));
  Handle server = own(::CreateNamedPipeW(
      name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_bytes, pipe_bytes, 0, nullptr));
  Handle client = server ? own(::CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                                             OPEN_EXISTING, FILE_FLAG_OVERLAPPED, nullptr))
                         : Handle();
  if (!client) {
    throw_system_error("cannot make a pipe");
  }
  return {std::move(server), std::move(client)};
}

// A driver that prints faster than we read loses text rather than time.
std::pair<Handle, Handle> output_pipe() {
  HANDLE reader = nullptr;
  HANDLE writer = nullptr;
  if (::CreatePipe(&reader, &writer, nullptr, pipe_bytes) == 0) {
    throw_system_error("cannot make a pipe");
  }
  DWORD mode = PIPE_NOWAIT;
  ::SetNamedPipeHandleState(writer, &mode, nullptr, nullptr);
  return {own(reader), own(writer)};
}

// Zero bytes is no limit.
bool set_limits(const Handle &job, SIZE_T committed_bytes) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{.JobMemoryLimit = committed_bytes};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                            (committed_bytes > 0 ? JOB_OBJECT_LIMIT_JOB_MEMORY : 0);
  return ::SetInformationJobObject(handle_of(job), JobObjectExtendedLimitInformation, &limits,
                                   sizeof(limits)) != 0;
}

Handle new_job() {
  Handle job = own(::CreateJobObjectW(nullptr, nullptr));
  if (!job || !set_limits(job, 0)) {
    throw_system_error("cannot make a job object");
  }
  return job;
}

std::vector<PROCESS_MEMORY_COUNTERS> memory_of_members(const Handle &job) {
  struct {
    DWORD assigned;
    DWORD listed;
    std::array<ULONG_PTR, 256> ids;
  } members{};
  ::QueryInformationJobObject(handle_of(job), JobObjectBasicProcessIdList, &members,
                              sizeof(members), nullptr);
  std::vector<PROCESS_MEMORY_COUNTERS> all;
  for (const ULONG_PTR id : std::span(members.ids).first(members.listed)) {
    const Handle member = own(::OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id));
    if (PROCESS_MEMORY_COUNTERS counters{};
        member && ::GetProcessMemoryInfo(handle_of(member), &counters, sizeof(counters)) != 0) {
      all.push_back(counters);
    }
  }
  return all;
}

// Names differ in more than case, and are sorted without regard to it.
std::wstring child_environment(const std::map<std::string, std::string> &changes) {
  const auto is_before = [](const std::wstring &a, const std::wstring &b) {
    return ::CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
  };
  std::map<std::wstring, std::wstring, decltype(is_before)> variables;
  const std::unique_ptr<wchar_t, decltype(&::FreeEnvironmentStringsW)> own_block(
      ::GetEnvironmentStringsW(), ::FreeEnvironmentStringsW);
  for (std::wstring_view entry = own_block.get(); !entry.empty();
       entry = entry.data() + entry.size() + 1) {
    // The name of a drive's current folder begins with that sign.
    const std::size_t sign = entry.find(L'=', 1);
    variables.emplace(entry.substr(0, sign), entry.substr(sign + 1));
  }
  for (const auto &[name, value] : changes) {
    variables.erase(to_wide(name));
    if (!value.empty()) {
      variables.emplace(to_wide(name), to_wide(value));
    }
  }
  std::wstring block;
  for (const auto &[name, value] : variables) {
    block += name + L'=' + value + L'\0';
  }
  return block;
}

// It is in the job from its first instruction on. With no console of ours, it gets no Ctrl-C.
Handle start_in_job(const std::filesystem::path &program, std::wstring environment, HANDLE job) {
  SIZE_T size = 0;
  ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof(startup), .dwFlags = STARTF_USESTDHANDLES}};
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  ::InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  constexpr DWORD_PTR job_list = 0x2000d; // PROC_THREAD_ATTRIBUTE_JOB_LIST, which mingw-w64 lacks.
  std::wstring command = L'"' + program.native() + L'"';
  const std::wstring file = command.size() < MAX_PATH ? program.native() : long_name(program);
  // The child inherits this. Without it, a DLL that is missing or too old would show a dialog.
  ::SetErrorMode(::GetErrorMode() | SEM_FAILCRITICALERRORS);
  PROCESS_INFORMATION started{};
  const bool is_started =
      ::UpdateProcThreadAttribute(startup.lpAttributeList, 0, job_list, &job, sizeof(job), nullptr,
                                  nullptr) != 0 &&
      ::CreateProcessW(file.c_str(), command.data(), nullptr, nullptr, FALSE,
                       CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                       environment.data(), nullptr, &startup.StartupInfo, &started) != 0;
  const DWORD error = ::GetLastError();
  ::DeleteProcThreadAttributeList(startup.lpAttributeList);
  if (!is_started) {
    ::SetLastError(error);
    throw_system_error("cannot start " + program.string());
  }
  ::CloseHandle(started.hThread);
  return own(started.hProcess);
}

std::string describe_status(DWORD status) {
  static const std::map<DWORD, std::string> exceptions = {{0xc0000005, "an access violation"},
                                                          {0xc0000017, "a lack of memory"},
                                                          {0xc000001d, "an illegal instruction"},
                                                          {0xc0000094, "a division by zero"},
                                                          {0xc00000fd, "a stack overflow"},
                                                          {0xc0000135, "a missing DLL"},
                                                          {0xc0000139, "a DLL that is too old"},
                                                          {0xc0000374, "a damaged heap"},
                                                          {abort_status, "an abort"}};
  if (status < 0x80000000) {
    return fmt::format("exited with status {}", status);
  }
  return fmt::format("died with {} ({:#x})",
                     exceptions.contains(status) ? exceptions.at(status) : "an exception", status);
}

// Drivers print through the handles, and through C runtimes that are ours or their own.
void print_to(HANDLE pipe) {
  const int number = ::_open_osfhandle(reinterpret_cast<std::intptr_t>(pipe), _O_BINARY);
  for (std::FILE *stream : {stdout, stderr}) {
    std::freopen("NUL", "wb", stream);
    ::_dup2(number, ::_fileno(stream));
    std::setvbuf(stream, nullptr, _IONBF, 0);
  }
  ::SetStdHandle(STD_OUTPUT_HANDLE, pipe);
  ::SetStdHandle(STD_ERROR_HANDLE, pipe);
}

} // namespace

struct ChildProcess::Handles {
  Handle job;
  Handle process;
  Handle output;
  // For it to copy.
  Handle its_channel;
  Handle its_output;
};

std::string program_file_name(const std::string &stem) {
  return stem + ".exe";
}

ChildProcess::ChildProcess(const std::filesystem::path &program,
                           const std::map<std::string, std::string> &environment_changes)
    : handles_(std::make_unique<Handles>()) {
  Handle pipe;
  std::tie(pipe, handles_->its_channel) = connected_pipe();
  std::tie(handles_->output, handles_->its_output) = output_pipe();
  handles_->job = new_job();
  std::map<std::string, std::string> changes = environment_changes;
  changes[parent_variable] = fmt::format("{} {} {}", ::GetCurrentProcessId(),
                                         handles_->its_channel.get(), handles_->its_output.get());
  handles_->process = start_in_job(program, child_environment(changes), handle_of(handles_->job));
  id_ = static_cast<int>(::GetProcessId(handle_of(handles_->process)));
  HANDLE peer = nullptr;
  ::DuplicateHandle(::GetCurrentProcess(), handle_of(handles_->process), ::GetCurrentProcess(),
                    &peer, 0, FALSE, DUPLICATE_SAME_ACCESS);
  channel_ = Channel(std::make_shared<Channel::End>(std::move(pipe), own(peer)));
}

ChildProcess::~ChildProcess() {
  kill();
}

void ChildProcess::kill() {
  if (id_ == 0) {
    return;
  }
  ::TerminateJobObject(handle_of(handles_->job), 1);
  // A process that is stuck inside a kernel driver does not die at once, and must not hold us up.
  constexpr DWORD patience_milliseconds = 5000;
  ::WaitForSingleObject(handle_of(handles_->process), patience_milliseconds);
  id_ = 0;
}

std::optional<std::string> ChildProcess::ending() const {
  DWORD status = 0;
  if (id_ == 0) {
    return "ended";
  }
  if (::WaitForSingleObject(handle_of(handles_->process), 0) != WAIT_OBJECT_0) {
    return std::nullopt;
  }
  ::GetExitCodeProcess(handle_of(handles_->process), &status);
  return describe_status(status);
}

ProcessUsage ChildProcess::usage() const {
  ProcessUsage usage;
  for (const PROCESS_MEMORY_COUNTERS &member : memory_of_members(handles_->job)) {
    usage.resident_bytes += static_cast<double>(member.WorkingSetSize);
    // Wine counts none, so the resident pages stand in.
    usage.page_faults += std::max<SIZE_T>(member.PageFaultCount, member.WorkingSetSize / 4096);
  }
  return usage;
}

void ChildProcess::limit_growth(double bytes) const {
  SIZE_T committed = 0;
  for (const PROCESS_MEMORY_COUNTERS &member : memory_of_members(handles_->job)) {
    committed += member.PagefileUsage;
  }
  constexpr double most = 0x1p60;
  set_limits(handles_->job, bytes > 0 ? committed + static_cast<SIZE_T>(std::min(bytes, most)) : 0);
}

const std::string &ChildProcess::output() {
  constexpr std::size_t kept = 16384;
  DWORD count = 0;
  ::PeekNamedPipe(handle_of(handles_->output), nullptr, 0, nullptr, &count, nullptr);
  if (std::string more(count, '\0');
      count > 0 &&
      ::ReadFile(handle_of(handles_->output), more.data(), count, &count, nullptr) != 0) {
    output_.append(more, 0, count);
  }
  output_.erase(0, output_.size() - std::min(output_.size(), kept));
  return output_;
}

Channel connect_to_parent() {
  const std::vector<std::string> numbers = split(environment_variable(parent_variable), " ");
  const auto number = [&](std::size_t index) {
    return index < numbers.size() ? parse_number<std::intptr_t>(numbers[index]).value_or(0) : 0;
  };
  Handle parent = own(::OpenProcess(PROCESS_DUP_HANDLE | SYNCHRONIZE, FALSE, number(0)));
  const auto copy = [&](std::size_t index) {
    HANDLE handle = nullptr;
    if (!parent ||
        ::DuplicateHandle(handle_of(parent), reinterpret_cast<HANDLE>(number(index)),
                          ::GetCurrentProcess(), &handle, 0, FALSE, DUPLICATE_SAME_ACCESS) == 0) {
      throw Error("this program is started by Tandem, not by hand");
    }
    return handle;
  };
  Handle pipe = own(copy(1));
  print_to(copy(2));
  ::SetEnvironmentVariableA(parent_variable, nullptr);
  ::SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  // The C runtime would show a dialog, or exit as if all were in order.
  std::signal(SIGABRT, [](int) { ::TerminateProcess(::GetCurrentProcess(), abort_status); });
  // Otherwise each short wait for a device would last 16 ms.
  ::timeBeginPeriod(1);
  return Channel(std::make_shared<Channel::End>(std::move(pipe), std::move(parent)));
}

} // namespace tandem::util
