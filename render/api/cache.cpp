#include "render/api/boundary.h"
#include "render/api/model.h"
#include "render/fallback/ladder.h"
#include "render/schedule/device_choice.h"
#include "scene/compile/bvh/bvh.h"

#include <fmt/format.h>
#include <tandem/cache.h>

namespace tandem {
namespace {

const char *state_of(const device::CacheEntry &entry) {
  if (entry.label.empty()) {
    return "damaged";
  }
  if (entry.kind == device::EntryKind::Fault) {
    return "failure";
  }
  return entry.kind == device::EntryKind::Verified ? "verified" : "untested";
}

void warm_devices(const render::LadderContext &context,
                  const render::Ladder::SceneAccess &with_scene, std::string_view purpose) {
  render::DeviceChoice choice = render::DeviceChoice::parse(context.options.devices);
  if (!choice.wants_opencl()) {
    throw UsageError("the CPU needs no programs built; name an OpenCL device");
  }
  choice.any_opencl = choice.any_opencl || choice.automatic;
  const device::Listing listing = list_devices(context.driver, &context.cache, {});
  for (const device::Fault &fault : listing.faults) {
    context.driver.log.warn("OpenCL: " + render::describe(fault));
  }
  std::string failure = listing.devices.empty() ? "no OpenCL device was found" : "";
  for (const std::size_t index : choice.pick(listing.devices)) {
    const std::string id = render::opencl_id(index);
    if (index >= listing.devices.size()) {
      throw DeviceError(id + ": no such OpenCL device was found");
    }
    render::Ladder ladder(context, id, listing.devices[index], with_scene);
    if (ladder.next_device({}) != nullptr) {
      context.events.warn(id, "it works " + ladder.description());
      context.driver.log.info(fmt::format("{} ({}) is ready{}, {}", id, listing.devices[index].name,
                                          purpose, ladder.description()));
    } else {
      failure +=
          (failure.empty() ? "" : "; ") + context.events.take_summary(id, "it cannot be used");
    }
  }
  if (!failure.empty()) {
    throw DeviceError(failure);
  }
}

} // namespace

std::filesystem::path cache_folder(const DeviceOptions &options) {
  util::Log silent;
  return device::BinaryCache(options.cache_folder, silent).folder();
}

std::vector<CacheEntry> list_cache(const DeviceOptions &options) {
  util::Log silent;
  std::vector<CacheEntry> entries;
  for (const device::CacheEntry &entry :
       device::BinaryCache(options.cache_folder, silent).entries()) {
    entries.push_back({entry.key, state_of(entry),
                       entry.label + (entry.reason.empty() ? "" : ": " + entry.reason),
                       entry.bytes});
  }
  return entries;
}

std::size_t clear_cache(const DeviceOptions &options) {
  util::Log silent;
  return with_public_errors(
      [&] { return device::BinaryCache(options.cache_folder, silent).clear(); });
}

void warm_cache(const Scene *scene, const DeviceOptions &options, const LogCallback &log) {
  options.check();
  util::Log messages(to_sink(log));
  device::BinaryCache cache(options.cache_folder, messages);
  render::EventLog events(messages);
  Standby::State standby;
  const render::LadderContext context = {.options = options,
                                         .driver = {render::limits_of(options), messages},
                                         .cache = cache,
                                         .events = events,
                                         .standby = standby,
                                         .may_generalise = false};
  with_public_errors([&] {
    if (scene == nullptr) {
      warm_devices(context, {}, "");
      return;
    }
    // Whether the programs need paging depends on the size of the BVH too.
    kernel::FlatScene flat;
    ModelCompiler(messages).compile(scene->model(), flat);
    const kernel::FlatBvh bvh = scene::build_bvh(flat);
    const auto with_scene = [&](const render::Ladder::SceneUse &use) {
      use(flat, [&]() -> const kernel::FlatBvh & { return bvh; });
    };
    warm_devices(context, with_scene, "");
    if ((flat.constants.features & kernel::FEATURE_PASSES) == 0) {
      flat.constants.features |= kernel::FEATURE_PASSES;
      warm_devices(context, with_scene, " for denoising and passes");
    }
  });
}

} // namespace tandem
