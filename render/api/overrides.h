// Edits of what the stage sets anew for each frame. They are made again after it has.
#pragma once

#include "scene/model/scene.h"

#include <tandem/value.h>

namespace tandem {

class Overrides {
public:
  // Of an edit that has been made. Most need no keeping.
  void note(const scene::Scene &scene, const std::vector<std::string> &path,
            const Value &value);
  void forget(const std::string &part);
  void apply(scene::Scene &scene, scene::Changes &changes) const;

private:
  std::vector<std::pair<std::vector<std::string>, Value>> edits_;
};

} // namespace tandem
