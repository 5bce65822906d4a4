#include "util/escape.h"

#include <nlohmann/json.hpp>
#include <tandem/devices.h>
#include <tandem/report.h>
#include <tandem/scene.h>

namespace tandem {
namespace {

using Json = nlohmann::ordered_json;

void escape_strings(Json &json) {
  if (json.is_string()) {
    json = util::escape_invalid_utf8(json.get_ref<const std::string &>());
  } else if (json.is_structured()) {
    std::for_each(json.begin(), json.end(), escape_strings);
  }
}

// In ASCII, so that no control character reaches a terminal.
std::string to_text(Json json) {
  escape_strings(json);
  return json.dump(2, ' ', true) + '\n';
}

} // namespace

std::string Report::to_json() const {
  Json json = {{"width", width},
               {"height", height},
               {"samples", samples},
               {"mean_samples", mean_samples},
               {"resumed_samples", resumed_samples},
               {"render_seconds", render_seconds},
               {"total_seconds", total_seconds},
               {"devices", Json::array()},
               {"fallbacks", Json::array()}};
  for (const DeviceReport &device : devices) {
    Json entry = {{"id", device.id}, {"name", device.name}, {"samples", device.samples}};
    if (!device.kernel.empty()) {
      entry.update({{"kernel", device.kernel}, {"build", device.build}, {"cache", device.cache}});
    }
    for (const KernelProfile &kernel : device.profile) {
      entry["batch_seconds"] = device.batch_seconds;
      entry["profile"].push_back({{"name", kernel.name},
                                  {"seconds", kernel.seconds},
                                  {"launches", kernel.launches},
                                  {"items", kernel.items},
                                  {"private_bytes", kernel.private_bytes},
                                  {"steps_per_ray", kernel.steps_per_ray},
                                  {"busy_lanes", kernel.busy_lanes}});
    }
    json["devices"].push_back(entry);
  }
  for (const Fallback &fallback : fallbacks) {
    json["fallbacks"].push_back({{"device", fallback.device},
                                 {"stage", fallback.stage},
                                 {"reason", fallback.reason},
                                 {"action", fallback.action},
                                 {"remembered", fallback.remembered}});
  }
  json["timeline"] = Json::array();
  for (const TimedStep &step : timeline) {
    json["timeline"].push_back({{"name", step.name},
                                {"device", step.device},
                                {"start_seconds", step.start_seconds},
                                {"seconds", step.seconds}});
  }
  for (const FrameReport &frame : frames) {
    json["frames"].push_back({{"frame", frame.frame},
                              {"file", frame.file},
                              {"mean_samples", frame.mean_samples},
                              {"render_seconds", frame.render_seconds},
                              {"total_seconds", frame.total_seconds}});
  }
  return to_text(std::move(json));
}

std::string SceneInfo::to_json() const {
  Json json = {{"format", format},
               {"width", width},
               {"height", height},
               {"samples", samples},
               {"max_bounces", max_bounces},
               {"meshes", meshes},
               {"objects", objects},
               {"triangles", triangles},
               {"emissive_triangles", emissive_triangles},
               {"lights", lights},
               {"shaders", shaders},
               {"textures", textures},
               {"texture_bytes", texture_bytes},
               {"total_bytes", total_bytes},
               {"host_bytes", host_bytes},
               {"device_bytes", device_bytes},
               {"camera", camera},
               {"lighting", lighting},
               {"scenes", scenes},
               {"variants", variants},
               {"cameras", cameras},
               {"animations", Json::array()},
               {"warnings", warnings}};
  for (const AnimationInfo &animation : animations) {
    json["animations"].push_back({{"name", animation.name}, {"seconds", animation.seconds}});
  }
  return to_text(std::move(json));
}

std::string to_json(const std::vector<DeviceStatus> &devices) {
  constexpr std::array states = {"building", "rendering", "failed"};
  Json json = Json::array();
  for (const DeviceStatus &device : devices) {
    json.push_back({{"id", device.id},
                    {"name", device.name},
                    {"state", states.at(static_cast<std::size_t>(device.state))},
                    {"kernel", device.kernel},
                    {"fault", device.fault},
                    {"paths_per_second", device.paths_per_second}});
  }
  return to_text(std::move(json));
}

std::string to_json(const std::vector<DeviceDescription> &devices) {
  Json json = Json::array();
  for (const DeviceDescription &device : devices) {
    json.push_back({{"id", device.id},
                    {"name", device.name},
                    {"type", device.type},
                    {"platform", device.platform},
                    {"driver", device.driver},
                    {"compute_units", device.compute_units},
                    {"memory_bytes", device.memory_bytes},
                    {"used_by_auto", device.used_by_auto}});
  }
  return to_text(std::move(json));
}

} // namespace tandem
