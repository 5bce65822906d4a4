#include "../programs.h"

#include "win32.h"

#include <cstdlib>

namespace tandem::os {

std::filesystem::path this_program() {
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(::GetModuleFileNameW(nullptr, name.data(), name.size()));
  return name;
}

// Windows cannot replace a process, so this one waits. Its command line is already quoted.
void become(const std::filesystem::path &program, std::vector<std::string> /*words*/) {
  const UniqueHandle job(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  ::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits));
  std::wstring command = ::GetCommandLineW();
  STARTUPINFOW startup{.cb = sizeof(startup)};
  PROCESS_INFORMATION started{};
  if (::CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                       &startup, &started) == 0) {
    throw std::system_error(last_error());
  }
  ::AssignProcessToJobObject(job.get(), started.hProcess);
  ::WaitForSingleObject(started.hProcess, INFINITE);
  DWORD status = 1;
  ::GetExitCodeProcess(started.hProcess, &status);
  std::exit(static_cast<int>(status));
}

// These two serve Slurm, which has no Windows version.
std::string answer_of(const std::string & /*command*/) {
  return "";
}

int run_bash(std::string /*script*/) {
  throw std::system_error(std::make_error_code(std::errc::not_supported));
}

} // namespace tandem::os
