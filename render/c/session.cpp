#include "handles.h"

#include <limits>
#include <thread>

using namespace tandem;
using namespace tandem::c;

namespace {

void set_callbacks(const tandem_callbacks &callbacks, SessionOptions &options) {
  options.log = log_of(&callbacks);
  if (callbacks.progress != nullptr) {
    options.progress = [callbacks](const Progress &now) {
      const CallbackScope scope;
      callbacks.progress(callbacks.user, now.fraction, now.samples, now.paths_per_second);
    };
  }
  if (callbacks.frame != nullptr) {
    options.frame = [callbacks](const Picture &picture) {
      tandem_picture *lent = handle_for(picture);
      const CallbackScope scope;
      callbacks.frame(callbacks.user, lent);
      tandem_picture_free(lent);
    };
  }
}

void give_scene_back(Session &session, const std::shared_ptr<SceneHolder> &holder) {
  try {
    if (holder) {
      const std::scoped_lock lock(holder->mutex);
      session.inspect([&](const Scene &scene) { holder->scene = scene.copy(); });
    }
  } catch (const std::exception &) {
    // It was not reusable and has let go of the scene, or there is no room for a copy.
  }
}

template <class Wait> tandem_status outcome_of(tandem_session *session, const Wait &wait) {
  std::optional<bool> is_done;
  const tandem_status status = guarded([&] { is_done = wait(*held_by(session)); });
  return status != TANDEM_OK ? status
         : !is_done          ? TANDEM_RUNNING
         : *is_done          ? TANDEM_OK
                             : TANDEM_CANCELLED;
}

void create_session(std::optional<Standby> standby, tandem_scene *scene, const char *options,
                    const tandem_callbacks *callbacks, tandem_session **session) {
  *given(session) = nullptr;
  auto chosen = options_of<SessionOptions>(options);
  chosen.standby = std::move(standby);
  set_callbacks(callbacks != nullptr ? *callbacks : tandem_callbacks{}, chosen);
  const std::shared_ptr<SceneHolder> holder = held_by(scene);
  const std::scoped_lock lock(holder->mutex);
  if (!holder->scene) {
    throw UsageError("another session has taken the scene");
  }
  chosen.check(*holder->scene);
  const std::shared_ptr<Session> made(new Session(std::move(*holder->scene), chosen),
                                      [owner = std::weak_ptr(holder)](Session *ended) {
                                        give_scene_back(*ended, owner.lock());
                                        delete ended;
                                      });
  holder->scene.reset();
  holder->session = made;
  *session = static_cast<tandem_session *>(add_handle(made));
}

} // namespace

tandem_status tandem_session_create(tandem_scene *scene, const char *options,
                                    const tandem_callbacks *callbacks, tandem_session **session) {
  return guarded([&] { create_session(std::nullopt, scene, options, callbacks, session); });
}

tandem_status tandem_session_create_with(tandem_standby *standby, tandem_scene *scene,
                                         const char *options, const tandem_callbacks *callbacks,
                                         tandem_session **session) {
  return guarded([&] {
    *given(session) = nullptr;
    create_session(*held_by(standby), scene, options, callbacks, session);
  });
}

tandem_status tandem_session_free(tandem_session *session) {
  return guarded([&] {
    if (CallbackScope::is_open()) {
      throw UsageError("a callback cannot free a session");
    }
    // Calls in other threads, or in its own callbacks, end first; so it is destroyed here.
    const std::shared_ptr<Session> held = held_by(session, true);
    while (held.use_count() > 1) {
      held->cancel();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  });
}

tandem_status tandem_session_render(tandem_session *session) {
  return outcome_of(session, [](Session &held) { return held.render(); });
}

tandem_status tandem_session_start(tandem_session *session) {
  return guarded([&] { held_by(session)->start(); });
}

tandem_status tandem_session_wait(tandem_session *session, double seconds) {
  return outcome_of(session, [&](Session &held) {
    return held.wait_for(seconds < 0 ? std::numeric_limits<double>::infinity() : seconds);
  });
}

tandem_status tandem_session_pause(tandem_session *session, int is_paused) {
  return guarded([&] { is_paused != 0 ? held_by(session)->pause() : held_by(session)->resume(); });
}

tandem_status tandem_session_cancel(tandem_session *session) {
  return guarded([&] { held_by(session)->cancel(); });
}

tandem_status tandem_session_set_options(tandem_session *session, const char *options) {
  return guarded([&] {
    held_by(session)->edit_options([&](SessionOptions &held) { held = options_of(options, held); });
  });
}

tandem_status tandem_session_set_frame(tandem_session *session, double frame) {
  return guarded([&] { held_by(session)->set_frame(frame); });
}

tandem_status tandem_session_revision(const tandem_session *session, unsigned long long *revision) {
  return guarded([&] { *given(revision) = held_by(session)->revision(); });
}

tandem_status tandem_session_pick(const tandem_session *session, double x, double y,
                                  const char **json) {
  return guarded([&] { give_text(to_value(held_by(session)->pick(x, y)).to_json(), json); });
}

tandem_status tandem_session_report(const tandem_session *session, const char **json) {
  return guarded([&] { give_text(held_by(session)->report().to_json(), json); });
}

tandem_status tandem_session_devices(const tandem_session *session, const char **json) {
  return guarded([&] { give_text(to_json(held_by(session)->devices()), json); });
}

tandem_status tandem_session_picture(const tandem_session *session, tandem_picture **picture) {
  return guarded([&] {
    *given(picture) = nullptr;
    *picture = handle_for(held_by(session)->picture());
  });
}
