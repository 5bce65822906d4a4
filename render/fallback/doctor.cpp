#include "render/fallback/doctor.h"

#include "device/cpu/cpu_device.h"
#include "device/worker/program_store.h"
#include "render/fallback/self_test.h"
#include "render/fallback/timed_scene.h"
#include "render/schedule/device_choice.h"
#include "util/files.h"
#include "util/os/icds.h"
#include "util/os/machine.h"
#include "util/os/places.h"
#include "util/text.h"

#include <fmt/format.h>
#include <tandem/version.h>

namespace tandem::render {
namespace {

using namespace device;

std::string first_line_of(const char *path) {
  try {
    const std::vector<std::string> lines = util::split(util::read_file(path), "\n");
    return lines.empty() ? "unknown" : lines.front();
  } catch (const util::Error &) {
    return "unknown";
  }
}

class Doctor {
public:
  Doctor(const DeviceOptions &options, util::Log &log)
      : options_(options), log_(log), context_{limits_of(options), log} {}

  Diagnosis run() {
    describe_machine();
    const util::Stopwatch watch;
    const Listing listing = list_devices(context_, nullptr, {});
    say(fmt::format("\nListing took {:.2f} s, and found {} OpenCL device(s).", watch.seconds(),
                    listing.devices.size()));
    for (const Fault &fault : listing.faults) {
      report_fault("list", watch.seconds(), fault);
    }
    if (listing.devices.empty() && listing.faults.empty()) {
      say(util::installed_icds().empty()
              ? "  No OpenCL driver is installed, so renders use the CPU."
              : "  The drivers above found no device of theirs, or could not "
                "be loaded, so renders use the CPU.");
    }
    for (const std::string &note : listing.notes) {
      say("  " + note);
    }
    const DeviceChoice choice = DeviceChoice::parse(options_.devices);
    for (std::size_t i = 0; i < listing.devices.size(); i++) {
      if (choice.automatic || choice.any_opencl || choice.opencl_indices.contains(i)) {
        examine(opencl_id(i), listing.devices[i]);
      }
    }
    for (const std::size_t index : choice.opencl_indices) {
      if (index >= listing.devices.size()) {
        report_fault(opencl_id(index), 0,
                     {Phase::List, FaultKind::Error, "there is no such device"});
      }
    }
    say(diagnosis_.healthy
            ? "\nNothing failed."
            : "\nSomething failed. Renders will step down to what works, or to the CPU.");
    return diagnosis_;
  }

private:
  void say(const std::string &line) {
    log_.info(line);
    diagnosis_.report += line + '\n';
  }

  void quote(const std::string &text) {
    for (const std::string &line : util::split(text, "\n")) {
      say("      | " + line);
    }
  }

  void report_fault(const std::string &name, double seconds, const Fault &fault) {
    diagnosis_.healthy = false;
    say(fmt::format("  FAIL {:34} {:7.2f} s  {}", name, seconds, describe(fault)));
    quote(fault.log);
  }

  // `work` returns a remark, or a log to be quoted.
  bool step(const std::string &name, const std::function<std::string()> &work) {
    const util::Stopwatch watch;
    try {
      const std::string remarks = work();
      say(fmt::format("  ok   {:34} {:7.2f} s", name, watch.seconds()));
      quote(remarks);
      return true;
    } catch (const Fault &fault) {
      report_fault(name, watch.seconds(), fault);
      return false;
    }
  }

