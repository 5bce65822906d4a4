#include "handles.h"

#include <limits>

using namespace tandem;
using namespace tandem::c;

tandem_status tandem_standby_create(tandem_standby **standby) {
  return guarded([&] {
    *given(standby) = nullptr;
    *standby = static_cast<tandem_standby *>(add_handle(std::make_shared<Standby>()));
  });
}

tandem_status tandem_standby_free(tandem_standby *standby) {
  return guarded([&] { held_by(standby, true); });
}

tandem_status tandem_standby_prepare(tandem_standby *standby, const char *options) {
  return guarded([&] {
    const std::shared_ptr<Standby> held = held_by(standby);
    const auto chosen = options_of<SessionOptions>(options);
    held->open_devices(chosen.device);
    held->build_programs(chosen.device);
    if (chosen.denoising_guides) {
      held->start_denoiser(chosen.device);
    }
  });
}

tandem_status tandem_standby_wait(tandem_standby *standby, double seconds) {
  bool is_done = false;
  const tandem_status status = guarded([&] {
    is_done =
        held_by(standby)->wait_for(seconds < 0 ? std::numeric_limits<double>::infinity() : seconds);
  });
  return status != TANDEM_OK || is_done ? status : TANDEM_RUNNING;
}
