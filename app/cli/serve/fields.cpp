#include "fields.h"

#include <fmt/format.h>
#include <tandem/error.h>

#include <algorithm>
#include <set>

namespace tandem::cli {
namespace {

struct Fields {
  std::set<std::string> needed;
  std::set<std::string> optional;
};

const std::map<std::string, Fields> &known_requests() {
  static const std::map<std::string, Fields> all = {
      {"load", {{}, {"path", "scene", "options"}}},
      {"hold", {{"meshes"}, {}}},
      {"new", {}},
      {"set", {{"path", "value"}, {}}},
      {"remove", {{"path"}, {}}},
      {"add", {{"path", "value"}, {}}},
      {"look_at", {{"from", "target"}, {"up"}}},
      {"stage", {{}, {"options"}}},
      {"edit", {{"edits"}, {}}},
      {"get", {{"path"}, {}}},
      {"count", {{"path"}, {}}},
      {"info", {}},
      {"nodes", {}},
      {"list_devices", {}},
      {"save", {{"path"}, {"scene"}}},
      {"prepare", {{}, {"options", "programs", "devices", "denoiser", "wait"}}},
      {"reset", {}},
      {"start", {{}, {"options"}}},
      {"options", {{"options"}, {}}},
      {"frame", {{"frame"}, {}}},
      {"pause", {}},
      {"resume", {}},
      {"cancel", {}},
      {"wait", {}},
      {"read", {{}, {"passes", "display", "denoise", "gives_way", "bottom_up", "slot"}}},
      {"write", {{"path"}, {"options", "denoise"}}},
      {"coincidences", {{}, {}}},
      {"pick", {{"x", "y"}, {}}},
      {"revision", {}},
      {"report", {}},
      {"devices", {}},
      {"quit", {}}};
  return all;
}

} // namespace

void check_fields(const Value &request) {
  if (request["do"].is_null()) {
    throw UsageError("a request needs the field 'do'");
  }
  const std::string &verb = request["do"].text();
  if (!known_requests().contains(verb)) {
    throw UsageError(fmt::format("there is no request '{}'", verb));
  }
  const Fields &fields = known_requests().at(verb);
  for (const std::string &name : fields.needed) {
    if (request[name].is_null()) {
      throw UsageError(fmt::format("'{}' needs the field '{}'", verb, name));
    }
  }
  for (const auto &[name, value] : request.record()) {
    if (name != "do" && name != "id" && name != "bytes" && !fields.needed.contains(name) &&
        !fields.optional.contains(name)) {
      throw UsageError(fmt::format("'{}' has no field '{}'", verb, name));
    }
  }
  if (verb == "load" && request["path"].is_null() == request["scene"].is_null()) {
    throw UsageError("'load' needs the field 'path' or the field 'scene', but not both");
  }
  if (verb == "edit") {
    std::ranges::for_each(request["edits"].list(), check_fields);
  }
}

} // namespace tandem::cli
