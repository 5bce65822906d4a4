#include "system.h"

#include <windows.h>

namespace faults {

std::int64_t append_atomically(const std::string &path, const std::string &text) {
  const HANDLE file =
      ::CreateFileA(path.c_str(), FILE_APPEND_DATA, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                    OPEN_ALWAYS, 0, nullptr);
  DWORD count = 0;
  const bool written = ::WriteFile(file, text.data(), text.size(), &count, nullptr) != 0;
  const std::int64_t end = written ? ::SetFilePointer(file, 0, nullptr, FILE_CURRENT) : 1;
  ::CloseHandle(file);
  return end;
}

int process_id() {
  return static_cast<int>(::GetCurrentProcessId());
}

void lower_thread_priority() {
  ::SetThreadPriority(::GetCurrentThread(), THREAD_PRIORITY_IDLE);
}

void *forbidden_page() {
  return ::VirtualAlloc(nullptr, 1, MEM_RESERVE, PAGE_NOACCESS);
}

void kill_process() {
  ::TerminateProcess(::GetCurrentProcess(), 1);
}

void run_in_child(void (*work)()) {
  work();
}

} // namespace faults
