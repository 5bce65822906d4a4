// The helper process of process_test.cpp. A variable tells it what to do.
#include "util/files.h"
#include "util/os/locks.h"
#include "util/os/process.h"

#include <algorithm>
#include <cstdio>
#include <thread>
#include <vector>

namespace tandem::util {
namespace {

void send(Channel &channel, std::string_view bytes, const SharedMemory *attachment = nullptr) {
  while (!bytes.empty() && !channel.is_closed()) {
    const std::size_t count = channel.send_some(bytes, attachment);
    attachment = count > 0 ? nullptr : attachment;
    bytes.remove_prefix(count);
    channel.wait(true, 0.1);
  }
}

std::string receive_line(Channel &channel) {
  std::string line;
  while (!line.ends_with('\n') && !channel.is_closed()) {
    channel.wait(false, 1);
    channel.receive_some(line);
  }
  return line;
}

[[noreturn]] void tell_and_hang(Channel &channel) {
  send(channel, "ready\n");
  while (true) {
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
}

[[noreturn]] void act(const std::string &action, const std::string &text) {
  Channel parent = connect_to_parent();
  if (action == "echo") {
    send(parent, receive_line(parent));
  } else if (action == "reverse") {
    receive_line(parent);
    const SharedMemory given = parent.take_attachment();
    const SharedMemory answer(given.bytes().size());
    std::ranges::reverse_copy(given.bytes(), answer.bytes().begin());
    given.bytes()[0] = std::byte{'!'};
    send(parent, "\n", &answer);
  } else if (action == "print") {
    for (int i = 0; i < std::stoi(environment_variable("COUNT")); i++) {
      std::fputs(text.c_str(), stderr);
    }
  } else if (action == "crash") {
    std::abort();
  } else if (action == "grow") {
    const std::vector<char> memory(std::stoul(text), 1);
    send(parent, {&memory.back(), 1});
    tell_and_hang(parent);
  } else if (action == "lock") {
    const FileLock lock(text);
    tell_and_hang(parent);
  } else if (action == "write") {
    OutputFile file(text);
    file.write("half");
    tell_and_hang(parent);
  } else if (action == "start-a-locker") {
    ChildProcess own(file_of_this_program(), {{"ACTION", "lock"}});
    receive_line(own.channel());
    tell_and_hang(parent);
  }
  // A helper that closes its channel is ended for it, which would hide this status.
  std::_Exit(7);
}

} // namespace
} // namespace tandem::util

int main() try {
  using namespace tandem::util;
  act(environment_variable("ACTION"), environment_variable("TEXT"));
} catch (const std::exception &error) {
  std::fputs(error.what(), stderr);
  return 1;
}
