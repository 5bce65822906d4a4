#include "profile.h"

#include <fmt/format.h>

#include <algorithm>

namespace tandem::cli {
namespace {

std::string time_columns(const std::string &name, double seconds, const Report &report) {
  return fmt::format("  {:20}{:9.3f}{:7.1f}%", name, seconds,
                     100 * seconds / report.render_seconds);
}

std::string count_columns(const KernelProfile &kernel, double samples) {
  const auto items = static_cast<double>(kernel.items);
  std::string text = fmt::format("{:10}{:9}", kernel.launches, kernel.private_bytes);
  if (items > 0) {
    text += fmt::format("{:10.2f}{:10.1f}", items / samples, items / kernel.seconds / 1e6);
  }
  if (kernel.busy_lanes > 0) {
    text += fmt::format("{:7.1f}{:6.0f}%", kernel.steps_per_ray, 100 * kernel.busy_lanes);
  }
  return text;
}

std::string kernel_table(const DeviceReport &device, const Report &report) {
  std::vector<KernelProfile> kernels = device.profile;
  std::sort(kernels.begin(), kernels.end(),
            [](const KernelProfile &a, const KernelProfile &b) { return a.seconds > b.seconds; });
  std::string text =
      fmt::format("  {:20}{:>9}{:>8}{:>10}{:>9}{:>10}{:>10}{:>7}{:>7}\n", "kernel", "seconds",
                  "share", "launches", "private", "a sample", "M/s", "steps", "lanes");
  double in_kernels = 0;
  for (const KernelProfile &kernel : kernels) {
    text += time_columns(kernel.name, kernel.seconds, report) +
            count_columns(kernel, device.samples * report.width * report.height) + '\n';
    in_kernels += kernel.seconds;
  }
  return text + time_columns("between kernels", device.batch_seconds - in_kernels, report) + '\n' +
         time_columns("outside batches", report.render_seconds - device.batch_seconds, report) +
         '\n';
}

std::string timeline_table(const Report &report) {
  std::string text = fmt::format("  {:28}{:10}{:>9}{:>9}\n", "step", "device", "from", "seconds");
  for (const TimedStep &step : report.timeline) {
    text += fmt::format("  {:28}{:10}{:9.3f}{:9.3f}\n", step.name, step.device, step.start_seconds,
                        step.seconds);
  }
  return text;
}

} // namespace

std::string describe_profile(const Report &report) {
  std::string text =
      fmt::format("rendering took {:.3f} s; loading, preparing and writing {:.3f} s\n",
                  report.render_seconds, report.total_seconds - report.render_seconds) +
      timeline_table(report);
  for (const DeviceReport &device : report.devices) {
    if (device.samples > 0) {
      const double samples = device.samples * report.width * report.height;
      text += fmt::format("{} ({}): {:.4g} M samples/s\n", device.id, device.name,
                          samples / report.render_seconds / 1e6);
      text += device.profile.empty() ? "" : kernel_table(device, report);
    }
  }
  return text;
}

} // namespace tandem::cli
