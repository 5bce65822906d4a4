#include "render/standby/standby.h"

#include "render/denoise/denoise.h"
#include "render/schedule/device_choice.h"

namespace tandem {
namespace {

void close_when_idle(Standby::State &state, const std::stop_token &stop) {
  constexpr double idle_seconds = 600;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  while (!std::condition_variable_any().wait_for(lock, stop, std::chrono::seconds(30),
                                                 [&] { return stop.stop_requested(); })) {
    if (state.workers.close_if_unused_for(idle_seconds)) {
      state.films.free_spares();
    }
    state.denoiser.close_if_unused_for(idle_seconds);
  }
}

using DeviceChore = std::function<void(const device::DeviceInfo &, const std::stop_token &)>;

void for_each_device(Standby::State &state, const DeviceOptions &options, const DeviceChore &work) {
  options.check();
  if (render::DeviceChoice::parse(options.devices).wants_opencl()) {
    state.chores.start([&state, options, work](const std::stop_token &listing_stop) {
      for (const device::DeviceInfo &device : state.workers.list_ahead(options, listing_stop)) {
        state.chores.start([work, device](const std::stop_token &stop) { work(device, stop); });
      }
    });
  }
}

} // namespace

Standby::Standby() : state_(std::make_shared<State>()) {
  state_->idle_watch = std::jthread(
      [&state = *state_](const std::stop_token &stop) { close_when_idle(state, stop); });
}

void Standby::build_programs(const DeviceOptions &options) const {
  State &state = *state_;
  for_each_device(state, options, [&state, options](const auto &device, const auto &) {
    if (render::is_used_by_auto(device)) {
      state.builds.build_general(
          {options, device, {render::form_for(options, device), render::style_for(options)}}, 0);
    }
  });
}

void Standby::open_devices(const DeviceOptions &options) const {
  State &state = *state_;
  for_each_device(state, options, [&state, options](const auto &device, const auto &stop) {
    const device::DriverLimits limits = render::limits_of(options);
    util::Log silent;
    device::BinaryCache cache(options.cache_folder, silent);
    device::ProgramStore({limits, silent}, device, cache, {}).throw_if_unusable();
    state.workers.open_ahead(device, limits, stop);
  });
}

void Standby::start_denoiser(const DeviceOptions &options, int threads) const {
  options.check();
  state_->chores.start([&state = *state_, options, threads](const std::stop_token &stop) {
    state.denoiser.start(render::denoiser_setup(options, threads, state.workers, stop),
                         [&] { return stop.stop_requested(); });
  });
}

// Chores may order builds, but not the other way round.
bool Standby::wait_for(double seconds) const {
  const util::Stopwatch watch;
  return state_->chores.wait_for(seconds) && state_->builds.wait_for(seconds - watch.seconds());
}

} // namespace tandem
