// tandem-denoise: opens Open Image Denoise at run time, and does one job with it.
#include "render/denoise/job.h"
#include "util/error.h"
#include "util/files.h"
#include "util/os/library.h"
#include "util/os/process.h"

#include <cstring>
#include <iostream>
#include <vector>

namespace tandem::render {
namespace {

namespace fs = std::filesystem;

// The last is wherever the system looks.
std::vector<fs::path> places_to_look() {
  const std::string library_name = util::library_file_name("OpenImageDenoise", 2);
  if (const fs::path named = util::environment_variable("TANDEM_OIDN"); !named.empty()) {
    return {named / "lib" / library_name, named / library_name, named};
  }
  std::vector<fs::path> places = {util::installed_file("lib/tandem/oidn/lib") / library_name};
  if (const fs::path conda = util::environment_variable("CONDA_PREFIX"); !conda.empty()) {
    places.push_back(conda / "lib" / library_name);
  }
  places.emplace_back(library_name);
  return places;
}

util::SharedLibrary open_library() {
  std::string cause;
  for (const fs::path &place : places_to_look()) {
    try {
      return {place, util::SharedLibrary::Binding::Now};
    } catch (const util::Error &error) {
      std::error_code ignored;
      cause = fs::is_regular_file(place, ignored) ? std::string(" (") + error.what() + ")" : cause;
    }
  }
  const std::string named = util::environment_variable("TANDEM_OIDN");
  throw util::Error(
      "denoising needs Open Image Denoise 2, which was not found" +
      (named.empty() ? "" : " at TANDEM_OIDN=" + named) + cause +
      ". To get it: micromamba create -p ~/oidn -c conda-forge openimagedenoise (conda works too), "
      "and set TANDEM_OIDN=~/oidn. In a checkout, ./run fetches it if one of those two is "
      "installed");
}

// Its C interface is the same in all of version 2, so no header is needed to build.
class Library {
public:
  template <class Result = void, class... Arguments>
  Result call(const char *name, Arguments... arguments) const {
    void *function = library_.find(name);
    if (function == nullptr) {
      throw util::Error(std::string("this is not Open Image Denoise 2: it lacks ") + name);
    }
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

  void check(void *device) const {
    const char *message = nullptr;
    if (call<int>("oidnGetDeviceError", device, &message) != 0) {
      throw util::Error(std::string("Open Image Denoise failed: ") +
                        (message != nullptr ? message : "it does not say why"));
    }
  }

private:
  util::SharedLibrary library_ = open_library();
};

void do_job(std::span<std::byte> memory) {
  constexpr int cpu_device = 1;
  constexpr int three_floats = 3;
  DenoiseJob job;
  std::memcpy(&job, memory.data(), sizeof(job));
  const Library library;
  void *device = library.call<void *>("oidnNewDevice", cpu_device);
  library.check(device);
  library.call("oidnSetDeviceInt", device, "numThreads", job.threads);
  library.call("oidnSetDeviceBool", device, "setAffinity", false);
  library.call("oidnCommitDevice", device);
  void *filter = library.call<void *>("oidnNewFilter", device, "RT");
  library.check(device);
  const auto set_image = [&](const char *name, std::size_t plane) {
    constexpr std::size_t packed = 0;
    const std::size_t plane_bytes = 3 * sizeof(float) * job.width * job.height;
    library.call("oidnSetSharedFilterImage", filter, name,
                 &memory[sizeof(job) + plane * plane_bytes], three_floats, std::size_t{job.width},
                 std::size_t{job.height}, packed, packed, packed);
  };
  if (job.guides > 0) {
    set_image("albedo", 0);
    set_image("normal", 1);
  }
  library.call("oidnSetFilterBool", filter, "hdr", true);
  for (std::size_t plane = job.guides; plane < job.guides + job.images; plane++) {
    set_image("color", plane);
    set_image("output", plane);
    library.call("oidnCommitFilter", filter);
    library.call("oidnExecuteFilter", filter);
    library.check(device);
  }
}

void serve_one_job() {
  util::Channel channel = util::connect_to_parent();
  for (std::string request; request.empty(); channel.receive_some(request)) {
    channel.wait(false, 1);
  }
  std::string answer;
  try {
    do_job(channel.take_attachment().bytes());
  } catch (const util::Error &error) {
    answer = error.what();
  }
  channel.send_some(answer + '\n', nullptr);
}

} // namespace
} // namespace tandem::render

int main() {
  try {
    tandem::render::serve_one_job();
    std::_Exit(0);
  } catch (const std::exception &error) {
    std::cerr << "tandem-denoise: " << error.what() << '\n';
    return 1;
  }
}
