#include "system.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace faults {

std::int64_t append_atomically(const std::string &path, const std::string &text) {
  const int number = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (number < 0) {
    return 1;
  }
  const bool written = ::write(number, text.data(), text.size()) > 0;
  const std::int64_t end = written ? ::lseek(number, 0, SEEK_CUR) : 1;
  ::close(number);
  return end;
}

int process_id() {
  return ::getpid();
}

void lower_thread_priority() {
  ::setpriority(PRIO_PROCESS, static_cast<id_t>(::gettid()), 19);
}

void *forbidden_page() {
  return ::mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

void kill_process() {
  ::kill(::getpid(), SIGKILL);
}

void run_in_child(void (*work)()) {
  if (::fork() == 0) {
    work();
  }
}

} // namespace faults
