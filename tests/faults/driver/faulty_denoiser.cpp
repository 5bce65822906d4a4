// Stands in for Open Image Denoise, with one GPU that obeys the rules for "denoiser", which is its
// start, and "denoise". Its filter averages each pixel with the pixel before it.
#include "misbehave.h"

#include <cmath>
#include <cstring>

namespace {

struct Device {
  bool is_gpu = false;
  int error = 0;
};

struct Buffer {
  std::vector<char> own;
  char *bytes = nullptr;
};

struct Filter {
  Device *device = nullptr;
  float *color = nullptr;
  std::size_t count = 0;
};

float factor_of(const std::vector<faults::Rule> &rules) {
  for (const faults::Rule &rule : rules) {
    if (rule.action == "zeros" || rule.action == "nan" || rule.action == "scale") {
      return rule.action == "zeros" ? 0 : rule.action == "nan" ? NAN : std::stof(rule.value);
    }
  }
  return 1;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, cppcoreguidelines-owning-memory): the library's own.
#pragma GCC visibility push(default)
extern "C" {

int oidnGetNumPhysicalDevices() {
  return 1;
}

int oidnGetPhysicalDeviceInt(int /*id*/, const char * /*name*/) {
  constexpr int cuda_type = 3;
  return cuda_type;
}

void *oidnNewDevice(int /*type*/) {
  return new Device;
}

void *oidnNewDeviceByID(int /*id*/) {
  return new Device{true, faults::misbehave(faults::hits_at("denoiser"))};
}

int oidnGetDeviceError(Device *device, const char **message) {
  *message = "the planted error";
  return device->error;
}

void *oidnNewSharedBuffer(Device * /*device*/, char *bytes, std::size_t /*size*/) {
  return new Buffer{{}, bytes};
}

void *oidnNewBufferWithStorage(Device * /*device*/, std::size_t size, int /*storage*/) {
  auto *buffer = new Buffer{std::vector<char>(size)};
  buffer->bytes = buffer->own.data();
  return buffer;
}

void oidnWriteBuffer(Buffer *buffer, std::size_t start, std::size_t size, const void *from) {
  std::memcpy(buffer->bytes + start, from, size);
}

void oidnReadBuffer(Buffer *buffer, std::size_t start, std::size_t size, void *to) {
  std::memcpy(to, buffer->bytes + start, size);
}

void *oidnNewFilter(Device *device, const char * /*type*/) {
  return new Filter{device};
}

void oidnSetFilterImage(Filter *filter, const char *name, Buffer *buffer, int /*format*/,
                        std::size_t width, std::size_t height, std::size_t start,
                        std::size_t /*pixel_stride*/, std::size_t /*row_stride*/) {
  if (std::string(name) == "color") {
    filter->color = reinterpret_cast<float *>(buffer->bytes + start);
    filter->count = 3 * width * height;
  }
}

void oidnExecuteFilter(Filter *filter) {
  const auto rules = faults::hits_at(filter->device->is_gpu ? "denoise" : "denoise-on-cpu");
  filter->device->error = faults::misbehave(rules);
  const float factor = factor_of(rules);
  for (std::size_t i = filter->count; i-- > 0;) {
    filter->color[i] = factor * (filter->color[i] + filter->color[i < 3 ? i : i - 3]) / 2;
  }
}

void oidnReleaseFilter(Filter *filter) {
  delete filter;
}

void oidnReleaseBuffer(Buffer *buffer) {
  delete buffer;
}

void oidnSetDeviceInt() {}
void oidnSetDeviceBool() {}
void oidnCommitDevice() {}
void oidnSetFilterBool() {}
void oidnSetFilterProgressMonitorFunction() {}
void oidnCommitFilter() {}
}
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming, cppcoreguidelines-owning-memory)
