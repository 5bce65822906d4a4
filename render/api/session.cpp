// The public Session. Each call goes to one of the parts in render/session.
#include "render/api/boundary.h"
#include "render/session/render_loop.h"
#include "render/views/view_loop.h"

#include <limits>

namespace tandem {

using render::Command;

struct Session::State {
  State(Scene given_scene, SessionOptions given_options)
      : first_options(render::checked_options(std::move(given_options))),
        scene(std::move(given_scene), first_options, control, log) {}
  State(const State &) = delete;
  State &operator=(const State &) = delete;
  ~State() { control.close(); }

  const SessionOptions first_options;
  util::Timeline timeline;
  util::Log log{to_sink(first_options.log), &timeline};
  render::EventLog events{log};
  render::WorkQueue queue;
  render::Control control;
  render::SessionScene scene;
  render::Results results{scene.blank_plan(), queue, events, log};
  render::RenderLoop loop{first_options, control, scene, results, queue, events, log};
};

Session::Session(Scene scene, SessionOptions options)
    : state_(std::make_unique<State>(std::move(scene), std::move(options))) {}
Session::Session(Session &&other) noexcept = default;
Session &Session::operator=(Session &&other) noexcept = default;
Session::~Session() = default;

bool Session::render() {
  return state_->control.render([&loop = state_->loop] { return loop.render(); });
}

bool Session::render_views(const std::vector<ViewEdits> &views,
                           const std::function<void(RenderedView)> &take,
                           const ViewOptions &options) {
  return with_public_errors([&] {
    return render::render_views(*this, state_->scene, state_->control, views, options, take);
  });
}

void Session::start() {
  state_->control.start([&loop = state_->loop] { return loop.render_and_tell(); });
}

std::optional<bool> Session::wait_for(double seconds) {
  return state_->control.wait_for(seconds);
}

bool Session::wait() {
  return wait_for(std::numeric_limits<double>::infinity()).value_or(false);
}

void Session::pause() {
  state_->control.post(Command::Pause);
}

void Session::resume() {
  state_->control.post(Command::Resume);
}

void Session::cancel() {
  state_->control.post(Command::Cancel);
}

void Session::edit(const std::function<void(Scene &)> &change) {
  with_public_errors([&] { state_->scene.edit(change); });
}

void Session::inspect(const std::function<void(const Scene &)> &look) const {
  state_->scene.inspect(look);
}

void Session::set_frame(double frame) {
  with_public_errors([&] { state_->scene.set_frame(frame); });
}

void Session::edit_options(const std::function<void(SessionOptions &)> &change) {
  with_public_errors([&] { state_->scene.edit_options(change); });
}

void Session::set_checkpoint(const std::filesystem::path &path) {
  edit_options([&](SessionOptions &options) { options.checkpoint = path; });
}

std::uint64_t Session::revision() const {
  return state_->control.revision();
}

std::vector<Coincidence> Session::coincidences() const {
  return with_public_errors([&] { return state_->scene.coincidences(); });
}

std::optional<Pick> Session::pick(double x, double y) const {
  return with_public_errors([&] { return state_->scene.pick(x, y); });
}

Picture Session::picture() const {
  return state_->results.picture();
}

Image Session::image() const {
  return picture().image();
}

Report Session::report() const {
  Report report = state_->results.report();
  for (const auto &[name, device, start, seconds] : state_->timeline.entries()) {
    report.timeline.push_back({name, device, start, seconds});
  }
  return report;
}

std::vector<DeviceStatus> Session::devices() const {
  return state_->events.states();
}

} // namespace tandem
