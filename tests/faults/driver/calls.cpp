// The calls that fail, and the results that come back wrong.
#include "kernel/layout/film.h"
#include "kernel/layout/wavefront.h"
#include "layer.h"
#include "misbehave.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>
#include <span>

namespace faults {
namespace {

namespace kernel = tandem::kernel;

// Zero for a program that was made from a binary.
std::map<cl_program, std::size_t> source_bytes;
std::size_t allocated_bytes = 0;

cl_int fault_at(const char *place) {
  return misbehave(hits_at(place));
}

std::nullptr_t refuse(cl_int code, cl_int *error) {
  if (error != nullptr) {
    *error = code;
  }
  return nullptr;
}

template <auto Function, const char *Place, class... Arguments>
cl_int status_call(Arguments... arguments) {
  const cl_int code = fault_at(Place);
  return code != CL_SUCCESS ? code : (driver.*Function)(arguments...);
}

cl_context create_context(const cl_context_properties *properties, cl_uint count,
                          const cl_device_id *devices,
                          void (*notify)(const char *, const void *, size_t, void *), void *data,
                          cl_int *error) {
  const cl_int code = fault_at("context");
  return code != CL_SUCCESS
             ? refuse(code, error)
             : driver.clCreateContext(properties, count, devices, notify, data, error);
}

cl_program create_from_source(cl_context context, cl_uint count, const char **texts,
                              const size_t *lengths, cl_int *error) {
  cl_program program = driver.clCreateProgramWithSource(context, count, texts, lengths, error);
  source_bytes[program] = 0;
  for (cl_uint i = 0; i < count; i++) {
    const bool has_length = lengths != nullptr && lengths[i] > 0;
    source_bytes[program] += has_length ? lengths[i] : std::strlen(texts[i]);
  }
  return program;
}

cl_program create_from_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                              const size_t *lengths, const unsigned char **binaries,
                              cl_int *statuses, cl_int *error) {
  const cl_int code = fault_at("load");
  return code != CL_SUCCESS ? refuse(code, error)
                            : driver.clCreateProgramWithBinary(context, count, devices, lengths,
                                                               binaries, statuses, error);
}

cl_int build(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
             void (*notify)(cl_program, void *), void *data) {
  if (const std::size_t bytes = source_bytes[program]; bytes > 0) {
    log_line("builds", std::to_string(bytes) + " " + (options != nullptr ? options : ""));
    if (const cl_int code = misbehave(hits_at("build"), bytes); code != CL_SUCCESS) {
      return code;
    }
  }
  return driver.clBuildProgram(program, count, devices, options, notify, data);
}

bool exceeds(std::size_t bytes, const char *trait) {
  const std::optional<std::string> limit = device_trait(trait);
  return limit && bytes > std::stoull(*limit);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void *content,
                     cl_int *error) {
  allocated_bytes += bytes;
  if (exceeds(bytes, "buffer-limit")) {
    return refuse(CL_INVALID_BUFFER_SIZE, error);
  }
  if (exceeds(allocated_bytes, "memory")) {
    return refuse(CL_MEM_OBJECT_ALLOCATION_FAILURE, error);
  }
  const cl_int code = fault_at("allocate");
  return code != CL_SUCCESS ? refuse(code, error)
                            : driver.clCreateBuffer(context, flags, bytes, content, error);
}

// As one of Intel's drivers does, this crashes on a null buffer.
cl_int set_argument(cl_kernel function, cl_uint index, size_t bytes, const void *value) {
  cl_mem null = nullptr;
  if (bytes == sizeof(cl_mem) &&
      (value == nullptr || std::memcmp(value, static_cast<const void *>(&null), bytes) == 0)) {
    misbehave({{.action = "crash"}});
  }
  return driver.clSetKernelArg(function, index, bytes, value);
}

// A film may have passes. Its counts tell: each is zero, or one and the same whole number.
std::size_t pixels_in(std::span<const float> film) {
  for (std::size_t channels = kernel::BASIC_CHANNELS; channels <= film.size(); channels++) {
    const std::size_t pixels = film.size() / channels;
    const auto counts = film.subspan(kernel::SAMPLE_COUNT_START * pixels, pixels);
    const float most = std::ranges::max(counts);
    if (film.size() % channels == 0 && most >= 1 &&
        most == static_cast<float>(static_cast<long>(most)) &&
        std::ranges::all_of(counts, [&](float count) { return count == 0 || count == most; })) {
      return pixels;
    }
  }
  return film.size() / kernel::BASIC_CHANNELS;
}

void spoil(std::span<float> film, const Rule &rule) {
  const std::size_t pixels = pixels_in(film);
  const std::span<float> colors = film.subspan(kernel::COMBINED_START * pixels, 4 * pixels);
  if (rule.action == "nan") {
    colors[colors.size() / 2] = std::numeric_limits<float>::quiet_NaN();
  } else if (rule.action == "miscount") {
    film[kernel::SAMPLE_COUNT_START * pixels + pixels / 2] += 1;
  } else if (rule.action == "zeros") {
    std::fill(film.begin(), film.end(), 0.0f);
  } else if (rule.action == "scale") {
    const float factor = std::stof(rule.value);
    for (std::size_t i = 0; i < colors.size(); i++) {
      colors[i] *= i % 4 < 3 ? factor : 1;
    }
  }
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                   size_t bytes, void *place, cl_uint count, const cl_event *after,
                   cl_event *event) {
  const bool is_film = (bytes % (kernel::BASIC_CHANNELS * sizeof(float)) == 0 || bytes > 4096) &&
                       bytes != sizeof(kernel::WavefrontCounters);
  cl_int code = fault_at("read");
  const std::vector<Rule> rules = is_film ? hits_at("film") : std::vector<Rule>();
  code = code != CL_SUCCESS ? code : misbehave(rules);
  if (code != CL_SUCCESS) {
    return code;
  }
  if (!rules.empty() && rules[0].action == "unread") {
    return driver.clEnqueueMarkerWithWaitList(queue, count, after, event);
  }
  code = driver.clEnqueueReadBuffer(queue, buffer, rules.empty() ? blocking : CL_TRUE, offset,
                                    bytes, place, count, after, event);
  for (const Rule &rule : rules) {
    spoil({static_cast<float *>(place), bytes / sizeof(float)}, rule);
  }
  return code;
}

constexpr char at_list[] = "list";
constexpr char at_kernel[] = "kernel";
constexpr char at_launch[] = "launch";
constexpr char at_release[] = "release";

template <auto Function, const char *Place> void hook(cl_icd_dispatch &table) {
  table.*Function = status_call<Function, Place>;
}

} // namespace

void hook_calls(cl_icd_dispatch &table) {
  hook<&cl_icd_dispatch::clGetDeviceIDs, at_list>(table);
  hook<&cl_icd_dispatch::clCreateKernelsInProgram, at_kernel>(table);
  hook<&cl_icd_dispatch::clEnqueueNDRangeKernel, at_launch>(table);
  hook<&cl_icd_dispatch::clReleaseKernel, at_release>(table);
  hook<&cl_icd_dispatch::clReleaseProgram, at_release>(table);
  hook<&cl_icd_dispatch::clReleaseMemObject, at_release>(table);
  hook<&cl_icd_dispatch::clReleaseCommandQueue, at_release>(table);
  hook<&cl_icd_dispatch::clReleaseContext, at_release>(table);
  table.clCreateContext = create_context;
  table.clCreateProgramWithSource = create_from_source;
  table.clCreateProgramWithBinary = create_from_binary;
  table.clBuildProgram = build;
  table.clCreateBuffer = create_buffer;
  table.clSetKernelArg = set_argument;
  table.clEnqueueReadBuffer = read_buffer;
}

} // namespace faults
