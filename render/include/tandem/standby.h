// Keeping devices ready from one session to the next.
#pragma once

#include <tandem/devices.h>
#include <tandem/export.h>

#include <memory>

namespace tandem {

// Sessions that have it in their options share their OpenCL workers, with the programs loaded, and
// a denoiser. A build then goes on after its render. A device gets its memory back when a session
// ends, and the processes end after ten idle minutes.
//
// Copies refer to the same standby, and any thread may call any function. Its threads and processes
// end when the last copy does, and sessions hold copies.
class Standby {
public:
  // Starts no process yet.
  TANDEM_API Standby();

  // These three work in the background, and do nothing where it is done already. A failure is told
  // by the first render that it concerns. They throw UsageError if an option makes no sense.
  //
  // Builds the general programs that a GPU lacks, with which any scene can start at once.
  TANDEM_API void build_programs(const DeviceOptions &options = {}) const;
  TANDEM_API void open_devices(const DeviceOptions &options = {}) const;
  TANDEM_API void start_denoiser(const DeviceOptions &options = {}, int threads = 0) const;

  // Returns whether all work in the background is done.
  [[nodiscard]] TANDEM_API bool wait_for(double seconds) const;

  struct State;
  [[nodiscard]] const std::shared_ptr<State> &state() const { return state_; }

private:
  std::shared_ptr<State> state_;
};

} // namespace tandem
