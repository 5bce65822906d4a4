// Someone else's program, which embeds the library and checks that it is a good guest.
//
//   embedding-host SCENE DEVICES/FAULTS/ENDING...
//
// Each argument after the scene is a session; its ending is "finish" or "cancel". For each it
// prints a line of JSON: the report, and the mean of the image.
#include <tandem/tandem.h>

#include <sys/wait.h>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <fstream>
#include <iostream>
#include <numeric>
#include <sstream>

namespace {

namespace fs = std::filesystem;

void require(bool condition, const std::string &promise) {
  if (!condition) {
    throw std::runtime_error("not true: " + promise);
  }
}

// Without SA_RESTART, so the library's own system calls are interrupted when a worker ends.
void install_handlers() {
  struct sigaction action {};
  action.sa_handler = [](int) {};
  for (const int number : {SIGINT, SIGUSR1, SIGCHLD}) {
    ::sigaction(number, &action, nullptr);
  }
  action.sa_handler = [](int) { std::_Exit(3); };
  for (const int number : {SIGSEGV, SIGFPE, SIGABRT, SIGPIPE}) {
    ::sigaction(number, &action, nullptr);
  }
}

std::vector<sighandler_t> handlers() {
  std::vector<sighandler_t> all;
  for (int number = 1; number <= SIGSYS; number++) {
    struct sigaction action {};
    ::sigaction(number, nullptr, &action);
    all.push_back(action.sa_handler);
  }
  return all;
}

std::ptrdiff_t open_descriptors() {
  return std::distance(fs::directory_iterator("/proc/self/fd"), {});
}

bool has_mapped(const char *name) {
  std::ostringstream maps;
  maps << std::ifstream("/proc/self/maps").rdbuf();
  return maps.str().find(name) != std::string::npos;
}

bool uses_decimal_comma() {
  return std::string(std::localeconv()->decimal_point) == ",";
}

void require_no_driver() {
  for (const char *name : {"libOpenCL", "libpocl", "fault-layer"}) {
    require(!has_mapped(name), std::string(name) + " is never loaded");
  }
}

void run_session(const fs::path &scene_file, const std::string &plan, const fs::path &state) {
  std::istringstream fields(plan);
  tandem::SessionOptions options;
  std::string faults;
  std::string ending;
  std::getline(std::getline(std::getline(fields, options.device.devices, '/'), faults, '/'),
               ending);
  fs::create_directories(state);
  ::setenv("TANDEM_FAULTS", faults.c_str(), 1);
  ::setenv("TANDEM_FAULT_STATE", state.c_str(), 1);

  tandem::Scene scene = tandem::Scene::load(scene_file);
  scene.set_samples(ending == "cancel" ? 1 << 24 : 64);
  std::optional<tandem::Session> session;
  options.device.kernel = tandem::Kernel::Mega;
  options.progress = [&](const tandem::Progress &progress) {
    require_no_driver();
    const bool under_way = faults.empty() ? progress.fraction > 0 : fs::exists(state / "fired");
    if (ending == "cancel" && under_way) {
      session->cancel();
    }
  };
  tandem::Session &running = session.emplace(std::move(scene), options);
  require(running.render() == (ending == "finish"), "render() says whether it finished");

  const std::vector<float> pixels = running.image().pixels;
  const double sum = std::accumulate(pixels.begin(), pixels.end(), 0.0);
  std::string report = running.report().to_json();
  std::erase(report, '\n');
  std::cout << R"({"mean": )" << sum / static_cast<double>(pixels.size()) << R"(, "report": )"
            << report << "}\n"
            << std::flush;
}

} // namespace

int main(int count, char **words) try {
  // This sets C's locale too. Only std::cout stays as it was.
  std::locale::global(std::locale(""));
  require(uses_decimal_comma(), "the test's locale has a decimal comma");
  install_handlers();
  const std::vector<sighandler_t> own_handlers = handlers();
  const std::ptrdiff_t own_descriptors = open_descriptors();
  for (int i = 2; i < count; i++) {
    run_session(words[1], words[i], fs::current_path() / std::to_string(i - 2));
    require(handlers() == own_handlers, "the signal handlers are kept");
    require(uses_decimal_comma(), "the locale is kept");
    require(open_descriptors() == own_descriptors, "no descriptor is leaked");
    require(!has_mapped("memfd:tandem"), "no shared memory is leaked");
    require(::waitpid(-1, nullptr, WNOHANG) < 0 && errno == ECHILD, "no child is left");
    require_no_driver();
  }
  return 0;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
