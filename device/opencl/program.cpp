#include "device/opencl/program.h"

#include "util/text.h"

#include <fmt/format.h>

namespace tandem::device::opencl {
namespace {

std::string build_log(const Driver &driver, const cl::Program &program) {
  try {
    return program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(driver.device);
  } catch (const cl::Error &) {
    // Apple's driver refuses this for a program made from a binary.
    return "";
  }
}

std::string first_error(const std::string &log) {
  for (const std::string &line : util::split(log, "\n")) {
    if (util::lower_case(line).find("error") != std::string::npos) {
      return ": " + line;
    }
  }
  return "";
}

} // namespace

LoadedProgram load_program(const Driver &driver, const Program &program) {
  const Phase phase = program.binary.empty() ? Phase::Build : Phase::Load;
  driver.announce.step(phase);
  LoadedProgram loaded;
  loaded.program = program.binary.empty()
                       ? cl::Program(driver.context, program.source)
                       : cl::Program(driver.context, {driver.device},
                                     {{program.binary.begin(), program.binary.end()}});
  cl_device_id device = driver.device();
  const cl_int code =
      clBuildProgram(loaded.program(), 1, &device, program.options.c_str(), nullptr, nullptr);
  loaded.log = build_log(driver, loaded.program);
  if (code != CL_SUCCESS) {
    const reply::Failed failed = describe(cl::Error(code, "clBuildProgram"), phase);
    throw Fault(phase, failed.kind, failed.reason + first_error(loaded.log), loaded.log);
  }
  std::vector<cl::Kernel> kernels;
  loaded.program.createKernels(&kernels);
  for (cl::Kernel &kernel : kernels) {
    const std::string name = kernel.getInfo<CL_KERNEL_FUNCTION_NAME>();
    // Intel's driver 22.43 adds a kernel of its own to a program that is not optimised.
    if (name != program.name && !name.starts_with("split_")) {
      continue;
    }
    const std::size_t declared =
        kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(driver.device)[0];
    const std::size_t group_size = declared > 0 ? declared : program.group_size;
    if (const std::size_t most = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(driver.device);
        most < group_size) {
      throw Fault(phase, FaultKind::Error,
                  fmt::format("{} needs work-groups of {}, and the driver allows it {}", name,
                              group_size, most));
    }
    loaded.kernels[name] = {std::move(kernel), group_size};
  }
  return loaded;
}

reply::Binary binary_of(const Driver &driver, const LoadedProgram &loaded) {
  // PoCL generates machine code only now.
  driver.announce.step(Phase::Build);
  try {
    const auto binaries = loaded.program.getInfo<CL_PROGRAM_BINARIES>();
    return {binaries.empty() ? "" : std::string(binaries[0].begin(), binaries[0].end()),
            loaded.log};
  } catch (const cl::Error &) {
    return {"", loaded.log};
  }
}

void run_probe(const Driver &driver, LoadedProgram &probe) {
  driver.announce.step(Phase::Context);
  cl::CommandQueue queue(driver.context, driver.device);
  std::array<cl_uint, 64> numbers{};
  cl::Buffer buffer = driver.new_buffer(queue, sizeof(numbers));

  driver.announce.set_may_build(true);
  driver.announce.step(Phase::Launch);
  cl::Kernel &kernel = probe.kernels.at("probe").handle;
  kernel.setArg(0, buffer);
  cl::Event done;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, numbers.size(), cl::NullRange, nullptr, &done);
  driver.wait(queue, done, Phase::Launch);
  driver.announce.set_may_build(false);

  driver.announce.step(Phase::Read);
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof(numbers), numbers.data());
  for (cl_uint i = 0; i < numbers.size(); i++) {
    if (numbers[i] != i * 3 + 1) {
      throw Fault(Phase::Read, FaultKind::WrongOutput, "a trivial program gave wrong numbers");
    }
  }
  // The host kills this process next, so a driver that crashes on release need not be asked to.
  buffer() = nullptr;
  queue() = nullptr;
}

} // namespace tandem::device::opencl
