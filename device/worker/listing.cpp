#include "device/worker/listing.h"

#include "device/worker/cards.h"
#include "util/files.h"
#include "util/md5.h"
#include "util/os/icds.h"
#include "util/os/machine.h"
#include "util/os/paths.h"
#include "util/os/places.h"
#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

namespace tandem::device {
namespace {

namespace fs = std::filesystem;

std::string file_stamp(const fs::path &path) {
  std::error_code error;
  return fmt::format("{} {} {}", path.string(),
                     util::time_of_writing(path).time_since_epoch().count(),
                     fs::file_size(util::system_path(path), error));
}

// A driver that hangs cannot tell its version, so its files stand in for that. Installing a library
// rewrites the linker's cache.
std::string listing_key(const std::vector<std::string> &icds, const std::string &chosen) {
  std::string text = "listing " + chosen + file_stamp(util::library_index_file());
  for (const char *variable :
       {"OPENCL_LAYERS", "OCL_ICD_FILENAMES", "LD_LIBRARY_PATH", "RUSTICL_ENABLE"}) {
    text += util::environment_variable(variable) + '\n';
  }
  for (const std::string &icd : icds) {
    text += file_stamp(icd);
    try {
      const std::vector<std::string> lines = util::split(util::read_file(icd, 4096), "\r\n");
      text += icd.ends_with(".icd") && !lines.empty() ? file_stamp(lines[0]) : "";
    } catch (const util::Error &) {
      // The loader cannot read it either.
    }
  }
  return util::md5(text);
}

Listing list_once(const DriverContext &context, const std::string &icd, const std::string &key,
                  BinaryCache *cache, const std::stop_token &stop) {
  Listing listing;
  try {
    if (cache != nullptr) {
      cache->throw_remembered_fault(key, context.limits);
    }
    auto found = Worker(context.limits, icd, stop).call<reply::Devices>(request::List{}, stop);
    listing.devices = std::move(found.devices);
    for (DeviceInfo &device : listing.devices) {
      device.icd = icd;
    }
    for (const std::string &problem : found.problems) {
      listing.faults.emplace_back(Phase::List, FaultKind::Busy, problem);
    }
  } catch (const Fault &fault) {
    // Only a hang costs enough time to be worth remembering.
    if (cache != nullptr && fault.kind == FaultKind::Timeout) {
      cache->remember_fault(key, "listing " + (icd.empty() ? "all drivers" : icd), fault);
    }
    Fault named(fault.phase, fault.kind, (icd.empty() ? "" : icd + ": ") + fault.what(), fault.log);
    named.remembered = fault.remembered;
    listing.faults.push_back(named);
  }
  return listing;
}

Listing list_each_alone(const DriverContext &context, const std::vector<std::string> &icds,
                        BinaryCache *cache, const std::stop_token &stop) {
  std::vector<std::future<Listing>> results;
  results.reserve(icds.size());
  for (const std::string &icd : icds) {
    results.push_back(std::async(std::launch::async, [&] {
      return list_once(context, icd, listing_key({icd}, icd), cache, stop);
    }));
  }
  Listing all;
  for (std::future<Listing> &result : results) {
    const Listing one = result.get();
    all.devices.insert(all.devices.end(), one.devices.begin(), one.devices.end());
    all.faults.insert(all.faults.end(), one.faults.begin(), one.faults.end());
  }
  return all;
}

// The loader may have found some of them by itself.
void add_unlisted(Listing &listing, const Listing &more) {
  const std::vector<DeviceInfo> listed = listing.devices;
  std::ranges::copy_if(more.devices, std::back_inserter(listing.devices),
                       [&](const DeviceInfo &device) {
                         return std::ranges::none_of(listed, [&](const DeviceInfo &other) {
                           return other.platform == device.platform && other.name == device.name;
                         });
                       });
  listing.faults.insert(listing.faults.end(), more.faults.begin(), more.faults.end());
}

} // namespace

std::string installed_drivers_key() {
  return listing_key(util::installed_icds(), "");
}

Listing list_devices(const DriverContext &context, BinaryCache *cache,
                     const std::stop_token &stop) {
  const std::vector<std::string> icds = util::installed_icds();
  std::future<Listing> unregistered = std::async(std::launch::async, [&] {
    return list_each_alone(context, util::unregistered_icds(), cache, stop);
  });
  Listing listing = util::has_opencl_loader()
                        ? list_once(context, "", listing_key(icds, ""), cache, stop)
                        : Listing();
  const bool failed = listing.devices.empty() && !listing.faults.empty();
  if (failed && listing.faults[0].phase != Phase::Start && !icds.empty()) {
    const Fault together = listing.faults[0];
    listing = list_each_alone(context, icds, cache, stop);
    // If each works alone nothing is lost, so the user is told only the first time.
    if (listing.faults.empty() && !together.remembered) {
      listing.faults.push_back(together);
    }
  }
  add_unlisted(listing, unregistered.get());
  merge_entries(listing);
  // Whoever chooses the drivers knows of the others.
  if (util::environment_variable("OCL_ICD_VENDORS").empty()) {
    std::ranges::copy(advice_on_drivers(listing, util::graphics_vendors()),
                      std::back_inserter(listing.notes));
  }
  return listing;
}

} // namespace tandem::device
