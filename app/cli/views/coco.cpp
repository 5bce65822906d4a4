#include "coco.h"

namespace tandem::cli {
namespace {

// Its runs go down each column in turn, and the first is outside the mask.
Json describe_mask(const Label &label, std::uint32_t id) {
  std::vector<int> runs = {0};
  int area = 0;
  int left = label.width;
  int top = label.height;
  int right = 0;
  int bottom = 0;
  for (int x = 0; x < label.width; x++) {
    for (int y = 0; y < label.height; y++) {
      const bool is_inside = label.ids[static_cast<std::size_t>(y) * label.width + x] == id;
      if (is_inside != (runs.size() % 2 == 0)) {
        runs.push_back(0);
      }
      runs.back()++;
      if (is_inside) {
        area++;
        left = std::min(left, x);
        top = std::min(top, y);
        right = x + 1;
        bottom = std::max(bottom, y + 1);
      }
    }
  }
  return {{"area", area},
          {"bbox", {left, top, right - left, bottom - top}},
          {"iscrowd", 0},
          {"segmentation", {{"size", {label.height, label.width}}, {"counts", runs}}}};
}

} // namespace

void CocoFile::add(const RenderedView &view, const std::string &image_name) {
  const Label &ids = view.labels.at("instance_id");
  const std::size_t image = view.index + 1;
  images_.push_back(
      {{"id", image}, {"file_name", image_name}, {"width", ids.width}, {"height", ids.height}});
  for (const LabelledInstance &instance : view.instances) {
    categories_[instance.class_id] = instance.class_name;
    Json annotation = {
        {"id", annotations_.size() + 1}, {"image_id", image}, {"category_id", instance.class_id}};
    annotation.update(describe_mask(ids, instance.id));
    annotations_.push_back(std::move(annotation));
  }
}

Json CocoFile::json() const {
  Json categories = Json::array();
  for (const auto &[id, name] : categories_) {
    categories.push_back({{"id", id}, {"name", escape_invalid_utf8(name)}});
  }
  return {{"info", Json::object()},
          {"images", images_},
          {"categories", categories},
          {"annotations", annotations_}};
}

} // namespace tandem::cli
