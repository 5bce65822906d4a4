#include "misbehave.h"

#include "system.h"

#include <atomic>
#include <cstdlib>
#include <thread>

namespace faults {
namespace {

using namespace std::chrono_literals;

constexpr int out_of_resources = -5;

[[noreturn]] void hang() {
  while (true) {
    std::this_thread::sleep_for(1h);
  }
}

[[noreturn]] void spin() {
  // At the lowest priority, so that other tests are not starved.
  lower_thread_priority();
  for (std::atomic<std::uint64_t> turns = 0;; turns++) {
  }
}

// A real bad write: PoCL swallows a SIGSEGV that is only raised.
void crash() {
  *static_cast<volatile char *>(forbidden_page()) = 1;
}

// Stops well short of harming the machine, should nothing kill it.
[[noreturn]] void eat_memory() {
  constexpr std::size_t bite = std::size_t{16} << 20;
  constexpr int max_bites = 64;
  static std::vector<std::string> eaten;
  for (int i = 0; i < max_bites; i++) {
    eaten.emplace_back(bite, 'x');
    std::this_thread::sleep_for(5ms);
  }
  hang();
}

// Some drivers run their compiler as a process, from a thread of their own.
[[noreturn]] void eat_memory_in_child() {
  std::thread([] {
    run_in_child(eat_memory);
    hang();
  }).detach();
  hang();
}

} // namespace

int misbehave(const std::vector<Rule> &rules, std::size_t source_bytes) {
  for (const Rule &rule : rules) {
    const std::string &action = rule.action;
    if (action == "hang") {
      hang();
    } else if (action == "spin") {
      spin();
    } else if (action == "crash" ||
               (action == "crash-over" && source_bytes > std::stoull(rule.value))) {
      crash();
    } else if (action == "abort") {
      std::abort();
    } else if (action == "kill") {
      kill_process();
    } else if (action == "thread-crash") {
      std::thread(crash).detach();
      spin();
    } else if (action == "eat-memory") {
      eat_memory();
    } else if (action == "child-eats-memory") {
      eat_memory_in_child();
    } else if (action == "slow") {
      std::this_thread::sleep_for(std::chrono::duration<double>(std::stod(rule.value)));
    } else if (action == "error") {
      return rule.value.empty() ? out_of_resources : std::stoi(rule.value);
    }
  }
  return 0;
}

} // namespace faults