  void describe_machine() {
    say(fmt::format("Tandem {}", version()));
    say("System: " + util::system_name());
    say(fmt::format("CPU: {} ({}), {:.1f} GiB", util::processor_name(),
                    name_of(best_instruction_set()), util::usable_memory_bytes() / 0x1p30));
    say(fmt::format("Limits: {:g} s and {:.0f} MiB a build, {:g} s any other call",
                    context_.limits.build_seconds, context_.limits.build_bytes / 0x1p20,
                    context_.limits.call_seconds));
    for (const char *name : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH",
                             "OPENCL_LAYERS", "RUSTICL_ENABLE"}) {
      if (const std::string value = util::environment_variable(name); !value.empty()) {
        say(fmt::format("{}={}", name, value));
      }
    }
    for (const std::string &icd : util::installed_icds()) {
      say(icd.ends_with(".icd") ? fmt::format("Driver: {} ({})", icd, first_line_of(icd.c_str()))
                                : "Driver: " + icd);
    }
    for (const std::string &library : util::unregistered_icds()) {
      say("Driver without an ICD file: " + library);
    }
  }

  void examine(const std::string &id, const DeviceInfo &device) {
    say(fmt::format("\n{}: {}, by {}", id, device.name, device.vendor));
    say(fmt::format("  platform {}, {}", device.platform, device.platform_version));
    say(fmt::format("  driver {}, {}", device.driver_version, device.version));
    say(fmt::format("  {} compute units, {} MiB, at most {} MiB a buffer", device.compute_units,
                    device.memory_bytes >> 20, device.max_buffer_bytes >> 20));
    std::optional<Worker> worker;
    const bool installed =
        step("context",
             [&] {
               worker.emplace(for_probing(context_).limits, device, std::stop_token());
               return "";
             }) &&
        step("build and run a trivial program", [&] {
          worker->call(request::Probe{probe_program()}, {});
          return "";
        });
    worker.reset();
    if (!installed) {
      say("  The installation is broken: reinstall or update the driver.");
      return;
    }
    bool any_works = false;
    for (const KernelForm form : {KernelForm::Mega, KernelForm::Split}) {
      if (options_.kernel == Kernel::Automatic || form == form_for(options_, device)) {
        any_works =
            examine(device, {form, style_for(options_), affordable_features(device, form)}) ||
            any_works;
      }
    }
    // Most scenes never need the largest programs.
    if (!any_works) {
      say("  With the features of most scenes:");
      any_works = examine(
          device, {form_for(options_, device), style_for(options_), kernel::FEATURES_COMMON});
    }
    if (!any_works) {
      say("  A conservative build:");
      examine(device, {KernelForm::Split, BuildStyle::Conservative,
                       affordable_features(device, KernelForm::Split)});
    }
  }

  bool examine(const DeviceInfo &device, const Variant &variant) {
    std::vector<Program> programs = programs_for(device, variant);
    for (Program &program : programs) {
      const bool built =
          step(fmt::format("build {} ({} kB)", program.name, program.source.size() / 1000), [&] {
            auto binary = Worker(context_.limits, device, {})
                              .call<reply::Binary>(request::Build{program}, {});
            program.binary = std::move(binary.bytes);
            return binary.log;
          });
      if (!built) {
        return false;
      }
    }
    const std::string form = name_of(variant.form);
    std::optional<RemoteDevice> remote;
    const bool works = step("load " + form,
                            [&] {
                              remote.emplace(context_.limits, device, std::stop_token());
                              remote->load(variant, programs, false, {});
                              return "";
                            }) &&
                       step("self-test " + form,
                            [&] {
                              return fmt::format("{:.1f}% of the pixels match the CPU's",
                                                 100 * run_self_test(*remote, variant, {}));
                            }) &&
                       step("render a small scene with " + form, [&] {
                         const SceneTiming timing = time_small_scene(*remote, device);
                         return fmt::format("{:.3g} million samples a second; the CPU makes {:.3g}",
                                            timing.device_rate / 1e6, timing.cpu_rate / 1e6);
                       });
    if (works) {
      step("release " + form, [&] {
        remote->release();
        return "";
      });
    }
    return works;
  }

  const DeviceOptions &options_;
  util::Log &log_;
  DriverContext context_;
  Diagnosis diagnosis_;
};

} // namespace

Diagnosis examine_devices(const DeviceOptions &options, util::Log &log) {
  return Doctor(options, log).run();
}

} // namespace tandem::render
