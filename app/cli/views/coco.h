// Masks and boxes in the format of the COCO data set.
#pragma once

#include "cameras.h"

namespace tandem::cli {

class CocoFile {
public:
  // The view must have the label instance_id.
  void add(const RenderedView &view, const std::string &image_name);
  [[nodiscard]] Json json() const;

private:
  Json images_ = Json::array();
  Json annotations_ = Json::array();
  std::map<int, std::string> categories_;
};

} // namespace tandem::cli
