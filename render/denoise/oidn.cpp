#include "render/denoise/oidn.h"

#include "util/files.h"
#include "util/os/paths.h"

#include <algorithm>
#include <vector>

namespace tandem::render {
namespace {

namespace fs = std::filesystem;

// Of the library's enumerations.
constexpr int cpu_type = 1;
constexpr int three_floats = 3;
constexpr int device_storage = 2;
constexpr int cancelled_error = 6;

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
      cause = util::is_file(place) ? std::string(" (") + error.what() + ")" : cause;
    }
  }
  const std::string named = util::environment_variable("TANDEM_OIDN");
  throw util::Error(
      "denoising needs Open Image Denoise 2, which was not found" +
      (named.empty() ? "" : " at TANDEM_OIDN=" + named) + cause +
      ". To get it: micromamba create -p ~/oidn -c conda-forge openimagedenoise (conda works too), "
      "and set TANDEM_OIDN=~/oidn. In a checkout, ./run fetches it if one of those two is "
      "installed. On Windows, set TANDEM_OIDN to Blender's folder blender.shared");
}

// The library calls this as it goes.
bool note_progress(void *shared, double /*share*/) {
  auto &job = *static_cast<DenoiseJob *>(shared);
  job.steps++;
  return job.is_unwanted == 0;
}

} // namespace

Oidn::Oidn() : library_(open_library()) {}

bool Oidn::check(void *device) const {
  const char *message = nullptr;
  const int error = call<int>("oidnGetDeviceError", device, &message);
  if (error != 0 && error != cancelled_error) {
    throw util::Error(std::string("Open Image Denoise failed: ") +
                      (message != nullptr ? message : "it does not say why"));
  }
  return error == 0;
}

// The library lists the fastest device first.
std::optional<int> Oidn::find_gpu(const DenoiseJob &job) const {
  const bool takes_any = job.gpu_uuid == decltype(job.gpu_uuid){};
  const auto has_uuid = [&](int id) {
    std::size_t size = 0;
    const auto *uuid =
        call<bool>("oidnGetPhysicalDeviceBool", id, "uuidSupported")
            ? call<const std::uint8_t *>("oidnGetPhysicalDeviceData", id, "uuid", &size)
            : nullptr;
    return uuid != nullptr && std::ranges::equal(std::span(uuid, size), job.gpu_uuid);
  };
  for (int id = 0; id < call<int>("oidnGetNumPhysicalDevices"); id++) {
    if (call<int>("oidnGetPhysicalDeviceInt", id, "type") != cpu_type &&
        (takes_any || has_uuid(id))) {
      return id;
    }
  }
  return std::nullopt;
}

void *Oidn::device_for(const DenoiseJob &job) {
  void *&device = job.on_gpu != 0 ? gpu_ : cpu_;
  if (device != nullptr) {
    return device;
  }
  if (job.on_gpu == 0) {
    device = call<void *>("oidnNewDevice", cpu_type);
    check(device);
    call("oidnSetDeviceInt", device, "numThreads", job.threads);
    call("oidnSetDeviceBool", device, "setAffinity", false);
  } else if (const std::optional<int> id = find_gpu(job)) {
    device = call<void *>("oidnNewDeviceByID", *id);
    check(device);
  } else {
    return nullptr;
  }
  call("oidnCommitDevice", device);
  check(device);
  return device;
}

void Oidn::free_filter() {
  if (filter_ != nullptr) {
    call("oidnReleaseFilter", filter_);
    call("oidnReleaseBuffer", buffer_);
  }
  filter_ = buffer_ = nullptr;
  use_ = {};
}

void Oidn::set_image(const char *name, std::size_t plane) const {
  constexpr std::size_t packed = 0;
  call("oidnSetFilterImage", filter_, name, buffer_, three_floats, std::size_t{use_.shape.width},
       std::size_t{use_.shape.height}, plane * use_.shape.plane_bytes(), packed, packed);
}

void Oidn::make_filter(const Use &use, std::span<std::byte> planes) {
  free_filter();
  use_ = use;
  buffer_ =
      use.planes != nullptr
          ? call<void *>("oidnNewSharedBuffer", use.device, planes.data(), planes.size())
          : call<void *>("oidnNewBufferWithStorage", use.device, planes.size(), device_storage);
  filter_ = call<void *>("oidnNewFilter", use.device, "RT");
  check(use.device);
  if (use.shape.guides > 0) {
    set_image("albedo", 0);
    set_image("normal", 1);
  }
  call("oidnSetFilterBool", filter_, "hdr", true);
}

DenoiseOutcome Oidn::denoise(DenoiseJob &job, std::span<std::byte> planes) {
  void *device = device_for(job);
  if (device == nullptr || planes.empty()) {
    return device == nullptr ? DenoiseOutcome::NoGpu : DenoiseOutcome::Done;
  }
  job.steps++;
  const bool on_gpu = job.on_gpu != 0;
  if (const Use use = {job.shape, device, on_gpu ? nullptr : planes.data()}; use != use_) {
    make_filter(use, planes);
  }
  call("oidnSetFilterProgressMonitorFunction", filter_, note_progress, &job);
  if (on_gpu) {
    call("oidnWriteBuffer", buffer_, std::size_t{0}, planes.size(), planes.data());
  }
  const DenoiseShape shape = use_.shape;
  for (std::size_t plane = shape.guides; plane < shape.guides + shape.images; plane++) {
    set_image("color", plane);
    set_image("output", plane);
    call("oidnCommitFilter", filter_);
    job.steps++;
    call("oidnExecuteFilter", filter_);
    if (!check(device)) {
      return DenoiseOutcome::GivenUp;
    }
  }
  if (on_gpu) {
    const std::size_t start = shape.guides * shape.plane_bytes();
    call("oidnReadBuffer", buffer_, start, planes.size() - start, &planes[start]);
    check(device);
  }
  return DenoiseOutcome::Done;
}

} // namespace tandem::render
