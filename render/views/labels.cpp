#include "render/views/labels.h"

#include "render/api/boundary.h"
#include "render/views/flow.h"
#include "util/image/color_encoding.h"
#include "util/image/exr.h"
#include "util/image/image.h"
#include "util/text.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <cstring>

namespace tandem {
namespace render {
namespace {

using scene::Vector3;

std::uint32_t instance_id_of(const SeenObject &object, std::size_t placement) {
  return object.instance.id + (object.world_to_group ? 0 : static_cast<std::uint32_t>(placement));
}

// The background is zero. `value_of` takes the point, its object, and which of its placements.
template <class ValueOf> Label label_of(const Surfaces &surfaces, const ValueOf &value_of) {
  using Pixel = decltype(value_of(SeenPoint(), SeenObject(), 0));
  constexpr bool has_ids = std::is_integral_v<Pixel>;
  constexpr int channels = std::is_same_v<Pixel, Vector3> ? 3 : 1;
  const std::size_t count = surfaces.points.size();
  Label label = {static_cast<int>(surfaces.camera.width), static_cast<int>(surfaces.camera.height),
                 channels, std::vector<float>(has_ids ? 0 : channels * count),
                 std::vector<std::uint32_t>(has_ids ? count : 0)};
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t pixel) {
    const SeenPoint &point = surfaces.points[pixel];
    if (point.placement == NO_INDEX) {
      return;
    }
    const auto [object, placement] = surfaces.owner_of(point);
    const Pixel value = value_of(point, surfaces.objects[object], placement);
    if constexpr (has_ids) {
      label.ids[pixel] = static_cast<std::uint32_t>(value);
    } else {
      std::memcpy(&label.values[channels * pixel], &value, channels * sizeof(float));
    }
  });
  return label;
}

Label depth_label(const Surfaces &surfaces) {
  const Vector3 origin = surfaces.camera_to_world.column(3);
  const Vector3 axis = normalize(surfaces.camera_to_world.column(2));
  const bool has_axis = surfaces.camera.optics.view == kernel::VIEW_PERSPECTIVE;
  return label_of(surfaces, [&](const SeenPoint &point, auto &&...) {
    return has_axis ? dot(point.position - origin, axis) : point.distance;
  });
}

Vector3 object_coordinates(const SeenPoint &point, const SeenObject &object,
                           std::size_t placement) {
  return (object.world_to_group ? *object.world_to_group
                                : object.placement(placement).inverse().value_or(scene::Matrix{}))
      .apply(point.position);
}

void write_ids(const Label &label, const std::filesystem::path &path) {
  if (const std::uint32_t most = std::ranges::max(label.ids); most > UINT16_MAX) {
    throw util::InputError({path.string()}, fmt::format("a PNG cannot hold the id {}", most));
  }
  const std::vector<std::uint16_t> ids(label.ids.begin(), label.ids.end());
  const std::span bytes = std::as_bytes(std::span(ids));
  util::write_image(
      path, "png",
      {label.width, label.height, 1, util::ChannelType::Short, false, {bytes.begin(), bytes.end()}},
      util::ImageTags{});
}

void write_values(const Label &label, const std::filesystem::path &path) {
  util::ExrLayout layout = {0, 0, label.width, label.height, label.width, label.height};
  for (int i = 0; i < label.channels; i++) {
    layout.channels.push_back({std::string(1, label.channels == 1 ? 'Y' : "RGB"[i])});
  }
  util::write_exr(path, layout, [&](int row, std::span<float> values) {
    const std::size_t first = static_cast<std::size_t>(row) * label.width * label.channels;
    std::copy_n(&label.values[first], values.size(), values.begin());
  });
}

} // namespace

void check_label_names(const std::vector<std::string> &names) {
  const std::vector<std::string> known = label_names();
  for (const std::string &name : names) {
    if (std::ranges::count(known, name) == 0) {
      throw UsageError(
          fmt::format("there is no label '{}'; there are: {}", name, util::join(known, ", ")));
    }
  }
}

bool has_flow(const std::vector<std::string> &names) {
  return std::ranges::any_of(names, [](const std::string &name) { return name.ends_with("flow"); });
}

Label make_label(const std::string &name, const Surfaces &now, const Surfaces *before,
                 const Surfaces *after) {
  if (name == "depth") {
    return depth_label(now);
  }
  if (name == "distance") {
    return label_of(now, [](const SeenPoint &point, auto &&...) { return point.distance; });
  }
  if (name == "normal") {
    return label_of(now, [](const SeenPoint &point, auto &&...) { return point.normal; });
  }
  if (name == "position") {
    return label_of(now, [](const SeenPoint &point, auto &&...) { return point.position; });
  }
  if (name == "object_coordinates") {
    return label_of(now, object_coordinates);
  }
  if (name == "instance_id") {
    return label_of(now, [](const SeenPoint &, const SeenObject &object, std::size_t placement) {
      return instance_id_of(object, placement);
    });
  }
  if (name == "class_id") {
    return label_of(now, [](const SeenPoint &, const SeenObject &object, std::size_t) {
      return object.instance.class_id;
    });
  }
  return optical_flow(now, name == "forward_flow" ? after : before);
}

std::vector<LabelledInstance> instances_in(const Surfaces &surfaces) {
  std::map<std::uint32_t, LabelledInstance> found;
  kernel::uint last = NO_INDEX;
  for (const SeenPoint &point : surfaces.points) {
    if (point.placement != NO_INDEX && point.placement != last) {
      last = point.placement;
      const auto [object, placement] = surfaces.owner_of(point);
      const std::uint32_t id = instance_id_of(surfaces.objects[object], placement);
      found.try_emplace(id, surfaces.objects[object].instance).first->second.id = id;
    }
  }
  std::vector<LabelledInstance> instances;
  instances.reserve(found.size());
  for (auto &[id, instance] : found) {
    instances.push_back(std::move(instance));
  }
  return instances;
}

} // namespace render

std::vector<std::string> label_names() {
  return {"depth",       "distance", "normal",       "position",     "object_coordinates",
          "instance_id", "class_id", "forward_flow", "backward_flow"};
}

void Label::write(const std::filesystem::path &path) const {
  const std::size_t pixels = static_cast<std::size_t>(std::max(width, 0)) * std::max(height, 0);
  if (pixels == 0 || channels < 1 || channels > (ids.empty() ? 3 : 1) ||
      (ids.empty() ? values.size() : ids.size()) != pixels * channels) {
    throw UsageError("the label's numbers do not fit its size");
  }
  if (const char *extension = ids.empty() ? ".exr" : ".png";
      util::lower_case(path.extension().string()) != extension) {
    throw UsageError(path.string() + ": this label's file must end in " + extension);
  }
  with_public_errors(
      [&] { (ids.empty() ? render::write_values : render::write_ids)(*this, path); });
}

} // namespace tandem
