#include "render/api/overrides.h"

#include "render/api/value_stream.h"
#include "scene/archive/access.h"
#include "util/text.h"

namespace tandem {

void Overrides::note(const scene::Scene &scene, const std::vector<std::string> &path,
                     const Value &value) {
  const bool may_move = !scene.rig.attachments.empty() || scene.setup.turntable_frames > 0;
  if (path[0] != "camera" && !(may_move && (path[0] == "objects" || path[0] == "lights"))) {
    return;
  }
  if (path[0] != "camera" && path.size() == 1) {
    return forget(path[0]);
  }
  // A record may name other fields than the one before it.
  if (!std::holds_alternative<Record>(value.data())) {
    std::erase_if(edits_, [&](const auto &edit) { return edit.first == path; });
  }
  edits_.emplace_back(path, value);
}

void Overrides::forget(const std::string &part) {
  std::erase_if(edits_, [&](const auto &edit) { return edit.first[0] == part; });
}

void Overrides::apply(scene::Scene &scene, scene::Changes &changes) const {
  std::vector<scene::Matrix> posed;
  for (const scene::Object &object : edits_.empty() ? std::span<scene::Object>() : scene.objects) {
    posed.push_back(object.transform);
  }
  for (const auto &[path, value] : edits_) {
    ValueSource source(value, util::join(path, "/"));
    assign_at(scene, path, source, changes);
  }
  for (std::size_t i = 0; i < posed.size(); i++) {
    if (scene.objects[i].transform.rows != posed[i].rows) {
      scene.objects[i].motion.clear();
    }
  }
}

} // namespace tandem
