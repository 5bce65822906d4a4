// tandem-worker: the only process that loads an OpenCL driver. It answers the host's requests until
// one fails, and is then killed; so nothing here recovers, or cleans up after an error.
#include "device/opencl/devices.h"
#include "device/opencl/pin.h"
#include "device/opencl/renderer.h"
#include "util/os/process.h"

#include <cstdlib>
#include <deque>
#include <iostream>

namespace tandem::device::opencl {
namespace {

class Server {
public:
  explicit Server(util::Channel channel) : channel_(std::move(channel)) {}

  [[noreturn]] void run() {
    try {
      while (true) {
        serve_next();
      }
    } catch (const cl::Error &error) {
      send(describe(error, announcer().phase()));
    } catch (const Fault &fault) {
      if (status_) {
        announcer().step(fault.phase);
      }
      send(reply::Failed{fault.kind, fault.what(), fault.log});
    } catch (const std::exception &error) {
      send(reply::Failed{FaultKind::Error, error.what()});
    }
    // A driver's exit handlers are one more place to hang.
    std::_Exit(1);
  }

private:
  void serve_next() {
    channel_.receive_some(received_);
    if (std::optional<Request> request = take_message<Request>(received_)) {
      std::visit([this](auto &content) { handle(content); }, *request);
    } else if (!send_any_result()) {
      channel_.wait(false, 1);
    }
  }

  bool send_any_result() {
    const bool has_one = renderer_ != nullptr && renderer_->has_unread_result();
    if (has_one) {
      send(renderer_->read_result(results_.value().bytes()));
    }
    return has_one;
  }

  void send(Reply reply) {
    const std::string bytes = encode(std::move(reply));
    for (std::string_view rest = bytes; !rest.empty() && !channel_.is_closed();) {
      channel_.wait(true, 1);
      rest.remove_prefix(channel_.send_some(rest, nullptr));
    }
  }

  Announcer announcer() {
    return Announcer(*reinterpret_cast<WorkerStatus *>(status_.value().bytes().data()));
  }

  void handle(const request::Hello &hello) {
    if (hello.version != protocol_version) {
      throw util::Error("tandem-worker is from another version of Tandem");
    }
    status_ = channel_.take_attachment();
    send(reply::Done{});
  }

  void handle(const request::List & /*list*/) { send(list_devices(announcer())); }

  void handle(const request::Open &open) {
    driver_ = open_device(announcer(), open.device);
    send(reply::Done{});
  }

  LoadedProgram &load(const Program &program) {
    return programs_.emplace_back(load_program(driver_.value(), program));
  }

  void handle(const request::Build &build) {
    send(binary_of(driver_.value(), load(build.program)));
  }

  void handle(const request::Probe &probe) {
    run_probe(driver_.value(), load(probe.program));
    send(reply::Done{});
  }

  void handle(const request::Load &request) {
    // Moved, since dropping a copy would call clReleaseKernel, which one of Intel's drivers crashes
    // in.
    Kernels kernels;
    for (const Program &program : request.programs) {
      kernels.merge(load(program).kernels);
    }
    launchers_.emplace_back(driver_.value(), std::move(kernels), request.profile != 0);
    loaded_.push_back({request.form, {}, request.has_warps});
    send(reply::Done{});
  }

  // The self-test's few buffers stay until the end: releasing is a step that drivers crash in, and
  // it is safe only once an image is done.
  void handle(const request::Allocate &allocate) {
    if (allocate.replaces != 0 && !renderers_.empty()) {
      announcer().step(Phase::Release);
      renderers_.pop_back();
    }
    renderer_ = &renderers_.emplace_back(launchers_.at(allocate.programs),
                                         loaded_.at(allocate.programs), allocate);
    send(reply::Done{});
  }

  void handle(const request::Grow &grow) {
    renderers_.at(renderers_.size() - 1).grow_scene(grow.sizes);
    send(reply::Done{});
  }

  void handle(const request::Fill &fill) {
    renderers_.at(renderers_.size() - 1)
        .fill_scene(fill.start, channel_.take_attachment().bytes().first(fill.length));
    send(reply::Done{});
  }

  void handle(const request::ShareResults & /*share*/) {
    pin_.reset();
    results_ = channel_.take_attachment();
    send(reply::Done{});
  }

  void handle(const request::PinResults & /*pin*/) {
    pin_.emplace(driver_.value(), results_.value().bytes());
    send(reply::Done{});
  }

  void handle(const request::Render &render) {
    // NVIDIA reads back a third as fast while kernels run, and somebody is waiting to see this.
    if (renderers_.at(renderers_.size() - 1).is_interactive()) {
      send_any_result();
    }
    renderers_.at(renderers_.size() - 1).render(render, [this] { send_any_result(); });
  }

  void free_room() {
    announcer().step(Phase::Release);
    renderer_ = nullptr;
    renderers_.clear();
  }

  void handle(const request::FreeRoom & /*free*/) {
    free_room();
    send(reply::Done{});
  }

  void handle(const request::Release & /*release*/) {
    free_room();
    pin_.reset();
    launchers_.clear();
    programs_.clear();
    driver_.reset();
    send(reply::Done{});
  }

  util::Channel channel_;
  std::string received_;
  std::optional<util::SharedMemory> status_;
  std::optional<Driver> driver_;
  std::deque<LoadedProgram> programs_;
  // One of each for a set of programs.
  std::vector<request::Load> loaded_;
  std::deque<Launcher> launchers_;
  std::optional<util::SharedMemory> results_;
  std::optional<Pin> pin_;
  std::deque<Renderer> renderers_;
  Renderer *renderer_ = nullptr;
};

} // namespace
} // namespace tandem::device::opencl

int main() try {
  tandem::device::opencl::Server(tandem::util::connect_to_parent()).run();
} catch (const std::exception &error) {
  std::cerr << "tandem-worker: " << error.what() << '\n';
  return 1;
}
