// Gets programs' binaries: from the cache, or from builds in workers of their own.
#pragma once

#include "device/cache/binary_cache.h"
#include "device/worker/worker.h"

#include <functional>

namespace tandem::device {

enum class ProgramSource {
  Verified,   // From the cache; it has passed a self-test.
  Unverified, // From the cache; the run that built it ended before testing it.
  Built,
};

struct StoredProgram {
  Program program;
  ProgramSource origin = ProgramSource::Built;
};

// As many as the machine has cores and memory for.
std::size_t max_parallel_builds();

// With less time for a build: no working compiler needs long for a trivial program.
DriverContext for_probing(DriverContext context);

class ProgramStore {
public:
  // `on_retry` hears of each fault that is tried again, from any thread.
  ProgramStore(const DriverContext &context, DeviceInfo device, BinaryCache &cache,
               std::function<void(const Fault &)> on_retry);

  // Builds what is missing, several at once. A build that fails is tried once more, unless it ran
  // into a limit, and then remembered. Throws the first Fault.
  std::vector<StoredProgram> fetch(const std::vector<Program> &programs,
                                   const std::stop_token &stop,
                                   std::size_t at_once = max_parallel_builds());

  [[nodiscard]] bool has(const std::vector<Program> &programs, bool only_verified) const;
  // After they have passed a self-test.
  void publish(const std::vector<StoredProgram> &programs);
  void discard(const std::vector<Program> &programs);

  // Builds and runs a trivial program. If that throws, the installation is broken.
  void probe(const std::stop_token &stop);
  // Throws if an earlier probe failed, other than in the compiler.
  void throw_if_unusable() const;
  // For a fault that no program could avoid, such as one in making the context.
  void remember_unusable(const Fault &fault);

private:
  [[nodiscard]] std::optional<StoredProgram> find(const Program &program) const;
  StoredProgram obtain(const Program &program, const std::stop_token &stop);
  void attempt(const Program &program, const std::function<void()> &work);
  [[nodiscard]] std::string label_of(const Program &program) const;

  DriverContext context_;
  DeviceInfo device_;
  BinaryCache &cache_;
  std::function<void(const Fault &)> on_retry_;
};

} // namespace tandem::device
