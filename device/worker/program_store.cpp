#include "device/worker/program_store.h"

#include "device/worker/programs.h"
#include "util/os/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

namespace tandem::device {
std::size_t max_parallel_builds() {
  // Each compiler may need this much.
  constexpr double bytes_for_each = 2 * 0x1p30;
  const auto by_memory = static_cast<std::size_t>(util::usable_memory_bytes() / bytes_for_each);
  return std::max<std::size_t>(std::min<std::size_t>(by_memory, util::usable_cores()), 1);
}

DriverContext for_probing(DriverContext context) {
  constexpr double ample_seconds = 30;
  DriverLimits &limits = context.limits;
  limits.build_seconds =
      std::min(limits.build_seconds, std::max(limits.call_seconds, ample_seconds));
  return context;
}

ProgramStore::ProgramStore(const DriverContext &context, DeviceInfo device, BinaryCache &cache,
                           std::function<void(const Fault &)> on_retry)
    : context_(context), device_(std::move(device)), cache_(cache), on_retry_(std::move(on_retry)) {
}

std::string ProgramStore::label_of(const Program &program) const {
  return fmt::format("{} for {} ({})", program.name, device_.name, device_.driver_version);
}

std::optional<StoredProgram> ProgramStore::find(const Program &program) const {
  const std::string key = cache_key(device_, program);
  // Another process may publish the entry between the first two looks.
  for (const EntryKind kind : {EntryKind::Verified, EntryKind::Unverified, EntryKind::Verified}) {
    if (auto binary = cache_.read(key, kind)) {
      StoredProgram found = {program, kind == EntryKind::Verified ? ProgramSource::Verified
                                                                  : ProgramSource::Unverified};
      found.program.binary = std::move(*binary);
      return found;
    }
  }
  cache_.throw_remembered_fault(key, context_.limits);
  cache_.throw_remembered_fault(cache_key(device_, probe_program()), context_.limits);
  return std::nullopt;
}

void ProgramStore::attempt(const Program &program, const std::function<void()> &work) {
  for (bool may_retry = true;; may_retry = false) {
    try {
      work();
      return;
    } catch (const Fault &fault) {
      const bool hit_limit = fault.kind == FaultKind::MemoryCeiling ||
                             (fault.kind == FaultKind::Timeout && fault.phase == Phase::Build);
      const bool is_probe = program.name == probe_program().name;
      if (may_retry && !hit_limit && !(is_probe && fault.kind == FaultKind::Timeout)) {
        on_retry_(fault);
        continue;
      }
      // A fault before the build says nothing about this program.
      if (fault.phase == Phase::Build || is_probe) {
        cache_.remember_fault(cache_key(device_, program), label_of(program), fault);
      }
      throw;
    }
  }
}

StoredProgram ProgramStore::obtain(const Program &program, const std::stop_token &stop) {
  const std::string key = cache_key(device_, program);
  // The holder may have been suspended, so the wait is no longer than its own limits allow.
  const util::NumberedLock lock = cache_.lock_for(key);
  const util::Stopwatch waiting;
  const double patience = 2 * (context_.limits.build_seconds + context_.limits.call_seconds);
  while (!lock.try_lock() && waiting.seconds() < patience) {
    if (stop.stop_requested()) {
      throw util::Cancelled();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  if (auto found = find(program)) {
    return *found;
  }

  StoredProgram built = {program, ProgramSource::Built};
  attempt(program, [&] {
    const util::Stopwatch watch;
    auto result =
        Worker(context_.limits, device_, stop).call<reply::Binary>(request::Build{program}, stop);
    context_.log.debug(
        fmt::format("built {} in {:.1f} s\n{}", label_of(program), watch.seconds(), result.log));
    built.program.binary = std::move(result.bytes);
  });
  // Kept at once, so that a render that ends before the self-test does not waste the build.
  if (!built.program.binary.empty()) {
    cache_.write(key, EntryKind::Unverified, label_of(program), built.program.binary);
  }
  return built;
}

std::vector<StoredProgram> ProgramStore::fetch(const std::vector<Program> &programs,
                                               const std::stop_token &stop, std::size_t at_once) {
  std::vector<StoredProgram> stored(programs.size());
  std::vector<std::size_t> missing;
  for (std::size_t i = 0; i < programs.size(); i++) {
    if (auto found = find(programs[i])) {
      stored[i] = std::move(*found);
    } else {
      missing.push_back(i);
    }
  }
  if (!missing.empty()) {
    context_.log.info(fmt::format("building {} OpenCL program{} for {}; the cache keeps the result",
                                  missing.size(), missing.size() == 1 ? "" : "s", device_.name));
  }

  // The first failure stops the other builds.
  std::stop_source builds;
  const std::stop_callback forward(stop, [&] { builds.request_stop(); });
  std::exception_ptr failure;
  std::once_flag first_failure;
  std::atomic<std::size_t> next = 0;
  const auto build_missing = [&] {
    try {
      for (std::size_t i = next++; i < missing.size(); i = next++) {
        stored[missing[i]] = obtain(programs[missing[i]], builds.get_token());
      }
    } catch (...) {
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
      builds.request_stop();
    }
  };
  {
    std::vector<std::jthread> builders(std::min(missing.size(), at_once));
    std::generate(builders.begin(), builders.end(), [&] { return std::jthread(build_missing); });
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
  return stored;
}

bool ProgramStore::has(const std::vector<Program> &programs, bool only_verified) const {
  return std::ranges::all_of(programs, [&](const Program &program) {
    const std::string key = cache_key(device_, program);
    return cache_.read(key, EntryKind::Verified) ||
           (!only_verified && cache_.read(key, EntryKind::Unverified));
  });
}

void ProgramStore::publish(const std::vector<StoredProgram> &programs) {
  for (const auto &[program, origin] : programs) {
    if (origin != ProgramSource::Verified && !program.binary.empty()) {
      const std::string key = cache_key(device_, program);
      cache_.write(key, EntryKind::Verified, label_of(program), program.binary);
      cache_.remove(key, EntryKind::Unverified);
    }
    // Whatever was held against the compiler, under tighter limits, is now disproved.
    if (origin == ProgramSource::Built) {
      cache_.remove(cache_key(device_, program), EntryKind::Fault);
      cache_.remove(cache_key(device_, probe_program()), EntryKind::Fault);
    }
  }
}

void ProgramStore::discard(const std::vector<Program> &programs) {
  for (const Program &program : programs) {
    cache_.remove(cache_key(device_, program), EntryKind::Verified);
    cache_.remove(cache_key(device_, program), EntryKind::Unverified);
  }
}

void ProgramStore::probe(const std::stop_token &stop) {
  const Program program = probe_program();
  cache_.throw_remembered_fault(cache_key(device_, program), context_.limits);
  attempt(program, [&] {
    try {
      Worker(for_probing(context_).limits, device_, stop).call(request::Probe{program}, stop);
    } catch (Fault &fault) {
      const bool build_timed_out = fault.kind == FaultKind::Timeout && fault.phase == Phase::Build;
      fault.limit = build_timed_out ? context_.limits.build_seconds : fault.limit;
      throw;
    }
  });
}

void ProgramStore::remember_unusable(const Fault &fault) {
  cache_.remember_fault(cache_key(device_, probe_program()), "opening " + device_.name, fault);
}

void ProgramStore::throw_if_unusable() const {
  try {
    cache_.throw_remembered_fault(cache_key(device_, probe_program()), context_.limits);
  } catch (const Fault &fault) {
    // Binaries in the cache can still run.
    if (fault.phase != Phase::Build) {
      throw;
    }
  }
}

} // namespace tandem::device
